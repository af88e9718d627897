package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"snake.example/snake/client"
	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/cmd/snake-bench/internal/load"
	"snake.example/snake/cmd/snake-bench/internal/subject"
	"snake.example/snake/protocol"
)

// The server is never taken from the environment: load goes only where it is sent by name.
type sizeCommand struct {
	Address string `arg:"" help:"Your server, as snake-client takes it. Start it with --max-per-address 0."`
	Metrics string `env:"-" placeholder:"ADDR" help:"Its --metrics address, from which CPU and memory are read."`
	Players count  `default:"400" placeholder:"N" help:"Connections, in private rooms of 8 (${default})."`
	modeFlag
	windowFlags
}

func (c *sizeCommand) Run(ctx context.Context) error {
	server, err := c.server()
	if err != nil {
		return err
	}
	players := c.Players.rooms() * load.RoomSize
	progress("%d players join %s, and play for %v.", players, server.URL, c.Warmup.Duration+c.Window.Duration)
	r, err := c.play(ctx, "size", server, c.workload(), c.Players.rooms())
	if refusal, refused := errors.AsType[*protocol.Error](err); refused && perAddress(refusal.Code) {
		return fmt.Errorf("%w All of the load comes from one address, so start the server with --max-per-address 0", err)
	} else if err != nil {
		return err
	}
	printLines(os.Stdout, []line{{server: "yours", players: players, run: r}})
	if server.Metrics == "" {
		fmt.Println("\nGive --metrics to see the server's CPU and memory too.")
	}
	return nil
}

func (c *sizeCommand) server() (subject.Server, error) {
	address, err := client.ParseAddress(c.Address)
	if err != nil {
		return subject.Server{}, cli.Usagef("%w", err)
	}
	if c.Metrics == "" {
		if c.Profile != "" {
			return subject.Server{}, cli.Usagef("--profile needs --metrics, where the server offers its profiles")
		}
		return subject.Server{URL: address.URL()}, nil
	}
	metrics, err := client.ParseAddress(c.Metrics)
	if err != nil {
		return subject.Server{}, cli.Usagef("--metrics: %w", err)
	}
	return subject.Server{URL: address.URL(), Metrics: strings.TrimSuffix(metrics.URL(), "/metrics")}, nil
}

func perAddress(code protocol.Code) bool {
	return code == protocol.CodeTooManyConnections || code == protocol.CodeTooManyRooms || code == protocol.CodeTooManyRequests
}
