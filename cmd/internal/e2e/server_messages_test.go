package e2e

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

// expectShape checks raw JSON against an example, with none of our own types
// between: each of the example's fields must be there, with the same JSON type.
func expectShape(t testing.TB, raw []byte, example string) {
	t.Helper()
	var compare func(path string, got, want any)
	compare = func(path string, got, want any) {
		if fmt.Sprintf("%T", got) != fmt.Sprintf("%T", want) {
			t.Errorf("%s is %#v, want something like %#v, in %s", path, got, want, raw)
			return
		}
		switch want := want.(type) {
		case map[string]any:
			for name := range want {
				compare(path+"."+name, got.(map[string]any)[name], want[name])
			}
		case []any:
			items := got.([]any)
			if len(want) > 0 && len(items) == 0 {
				t.Errorf("%s is empty in %s", path, raw)
			}
			for i := 0; len(want) > 0 && i < len(items); i++ {
				compare(path+"[]", items[i], want[0])
			}
		}
	}
	compare("", *decodeAs[any](t, raw), *decodeAs[any](t, []byte(example)))
}

const anyFrameShape = `{"type":"frame","tick":57,"phase":"","mode":"","width":30,"height":20,"wrap":false,"tick_ms":120,
	"snakes":[{"id":1,"name":"","alive":true,"score":2,"health":100,"dir":"","body":[]}],
	"food":[],"traps":[],"hazards":[],"walls":[],"winners":[],"replay":""}`

func TestANameIsAllThatAJoinNeeds(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	p := s.Dial("")
	p.Send(`{"type":"join","name":"ada","from_a_later_version":{"x":1}}`)
	joined := p.Await("joined", "error", "frame")
	expectShape(t, joined.Raw, `{"type":"joined","room":"otter","you":1,"resume":"secret"}`)
	expectShape(t, p.Await("frame").Raw, anyFrameShape)
	f, you := p.Frame, decodeAs[protocol.Joined](t, joined.Raw).You
	got := fmt.Sprintln(f.Phase, f.Mode, f.Width, f.Height, f.Wrap, f.TickMS, len(f.Snakes), you, f.Snake(you).Name)
	if want := "lobby race 30 20 false 120 4 1 ada\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARoundFromLobbyToRematchOnTheWire(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ada := s.Join("otter", `"name":"ada","mode":"survival","options":{"bots":0,"tick_ms":20,"countdown":1,"seed":1}`)
	bob := s.Join("otter", `"name":"bob","mode":"tron","options":{"width":9}`)
	s.Join("otter", `"name":"eve","watch":true`) // who is never ready, and holds nobody up
	if f := bob.Frame; f.Mode != "survival" || f.Width != 30 || len(f.Snakes) != 2 {
		t.Errorf("only the room's maker chooses, and a watcher has no seat: %+v", f)
	}
	ada.Send(`{"type":"ready"}`)
	bob.Send(`{"type":"ready"}`)
	var phases []protocol.Phase
	var last received
	for tick := 0; ada.Frame.Phase != protocol.PhaseOver; tick = ada.Frame.Tick {
		last = ada.Await("frame", "step")
		expectShape(t, last.Raw, anyFrameShape)
		if phases = append(phases, ada.Frame.Phase); ada.Frame.Phase == protocol.PhasePlaying {
			expectShape(t, last.Raw, `{"food":[{"x":9,"y":1,"size":1}],"snakes":[{"body":[[4,3]]}]}`)
		}
		if step := ada.Frame.Tick - tick; step != 0 && step != 1 {
			t.Errorf("tick %d followed %d", ada.Frame.Tick, tick)
		}
	}
	if got := fmt.Sprint(slices.Compact(phases)); got != "[lobby countdown playing over]" {
		t.Errorf("phases: %s", got)
	}
	if !regexp.MustCompile(`"death":\{"cause":"\w+","by":\d`).Match(last.Raw) || ada.Frame.Replay == "" {
		t.Errorf("the last frame lacks a death or its replay: %s", last.Raw)
	}
	if !bob.AwaitPhase(protocol.PhaseOver).Equal(ada.Frame) {
		t.Errorf("the players disagree:\n%+v\n%+v", ada.Frame, bob.Frame)
	}
	ada.Send(`{"type":"ready"}`)
	bob.Send(`{"type":"ready"}`)
	if f := ada.AwaitPhase(protocol.PhaseCountdown); f.Tick != 0 || len(f.Winners) != 0 || f.Replay != "" {
		t.Errorf("the rematch carries over the last result: %+v", f)
	}
}

func TestATaggedTurnShowsInTheFrameThatItNames(t *testing.T) {
	t.Parallel()
	p := startRound(startServer(t).site, "", soloPond, "")
	p.Send(`{"type":"pause"}`)
	tag := p.AwaitPhase(protocol.PhasePaused).Tick + 4
	p.Send(`{"type":"turn","dir":"down","tick":%d}`, tag)
	p.Send(`{"type":"pause"}`)
	turned := p.AwaitFrame("the turn", func(f *protocol.Frame) bool { return f.Snake(p.You).Dir == "down" })
	if body := turned.Snake(p.You).Body; turned.Tick != tag || body[0].Y != body[1].Y+1 {
		t.Errorf("turned at tick %d into %v, want tick %d", turned.Tick, body, tag)
	}
	p.Send(`{"type":"turn","dir":"left","tick":1}`)
	p.AwaitFrame("a late turn to be used all the same", func(f *protocol.Frame) bool { return f.Snake(p.You).Dir == "left" })
}

func TestStepsBuildTheFramesThatOthersAreSent(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	stepper := s.Join("otter", `"name":"ada","steps":true,"options":{"tick_ms":20,"countdown":0,"target":1000}`)
	watcher := s.Join("otter", `"name":"eve","watch":true`)
	stepper.Send(`{"type":"ready"}`)
	for range 30 {
		stepper.Await("step")
		whole := watcher.AwaitFrame("the same tick", func(f *protocol.Frame) bool { return f.Tick >= stepper.Frame.Tick })
		if !whole.Equal(stepper.Frame) {
			t.Fatalf("from steps %+v\nsent whole %+v", stepper.Frame, whole)
		}
	}
}

func TestALockstepRoomTicksAsSoonAsEveryoneHasAnswered(t *testing.T) {
	t.Parallel()
	p := startRound(startServer(t).site, "", soloPond, `,"lockstep":true,"tick_ms":2000`)
	// At the room's own pace these would take ten minutes, and they are more
	// than the limit on messages lets through.
	for range 300 {
		p.Send(`{"type":"turn","dir":"right","tick":%d}`, p.Frame.Tick+1)
		awaitTicks(p, 1)
	}
}

func TestQuickMatchFillsAPublicRoomOfTheModeFirst(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	hidden := s.Join("den", `"name":"zed","options":{"private":true}`)
	first := s.Join("", `"name":"ada","token":%q,"options":{"max_players":2}`, adasToken)
	tron := s.Join("", `"name":"bob","mode":"tron"`)
	second := s.Join("", `"name":"ada","token":%q,"options":{"max_players":2}`, adasToken)
	third := s.Join("", `"name":"cy"`)
	if second.Room != first.Room || second.You == first.You {
		t.Errorf("two connections with one token must be two players in one room: %+v, %+v", first.Joined, second.Joined)
	}
	if rooms := []string{hidden.Room, first.Room, tron.Room, third.Room}; len(slices.Compact(slices.Sorted(slices.Values(rooms)))) != 4 {
		t.Errorf("a private room, a full one or another mode was matched: %v", rooms)
	}
}

func TestAPrivateRoomOpensOnlyByItsRealName(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ada := s.Join("den", `"name":"ada","options":{"private":true}`)
	if !strings.HasPrefix(ada.Room, "den") || len(ada.Room) < len("den")+16 {
		t.Fatalf("the name %q can be guessed", ada.Room)
	}
	guesser, friend := s.Join("den", `"name":"eve"`), s.Join(ada.Room, `"name":"bob"`)
	if guesser.Room == ada.Room || friend.Room != ada.Room || strings.Contains(s.Get("/api/v1/rooms").Body, ada.Room) {
		t.Errorf("room %s is listed, or the guesser is in %s and the friend in %s", ada.Room, guesser.Room, friend.Room)
	}
}

func TestOddNamesAreKeptOrCleaned(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	for typed, want := range map[string]string{
		"小蛇": "小蛇", "🐍 ada": "🐍 ada", "<b>'); --": "<b>'); --", "\x1b[2Jbob\r\n": "bob", "\u202eeve": "eve",
		strings.Repeat("a", 500): strings.Repeat("a", 20),
	} {
		name, _ := json.Marshal(typed)
		p := s.Join("Friday Fun 蛇", `"name":%s`, name)
		if got := p.Frame.Snake(p.You).Name; got != want || p.Room != "friday-fun-蛇" {
			t.Errorf("%q became %q in room %q, want %q", typed, got, p.Room, want)
		}
	}
}
