package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"time"

	"snake.example/snake/client/web"
	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/server"
)

// stopTimeout stays below the 30 s after which service managers often kill.
const stopTimeout = 20 * time.Second

type serveCommand struct{}

func (serveCommand) Run(ctx context.Context, c *commandLine) error {
	log := c.logger()
	// Listening comes first, so that a second server started by mistake stops
	// before it touches the first one's data.
	ports, err := c.listen(log)
	if err != nil {
		return err
	}
	defer ports.close()
	game, err := server.New(ctx, c.serverConfig(ports, log))
	if err != nil {
		return err
	}
	invitation := game.Invitation(ports.game.Addr())

	failed := make(chan error, 3) // one for each port
	serve := func(accept func(net.Listener) error, port net.Listener) {
		failed <- fmt.Errorf("serving on %s: %w", port.Addr(), accept(port))
	}
	front := newHTTPServer(game.Handler(), log)
	defer stopHTTP(front)
	go serve(front.Serve, ports.game)
	if ports.metrics != nil {
		metrics := newHTTPServer(game.Metrics(), log)
		defer metrics.Close()
		go serve(metrics.Serve, ports.metrics)
	}
	fmt.Print(c.greeting(ports, invitation))
	log.Info("started", "version", cli.Version(), "listen", ports.game.Addr().String(), "data", c.Data)

	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	// The ports stay open meanwhile, to tell newcomers and balancers why not.
	log.Info("stopping")
	stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
	defer cancel()
	return errors.Join(err, game.Shutdown(stopping))
}

func (c *commandLine) serverConfig(ports listeners, log *slog.Logger) server.Config {
	return server.Config{
		DataDir:        c.Data,
		DatabaseURL:    c.Database,
		Logger:         log,
		Version:        cli.Version(),
		Page:           web.Handler(),
		MapsDir:        c.Maps,
		ReplayBytes:    int64(c.MaxReplaySize),
		MaxPerAddress:  int(c.MaxPerAddress),
		MaxRooms:       int(c.MaxRooms),
		MaxBots:        int(c.MaxBots),
		MaxCells:       int(c.MaxCells),
		MaxWatchers:    int(c.MaxWatchers),
		TrustedProxies: c.trustedProxies(),
		AllowedOrigins: c.allowedOrigins(),
		PathPrefix:     string(c.PathPrefix),
		PublicURL:      string(c.PublicURL),
		SSHPort:        portOf(ports.ssh),
		Advertise:      c.Advertise,
		ClusterSecret:  c.ClusterSecret,
	}
}
