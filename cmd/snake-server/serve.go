package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"snake.example/snake/client/ssh"
	"snake.example/snake/client/web"
	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/server"
)

// Together these stay below the 30 s after which service managers often kill.
const (
	sshStopTimeout  = 5 * time.Second
	gameStopTimeout = 20 * time.Second
)

const hostKeyFile = "ssh_host_key"

// Play makes little garbage, so collecting sooner than Go would costs no CPU
// that shows, and saves a fifth of a player's memory.
const gcPercent = 40

type serveCommand struct{}

func (serveCommand) Run(ctx context.Context, c *commandLine) error {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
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
	// The web port outlasts the game, to tell newcomers and balancers why not.
	front := newHTTPServer(game.Handler(), log)
	defer stopHTTP(front)
	door, err := c.sshServer(game, log)
	if err != nil {
		return errors.Join(err, stopWithin(gameStopTimeout, game.Shutdown))
	}
	greeting := c.greeting(ports, game.Invitation(ports.game.Addr()), door)

	failed := make(chan error, 4) // one for each port
	serve := func(accept func(net.Listener) error, port net.Listener) {
		failed <- fmt.Errorf("serving on %s: %w", port.Addr(), accept(port))
	}
	go serve(front.Serve, ports.game)
	if door != nil {
		go serve(door.Serve, ports.ssh)
	}
	if ports.metrics != nil {
		metrics := newHTTPServer(game.Metrics(), log)
		defer metrics.Close()
		go serve(metrics.Serve, ports.metrics)
	}
	if ports.redirect != nil {
		plain := newHTTPServer(ports.acme.manager.HTTPHandler(redirectTo(c.publicURL(ports))), log)
		defer plain.Close()
		go serve(plain.Serve, ports.redirect)
	}
	if ports.acme != nil {
		go ports.acme.obtain(ctx)
	}
	log.Info("started", "version", cli.Version(), "listen", ports.game.Addr().String(), "data", c.Data)
	fmt.Print(greeting)

	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	log.Info("stopping")
	// SSH players save their solo games as they go, so the game must still be there.
	if door != nil && stopWithin(sshStopTimeout, door.Shutdown) != nil {
		log.Warn("some SSH players did not answer, and were cut off")
	}
	return errors.Join(err, stopWithin(gameStopTimeout, game.Shutdown))
}

func stopWithin(limit time.Duration, shutdown func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	return shutdown(ctx)
}

// sshServer returns nil if SSH is off.
func (c *commandLine) sshServer(game *server.Server, log *slog.Logger) (*ssh.Server, error) {
	if c.SSH == "" {
		return nil, nil
	}
	return ssh.New(ssh.Config{
		Game: game, HostKeyFile: filepath.Join(c.Data, hostKeyFile),
		MaxConnections: int(c.MaxSSH), Version: cli.Version(), Logger: log,
	})
}

func (c *commandLine) serverConfig(ports listeners, log *slog.Logger) server.Config {
	return server.Config{
		DataDir:        c.Data,
		DatabaseURL:    c.Database,
		Logger:         log,
		Version:        cli.Version(),
		Page:           web.Handler(),
		Password:       string(c.Password),
		LoginPage:      web.LoginPage,
		MapsDir:        c.Maps,
		NoChat:         bool(c.Chat),
		BlockedWords:   c.BlockedWords,
		Keep:           time.Duration(c.KeepDays),
		ReplayBytes:    int64(c.MaxReplaySize),
		MaxPerAddress:  int(c.MaxPerAddress),
		MaxRooms:       int(c.MaxRooms),
		MaxBots:        int(c.MaxBots),
		MaxCells:       int(c.MaxCells),
		MaxWatchers:    int(c.MaxWatchers),
		TrustedProxies: c.trustedProxies(),
		AllowedOrigins: c.allowedOrigins(),
		PathPrefix:     string(c.PathPrefix),
		PublicURL:      c.publicURL(ports),
		TLS:            c.servesTLS(),
		SSHPort:        portOf(ports.ssh),
		Advertise:      c.Advertise,
		ClusterSecret:  c.ClusterSecret,
	}
}
