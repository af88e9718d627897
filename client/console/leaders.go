package console

import (
	"bufio"
	"context"
	"encoding/json"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/scores"
	"snake.example/snake/protocol"
)

// Leaders prints the leaders' table of a room's name, or with "" of the whole server.
func (c Console) Leaders(ctx context.Context, keeper client.Server, period protocol.Period, room string, format Format) error {
	list, err := keeper.Leaders(ctx, period, room)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(c.Out) // it keeps its first error for Flush
	switch format {
	case JSON:
		_ = json.NewEncoder(out).Encode(list)
	case CSV:
		_, _ = out.Write(list.CSV())
	default:
		scores.WriteLeaders(out, list.Leaders, c.language())
	}
	return out.Flush()
}
