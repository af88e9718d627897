package tournament

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	"snake.example/snake/cmd/snake-client/internal/botrun"
	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
	"snake.example/snake/protocol"
)

const (
	maxEntrants  = 1000
	maxNameRunes = 64
)

// An Entrant is a named bot: at a URL, a command, or else built in.
type Entrant struct {
	Name    string
	url     *url.URL
	command []string
	level   bot.Level
}

// ParseEntrants reads a list of NAME=SPEC. A built-in bot needs no name.
func ParseEntrants(list []string) ([]Entrant, error) {
	if len(list) < 2 || len(list) > maxEntrants {
		return nil, fmt.Errorf("a tournament takes 2 to %d bots, not %d: try --bot a=easy --bot b=normal", maxEntrants, len(list))
	}
	entrants, taken := make([]Entrant, len(list)), map[string]bool{}
	for i, text := range list {
		e, err := parseEntrant(text)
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

func parseEntrant(text string) (e Entrant, err error) {
	name, spec, named := strings.Cut(text, "=")
	if !named {
		spec = name
	}
	e.Name, spec = protocol.CleanText(name, maxNameRunes), strings.TrimSpace(spec)
	level, builtIn := bot.ParseLevel(strings.ToLower(spec))
	firstWord, _, _ := strings.Cut(spec, " ")
	switch {
	case e.Name == "" || !named && !builtIn || strings.Contains(name, "://"):
		err = errors.New("write NAME=SPEC, where SPEC is easy, normal, hard, a URL or a command line")
	case builtIn:
		e.level = level
	case strings.Contains(firstWord, "://") && !strings.Contains(firstWord, "=") || strings.HasPrefix(spec, "http://") || strings.HasPrefix(spec, "https://"):
		e.url, err = botrun.ParseURL(spec)
	default:
		e.command, err = botrun.SplitCommand(spec)
	}
	return e, err
}

// player makes the bot anew for one game, so that no game depends on another.
func (e *Entrant) player(ctx context.Context, mode engine.Mode, stderr io.Writer) (botrun.Player, error) {
	switch {
	case e.url != nil:
		bridge, _ := botrun.NewBridge(ctx, e.url) // if it is down, its first move says so
		return bridge, nil
	case e.command != nil:
		program, err := botrun.NewProgram(e.command, stderr)
		if err != nil {
			return nil, fmt.Errorf("bot %s: %w", e.Name, err)
		}
		return program, nil
	}
	return botrun.NewBuiltIn(e.level, mode), nil
}
