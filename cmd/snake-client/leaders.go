package main

import (
	"context"

	"snake.example/snake/client"
	"snake.example/snake/client/console"
	"snake.example/snake/protocol"
)

type leadersCommand struct {
	Address string `arg:"" optional:"" env:"SNAKE_ADDRESS" help:"Server to ask, or a room's link, instead of this computer."`
	listFormat
	Period string `enum:"day,week,all" default:"all" placeholder:"day|week|all" help:"Count the last 24 hours, the last 7 days, or every game (all)."`
	Room   string `placeholder:"ROOM" help:"Count the games in rooms of this name only."`
}

func (c *leadersCommand) Run(ctx context.Context, g *globals) error {
	if link, err := client.ParseAddress(c.Address); err == nil && c.Room == "" {
		c.Room = link.Room
	}
	return g.withRecords(ctx, c.Address, func(keeper client.Server, out console.Console) error {
		return out.Leaders(ctx, keeper, protocol.Period(c.Period), c.Room, c.format())
	})
}
