package match

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

func TestAFinishsPathShowsWhatItsFramesDid(t *testing.T) {
	m := startCourse(t, courseRules(t, firstCourse), 0)
	var frames []*protocol.Frame
	var halfway *State
	runCourse(m, func(f *protocol.Frame) {
		if frames = append(frames, f.Clone()); f.Tick == 100 {
			halfway = m.State()
		}
	})
	path := m.Finish(1)
	for _, f := range frames {
		if s := f.Snakes[0]; !slices.Equal(path.Body(f.Tick), s.Body) || path.Score(f.Tick) != s.Score {
			t.Fatalf("at tick %d the path has %v and %d points, and the frame %+v", f.Tick, path.Body(f.Tick), path.Score(f.Tick), s)
		}
	}
	if halfway.Path.Moves != path.Moves[:100] || len(halfway.Path.Meals) != path.Score(100) {
		t.Errorf("a state of tick 100 has the path %+v", halfway.Path)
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
