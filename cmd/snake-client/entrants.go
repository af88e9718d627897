package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"snake.example/snake/client/bots"
	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/engine/bot"
	"snake.example/snake/protocol"
	"snake.example/snake/server/tournament"
)

const (
	maxEntrants  = 1000
	maxNameRunes = 64
)

// A spec is what one --bot says.
type spec struct {
	name    string
	outside *bots.Bot // nil for the built-in bot of that level
	level   bot.Level
}

// parseSpec reads NAME=SPEC. A built-in bot needs no name.
func parseSpec(text string) (s spec, err error) {
	name, command, named := strings.Cut(text, "=")
	if !named {
		command = name
	}
	s.name, command = protocol.CleanText(name, maxNameRunes), strings.TrimSpace(command)
	level, builtIn := bot.ParseLevel(strings.ToLower(command))
	switch {
	case s.name == "" || !named && !builtIn || strings.Contains(name, "://"):
		err = errors.New("write NAME=SPEC, where SPEC is easy, normal, hard, a URL or a command line")
	case builtIn:
		s.level = level
	default:
		s.outside, err = bots.Parse(command, nil)
	}
	return s, err
}

func (c *tournamentCommand) specs() (specs []spec, names []string, err error) {
	for _, text := range c.Bot {
		s, err := parseSpec(text)
		if err != nil {
			return nil, nil, fmt.Errorf("--bot %.80q: %w", text, err)
		}
		if slices.Contains(names, s.name) {
			return nil, nil, fmt.Errorf("two bots are called %q: give each its own NAME in --bot NAME=SPEC", s.name)
		}
		specs, names = append(specs, s), append(names, s.name)
	}
	return specs, names, nil
}

// entrants lists the bots of --bot, and then those of --bots-from.
func (c *contest) entrants(ctx context.Context) (entrants []tournament.Entrant, err error) {
	specs, names, err := c.specs()
	if err != nil {
		return nil, cli.Usagef("%w", err)
	}
	if c.Sandbox {
		private := slices.DeleteFunc([]string{c.BotsFrom, c.Report}, func(dir string) bool { return dir == "" })
		if err := c.programs.UseSandbox(ctx, c.Memory, private...); err != nil {
			return nil, explained(c.words.Language, err)
		}
	}
	for _, s := range specs {
		entrants = append(entrants, c.fromSpec(ctx, s))
	}
	if c.BotsFrom != "" {
		class, err := c.fromFolder(ctx, names)
		if err != nil {
			return nil, err
		}
		entrants = append(entrants, class...)
	}
	if len(entrants) < 2 || len(entrants) > maxEntrants {
		return nil, cli.Usagef("%s", c.words.Say("tournament.number_of_bots", "limit", maxEntrants, "found", len(entrants)))
	}
	return entrants, nil
}

func (c *contest) fromSpec(ctx context.Context, s spec) tournament.Entrant {
	if s.outside == nil {
		return tournament.Entrant{Name: s.name, Level: s.level}
	}
	entry := c.programs.Enter(ctx, s.outside)
	if entry.Name = s.name; c.Sandbox && !entry.Confined {
		c.words.note(c.words.Say("tournament.server_unconfined", "name", s.name))
	}
	return c.entrant(entry, c.words.notesOf(s.name, false))
}

func (c *contest) fromFolder(ctx context.Context, taken []string) (entrants []tournament.Entrant, err error) {
	entries, skips, err := c.programs.EnterFolder(ctx, c.BotsFrom, taken, maxEntrants)
	if err != nil {
		return nil, fmt.Errorf("--bots-from: %w", explained(c.words.Language, err))
	}
	c.words.listFolder(entries, skips)
	if !c.Sandbox && len(entries) > 0 {
		c.words.note(c.words.Say("tournament.unconfined"))
	}
	for _, entry := range entries {
		entrants = append(entrants, c.entrant(entry, c.words.notesOf(entry.Name, true)))
	}
	return entrants, nil
}

// entrant sends a bot's notes to the report or, without one, to show.
func (c *contest) entrant(entry bots.Entry, show func(tournament.Seat, bots.Move)) tournament.Entrant {
	c.outside[entry.Name] = entry.Bot
	start := func(ctx context.Context, seat tournament.Seat) (tournament.Player, error) {
		game := bots.Game{
			ID: seat.Game, You: seat.You, Timeout: c.Timeout, Startup: c.Startup, Report: seat.Report,
			Language: string(c.words.Language), Moved: func(move bots.Move) { show(seat, move) },
		}
		if c.site != nil {
			game.Moved = c.site.Recorder(seat.Number, seat.You)
		}
		return entry.Bot.Enter(ctx, game), nil
	}
	return tournament.Entrant{Name: entry.Name, Version: entry.Version, Start: start}
}
