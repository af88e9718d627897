package match

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

func TestEachClassicQuickensFromAGentleStartToItsFloor(t *testing.T) {
	for mode, want := range map[string]protocol.Rise{
		"classic": {StartMS: 200, FloorMS: 70, Points: 50}, "pond": {StartMS: 90, FloorMS: 36, Points: 200},
		"traps": {StartMS: 360, FloorMS: 110, Points: 40}, "garden": {StartMS: 600, FloorMS: 160, Points: 50},
	} {
		r := rulesOf(t, mode, protocol.Rising, protocol.Options{})
		expect(t, mode, r.Goal().Rise, want)
		expect(t, "ranks", r.Ordinary(), true)
		expect(t, "first tick", r.tickMSAt(0), want.StartMS)
		expect(t, "last tick", r.tickMSAt(1_000_000), want.FloorMS)
		expect(t, "the shortest tick", r.tickMSAt(r.Rise.Points), want.FloorMS)
		for score := range want.Points {
			// The clients' lead allows for a sixteenth.
			before, after := r.tickMSAt(score), r.tickMSAt(score+max(r.Settings.MaxFoodSize, 1))
			if after > before || 16*(before-after) > after {
				t.Errorf("%s goes from %d to %d ms with one bite at %d points", mode, before, after, score)
			}
		}
	}
}

func TestTheOptionTickMSScalesARiseWithinTheLimit(t *testing.T) {
	for start, floor := range map[int]int{100: 35, 30: protocol.MinTickMS} {
		r := rulesOf(t, "classic", protocol.Rising, protocol.Options{TickMS: &start})
		expect(t, "rise", r.Goal().Rise, protocol.Rise{StartMS: start, FloorMS: floor, Points: 50})
	}
}

func TestOtherModesRefuseToRiseAndSayWhy(t *testing.T) {
	for _, name := range engine.ModeNames() {
		mode, _ := engine.ModeNamed(name)
		_, refusal := Resolve(name, protocol.Rising, protocol.Options{}, nil)
		classic := slices.Contains([]string{"classic", "pond", "traps", "garden"}, name)
		expect(t, name+" is refused", refusal != nil, !classic)
		expect(t, name+" is offered", GoalAt(mode, protocol.Rising) != protocol.Goal{}, classic)
		if !classic && (refusal.Reason != protocol.ReasonNoRising || !strings.Contains(refusal.Message, "classic, pond, traps, garden. For "+name)) {
			t.Errorf("%s: %+v", name, refusal)
		}
	}
	_, refusal := Resolve("classic", protocol.Rising, protocol.Options{Rounds: new(3), Mix: true}, nil)
	expect(t, "a mix", refusal.Reason, protocol.ReasonRisingMix)
}

func TestAHostsChangeKeepsARisingSpeedOnlyWhereItWorks(t *testing.T) {
	r := rulesOf(t, "classic", protocol.Rising, protocol.Options{})
	for want, changes := range map[protocol.Speed][]protocol.Setup{
		protocol.Rising: {{Mode: "pond"}, {Rounds: new(3)}},
		protocol.Normal: {{Mode: "race"}, {Rounds: new(3), Mix: new(true)}},
		"":              {{Mode: "race", Speed: protocol.Rising}},
	} {
		for _, change := range changes {
			next, refusal := r.With(&change, nil)
			expect(t, "refused", refusal != nil, want == "")
			expect(t, "speed", next.Speed, want)
		}
	}
}

func TestThePaceAndTheClockFollowTheScoreThroughASave(t *testing.T) {
	rules := rulesOf(t, "classic", protocol.Rising, protocol.Options{})
	rules.Settings.MinFood = 0
	game, err := engine.Arrange(rules.Settings, 1, engine.Position{
		Snakes: []engine.Placed{{ID: 1, Body: []engine.Point{{}}, Heading: engine.Right}},
		Food:   []engine.Food{{At: engine.Point{X: 2}, Size: 1}, {At: engine.Point{X: 5}, Size: 1}},
	})
	expect(t, "error", err, nil)
	m, played := Of(rules, game), 0
	for _, tickMS := range []int{200, 200, 192, 192, 192, 186, 186} {
		var state State
		stored, _ := json.Marshal(m.State())
		expect(t, "error", json.Unmarshal(stored, &state), nil)
		m, _, err = Restore(rules.Stored(), &state)
		expect(t, "error", err, nil)
		f := protocol.Frame{Status: m.Rules().Status()}
		m.Draw(&f)
		expect(t, "tick_ms", f.TickMS, tickMS)
		expect(t, "period", m.Period(), time.Duration(tickMS)*time.Millisecond)
		expect(t, "clock", f.Millis(), played)
		m.Step()
		played += tickMS
	}
	damaged := m.State()
	damaged.Pace.TickMS = 1
	_, _, err = Restore(rules.Stored(), damaged)
	expect(t, "error", err, ErrDamaged)
}

func TestAnImportedGameGoesOnAtItsScoresPace(t *testing.T) {
	m, _, refusal := Import(&protocol.Frame{
		Status: protocol.Status{Mode: "traps", Speed: protocol.Rising, Width: 59, Height: 19},
		Snakes: []protocol.Snake{{Alive: true, Score: 20, Dir: protocol.Right, Body: []protocol.Cell{{X: 3, Y: 3}}}},
	}, 1, 1)
	expect(t, "refusal", refusal, nil)
	expect(t, "period", m.Period(), 168*time.Millisecond)
}
