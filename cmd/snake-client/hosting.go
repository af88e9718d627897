package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
	"snake.example/snake/server"
)

const (
	headerTimeout  = 10 * time.Second
	idleTimeout    = time.Minute
	maxHeaderBytes = 16 << 10
)

// Host opens the inner server, web page included, to the network until Close,
// and returns the ways in. Calling it again returns the same.
func (s *servers) Host(ctx context.Context) (protocol.Invitation, error) {
	inner, err := s.start(ctx)
	if err != nil {
		return protocol.Invitation{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.door != nil {
		return s.invitation, nil
	}
	listener, err := s.listen(ctx, s.LocalPort)
	if err != nil {
		// The invitation names the port, so any other serves as well.
		listener, err = s.listen(ctx, 0)
	}
	if err != nil {
		return protocol.Invitation{}, fmt.Errorf("can't host: %w", err)
	}
	return s.serve(inner, listener), nil
}

// Meet is Nearby for a room in which others on this machine are expected. If no
// server answers, the inner one takes the port that they will look at, and its
// invitation is returned. Unless --host-on says otherwise, the network is kept out.
func (s *servers) Meet(ctx context.Context) (client.Server, protocol.Invitation, error) {
	s.HostOn = cmp.Or(s.HostOn, "127.0.0.1")
	nearby, err := s.Nearby(ctx)
	if err != nil || nearby.Dial == nil {
		return nearby, protocol.Invitation{}, err
	}
	s.mu.Lock()
	listener, taken := s.listen(ctx, s.LocalPort)
	if taken == nil {
		defer s.mu.Unlock()
		return nearby, s.serve(s.inner, listener), nil
	}
	s.mu.Unlock()
	// Another that was started at the same moment may have got there first.
	if nearby, err = s.Nearby(ctx); err != nil || nearby.Dial == nil {
		return nearby, protocol.Invitation{}, err
	}
	invitation, err := s.Host(ctx)
	return nearby, invitation, err
}

// serve needs the lock to be held.
func (s *servers) serve(inner *server.Server, listener net.Listener) protocol.Invitation {
	door := &http.Server{
		Handler: inner.Handler(), ReadHeaderTimeout: headerTimeout, IdleTimeout: idleTimeout, MaxHeaderBytes: maxHeaderBytes,
		// The default log would write over the game.
		ErrorLog: slog.NewLogLogger(slog.DiscardHandler, slog.LevelError),
	}
	s.door, s.invitation = door, inner.Invitation(listener.Addr())
	go func() { _ = door.Serve(listener) }() // it ends with Close
	return s.invitation
}

func (s *servers) listen(ctx context.Context, port uint16) (net.Listener, error) {
	return new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(s.HostOn, strconv.Itoa(int(port))))
}
