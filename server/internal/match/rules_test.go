package match

import (
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

func TestOptions(t *testing.T) {
	for named, options := range map[string]protocol.Options{
		"width": {Width: new(4)}, "height": {Height: new(257)}, "tick_ms": {TickMS: new(0)}, "target": {Target: new(10_001)},
		"max_players": {MaxPlayers: new(0)}, "bots": {Bots: new(9)}, "countdown": {Countdown: new(-1)},
		"bot_level": {BotLevel: "godlike"}, "map": {Map: "moon"}, "board": {Width: new(5), Height: new(5), MaxPlayers: new(100)},
	} {
		if _, refusal := Resolve("", "", options, nil); refusal == nil || refusal.Code != protocol.CodeBadOption || !strings.Contains(refusal.Message, named) {
			t.Errorf("a bad %s gives %v", named, refusal)
		}
	}
	for speed, tickMS := range map[protocol.Speed]int{protocol.Easy: 180, "": 120, protocol.Hard: 72} {
		rules, _ := Resolve("race", speed, protocol.Options{Private: true}, nil)
		expect(t, "tick", rules.TickMS, tickMS)
		expect(t, "ranked", rules.Ordinary(), true)
	}
	rules, _ := Resolve("race", "", protocol.Options{Target: new(20)}, nil)
	expect(t, "ranked with an option", rules.Ordinary(), false)
}
