package main

import (
	"context"
	"errors"
	"slices"
	"strconv"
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
	typed, name string
	// outside is empty for the built-in bot of that level.
	outside string
	level   bot.Level
}

// parseSpec reads NAME=SPEC. A built-in bot needs no name.
func parseSpec(text string) (s spec, ok bool) {
	name, command, named := strings.Cut(text, "=")
	if !named {
		command = name
	}
	s = spec{typed: text, name: protocol.CleanText(name, maxNameRunes), outside: strings.TrimSpace(command)}
	level, builtIn := bot.ParseLevel(strings.ToLower(s.outside))
	if builtIn {
		s.outside, s.level = "", level
	}
	return s, s.name != "" && (builtIn || named && s.outside != "") && !strings.Contains(name, "://")
}

func (c *contest) specs() (specs []spec, names []string, err error) {
	for _, text := range c.Bot {
		s, ok := parseSpec(text)
		if !ok {
			return nil, nil, s.refuse(c.words.Say("usage.name_and_spec"))
		}
		if slices.Contains(names, s.name) {
			return nil, nil, cli.Usagef("%s", c.words.Say("usage.same_name", "name", strconv.Quote(s.name)))
		}
		specs, names = append(specs, s), append(names, s.name)
	}
	return specs, names, nil
}

func (s spec) refuse(reason string) error { return cli.Usagef("--bot %.80q: %s", s.typed, reason) }

// entrants lists the bots of --bot, and then those of --bots-from.
func (c *contest) entrants(ctx context.Context) (entrants []tournament.Entrant, err error) {
	specs, names, err := c.specs()
	if err != nil {
		return nil, err
	}
	if c.Sandbox {
		private := slices.DeleteFunc([]string{c.BotsFrom, c.Report}, func(dir string) bool { return dir == "" })
		if err := c.programs.UseSandbox(ctx, c.Memory, private...); err != nil {
			return nil, explained(c.words.Language, err)
		}
	}
	for _, s := range specs {
		entrant, err := c.fromSpec(ctx, s)
		if err != nil {
			return nil, err
		}
		entrants = append(entrants, entrant)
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

func (c *contest) fromSpec(ctx context.Context, s spec) (tournament.Entrant, error) {
	if s.outside == "" {
		c.seatable[s.name] = bots.Func(tournament.BuiltIn(s.level))
		return tournament.Entrant{Name: s.name, Level: s.level}, nil
	}
	entry, err := c.programs.EnterSpec(ctx, s.outside)
	if err != nil {
		return tournament.Entrant{}, s.refuse(c.words.Language.Explain(err))
	}
	if entry.Name = s.name; c.Sandbox && !entry.Confined {
		c.words.note(c.words.Say("tournament.server_unconfined", "name", s.name))
	}
	return c.entrant(entry, c.words.notesOf(s.name, false)), nil
}

func (c *contest) fromFolder(ctx context.Context, taken []string) (entrants []tournament.Entrant, err error) {
	entries, skips, err := c.programs.EnterFolder(ctx, c.BotsFrom, taken, maxEntrants)
	if err != nil {
		return nil, errors.New(c.words.Say("tournament.cannot_enter", "detail", c.words.Language.Explain(err)))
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
	c.seatable[entry.Name] = entry.Bot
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
