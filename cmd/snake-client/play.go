package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"snake.example/snake/client"
	"snake.example/snake/client/tui"
	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/protocol"
)

type playCommand struct {
	Address string `arg:"" optional:"" env:"SNAKE_ADDRESS" help:"A server: host, host:port or a link. Without it, play on this machine."`
	Against string `placeholder:"SPEC" help:"Play your own bot here, with its notes in view: its file or folder, a command line, a Battlesnake bot's URL, or easy, normal or hard."`
	Name    string `placeholder:"NAME" help:"Your name, instead of the settings' or your user name."`
	Room    string `placeholder:"ROOM" help:"Go straight to this room, which is made if it is new."`
	Mode    string `placeholder:"MODE" help:"race, survival, tron, party, arena, battlesnake, wrapped, constrictor, classic, pond, traps, garden or daily. Without --room, starts a game of your own."`
	Speed   string `enum:",easy,normal,hard,rising" default:"" placeholder:"easy|normal|hard|rising" help:"Speed of a game or room that you start. The four classics have rising, which quickens as you score."`
	Watch   bool   `help:"Watch instead of playing. A large window becomes the room's big screen."`
	Seats   int    `placeholder:"N" help:"Seats in a new room (32). Whoever doesn't fit watches, in line for one."`
	Rounds  int    `placeholder:"N" help:"Play a series of 1 to 25 rounds. With --room and no server, this machine hosts it."`
	Mix     bool   `help:"Let race, survival, tron and party take turns in the series."`
	Teams   int    `placeholder:"N" help:"Play in 2 to 4 teams."`
	Second  string `placeholder:"NAME" help:"A second player at this keyboard, who steers with the arrows."`
}

func (c *playCommand) Run(ctx context.Context, g *globals, parsed *kong.Context) (err error) {
	if c.Against != "" {
		return c.spar(ctx, g, parsed)
	}
	servers := g.servers()
	defer func() { err = errors.Join(err, servers.Close()) }()
	config := tui.Config{
		Connect: servers.At, Enter: servers.Enter, Name: c.Name, Language: g.Lang, SettingsFile: g.settingsFile(), Version: cli.Version(),
		Room: c.Room, Mode: strings.ToLower(c.Mode), Speed: protocol.Speed(c.Speed), Watch: c.Watch, Output: os.Stdout,
		Seats: c.Seats, Rounds: c.Rounds, Teams: c.Teams, Mix: c.Mix, Second: c.Second, Browse: browser(),
	}
	language := g.console().Language
	if c.Address == "" {
		config.Solo, config.Nearby, config.Host = servers.Inner, servers.Nearby, servers.Host
		return blameFlags(tui.Run(ctx, config))
	}
	address, err := client.ParseAddress(c.Address)
	if err != nil {
		return cli.Usagef("%s", language.Explain(err))
	}
	config.Room, address.Room = cmp.Or(c.Room, address.Room), ""
	config.Course, address.Course = address.Course, false
	// A wrong address is better said at the prompt than behind a menu.
	if config.Server, err = servers.Reach(ctx, address); ctx.Err() != nil {
		return nil
	} else if err != nil {
		return errors.New(language.Explain(err))
	}
	return blameFlags(tui.Run(ctx, config))
}

// blameFlags makes an unknown mode, and options that won't do, wrong usage.
func blameFlags(err error) error {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok && (refusal.Code == protocol.CodeUnknownMode || refusal.Code == protocol.CodeBadOption) {
		return cli.Usagef("%w", err)
	}
	return err
}
