package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	"golang.org/x/term"

	"snake.example/snake/client/bots"
	"snake.example/snake/client/console"
	"snake.example/snake/client/report"
	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/tournament"
)

type tournamentCommand struct {
	Bot      []string `sep:"none" placeholder:"NAME=SPEC" help:"A bot. SPEC is a program's file or folder, a command line, a Battlesnake bot's URL, or easy, normal or hard."`
	BotsFrom string   `type:"path" placeholder:"DIR" help:"Enter each program in this folder, and each folder in it that has one."`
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
	// seatable has each entrant, by name, as it would play in a room.
	seatable map[string]*bots.Bot
	site     *report.Site // nil without --report
	shelf    shelf        // empty without a journal
	// reusesLadder says that the journal is a complete tournament's, for its final.
	reusesLadder bool
}

func newContest(command *tournamentCommand, out console.Console) *contest {
	return &contest{tournamentCommand: command, words: tournamentWords{out}, programs: bots.NewContest(), seatable: map[string]*bots.Bot{}}
}

func (c *tournamentCommand) Run(ctx context.Context, g *globals) error {
	run := newContest(c, g.console())
	defer run.programs.Close()
	table, config, err := run.play(ctx, g)
	if err != nil || !c.Final {
		return err
	}
	return run.hostFinal(ctx, g, table, &config)
}

// play is all that comes before the final.
func (c *contest) play(ctx context.Context, g *globals) (table *tournament.Table, config tournament.Config, err error) {
	out := c.words.Console
	mode, err := findMode(out, c.Mode)
	if err = cmp.Or(err, c.checkRanges(out), c.finalFlags.checkRanges(out)); err != nil {
		return nil, config, err
	}
	entrants, err := c.entrants(ctx)
	if err != nil {
		return nil, config, err
	}
	config = c.config(mode, entrants)
	if err := flagInRange(out, "seats", config.Seats, 2, min(len(entrants), protocol.MaxPlayers)); err != nil {
		return nil, config, err
	}
	config.MapsDir, config.Words, config.Log = g.mapsDir(), c.words, out.Notes
	if err := c.prepareFiles(&config, g.Data); err != nil {
		return nil, config, err
	}
	table, err = c.ladder(ctx, config)
	return table, config, c.conclude(ctx, table, err, config)
}

// conclude shows and keeps what came of the games, and explains their error.
func (c *contest) conclude(ctx context.Context, table *tournament.Table, err error, config tournament.Config) error {
	if table == nil {
		return c.words.refusal(err, config.Journal)
	}
	if ctx.Err() != nil {
		err = c.words.stopped(table.Games, &config)
	}
	if table.Games == 0 {
		return err
	}
	err = errors.Join(err, c.words.printTable(table, &config), c.writeFiles(table, &config))
	if err != nil || c.shelf == "" || c.reusesLadder {
		return err
	}
	return c.shelf.add(config.Journal)
}

const maxJobs = 256

func (c *tournamentCommand) checkRanges(out console.Console) error {
	const maxTicks, leastMemory, mostMemory = 1_000_000, 128, 1 << 20
	maxGames := 1_000_000
	if c.keepsGames() {
		maxGames = 100_000
	}
	return cmp.Or(
		flagInRange(out, "games", *cmp.Or(c.Games, new(1)), 1, maxGames),
		flagInRange(out, "jobs", cmp.Or(c.Jobs, 1), 1, maxJobs),
		flagInRange(out, "max-ticks", c.MaxTicks, 1, maxTicks),
		flagInRange(out, "timeout", c.Timeout, time.Millisecond, time.Minute),
		flagInRange(out, "startup", c.Startup, 0, time.Minute),
		flagInRange(out, "memory", c.Memory, leastMemory, mostMemory),
	)
}

func (c *tournamentCommand) config(mode engine.Mode, entrants []tournament.Entrant) tournament.Config {
	seats, games := c.format(mode, len(entrants))
	return tournament.Config{
		Entrants: entrants, Mode: mode.Name, Map: c.Map, Seed: c.Seed, Games: games, MaxTicks: c.MaxTicks, Timeout: c.Timeout,
		Seats: seats, Jobs: cmp.Or(c.Jobs, min(runtime.GOMAXPROCS(0), maxJobs)),
		Replays: c.Replays, Terminal: isTerminal(os.Stderr),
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

func flagInRange[T cmp.Ordered](out console.Console, flag string, value, least, most T) error {
	if value < least || value > most {
		return cli.Usagef("%s", out.Say("usage.out_of_range", "flag", flag, "value", value, "least", least, "most", most))
	}
	return nil
}

func findMode(out console.Console, name string) (engine.Mode, error) {
	mode, ok := engine.ModeNamed(name)
	if !ok {
		return mode, cli.Usagef("%s", out.Say("usage.no_mode", "mode", strconv.Quote(name), "modes", strings.Join(engine.ModeNames(), ", ")))
	} else if mode.Daily {
		return mode, cli.Usagef("%s", out.Say("usage.played_alone", "mode", name))
	}
	return mode, nil
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
