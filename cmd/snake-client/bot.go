package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"snake.example/snake/client"
	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/cmd/snake-client/internal/botrun"
	"snake.example/snake/protocol"
)

type botCommand struct {
	Address string   `arg:"" optional:"" env:"SNAKE_ADDRESS" help:"Server to play on. Without it: this computer's, or else the built-in bots."`
	Command []string `arg:"" optional:"" help:"After --, a program that reads a frame a line and prints a direction a line."`

	URL     string `placeholder:"URL" help:"Address of a Battlesnake bot, instead of a program."`
	Name    string `default:"bot" placeholder:"NAME" help:"The snake's name (bot)."`
	Room    string `placeholder:"ROOM" help:"Room to join or make, instead of a quick match."`
	Rounds  uint   `placeholder:"N" help:"Leave after N rounds, instead of at Ctrl-C."`
	Players uint8  `placeholder:"N" help:"Get ready only once N players are seated, not counting built-in bots."`

	Mode     string `group:"For a new room" placeholder:"MODE" help:"Mode (race; with --url, battlesnake)."`
	Speed    string `group:"For a new room" enum:",easy,normal,hard" default:"" placeholder:"easy|normal|hard" help:"Speed (normal)."`
	Lockstep bool   `group:"For a new room" help:"Tick as soon as everyone has answered."`
	Bots     *int   `group:"For a new room" placeholder:"N" help:"Fill the room to N snakes with built-in bots."`
	BotLevel string `group:"For a new room" enum:",easy,normal,hard" default:"" placeholder:"easy|normal|hard" help:"Level of those bots (normal)."`
}

func (c *botCommand) Run(ctx context.Context, g *globals, parsed *kong.Context) (err error) {
	if err := c.sortArguments(parsed.Args); err != nil {
		return cli.Usagef("%w", err)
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
	player, err := c.player(ctx)
	if err != nil {
		return err
	}
	defer player.Close()
	server.Token = "" // a bot's games are no part of its author's history
	session, err := server.Join(ctx, cmp.Or(c.Room, server.Address.Room), c.join())
	if err != nil {
		return err
	}
	defer session.Close()
	return c.play(ctx, session, player)
}

// sortArguments tells the address from the command, which the parser can't:
// it doesn't say on which side of -- a word stood.
func (c *botCommand) sortArguments(args []string) error {
	var command []string
	if i := slices.Index(args, "--"); i >= 0 {
		command = args[i+1:]
	}
	switch {
	case len(c.Command) > len(command):
		return errors.New("put -- before the bot's command, as in: bot -- python3 mybot.py")
	case (len(command) == 0) == (c.URL == ""):
		return errors.New("give either -- COMMAND, as in: bot -- python3 mybot.py, or --url URL")
	case len(c.Command) < len(command):
		c.Address = os.Getenv("SNAKE_ADDRESS")
	}
	c.Command = command
	return flagInRange("players", c.Players, 0, protocol.MaxPlayers)
}

func (c *botCommand) server(ctx context.Context, servers *servers) (client.Server, error) {
	if c.Address == "" {
		return servers.Nearby(ctx)
	}
	address, err := client.ParseAddress(c.Address)
	if err != nil {
		return client.Server{}, cli.Usagef("%w", err)
	}
	return client.Server{Address: address}, nil
}

func (c *botCommand) player(ctx context.Context) (botrun.Player, error) {
	if c.URL == "" {
		return botrun.NewProgram(c.Command, os.Stderr)
	}
	base, err := botrun.ParseURL(c.URL)
	if err != nil {
		return nil, cli.Usagef("--url: %w", err)
	}
	return botrun.NewBridge(ctx, base)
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

func (c *botCommand) play(ctx context.Context, session *client.Session, player botrun.Player) error {
	joined, first := session.Joined(), session.View(time.Now()).Frame
	name := protocol.CleanName(c.Name)
	if me := first.Snake(joined.You); me != nil {
		name = me.Name // the server may have numbered it
	}
	fmt.Printf("%s is in room %s, playing %s. Ctrl-C leaves.\n", name, joined.Room, first.Mode)
	if joined.Invite.URL != "" {
		fmt.Printf("Watch or play against it at %s\n", joined.Invite.URL)
	}
	sieve := botrun.NewSieve()
	seat := botrun.NewSeat(session, player, func(tick int, fault *botrun.Fault) {
		sieve.Pass(fault, func() { fmt.Fprintf(os.Stderr, "Tick %d: %s %s. It keeps its heading.\n", tick, name, fault) })
	})
	seat.Company = int(c.Players)
	for played := uint(0); c.Rounds == 0 || played < c.Rounds; played++ {
		last, err := seat.PlayRound(ctx)
		if err != nil {
			return err
		}
		fmt.Println(roundSummary(last, last.Snake(joined.You)))
	}
	return nil
}

func roundSummary(last *protocol.Frame, me *protocol.Snake) string {
	var winners []string
	for _, s := range last.Snakes {
		if slices.Contains(last.Winners, s.ID) {
			winners = append(winners, s.Name)
		}
	}
	summary := fmt.Sprintf("Round %d: %s won. %s scored %d", last.Round, cmp.Or(strings.Join(winners, " and "), "nobody"), me.Name, me.Score)
	if me.Death.Cause != "" {
		summary += fmt.Sprintf(" and died (%s)", me.Death.Cause)
	}
	return summary + "."
}
