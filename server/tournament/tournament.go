// Package tournament plays seeded games between bots, as fast as they answer,
// and keeps the table. It needs no server.
package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/mapfile"
	"snake.example/snake/server/internal/match"
)

// Config describes a tournament.
type Config struct {
	Entrants []Entrant
	// Map may name a built-in map or a file in MapsDir. Both may be empty.
	Mode, Map, MapsDir string
	// The same Seed deals the same games.
	Seed int64
	// Seats is the number of bots in each game, and Jobs of games at once.
	Games, Seats, Jobs int
	// MaxTicks is when a game that has not ended is judged by its scores.
	MaxTicks int
	// Replays, if set, is an existing folder that gets a file for each game.
	Replays string
	// Log, if set, gets the progress and the bots' faults. On a Terminal the
	// progress is one line that is drawn again and again.
	Log      io.Writer
	Terminal bool
}

type tournament struct {
	Config
	rules    match.Rules
	progress *progress

	mu    sync.Mutex
	table *Table
}

// Run plays the games. After an error the table holds those that were finished,
// or is nil if none could begin. A mode or a map that won't do is a *protocol.Error.
func Run(ctx context.Context, config Config) (*Table, error) {
	rules, err := config.resolve()
	if err != nil {
		return nil, err
	}
	t := &tournament{Config: config, rules: rules, table: newTable(config.Entrants)}
	t.progress = newProgress(cmp.Or(config.Log, io.Discard), config.Terminal, config.Games)
	defer t.progress.close()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var begun atomic.Int64
	var workers sync.WaitGroup
	for range t.Jobs {
		workers.Go(func() {
			for number := begun.Add(1); number <= int64(t.Games) && ctx.Err() == nil; number = begun.Add(1) {
				if err := t.playAndCount(ctx, t.fixture(int(number))); err != nil {
					stop(err)
				}
			}
		})
	}
	workers.Wait()
	return t.table, context.Cause(ctx)
}

func (c *Config) resolve() (match.Rules, error) {
	switch {
	case c.Seats < 2 || c.Seats > len(c.Entrants):
		return match.Rules{}, fmt.Errorf("a game seats from 2 bots to all %d of them, not %d", len(c.Entrants), c.Seats)
	case min(c.Games, c.Jobs, c.MaxTicks) < 1:
		return match.Rules{}, errors.New("a tournament's Games, Jobs and MaxTicks must each be at least 1")
	}
	maps, err := mapfile.Load(c.MapsDir, func(file, reason string) {
		fmt.Fprintf(cmp.Or(c.Log, io.Discard), "%q is left out: %s.\n", file, reason)
	})
	if err != nil {
		return match.Rules{}, err
	}
	options := protocol.Options{Private: true, Lockstep: new(true), Bots: new(0), MaxPlayers: new(c.Seats), Map: c.Map}
	rules, refusal := match.Resolve(c.Mode, protocol.Normal, options, maps)
	if refusal != nil {
		return match.Rules{}, refusal
	}
	return rules, nil
}

func (t *tournament) playAndCount(ctx context.Context, f fixture) error {
	results, tape, err := t.play(ctx, f)
	if err != nil {
		return err
	}
	if tape != nil {
		name := fmt.Sprintf("game-%0*d.replay", len(strconv.Itoa(t.Games)), f.number)
		if err := os.WriteFile(filepath.Join(t.Replays, name), tape.Recorder().File(), 0o666); err != nil {
			return fmt.Errorf("can't keep the replay: %w", err)
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.table.add(f.entrants, results)
	t.progress.show(t.table.Games)
	return nil
}
