package match

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

func TestAFinishsPathShowsWhatItsFramesDidThroughCrashesAndSaves(t *testing.T) {
	m := startCourse(t, courseRules(t, firstCourse), 0)
	m.MakeRival(1, 4)
	var frames []*protocol.Frame
	for !m.Over() {
		m.SetDriver(1, BuiltIn)
		m.Step()
		f := &protocol.Frame{Snakes: []protocol.Snake{{Seat: protocol.Seat{ID: 1}}}}
		m.Draw(f)
		if frames = append(frames, f); m.Tick()%7 == 0 {
			state := m.State()
			m.Step() // which must not reach the state
			var err error
			if m, _, err = Restore(m.rules.Stored(), state); err != nil {
				t.Fatal(err)
			}
		}
	}
	path, crashes := m.Finish(1), m.racers[0].Crashes
	if path == nil || crashes < 2 || strings.Count(path.Moves, string(protocol.MoveBack)) != crashes {
		t.Fatalf("after %d crashes the path is %+v", crashes, path)
	}
	for _, f := range frames {
		if s := f.Snakes[0]; !slices.Equal(path.Body(f.Tick), s.Body) || path.Score(f.Tick) != s.Score {
			t.Fatalf("at tick %d the path has %v and %d points, and the frame %+v", f.Tick, path.Body(f.Tick), path.Score(f.Tick), s)
		}
	}
}

func TestWhatWouldChangeACourseIsRefusedWithTheCause(t *testing.T) {
	for options, cause := range map[string]string{
		`{"rounds":3}`: "series", `{"mix":true}`: "series", `{"teams":2}`: "no teams", `{"bots":1}`: "no bots", `{"max_players":2}`: "seats one",
		`{"map":"ring"}`: "same course", `{"width":30}`: "same course", `{"height":9}`: "same course", `{"wrap":true}`: "same course", `{"target":1}`: "same course",
		`{"fit":true}`: "", `{"bots":0,"max_players":1,"wrap":false}`: "", `{"tick_ms":20,"lockstep":true,"seed":4}`: "",
	} {
		var o protocol.Options
		if err := json.Unmarshal([]byte(options), &o); err != nil {
			t.Fatal(err)
		}
		switch rules, refusal := Resolve("daily", "", o, engine.Maps()); {
		case cause == "" && (refusal != nil || rules.MaxPlayers != 1 || rules.Bots != 0 || rules.Fits()):
			t.Errorf("%s: got %v, %d seats and %d bots", options, refusal, rules.MaxPlayers, rules.Bots)
		case cause != "" && (refusal == nil || refusal.Reason == "" || !strings.Contains(refusal.Message, cause)):
			t.Errorf("%s: got %v, want a word of %q", options, refusal, cause)
		}
	}
	rules := courseRules(t, firstCourse)
	if _, _, refusal := Import(&protocol.Frame{Status: rules.Status()}, 1, 1); refusal == nil || !strings.Contains(refusal.Message, "its course") {
		t.Errorf("an import: got %v", refusal)
	}
}
