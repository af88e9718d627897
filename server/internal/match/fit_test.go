package match

import (
	"fmt"
	"reflect"
	"testing"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

func TestAFittedBoardKeepsTheRoomOfEachSnake(t *testing.T) {
	for _, mode := range engine.Modes() {
		rules, preset := rulesOf(t, mode.Name, "", protocol.Options{Fit: true}), mode.Settings
		largest, area := rules.Fitted(protocol.MaxPlayers, 25), 0
		for snakes := 0; snakes <= protocol.MaxPlayers; snakes++ {
			s, what := rules.Fitted(snakes, 0).Settings, fmt.Sprint(mode.Name, " for ", snakes)
			expect(t, what+" is the same when fitted again", reflect.DeepEqual(largest.Fitted(snakes, 0).Settings, s), true)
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
		s := rulesOf(t, mode, "", options).Fitted(snakes, largestTeam).Settings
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

func TestABoardThatIsNotFittedHasNoMoreSeatsThanItCanStart(t *testing.T) {
	cell, err := engine.ParseMap("cell", []byte(">....\n.....\n.....\n.....\n....<"))
	expect(t, "error", err, nil)
	for _, options := range []protocol.Options{{Fit: true, Map: "cell"}, {Fit: true, Width: new(5), Height: new(5)}} {
		rules, refusal := Resolve("race", "", options, []engine.Map{cell})
		expect(t, "refusal", refusal, nil)
		board := rules.Fitted(rules.MaxPlayers, 0).Settings
		expect(t, "a full room's error", board.Validate(rules.MaxPlayers), nil)
		expect(t, "one more is too many", board.Validate(rules.MaxPlayers+1) != nil, true)
	}
}

// Both run under a room's lock: Fitted at each change in the lobby.
func BenchmarkFitAndStart(b *testing.B) {
	rules, _ := Resolve("race", "", protocol.Options{Fit: true}, nil)
	for _, snakes := range []int{8, 32, 100} {
		b.Run(fmt.Sprint("fit/", snakes), func(b *testing.B) {
			for b.Loop() {
				rules.Fitted(snakes, 0)
			}
		})
		b.Run(fmt.Sprint("start/", snakes), func(b *testing.B) {
			for b.Loop() {
				fitted(b, "race", 1, snakes, 0)
			}
		})
	}
}
