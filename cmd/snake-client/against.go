package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"snake.example/snake/client/tui"
	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/protocol"
)

// spar plays against the bot of --against.
func (c *playCommand) spar(ctx context.Context, g *globals, parsed *kong.Context) (err error) {
	if other := c.notForSparring(parsed); other != "" {
		return cli.Usagef("%s", g.console().Say("sparring.not_with", "other", other))
	}
	servers, err := g.scratchServers()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, servers.Close()) }()
	// A tournament's usual mode is the one that bots are written for.
	mode := cmp.Or(strings.ToLower(c.Mode), "battlesnake")
	return blameFlags(tui.Spar(ctx, tui.Config{
		Solo: servers.Inner, Name: c.Name, Language: g.Lang, SettingsFile: g.settingsFile(), Version: cli.Version(),
		Mode: mode, Speed: protocol.Speed(c.Speed),
	}, c.Against))
}

// notForSparring names what was typed for a game with others. Variables are passed
// over, since they are set for every game.
func (c *playCommand) notForSparring(parsed *kong.Context) string {
	for _, typed := range parsed.Path {
		if flag := typed.Flag; flag != nil && slices.Contains([]string{"room", "watch", "seats", "rounds", "mix", "teams", "second"}, flag.Name) {
			return "--" + flag.Name
		}
	}
	if c.Address != "" && c.Address != os.Getenv("SNAKE_ADDRESS") {
		return protocol.CleanText(c.Address, protocol.MaxChatRunes)
	}
	return ""
}
