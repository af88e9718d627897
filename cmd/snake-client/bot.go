package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"snake.example/snake/client"
	"snake.example/snake/client/bots"
	"snake.example/snake/client/console"
	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/protocol"
)

type botCommand struct {
	Address string   `arg:"" optional:"" env:"SNAKE_ADDRESS" help:"Server to play on. Without it: this computer's, or else one inside this client."`
	Command []string `arg:"" optional:"" help:"After --, a program that reads a frame a line and prints a direction a line."`

	URL     string `placeholder:"URL" help:"Address of a Battlesnake bot, instead of a program."`
	Name    string `default:"bot" placeholder:"NAME" help:"The snake's name (bot)."`
	Room    string `placeholder:"ROOM" help:"Room to join or make, instead of a quick match."`
	Rounds  uint   `placeholder:"N" help:"Leave after N rounds, instead of at Ctrl-C."`
	Players uint8  `placeholder:"N" help:"Get ready only once N players are seated, not counting built-in bots."`

	Mode     string `group:"For a new room" placeholder:"MODE" help:"Mode (race; with --url, battlesnake)."`
	Speed    string `group:"For a new room" enum:",easy,normal,hard,rising" default:"" placeholder:"easy|normal|hard|rising" help:"Speed (normal)."`
	Lockstep bool   `group:"For a new room" help:"Tick as soon as everyone has answered."`
	Bots     *int   `group:"For a new room" placeholder:"N" help:"Fill the room to N snakes with built-in bots."`
	BotLevel string `group:"For a new room" enum:",easy,normal,hard,1,2,3,4,5,6,7,8,9,10,11,12" default:"" placeholder:"1-12|easy|normal|hard" help:"Level of those bots (matched to the players)."`
}

func (c *botCommand) Run(ctx context.Context, g *globals, parsed *kong.Context) (err error) {
	out := g.console()
	if err := c.sortArguments(out, parsed.Args); err != nil {
		return err
	}
	servers := g.servers()
	defer func() {
		if ctx.Err() != nil {
			err = nil // Ctrl-C is how a bot is meant to end
		}
		err = errors.Join(err, servers.Close())
	}()
	server, err := c.server(ctx, servers)
	if err != nil {
		return err
	}
	bot, err := c.bot(out)
	if err != nil {
		return err
	}
	server.Token = "" // a bot's games are no part of its author's history
	return explained(out.Language, bot.Play(ctx, bots.Room{
		Server: server, Name: cmp.Or(c.Room, server.Address.Room), Join: c.join(),
		Rounds: int(min(c.Rounds, math.MaxInt)), Company: int(c.Players), Out: os.Stdout, Notes: os.Stderr,
		Language: string(out.Language),
	}))
}

// sortArguments tells the address from the command, which the parser can't:
// it doesn't say on which side of -- a word stood.
func (c *botCommand) sortArguments(out console.Console, args []string) error {
	var command []string
	if i := slices.Index(args, "--"); i >= 0 {
		command = args[i+1:]
	}
	switch {
	case len(c.Command) > len(command):
		return cli.Usagef("%s", out.Say("usage.dashes"))
	case (len(command) == 0) == (c.URL == ""):
		return cli.Usagef("%s", out.Say("usage.command_or_url"))
	case len(c.Command) < len(command):
		c.Address = os.Getenv("SNAKE_ADDRESS")
	}
	c.Command = command
	return flagInRange(out, "players", c.Players, 0, protocol.MaxPlayers)
}

func (c *botCommand) server(ctx context.Context, servers *servers) (client.Server, error) {
	if c.Address == "" && c.Room == "" {
		return servers.Nearby(ctx)
	} else if c.Address == "" {
		server, hosting, err := servers.Meet(ctx)
		if out := servers.console(); hosting.Command != "" {
			fmt.Fprintln(out.Out, out.Say("bot.hosting", "command", hosting.Command+" --room "+protocol.CleanRoom(c.Room)))
		}
		return server, err
	}
	address, err := client.ParseAddress(c.Address)
	if err != nil {
		return client.Server{}, cli.Usagef("%s", servers.console().Language.Explain(err))
	}
	server, err := servers.Reach(ctx, address)
	return server, explained(servers.console().Language, err)
}

func (c *botCommand) bot(out console.Console) (*bots.Bot, error) {
	if c.URL == "" {
		return bots.Program(c.Command, os.Stderr), nil
	}
	bot, err := bots.Battlesnake(c.URL)
	if err != nil {
		return nil, cli.Usagef("--url: %s", out.Language.Explain(err))
	}
	return bot, nil
}

func (c *botCommand) join() protocol.Join {
	join := protocol.Join{Name: c.Name, Mode: c.Mode, Speed: protocol.Speed(c.Speed)}
	if c.URL != "" {
		join.Mode = cmp.Or(c.Mode, "battlesnake")
	}
	join.Options = protocol.Options{Bots: c.Bots, BotLevel: c.BotLevel}
	if c.Lockstep {
		join.Options.Lockstep = new(true)
	}
	return join
}
