package tournament

import (
	"context"
	"reflect"
	"testing"

	"snake.example/snake/engine/bot"
	"snake.example/snake/protocol"
)

func TestABuiltInBotPlaysFromFramesAsItDoesFromTheGame(t *testing.T) {
	fromFrames := Entrant{Start: func(_ context.Context, seat Seat) (Player, error) {
		move := BuiltIn(bot.Normal)
		return &scripted{move: func(f *protocol.Frame) protocol.Dir {
			if !f.Snake(seat.You).Alive {
				return ""
			}
			return move(f, seat.You)
		}}, nil
	}}
	for _, mode := range []string{"battlesnake", "wrapped", "constrictor", "tron", "survival", "race"} {
		outcome := func(e Entrant) (games []Game) {
			config := oneGame(mode, e, Entrant{Level: bot.Normal})
			config.MaxTicks, config.KeepGames = 100, true
			table, err := Run(t.Context(), config)
			if err != nil {
				t.Fatal(err)
			}
			for i := range table.Played[0].Results {
				r := &table.Played[0].Results[i]
				r.Timeouts, r.Crashes, r.BadAnswers = 0, 0, 0
			}
			return table.Played
		}
		if got, want := outcome(fromFrames), outcome(Entrant{Level: bot.Normal}); !reflect.DeepEqual(got, want) {
			t.Errorf("%s went %+v, and not %+v", mode, got, want)
		}
	}
}
