// Package sparring plays one round between a person and their own bot, and keeps
// what the bot did on each tick.
package sparring

import (
	"cmp"
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"snake.example/snake/client/bots"
	"snake.example/snake/client/internal/botfolder"
	"snake.example/snake/protocol"
)

// An opponent is a program, or else the built-in bot of a level.
type opponent struct {
	name, level string
	bot         *bots.Bot
}

// By custom, a word in capitals before = sets a variable for the command.
var variable = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)

// splitName takes the NAME= off a spec, if it has one.
func splitName(spec string) (name, rest string) {
	name, rest, found := strings.Cut(spec, "=")
	if _, isPath := botfolder.At(spec); isPath || !found || strings.ContainsAny(name, ` /\`) || variable.MatchString(name) && strings.Contains(rest, " ") {
		return "", strings.TrimSpace(spec)
	}
	return name, strings.TrimSpace(rest)
}

// prepare reads a spec, and builds the program if need be.
func prepare(ctx context.Context, programs *bots.Contest, spec string) (o opponent, err error) {
	name, spec := splitName(spec)
	if level := strings.ToLower(spec); slices.Contains([]string{"easy", "normal", "hard"}, level) {
		return opponent{level: level}, nil
	}
	if entry, ok := programs.EnterPath(ctx, spec); ok {
		o = opponent{name: entry.Name, bot: entry.Bot}
	} else if o.bot, err = bots.Parse(spec, nil); err != nil {
		return opponent{}, err
	} else if code, ok := botfolder.NamedIn(strings.Fields(spec)); ok {
		o.name = strings.TrimSuffix(filepath.Base(code.Path), filepath.Ext(code.Path))
	}
	o.name = cmp.Or(protocol.CleanName(name), protocol.CleanName(o.name), "bot")
	return o, nil
}
