// Package server hosts snake rooms behind an http.Handler. It is the only judge
// of a game: clients send turns and draw the frames that they get back.
package server

import (
	"context"
	"errors"
	"net"
	"net/http"
	"sync"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/api"
	"snake.example/snake/server/internal/archive"
	"snake.example/snake/server/internal/cluster"
	"snake.example/snake/server/internal/hub"
	"snake.example/snake/server/internal/mapfile"
	"snake.example/snake/server/internal/metrics"
	"snake.example/snake/server/internal/quota"
	"snake.example/snake/server/internal/words"
)

// Server is a set of rooms and their database. It opens no port itself.
type Server struct {
	archive *archive.Archive
	quota   *quota.Quota
	hub     *hub.Hub
	node    *cluster.Node // nil unless the rooms are kept in PostgreSQL
	api     *api.API
	pipes   *pipeServer
	metrics *metrics.Metrics
	chores  *chores

	shutdown    sync.Once
	shutdownErr error
}

// New opens the database and restores the rooms that were live when the server
// last stopped. The context covers only that.
func New(ctx context.Context, config Config) (*Server, error) {
	if err := config.complete(); err != nil {
		return nil, err
	}
	publicURL, err := config.publicURL()
	if err != nil {
		return nil, err
	}
	address, err := config.nodeAddress()
	if err != nil {
		return nil, err
	}
	maps, err := mapfile.Load(config.MapsDir, func(file, reason string) {
		config.Logger.Warn("a file in the maps folder is left out", "file", file, "reason", reason)
	})
	if err != nil {
		return nil, err
	}
	blocked, err := words.Load(config.BlockedWords)
	if err != nil {
		return nil, err
	}
	blocked.Report(config.Logger)
	s := &Server{metrics: metrics.New()}
	if s.archive, err = openArchive(ctx, &config, maps, s.metrics); err != nil {
		return nil, err
	}
	limits := config.limits()
	limits.Secret = s.archive.OwnerSecret(ctx)
	s.quota = quota.New(limits)
	rooms := hub.NewRegistry(hub.Config{
		Archive: s.archive, Quota: s.quota, Maps: maps, Metrics: s.metrics, Log: config.Logger, NoChat: config.NoChat, Words: blocked,
	})
	if s.node, err = takeRooms(ctx, &config, address, s.archive, rooms); err != nil {
		return nil, errors.Join(err, s.archive.Drain(ctx), s.archive.Close())
	}
	// A nil *Node in an interface would not be nil.
	var others hub.Cluster
	var node api.Node
	if s.node != nil {
		others, node = s.node, s.node
	}
	s.hub = hub.New(rooms, others)
	s.api = api.New(api.Config{
		Hub: s.hub, Node: node, Archive: s.archive, Quota: s.quota, Metrics: s.metrics, Maps: maps, Version: config.Version, Page: config.Page,
		PathPrefix: config.PathPrefix, PublicURL: publicURL, TLS: config.TLS, SSHPort: config.SSHPort,
		TrustedProxies: config.TrustedProxies, AllowedOrigins: config.AllowedOrigins,
		Members: config.lock(limits.Secret), LoginPage: config.LoginPage,
	})
	s.pipes = servePipes(s.api, config.Logger)
	s.chores = startChores(ctx, &config, s.archive, rooms)
	return s, nil
}

// Handler serves the websocket, the API and the page. Middleware around it must
// let the connection be hijacked.
func (s *Server) Handler() http.Handler { return s.api }

// Metrics serves /metrics for Prometheus and /debug/pprof/. It is not for players.
func (s *Server) Metrics() http.Handler { return s.metrics.Handler() }

// Invitation tells the server where it listens, and returns what players should
// type to reach it there.
func (s *Server) Invitation(listen net.Addr) protocol.Invitation { return s.api.Advertise(listen) }

// Admit counts a connection that is not a websocket against its address's
// limit, until release is called. Its error is a *protocol.Error.
func (s *Server) Admit(from net.Addr) (release func(), err error) {
	release, refusal := s.quota.Account(api.ParseAddress(from.String())).Connect()
	if refusal != nil {
		s.metrics.Refusals.WithLabelValues(string(refusal.Code)).Inc()
		return nil, refusal
	}
	return release, nil
}

// Shutdown stores every room, hands them to the other nodes if there are any,
// tells the players, and closes their sockets and the database. Call it before
// shutting down the http.Server, which knows nothing of websockets.
func (s *Server) Shutdown(ctx context.Context) error {
	s.shutdown.Do(func() {
		s.hub.Stop()
		s.chores.stop()
		err := s.archive.Drain(ctx)
		if s.node != nil {
			err = errors.Join(err, s.node.Leave(ctx))
		}
		s.shutdownErr = errors.Join(err, s.hub.Wait(ctx), s.pipes.Close(), s.archive.Close())
	})
	return s.shutdownErr
}
