package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"golang.org/x/term"

	"snake.example/snake/client/bots"
	"snake.example/snake/client/report"
	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/tournament"
)

type tournamentCommand struct {
	Bot      []string `sep:"none" placeholder:"NAME=SPEC" help:"A bot. SPEC is easy, normal, hard, a Battlesnake bot's URL, or a command line."`
	BotsFrom string   `type:"path" placeholder:"DIR" help:"Enter each program in this folder, and each folder in it that has a main.*."`
	Sandbox  bool     `help:"Run each program under bubblewrap, with no network and no files but its own."`
	Memory   int      `default:"512" placeholder:"MIB" help:"Memory for each program in the sandbox, in MiB (512)."`

	Mode     string        `default:"battlesnake" placeholder:"MODE" help:"Mode to play (battlesnake)."`
	Map      string        `placeholder:"MAP" help:"Map to play on."`
	Games    *int          `placeholder:"N" help:"Number of games (100; from a folder, at least 40 for each bot)."`
	Seed     int64         `default:"1" placeholder:"N" help:"The same seed deals the same games (1)."`
	Seats    int           `placeholder:"N" help:"Bots in each game; 2 makes duels (as many as the mode seats; from a folder, 4 on a small board)."`
	Jobs     int           `placeholder:"N" help:"Games at once (one for each processor)."`
	Timeout  time.Duration `default:"500ms" placeholder:"TIME" help:"Time for a move (500ms)."`
	Startup  time.Duration `default:"5s" placeholder:"TIME" help:"Time for a program's first move in each game (5s)."`
	MaxTicks int           `default:"5000" placeholder:"N" help:"Ticks after which the best score wins (5000)."`

	Report   string `type:"path" placeholder:"DIR" help:"Write a site with the ladder and every game to DIR/index.html."`
	CSV      string `type:"path" placeholder:"FILE" help:"Write the table to this file too."`
	GamesCSV string `type:"path" placeholder:"FILE" help:"Write how each game went for each bot to this file."`
	Replays  string `type:"path" placeholder:"DIR" help:"Write each game's replay into this folder."`
	Journal  string `type:"path" placeholder:"FILE" help:"Note the games here, so that the same command goes on after a stop. With --report or --bots-from it does so anyway."`
	Restart  bool   `help:"Begin anew instead of going on with a stopped tournament."`

	finalFlags
}

// A contest is one run of the command.
type contest struct {
	*tournamentCommand
	words    tournamentWords
	programs *bots.Contest
	outside  map[string]*bots.Bot // by name, all but the built-in ones
	site     *report.Site         // nil without --report
	// reusesLadder says that the journal is a complete tournament's, for its final.
	reusesLadder bool
}

func (c *tournamentCommand) Run(ctx context.Context, g *globals) error {
	mode, err := findMode(c.Mode)
	if err = cmp.Or(err, c.checkRanges(), c.finalFlags.checkRanges()); err != nil {
		return cli.Usagef("%w", err)
	}
	run := contest{tournamentCommand: c, words: tournamentWords{g.console()}, programs: bots.NewContest(), outside: map[string]*bots.Bot{}}
	defer run.programs.Close()
	entrants, err := run.entrants(ctx)
	if err != nil {
		return err
	}
	config := c.config(mode, entrants)
	if err := flagInRange("seats", config.Seats, 2, min(len(entrants), protocol.MaxPlayers)); err != nil {
		return cli.Usagef("%w", err)
	}
	config.MapsDir, config.Words = g.mapsDir(), run.words
	if err := run.checkFinal(); err != nil {
		return err
	}
	if err := run.prepareFiles(&config, g.Data); err != nil {
		return err
	}
	table, err := tournament.Run(ctx, config)
	if err := run.conclude(ctx, table, err, config); err != nil || !c.Final {
		return err
	}
	return run.hostFinal(ctx, g, table, &config)
}

// conclude shows and keeps what came of the games, and explains their error.
func (c *contest) conclude(ctx context.Context, table *tournament.Table, err error, config tournament.Config) error {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok && refusal.Code == protocol.CodeBadOption {
		return cli.Usagef("%w", err)
	} else if mismatch, ok := errors.AsType[*tournament.Mismatch](err); ok {
		return errors.New(c.words.mismatch(mismatch, c.reusesLadder))
	} else if table == nil {
		return err
	}
	if ctx.Err() != nil {
		err = c.words.stopped(table.Games, &config)
	}
	if table.Games == 0 {
		return err
	}
	if err = errors.Join(err, c.words.printTable(table, &config), c.writeFiles(table, &config)); err != nil || config.Journal == "" {
		return err
	}
	if c.reusesLadder {
		return nil
	}
	return os.Rename(config.Journal, finishedJournal(config.Journal))
}

const maxJobs = 256

func (c *tournamentCommand) checkRanges() error {
	const maxTicks, leastMemory, mostMemory = 1_000_000, 128, 1 << 20
	maxGames := 1_000_000
	if c.keepsGames() {
		maxGames = 100_000
	}
	return cmp.Or(
		flagInRange("games", *cmp.Or(c.Games, new(1)), 1, maxGames),
		flagInRange("jobs", cmp.Or(c.Jobs, 1), 1, maxJobs),
		flagInRange("max-ticks", c.MaxTicks, 1, maxTicks),
		flagInRange("timeout", c.Timeout, time.Millisecond, time.Minute),
		flagInRange("startup", c.Startup, 0, time.Minute),
		flagInRange("memory", c.Memory, leastMemory, mostMemory),
	)
}

func (c *tournamentCommand) config(mode engine.Mode, entrants []tournament.Entrant) tournament.Config {
	seats, games := c.format(mode, len(entrants))
	return tournament.Config{
		Entrants: entrants, Mode: mode.Name, Map: c.Map, Seed: c.Seed, Games: games, MaxTicks: c.MaxTicks, Timeout: c.Timeout,
		Seats: seats, Jobs: cmp.Or(c.Jobs, min(runtime.GOMAXPROCS(0), maxJobs)),
		Replays: c.Replays, Log: os.Stderr, Terminal: isTerminal(os.Stderr),
	}
}

// format chooses what the flags leave open. For a class, eight snakes on a small
// board would be mostly luck, and 100 games too few to tell the bots apart.
func (c *tournamentCommand) format(mode engine.Mode, entrants int) (seats, games int) {
	const usualGames, gamesEach, smallBoard, smallBoardSeats = 100, 40, 11 * 11, 4
	seats, games = min(entrants, mode.MaxPlayers), usualGames
	if c.BotsFrom != "" && c.Map == "" && mode.Settings.Width*mode.Settings.Height <= smallBoard {
		seats = min(seats, smallBoardSeats)
	}
	if seats = cmp.Or(c.Seats, seats); c.BotsFrom != "" && seats > 0 {
		// A lap has as many games as there are bots, and seats each equally often.
		laps := max((gamesEach+seats-1)/seats, (usualGames+entrants-1)/entrants)
		games = laps * entrants
	}
	return seats, *cmp.Or(c.Games, &games)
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

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
