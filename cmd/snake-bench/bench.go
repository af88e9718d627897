package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"snake.example/snake/cmd/snake-bench/internal/baseline"
	"snake.example/snake/cmd/snake-bench/internal/load"
	"snake.example/snake/cmd/snake-bench/internal/subject"
)

// joinInterval paces arrivals, so that memory shows players and not a stampede.
const joinInterval = time.Millisecond

// noShares lets all of the load come from one address.
const noShares = "--max-per-address=0"

// bench starts servers for every command.
type bench struct {
	Server    string   `type:"path" placeholder:"FILE" help:"The snake-server program to run (default: the one beside snake-bench, or on the PATH)."`
	ServerArg []string `sep:"none" placeholder:"FLAG" help:"Pass a flag on to it, as in --server-arg=--max-rooms=20000."`
	NoPin     bool     `help:"Don't give the server a core of its own."`

	split sync.Once
	cores subject.Cores
}

func (b *bench) start(ctx context.Context, env []string, program string, args ...string) (*subject.Process, error) {
	var err error
	b.split.Do(func() {
		if !b.NoPin {
			b.cores, err = subject.SplitCores()
		}
		if !b.cores.Pinned() {
			progress("The server is not pinned to a core, so it and the load may disturb each other.")
		}
	})
	if err != nil {
		return nil, fmt.Errorf("%w; try --no-pin", err)
	}
	return b.cores.Start(ctx, env, program, args...)
}

func (b *bench) startSnake(ctx context.Context, data string) (*subject.Process, error) {
	program, err := b.findServer()
	if err != nil {
		return nil, err
	}
	return b.startProgram(ctx, program, data, nil, noShares)
}

func (b *bench) startProgram(ctx context.Context, program, data string, env []string, limits ...string) (*subject.Process, error) {
	args := []string{"--listen=127.0.0.1:0", "--metrics=127.0.0.1:0", "--log-level=warn", "--data=" + data}
	return b.start(ctx, env, program, slices.Concat(args, limits, b.ServerArg)...)
}

func (b *bench) findServer() (string, error) {
	if b.Server != "" {
		return b.Server, nil
	}
	self, _ := os.Executable() // without it, only the PATH is left
	for _, candidate := range []string{filepath.Join(filepath.Dir(self), "snake-server"), "snake-server"} {
		if program, err := exec.LookPath(candidate); err == nil {
			return program, nil
		}
	}
	return "", errors.New("snake-server is neither beside snake-bench nor on the PATH; name it with --server")
}

// withSnake runs a new snake-server for as long as use does.
func (b *bench) withSnake(ctx context.Context, use func(subject.Server) error) error {
	program, err := b.findServer()
	if err != nil {
		return err
	}
	return b.withProgram(ctx, program, use)
}

// withProgram does the same with another build of it.
func (b *bench) withProgram(ctx context.Context, program string, use func(subject.Server) error) error {
	return withScratch(func(data string) error {
		server, err := b.startProgram(ctx, program, data, nil, noShares)
		if err != nil {
			return err
		}
		defer finish(server)
		return use(server.Server)
	})
}

// withBaseline does the same with the floor or the hub.
func (b *bench) withBaseline(ctx context.Context, name string, tick time.Duration, use func(subject.Server) error) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	server, err := b.start(ctx, nil, self, "baseline", name, tick.String())
	if err != nil {
		return err
	}
	defer finish(server)
	return use(server.Server)
}

func withScratch(use func(folder string) error) error {
	folder, err := os.MkdirTemp("", "snake-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	return use(folder)
}

func finish(server *subject.Process) {
	server.Kill()
	if complaints := server.Complaints(); complaints != "" {
		progress("The server logged:\n%.2000s", complaints)
	}
}

// startRooms fills rooms, and returns once all play. They are steered until the
// context ends.
func startRooms(ctx context.Context, crowd *load.Crowd, count int) ([]*load.Room, error) {
	rooms := make([]*load.Room, count)
	err := load.Ramp(ctx, count, load.RoomSize*joinInterval, func(joining context.Context, i int) (err error) {
		if rooms[i], err = crowd.OpenRoom(joining); err == nil {
			go rooms[i].Play(ctx)
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("after %d connections: %w", crowd.Census().Joins, err)
	}
	return rooms, crowd.AwaitPlay(ctx)
}

// baselineCommand is how snake-bench runs a baseline in a process of its own.
type baselineCommand struct {
	Name string        `arg:"" enum:"floor,hub"`
	Tick time.Duration `arg:""`
}

func (c *baselineCommand) Run(ctx context.Context) error {
	failed := make(chan error, 1)
	go func() {
		if c.Name == "floor" {
			failed <- baseline.Serve("tcp", baseline.Floor, c.Tick)
		} else {
			failed <- baseline.Serve("http", baseline.Hub, c.Tick)
		}
	}()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return nil
	}
}
