// Package tournament plays seeded games between bots, as fast as they answer,
// and keeps the table. It needs no server.
package tournament

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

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
	// Timeout, if set, is the time that the players give a move. Replays state it.
	Timeout time.Duration
	// Replays, if set, is an existing folder that gets a file for each game.
	Replays string
	// Log, if set, gets the progress and the bots' faults. On a Terminal the
	// progress is one line that is drawn again and again.
	Log      io.Writer
	Terminal bool
	// Words, unless nil, words the log in place of English.
	Words Words

	// Journal, if set, is a file that notes each game as it ends. A tournament that
	// finds games there plays only the others, or else fails with a *Mismatch. The
	// caller removes the file once the results are safe.
	Journal string
	// Restart drops the games that the Journal holds.
	Restart bool
	// Settings is whatever else must be the same for a stopped tournament to go on.
	Settings map[string]string
	// KeepGames fills the table's Played.
	KeepGames bool
	// Began, unless nil, is called before the first game, with the number that the
	// Journal held. Finished, unless nil, gets each game with its replay file once
	// its players are closed, from several goroutines at once. An error from either
	// ends the tournament.
	Began    func(played int) error
	Finished func(game Game, replay []byte) error
}

type tournament struct {
	Config
	id       string
	rules    match.Rules
	progress *progress

	mu       sync.Mutex
	schedule *schedule
	tally    *tally
	journal  *journal // nil if none is kept
}

// Run plays the games. After an error the table holds those that were finished,
// or is nil if none could begin. A mode or a map that won't do is a *protocol.Error.
func Run(ctx context.Context, config Config) (*Table, error) {
	config.Log, config.Words = cmp.Or(config.Log, io.Discard), cmp.Or[Words](config.Words, english{})
	rules, err := config.resolve()
	if err != nil {
		return nil, err
	}
	t := &tournament{Config: config, id: rand.Text(), rules: rules, schedule: newSchedule(&config), tally: newTally(&config)}
	if t.Journal != "" {
		if t.journal, err = openJournal(t.Journal, t.terms(), t.tally, t.Restart); err != nil {
			return nil, err
		}
		defer t.journal.close()
	}
	if t.Began != nil {
		if err := t.Began(t.tally.games); err != nil {
			return nil, err
		}
	}
	err = t.playAll(ctx)
	return t.tally.table(), err
}

func (t *tournament) playAll(ctx context.Context) error {
	t.progress = newProgress(&t.Config, t.tally.games)
	defer t.progress.close()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var workers sync.WaitGroup
	for range t.Jobs {
		workers.Go(func() {
			for f, more := t.nextFixture(); more && ctx.Err() == nil; f, more = t.nextFixture() {
				if err := t.playAndCount(ctx, f); err != nil {
					stop(err)
				}
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}

func (t *tournament) nextFixture() (f fixture, more bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for t.schedule.dealt < t.Games {
		if f := t.schedule.next(); !t.tally.counted[f.number-1] {
			return f, true
		}
	}
	return fixture{}, false
}

func (c *Config) resolve() (match.Rules, error) {
	switch mode, _ := match.FindMode(c.Mode); {
	case mode.Daily:
		return match.Rules{}, fmt.Errorf("the mode %s is played alone, so bots can't meet in it: choose another", c.Mode)
	case c.Seats < 2 || c.Seats > len(c.Entrants):
		return match.Rules{}, fmt.Errorf("a game seats from 2 bots to all %d of them, not %d", len(c.Entrants), c.Seats)
	case min(c.Games, c.Jobs, c.MaxTicks) < 1:
		return match.Rules{}, errors.New("a tournament's Games, Jobs and MaxTicks must each be at least 1")
	}
	maps, err := mapfile.Load(c.MapsDir, func(file, reason string) {
		fmt.Fprintf(c.Log, "%q is left out: %s.\n", file, reason)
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

// playAndCount notes a game in the journal last, so that one which is there has all its files.
func (t *tournament) playAndCount(ctx context.Context, f fixture) error {
	game, tape, err := t.play(ctx, f)
	if err == nil && tape != nil {
		err = t.keep(game, tape.Recorder().File())
	}
	if err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.tally.add(game)
	t.progress.show(t.tally.games)
	if t.journal != nil {
		return t.journal.add(game)
	}
	return nil
}

func (t *tournament) keep(game Game, replay []byte) error {
	if t.Replays != "" {
		name := fmt.Sprintf("game-%0*d.replay", len(strconv.Itoa(t.Games)), game.Number)
		if err := os.WriteFile(filepath.Join(t.Replays, name), replay, 0o666); err != nil {
			return fmt.Errorf("can't keep the replay: %w", err)
		}
	}
	if t.Finished != nil {
		return t.Finished(game, replay)
	}
	return nil
}
