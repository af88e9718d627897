package match

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

func fit(t *testing.T, rules Rules, snakes, largestTeam int) Rules {
	t.Helper()
	rules, refusal := rules.Fitted(snakes, largestTeam)
	expect(t, "refusal", refusal, nil)
	return rules
}

func TestAFittedBoardKeepsTheRoomOfEachSnake(t *testing.T) {
	for _, mode := range engine.Modes() {
		rules, preset := rulesOf(t, mode.Name, "", protocol.Options{Fit: true}), mode.Settings
		largest, area := fit(t, rules, protocol.MaxPlayers, 25), 0
		for snakes := 0; snakes <= protocol.MaxPlayers; snakes++ {
			s, what := fit(t, rules, snakes, 0).Settings, fmt.Sprint(mode.Name, " for ", snakes)
			expect(t, what+" is the same when fitted again", reflect.DeepEqual(fit(t, largest, snakes, 0).Settings, s), true)
			if snakes <= 8 || mode.Endless {
				expect(t, what+" is the preset", reflect.DeepEqual(s, preset), true)
				continue
			}
			room := float64(s.Width*s.Height*8) / float64(preset.Width*preset.Height*snakes)
			if room < 0.99 || room > 1.2 || s.Width*s.Height < area || s.Width < preset.Width || s.Height < preset.Height {
				t.Errorf("%s is %d×%d, with %.2f of the room", what, s.Width, s.Height, room)
			}
			area = s.Width * s.Height
		}
	}
}

func TestWhatIsFitted(t *testing.T) {
	describe := func(mode string, options protocol.Options, snakes, largestTeam int) string {
		s := fit(t, rulesOf(t, mode, "", options), snakes, largestTeam).Settings
		return fmt.Sprintf("%d×%d food %d+%d%% rings %d target %d", s.Width, s.Height, s.MinFood, s.FoodChance, s.CloseEvery, s.Target)
	}
	on := protocol.Options{Fit: true}
	for _, c := range [][2]string{
		{describe("race", on, 12, 0), "40×24 food 0+0% rings 0 target 20"},
		{describe("survival", on, 32, 8), "64×38 food 0+0% rings 22 target 0"},
		{describe("battlesnake", on, 32, 0), "29×17 food 4+60% rings 0 target 0"},
		{describe("pond", on, 100, 0), "256×150 food 13+0% rings 0 target 0"},
		{describe("race", on, 24, 8), "58×32 food 0+0% rings 0 target 76"},
		{describe("race", on, 2, 1), "30×20 food 0+0% rings 0 target 20"},
		{describe("race", protocol.Options{}, 12, 4), "30×20 food 0+0% rings 0 target 44"},
		{describe("race", protocol.Options{Fit: true, Target: new(7), Width: new(40)}, 32, 8), "40×20 food 0+0% rings 0 target 7"},
	} {
		expect(t, "the settings", c[0], c[1])
	}
}

func TestABoardThatIsTooSmallIsRefusedWithWhatItSeats(t *testing.T) {
	cell, err := engine.ParseMap("cell", []byte(">....\n.....\n.....\n.....\n....<"))
	expect(t, "error", err, nil)
	for want, options := range map[string]protocol.Options{
		"The map cell seats ": {Fit: true, Map: "cell"},
		"A 5×5 board seats ":  {Fit: true, Width: new(5), Height: new(5)},
	} {
		rules, refusal := Resolve("race", "", options, []engine.Map{cell})
		expect(t, "refusal", refusal, nil)
		_, refusal = rules.Fitted(12, 0)
		expect(t, "code", refusal.Code, protocol.CodeBadOption)
		var seats int
		_, err = fmt.Sscanf(strings.TrimPrefix(refusal.Message, want), "%d, but there are 12 snakes.", &seats)
		expect(t, refusal.Message, err, nil)
		fit(t, rules, seats, 0)
		_, refusal = rules.Fitted(seats+1, 0)
		expect(t, "one more is refused", refusal != nil, true)
	}
}

// Both run under a room's lock: Fitted at each change in the lobby.
func BenchmarkFitAndStart(b *testing.B) {
	rules, _ := Resolve("race", "", protocol.Options{Fit: true}, nil)
	for _, snakes := range []int{8, 32, 100} {
		b.Run(fmt.Sprint("fit/", snakes), func(b *testing.B) {
			for b.Loop() {
				_, _ = rules.Fitted(snakes, 0)
			}
		})
		b.Run(fmt.Sprint("start/", snakes), func(b *testing.B) {
			for b.Loop() {
				fitted(b, "race", 1, snakes, 0)
			}
		})
	}
}
