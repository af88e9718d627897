// Package bots runs bots that are programs of their own: one that reads a frame
// a line and prints a direction a line, or a Battlesnake web server. Whatever a
// bot does wrong costs it that turn and nothing more.
package bots

import (
	"context"
	"io"
	"net/url"
	"strings"

	"snake.example/snake/client/internal/botrun"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

// A Bot says how to start or reach one. It may play any number of games at once.
type Bot struct {
	url     *url.URL
	command botrun.Command
	decide  botrun.Func
	stderr  io.Writer
	sieve   *botrun.Sieve
}

// Program returns the bot that a command and its arguments start, anew for each
// game or room. Its notes go to stderr, unless that is nil: its standard error, and
// whatever it prints that is no direction.
func Program(command []string, stderr io.Writer) *Bot {
	return &Bot{command: botrun.Command{Args: command}, stderr: stderr, sieve: botrun.NewSieve()}
}

// Battlesnake returns the bot that serves the Battlesnake API at a URL.
func Battlesnake(address string) (*Bot, error) {
	base, err := botrun.ParseURL(address)
	if err != nil {
		return nil, err
	}
	return &Bot{url: base, sieve: botrun.NewSieve()}, nil
}

// Func returns the bot whose moves come from a function of the frame and its own
// snake's id. Nothing can cut a call short, and games at once call it at once.
func Func(move func(frame *protocol.Frame, you int) protocol.Dir) *Bot {
	return &Bot{decide: move, sieve: botrun.NewSieve()}
}

// Parse reads a Battlesnake bot's URL, or else a command line.
func Parse(spec string, stderr io.Writer) (*Bot, error) {
	firstWord, _, _ := strings.Cut(spec, " ")
	if strings.Contains(firstWord, "://") && !strings.Contains(firstWord, "=") || strings.HasPrefix(spec, "http://") || strings.HasPrefix(spec, "https://") {
		return Battlesnake(spec)
	}
	command, err := botrun.SplitCommand(spec)
	if err != nil {
		return nil, err
	}
	return Program(command, stderr), nil
}

// open starts or greets the bot. With an error it also returns a player, which
// can go on trying.
func (b *Bot) open(ctx context.Context) (botrun.Player, error) {
	command := b.command
	switch {
	case b.decide != nil:
		return b.decide, nil
	case b.url != nil:
		return botrun.NewBridge(ctx, b.url)
	case len(command.Args) == 0 && command.Broken == nil:
		command.Broken = new(text.NewPhrase("bot.no_command"))
	}
	return botrun.NewProgram(command, b.stderr)
}
