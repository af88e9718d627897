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
	"snake.example/snake/client/internal/botrun"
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
	if _, isPath := botfolder.At(spec, false); isPath || !found || strings.ContainsAny(name, ` /\`) || variable.MatchString(name) && strings.Contains(rest, " ") {
		return "", strings.TrimSpace(spec)
	}
	return name, strings.TrimSpace(rest)
}

func isLevel(spec string) bool {
	return slices.Contains([]string{"easy", "normal", "hard"}, strings.ToLower(spec))
}

// Check says if a spec names nothing that could play, as after a typo. What a
// program does wrong is left to the round, which shows it with its notes.
func Check(ctx context.Context, spec string) error {
	_, spec = splitName(spec)
	if _, isPath := botfolder.At(spec, false); isPath || isLevel(spec) {
		return nil
	}
	if _, err := bots.Parse(spec, nil); err != nil {
		return err
	}
	if base, err := botrun.ParseURL(spec); err == nil {
		player, err := botrun.NewBridge(ctx, base)
		player.Close()
		return err
	}
	args, err := botrun.SplitCommand(spec)
	return cmp.Or(err, botfolder.Mistake(spec, args))
}

// prepare reads a spec, and builds the program if need be.
func prepare(ctx context.Context, programs *bots.Contest, spec string) (o opponent, err error) {
	name, spec := splitName(spec)
	if isLevel(spec) {
		return opponent{level: strings.ToLower(spec)}, nil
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
