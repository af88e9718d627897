package main

import (
	"bufio"
	"context"
	"os"

	"snake.example/snake/client"
	"snake.example/snake/client/tui"
	"snake.example/snake/cmd/snake-client/internal/scores"
	"snake.example/snake/protocol"
)

type scoresCommand struct {
	Address string `arg:"" optional:"" env:"SNAKE_ADDRESS" help:"Server to ask, instead of this computer."`
	JSON    bool   `xor:"format" help:"Print JSON."`
	CSV     bool   `xor:"format" help:"Print CSV."`
	Best    bool   `help:"List everyone's ranked scores, best first in each mode, instead of your own games."`
	Mode    string `placeholder:"MODE" help:"List this mode only."`
	Speed   string `enum:",easy,normal,hard" default:"" placeholder:"easy|normal|hard" help:"List this speed only."`
	Limit   uint32 `placeholder:"N" help:"Stop after N rows; with --best, N of each mode."`
}

func (c *scoresCommand) Run(ctx context.Context, g *globals) error {
	return g.withRecords(ctx, c.Address, func(keeper client.Server, language tui.Language) error {
		query := scores.Query{Best: c.Best, Mode: c.Mode, Speed: protocol.Speed(c.Speed), Limit: int(c.Limit)}
		list, err := scores.Fetch(ctx, keeper, query)
		if err != nil {
			return err
		}
		// The writer keeps its first error for Flush.
		out := bufio.NewWriter(os.Stdout)
		switch {
		case c.JSON:
			list.WriteJSON(out)
		case c.CSV:
			list.WriteCSV(out)
		default:
			list.WriteTable(out, language)
		}
		return out.Flush()
	})
}
