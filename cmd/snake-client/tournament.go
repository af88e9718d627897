package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"golang.org/x/term"

	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/tournament"
)

type tournamentCommand struct {
	Bot      []string      `sep:"none" placeholder:"NAME=SPEC" help:"A bot, at least twice. SPEC is easy, normal, hard, a Battlesnake bot's URL, or a command line."`
	Mode     string        `default:"battlesnake" placeholder:"MODE" help:"Mode to play (battlesnake)."`
	Map      string        `placeholder:"MAP" help:"Map to play on."`
	Games    int           `default:"100" placeholder:"N" help:"Number of games (100)."`
	Seed     int64         `default:"1" placeholder:"N" help:"The same seed deals the same games (1)."`
	Seats    int           `placeholder:"N" help:"Bots in each game; 2 makes duels (as many as the mode seats)."`
	Jobs     int           `placeholder:"N" help:"Games at once (one for each processor)."`
	Timeout  time.Duration `default:"500ms" placeholder:"TIME" help:"Time for a move (500ms)."`
	Startup  time.Duration `default:"5s" placeholder:"TIME" help:"Time for a program's first move in each game (5s)."`
	MaxTicks int           `default:"5000" placeholder:"N" help:"Ticks after which the best score wins (5000)."`
	CSV      string        `type:"path" placeholder:"FILE" help:"Write the table to this file too."`
	Replays  string        `type:"path" placeholder:"DIR" help:"Write each game's replay into this folder."`
}

func (c *tournamentCommand) Run(ctx context.Context, g *globals) error {
	config, err := c.config()
	if err != nil {
		return cli.Usagef("%w", err)
	}
	if err := c.prepareFiles(); err != nil {
		return err
	}
	config.MapsDir = g.mapsDir()
	table, err := tournament.Run(ctx, config)
	if refusal, ok := errors.AsType[*protocol.Error](err); ok && refusal.Code == protocol.CodeBadOption {
		return cli.Usagef("%w", err)
	} else if table == nil {
		return err
	}
	if ctx.Err() != nil && table.Games < c.Games {
		err = fmt.Errorf("stopped after %d of %d games", table.Games, c.Games)
	}
	if table.Games == 0 {
		return err
	}
	_, printErr := fmt.Printf("Mode %s, seed %d, games played: %d\n\n%s", c.Mode, c.Seed, table.Games, table)
	if c.CSV != "" {
		var csv bytes.Buffer
		err = errors.Join(err, table.WriteCSV(&csv), os.WriteFile(c.CSV, csv.Bytes(), 0o666))
	}
	return errors.Join(err, printErr)
}

func (c *tournamentCommand) config() (tournament.Config, error) {
	entrants, err := c.entrants()
	mode, modeErr := findMode(c.Mode)
	if err = cmp.Or(modeErr, err); err != nil {
		return tournament.Config{}, err
	}
	const maxGames, maxJobs, maxTicks = 1_000_000, 256, 1_000_000
	config := tournament.Config{
		Entrants: entrants, Mode: mode.Name, Map: c.Map, Seed: c.Seed, Games: c.Games, MaxTicks: c.MaxTicks,
		Seats: cmp.Or(c.Seats, min(len(entrants), mode.MaxPlayers)), Jobs: cmp.Or(c.Jobs, min(runtime.GOMAXPROCS(0), maxJobs)),
		Replays: c.Replays, Log: os.Stderr, Terminal: term.IsTerminal(int(os.Stderr.Fd())),
	}
	return config, cmp.Or(
		flagInRange("games", c.Games, 1, maxGames),
		flagInRange("seats", config.Seats, 2, min(len(entrants), protocol.MaxPlayers)),
		flagInRange("jobs", config.Jobs, 1, maxJobs),
		flagInRange("max-ticks", c.MaxTicks, 1, maxTicks),
		flagInRange("timeout", c.Timeout, time.Millisecond, time.Minute),
		flagInRange("startup", c.Startup, 0, time.Minute),
	)
}

func flagInRange[T cmp.Ordered](flag string, value, least, most T) error {
	if value < least || value > most {
		return fmt.Errorf("--%s is %v, but must be from %v to %v", flag, value, least, most)
	}
	return nil
}

func findMode(name string) (engine.Mode, error) {
	if mode, ok := engine.ModeNamed(name); ok {
		return mode, nil
	}
	return engine.Mode{}, fmt.Errorf("there is no mode %q: choose one of %s", name, strings.Join(engine.ModeNames(), ", "))
}

// prepareFiles finds out before the games whether their results can be kept.
// An older table stays as it is until there is a new one.
func (c *tournamentCommand) prepareFiles() error {
	if c.Replays != "" {
		if err := os.MkdirAll(c.Replays, 0o777); err != nil {
			return fmt.Errorf("can't make the folder for --replays: %w", err)
		}
	}
	if c.CSV == "" {
		return nil
	}
	_, absent := os.Lstat(c.CSV)
	file, err := os.OpenFile(c.CSV, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return fmt.Errorf("can't write --csv: %w", err)
	}
	if err := file.Close(); err != nil || absent == nil {
		return err
	}
	return os.Remove(c.CSV)
}
