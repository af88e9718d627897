// Package tournament plays seeded games between bots, and keeps the table.
package tournament

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/cmd/snake-client/internal/botrun"
	"snake.example/snake/engine"
)

// Config describes a tournament.
type Config struct {
	// Server should be in this process: games are played as fast as it answers.
	Server   client.Server
	Entrants []Entrant
	Mode     engine.Mode
	Map      string
	Seed     int64
	// Seats is the number of bots in each game, and Jobs of games at once.
	Games, Seats, Jobs int
	// MaxTicks is when a game that has not ended is judged by its scores.
	MaxTicks int
	// Timeout is the time for a move, and Startup for a program's first.
	Timeout, Startup time.Duration
	// Replays, if set, is an existing folder that gets a file for each game.
	Replays string
	// Stderr takes the bots' standard error, from several goroutines at once.
	Stderr   io.Writer
	Progress *Progress
}

type tournament struct {
	Config
	sieves []*botrun.Sieve // by entrant

	mu    sync.Mutex
	table *Table
}

// Run plays the games. After an error, the table holds those that were finished.
func Run(ctx context.Context, config Config) (*Table, error) {
	t := &tournament{Config: config, table: newTable(config.Entrants)}
	for range t.Entrants {
		t.sieves = append(t.sieves, botrun.NewSieve())
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var begun atomic.Int64
	var workers sync.WaitGroup
	for range t.Jobs {
		workers.Go(func() {
			for number := begun.Add(1); number <= int64(t.Games) && ctx.Err() == nil; number = begun.Add(1) {
				if err := t.settle(ctx, t.fixture(int(number))); err != nil {
					stop(err)
				}
			}
		})
	}
	workers.Wait()
	return t.table, context.Cause(ctx)
}

// A fixture is one game of the schedule.
type fixture struct {
	number   int // from 1
	seed     int64
	entrants []int // by seat
}

// fixture depends only on the tournament's seed and the game's number. The
// entrants stand in a ring, which turns by one seat with each game and is
// shuffled after each full turn, so all play equally often in every seat.
func (c *Config) fixture(number int) fixture {
	n := len(c.Entrants)
	lap, turn := (number-1)/n, (number-1)%n
	ring := rand.New(rand.NewPCG(uint64(c.Seed), ^uint64(lap))).Perm(n)
	f := fixture{number: number, seed: rand.New(rand.NewPCG(uint64(c.Seed), uint64(number))).Int64()}
	for seat := range c.Seats {
		f.entrants = append(f.entrants, ring[(turn+seat)%n])
	}
	return f
}

// settle plays a fixture and enters it in the table.
func (t *tournament) settle(ctx context.Context, f fixture) error {
	const attempts = 3
	g, err := t.play(ctx, f)
	for i := 1; i < attempts && errors.Is(err, errStalled); i++ {
		g, err = t.play(ctx, f)
	}
	if err != nil {
		return err
	}
	if t.Replays != "" {
		name := fmt.Sprintf("game-%0*d%s", len(strconv.Itoa(t.Games)), f.number, replayExtension)
		if err := os.WriteFile(filepath.Join(t.Replays, name), g.tape.File(), 0o666); err != nil {
			return fmt.Errorf("can't keep the replay: %w", err)
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.table.add(f.entrants, g.results())
	t.Progress.show(t.table.Games)
	return nil
}
