package main

import (
	"context"

	"snake.example/snake/client"
	"snake.example/snake/client/console"
	"snake.example/snake/protocol"
)

type scoresCommand struct {
	Address string `arg:"" optional:"" env:"SNAKE_ADDRESS" help:"Server to ask, instead of this computer."`
	listFormat
	Best  bool   `help:"List each person's best ranked score, best first in each mode, instead of your own games."`
	Mode  string `placeholder:"MODE" help:"List this mode only."`
	Speed string `enum:",easy,normal,hard,rising" default:"" placeholder:"easy|normal|hard|rising" help:"List this speed only."`
	Limit uint32 `placeholder:"N" help:"Stop after N rows; with --best, N of each mode."`
}

func (c *scoresCommand) Run(ctx context.Context, g *globals) error {
	query := console.ScoreQuery{Best: c.Best, Mode: c.Mode, Speed: protocol.Speed(c.Speed), Limit: int(c.Limit), Format: c.format()}
	return g.withRecords(ctx, c.Address, func(keeper client.Server, out console.Console) error {
		return out.Scores(ctx, keeper, query)
	})
}

// listFormat is the flags of a command that prints a list.
type listFormat struct {
	JSON bool `xor:"format" help:"Print JSON."`
	CSV  bool `xor:"format" help:"Print CSV."`
}

func (f listFormat) format() console.Format {
	switch {
	case f.JSON:
		return console.JSON
	case f.CSV:
		return console.CSV
	}
	return console.Table
}
