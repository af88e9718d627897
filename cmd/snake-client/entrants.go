package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"snake.example/snake/client/bots"
	"snake.example/snake/engine/bot"
	"snake.example/snake/protocol"
	"snake.example/snake/server/tournament"
)

const (
	maxEntrants  = 1000
	maxNameRunes = 64
)

// entrants reads the list of NAME=SPEC. A built-in bot needs no name.
func (c *tournamentCommand) entrants() ([]tournament.Entrant, error) {
	list := c.Bot
	if len(list) < 2 || len(list) > maxEntrants {
		return nil, fmt.Errorf("a tournament takes 2 to %d bots, not %d: try --bot a=easy --bot b=normal", maxEntrants, len(list))
	}
	entrants, taken := make([]tournament.Entrant, len(list)), map[string]bool{}
	for i, text := range list {
		e, err := c.parseEntrant(text)
		if err != nil {
			return nil, fmt.Errorf("--bot %.80q: %w", text, err)
		}
		if taken[e.Name] {
			return nil, fmt.Errorf("two bots are called %q: give each its own NAME in --bot NAME=SPEC", e.Name)
		}
		entrants[i], taken[e.Name] = e, true
	}
	return entrants, nil
}

func (c *tournamentCommand) parseEntrant(text string) (e tournament.Entrant, err error) {
	name, spec, named := strings.Cut(text, "=")
	if !named {
		spec = name
	}
	e.Name, spec = protocol.CleanText(name, maxNameRunes), strings.TrimSpace(spec)
	level, builtIn := bot.ParseLevel(strings.ToLower(spec))
	switch {
	case e.Name == "" || !named && !builtIn || strings.Contains(name, "://"):
		err = errors.New("write NAME=SPEC, where SPEC is easy, normal, hard, a URL or a command line")
	case builtIn:
		e.Level = level
	default:
		var outside *bots.Bot
		outside, err = bots.Parse(spec, os.Stderr)
		e.Start = func(ctx context.Context, seat tournament.Seat) (tournament.Player, error) {
			return outside.Start(ctx, bots.Game{ID: seat.Game, You: seat.You, Timeout: c.Timeout, Startup: c.Startup, Report: seat.Report})
		}
	}
	return e, err
}
