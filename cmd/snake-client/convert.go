package main

import (
	"context"

	"snake.example/snake/client"
	"snake.example/snake/client/console"
)

type importCommand struct {
	Dir     string `arg:"" type:"path" help:"Folder that holds snake.ini, food.ini and trap.ini."`
	Address string `arg:"" optional:"" env:"SNAKE_ADDRESS" help:"Server to keep the save on, instead of this computer."`
}

func (c *importCommand) Run(ctx context.Context, g *globals) error {
	return g.withRecords(ctx, c.Address, func(keeper client.Server, out console.Console) error {
		return out.Import(ctx, keeper, c.Dir)
	})
}

type exportCommand struct {
	Dir     string `arg:"" type:"path" help:"Folder to write snake.ini, food.ini and trap.ini to. A save that is there moves into a subfolder."`
	Address string `arg:"" optional:"" env:"SNAKE_ADDRESS" help:"Server that keeps the save, instead of this computer."`
}

func (c *exportCommand) Run(ctx context.Context, g *globals) error {
	return g.withRecords(ctx, c.Address, func(keeper client.Server, out console.Console) error {
		return out.Export(ctx, keeper, c.Dir)
	})
}
