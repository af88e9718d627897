package match

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

func rulesOf(t *testing.T, mode string, speed protocol.Speed, options protocol.Options) Rules {
	t.Helper()
	rules, refusal := Resolve(mode, speed, options, engine.Maps())
	expect(t, "refusal", refusal, nil)
	return rules
}

// A runner heads right, and hits the wall on tick crashOn.
type runner struct{ crashOn, score int }

func run(t *testing.T, mode string, runners ...runner) *Match {
	t.Helper()
	rules := rulesOf(t, mode, "", protocol.Options{})
	var position engine.Position
	for i, r := range runners {
		head := engine.Point{X: rules.Settings.Width - r.crashOn, Y: 2 * i}
		position.Snakes = append(position.Snakes, engine.Placed{ID: i + 1, Body: []engine.Point{head}, Heading: engine.Right, Score: r.score})
	}
	rules.Settings.FoodPerSnake, rules.Settings.MinFood, rules.Settings.FoodChance = false, 0, 0
	game, err := engine.Arrange(rules.Settings, 1, position)
	expect(t, "error", err, nil)
	return Of(rules, game)
}

func steps(m *Match, n int) {
	for range n {
		m.Step()
	}
}

func seat(id int) protocol.Seat { return protocol.Seat{ID: id, Name: fmt.Sprint("s", id)} }

// standings gives each result as name:place.
func standings(m *Match) string {
	var lines []string
	for _, r := range m.Results(seat) {
		lines = append(lines, fmt.Sprintf("%s:%d", r.Name, r.Place))
	}
	return strings.Join(lines, " ")
}

func TestWhoeverLastedLongerIsAhead(t *testing.T) {
	for _, mode := range []string{"tron", "survival", "battlesnake"} {
		m := run(t, mode, runner{1, 9}, runner{3, 0}, runner{3, 5}, runner{5, 0}, runner{9, 0})
		expect(t, "at the start", standings(m), "s1:1 s2:1 s3:1 s4:1 s5:1")
		steps(m, 1)
		expect(t, "after the first crash", standings(m), "s2:1 s3:1 s4:1 s5:1 s1:5")
		steps(m, 20)
		expect(t, "at the end", standings(m), "s5:1 s4:2 s2:3 s3:3 s1:5")
		expect(t, "winners", fmt.Sprint(m.Winners()), "[5]")
	}
}

func TestTheLastTwoWhoDieTogetherShareFirstPlaceAndNoWin(t *testing.T) {
	m := run(t, "tron", runner{1, 0}, runner{4, 0}, runner{4, 0})
	steps(m, 9)
	expect(t, "standings", standings(m), "s2:1 s3:1 s1:3")
	expect(t, "winners", len(m.Winners()), 0)
}

func TestInARaceTheScoreDecides(t *testing.T) {
	m := run(t, "race", runner{20, 4}, runner{1, 7}, runner{20, 4})
	expect(t, "before the crash", standings(m), "s2:1 s1:2 s3:2")
	steps(m, 1)
	m.Join(4)
	expect(t, "after it, with a newcomer", standings(m), "s1:1 s3:1 s2:3 s4:4")
	expect(t, "a leaver is placed", m.Leave(seat(1)), false)
	expect(t, "without the leaver", standings(m), "s3:1 s2:2 s4:3")
}

func TestLeavingTakesNoPlaceAwayWhereLastingCounts(t *testing.T) {
	m := run(t, "tron", runner{1, 0}, runner{2, 0}, runner{20, 0}, runner{5, 0}, runner{20, 0})
	steps(m, 2)
	m.Leave(protocol.Seat{ID: 2, Name: "crashed"})
	m.Leave(protocol.Seat{ID: 3, Name: "alive"})
	m = restored(t, m)
	steps(m, 9)
	expect(t, "standings", standings(m), "s5:1 s4:2 alive:3 crashed:4 s1:5")
	m.Leave(seat(5))
	expect(t, "once it is over", standings(m), "s5:1 s4:2 alive:3 crashed:4 s1:5")
}

func TestAClassicsBestScoreWinsEvenIfItsPlayerHasLeft(t *testing.T) {
	m := run(t, "classic", runner{1, 8}, runner{4, 3})
	steps(m, 1)
	m.Leave(seat(1))
	steps(m, 9)
	expect(t, "standings", standings(m), "s1:1 s2:2")
	expect(t, "winners", fmt.Sprint(m.Winners()), "[1]")
}

func TestAMatchThatIsCutShort(t *testing.T) {
	m := run(t, "survival", runner{1, 9}, runner{20, 2}, runner{20, 3}, runner{20, 3})
	steps(m, 2)
	stopped := restored(t, m)
	m.Judge()
	expect(t, "judged", standings(restored(t, m)), "s3:1 s4:1 s2:3 s1:4")
	expect(t, "its winners", fmt.Sprint(m.Winners()), "[3 4]")
	stopped.Stop(3)
	steps(stopped, 5)
	expect(t, "given up", standings(stopped), "s2:1 s4:1 s3:3 s1:4")
	expect(t, "its tick and winners", fmt.Sprint(stopped.Tick(), stopped.Winners()), "2 []")
}

func TestMeritIsWhatTheModeIsAbout(t *testing.T) {
	for mode, want := range map[string]string{"tron": "0 1 seconds", "battlesnake": "5 10 ticks", "race": "3 7 "} {
		m := run(t, mode, runner{5, 7}, runner{11, 7}, runner{11, 7})
		steps(m, 10)
		expect(t, mode, fmt.Sprint(m.Merit(1), m.Merit(2), " ", m.rules.Unit()), want)
	}
}

func TestTheGoalIsInRealSeconds(t *testing.T) {
	for speed, seconds := range map[protocol.Speed]int{protocol.Easy: 67, protocol.Normal: 45, protocol.Hard: 27} {
		rules := rulesOf(t, "survival", speed, protocol.Options{})
		expect(t, "goal", rules.Goal(), protocol.Goal{
			Kind: protocol.GoalOutlast, Unit: protocol.UnitSeconds, EdgesSeconds: seconds, EdgesTick: 375, EdgesEveryTicks: 42,
		})
	}
	rules := rulesOf(t, "race", protocol.Hard, protocol.Options{Target: new(7)})
	expect(t, "goal", rules.Goal(), protocol.Goal{Kind: protocol.GoalPoints, Points: 7, Seconds: 108, Returns: true, CrashPercent: 50})
	for mode, kind := range map[string]protocol.GoalKind{
		"arena": protocol.GoalEndless, "pond": protocol.GoalLength, "tron": protocol.GoalOutlast, "traps": protocol.GoalScore,
	} {
		rules := rulesOf(t, mode, "", protocol.Options{})
		expect(t, mode, rules.Goal().Kind, kind)
	}
}

func TestAReturningSnakeDodgesUntilTheFirstTurnOrForAMoment(t *testing.T) {
	m := run(t, "race", runner{2, 0}, runner{2, 0}, runner{20, 0})
	for id := 1; id <= 3; id++ {
		m.SetDriver(id, Returning)
	}
	m.Turn(2, protocol.Right, 0)
	steps(m, 2)
	expect(t, "left alone", m.Alive(1), true)
	expect(t, "after a key", m.Alive(2), false)
	steps(m, 18)
	expect(t, "after the moment", m.Alive(3), false)
}

func restored(t *testing.T, m *Match) *Match {
	t.Helper()
	text, err := json.Marshal(m.State())
	expect(t, "error", err, nil)
	var state State
	expect(t, "error", json.Unmarshal(text, &state), nil)
	again, _, err := Restore(m.rules.Stored(), &state)
	expect(t, "error", err, nil)
	return again
}

func places(f *protocol.Frame) (places []int) {
	for _, s := range f.Snakes {
		places = append(places, s.Place)
	}
	return places
}

// Whole rounds of bots, with a restart half-way, keep three things in agreement:
// the frames, a reader of steps and the recording.
func TestStepsAndTheRecordingFollowTheFrames(t *testing.T) {
	for _, mode := range engine.Modes() {
		rules := rulesOf(t, mode.Name, "", protocol.Options{BotLevel: "easy"})
		m, err := New(rules, 7, []int{1, 2, 3, 4})
		expect(t, "error", err, nil)
		var feed Feed
		var tape Tape
		var frames []*protocol.Frame
		for reader := new(protocol.Frame); len(frames) < 300; m.Step() {
			if len(frames) == 20 {
				text, _ := json.Marshal(&tape)
				m, tape = restored(t, m), Tape{}
				expect(t, "error", json.Unmarshal(text, &tape), nil)
			}
			f := feed.Draft()
			f.Status, f.Snakes = rules.Status(), make([]protocol.Snake, 4)
			for i := range f.Snakes {
				f.Snakes[i].Seat = seat(i + 1)
				m.SetDriver(i+1, BuiltIn)
			}
			if m.Draw(f); !feed.Show() {
				break
			}
			tape.Add(&feed)
			if frames = append(frames, f.Clone()); len(feed.Step(true)) == 0 {
				reader = f.Clone()
			} else {
				expect(t, "error", reader.Apply(feed.Step(true)), nil)
			}
			expect(t, "the reader agrees", reader.Equal(f) && slices.Equal(places(reader), places(f)), true)
		}
		recorded, err := replay.Read(bytes.NewReader(tape.Recorder().File()))
		expect(t, "error", err, nil)
		expect(t, "frames", recorded.Len(), len(frames))
		expect(t, "ticks", tape.Ticks(), len(frames)-1)
		for i, f := range recorded.All() {
			expect(t, "the recording agrees", f.Equal(frames[i]) && slices.Equal(places(f), places(frames[i])), true)
		}
	}
}

func TestAnImportMustFitOnItsBoard(t *testing.T) {
	f := &protocol.Frame{
		Status: protocol.Status{Mode: "traps", Width: 59, Height: 19},
		Snakes: []protocol.Snake{{Alive: true, Dir: protocol.Up, Body: []protocol.Cell{{X: 9, Y: 9}}}},
		Traps:  make([]protocol.Cell, 100),
	}
	_, _, refusal := Import(f, 1, 1)
	expect(t, "refusal", refusal, nil)
	for name, pile := range map[string]func(*protocol.Frame){
		"43000 traps":    func(f *protocol.Frame) { f.Traps = make([]protocol.Cell, 43_000) },
		"9000 pieces":    func(f *protocol.Frame) { f.Food = make([]protocol.Food, 9000) },
		"20000 segments": func(f *protocol.Frame) { f.Snakes[0].Body = make([]protocol.Cell, 20_000) },
	} {
		piled := f.Clone()
		pile(piled)
		if _, _, refusal := Import(piled, 1, 1); refusal == nil || !strings.Contains(refusal.Message, name) {
			t.Errorf("%s give %v", name, refusal)
		}
	}
}
