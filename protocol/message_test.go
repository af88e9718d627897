package protocol_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

func decode(t testing.TB, text string) protocol.Message {
	t.Helper()
	m, err := protocol.Decode([]byte(text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return m
}

func codeOf(err error) protocol.Code {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return refusal.Code
	}
	return ""
}

type sample struct {
	text    string
	message protocol.Message
}

// samples pins the wire's names: outside programs are written against them.
func samples() []sample {
	return []sample{
		{`{"type":"join","name":"lin"}`, &protocol.Join{Name: "lin"}},
		{
			`{"type":"join","name":"lin","mode":"tron","speed":"hard","watch":true,"steps":true,"timing":true,
			  "token":"t","resume":"r","load":"l","options":{"width":12,"height":9,"tick_ms":50,"wrap":false,"target":7,
			  "bots":0,"bot_level":"easy","max_players":3,"private":true,"lockstep":false,"seed":-4,"map":"m","countdown":0}}`,
			&protocol.Join{
				Name: "lin", Mode: "tron", Speed: protocol.Hard, Watch: true, Steps: true, Timing: true,
				Token: "t", Resume: "r", Load: "l", Options: protocol.Options{
					Width: new(12), Height: new(9), TickMS: new(50), Wrap: new(false), Target: new(7), Bots: new(0), BotLevel: "easy",
					MaxPlayers: new(3), Private: true, Lockstep: new(false), Seed: new(int64(-4)), Map: "m", Countdown: new(0),
				},
			},
		},
		{`{"type":"ready"}`, &protocol.Ready{}},
		{`{"type":"turn","dir":"left"}`, &protocol.Turn{Dir: protocol.Left}},
		{`{"type":"turn","dir":"down","tick":9}`, &protocol.Turn{Dir: protocol.Down, Tick: 9}},
		{`{"type":"pause"}`, &protocol.Pause{}},
		{`{"type":"pause","paused":false}`, &protocol.Pause{Paused: new(false)}},
		{`{"type":"save"}`, &protocol.Save{}},
		{`{"type":"chat","text":"<b>好"}`, &protocol.Chat{Text: "<b>好"}},
		{`{"type":"kick","id":2}`, &protocol.Kick{ID: 2}},
		{`{"type":"lock","locked":true}`, &protocol.Lock{Locked: true}},
		{`{"type":"setup","mode":"pond","speed":"easy"}`, &protocol.Setup{Mode: "pond", Speed: protocol.Easy}},
		{`{"type":"leave"}`, &protocol.Leave{}},
		{`{"type":"joined","room":"den","you":2,"resume":"r"}`, &protocol.Joined{Room: "den", You: 2, Resume: "r"}},
		{`{"type":"timing","rtt_ms":31,"spare_ms":0,"late":5}`, &protocol.Timing{RTTMS: 31, SpareMS: new(0), Late: 5}},
		{`{"type":"saved","id":"s"}`, &protocol.Saved{ID: "s"}},
		{`{"type":"error","code":"room_full","message":"Full."}`, &protocol.Error{Code: protocol.CodeRoomFull, Message: "Full."}},
		{
			`{"type":"frame","tick":9,"phase":"over","mode":"race","speed":"easy","width":8,"height":6,"wrap":false,"tick_ms":180,
			  "round":1,"max_players":8,"replay":"abc","snakes":[
			  {"id":1,"name":"lin","color":0,"alive":true,"score":3,"health":99,"dir":"left","body":[[1,2],[2,2]]},
			  {"id":2,"name":"bo","color":1,"alive":false,"score":0,"health":0,"dir":"up","body":[],
			   "death":{"cause":"wall","by":0,"at":[4,-1]}}],
			  "food":[{"x":5,"y":4,"size":2}],"traps":[[0,1]],"hazards":[[0,2]],"walls":[[0,3]],"winners":[1]}`,
			&protocol.Frame{
				Tick: 9,
				Status: protocol.Status{
					Phase: protocol.PhaseOver, Mode: "race", Speed: protocol.Easy, Width: 8, Height: 6, TickMS: 180,
					Round: 1, MaxPlayers: 8, Replay: "abc",
				},
				Snakes: []protocol.Snake{
					{
						Seat: protocol.Seat{ID: 1, Name: "lin"}, Alive: true, Score: 3, Health: 99, Dir: protocol.Left,
						Body: []protocol.Cell{{X: 1, Y: 2}, {X: 2, Y: 2}},
					},
					{
						Seat: protocol.Seat{ID: 2, Name: "bo", Color: 1}, Dir: protocol.Up, Body: []protocol.Cell{},
						Death: protocol.Death{Cause: protocol.CauseWall, At: protocol.Cell{X: 4, Y: -1}},
					},
				},
				Food:  []protocol.Food{{X: 5, Y: 4, Size: 2}},
				Traps: []protocol.Cell{{Y: 1}}, Hazards: []protocol.Cell{{Y: 2}}, Walls: []protocol.Cell{{Y: 3}}, Winners: []int{1},
			},
		},
	}
}

func TestMessagesKeepTheirShapeOnTheWire(t *testing.T) {
	for _, s := range samples() {
		if got := decode(t, s.text); !reflect.DeepEqual(got, s.message) {
			t.Errorf("%s\ndecodes to %+v", s.text, got)
		}
		var got, want any
		encoded := protocol.Encode(s.message)
		if err := errors.Join(json.Unmarshal(encoded, &got), json.Unmarshal([]byte(s.text), &want)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%v\n got %s\nwant %s", err, encoded, s.text)
		}
	}
}

func TestUnknownFieldsAndSpacingAreIgnored(t *testing.T) {
	got := decode(t, ` { "later": {"a": [1]}, "width": 5, "height": 5, "traps": [ [ 1 ,`+"\n"+` 2 ] ], "type": "frame" } `)
	if traps := got.(*protocol.Frame).Traps; len(traps) != 1 || traps[0] != (protocol.Cell{X: 1, Y: 2}) {
		t.Errorf("got traps %v", traps)
	}
}

func TestListsAreNeverNull(t *testing.T) {
	for _, f := range []*protocol.Frame{{}, {Snakes: []protocol.Snake{{}}}} {
		if text := protocol.Encode(f); bytes.Contains(text, []byte("null")) {
			t.Errorf("got %s", text)
		}
	}
}

func TestBadMessagesAreRefusedWithTheCause(t *testing.T) {
	const frame = `{"type":"frame","width":5,"height":5,`
	for text, want := range map[string]string{
		``:                                        `JSON object with a "type"`,
		`[]`:                                      `JSON object with a "type"`,
		`{"name":"lin"}`:                          `JSON object with a "type"`,
		`{"type":"ready"} x`:                      `JSON object with a "type"`,
		`{"type":"turn","tick":"9"}`:              `"tick" must be a whole number`,
		`{"type":"turn","tick":1.5}`:              `"tick" must be a whole number`,
		`{"type":"join","name":7}`:                `"name" must be a string`,
		`{"type":"join","watch":"yes"}`:           `"watch" must be true or false`,
		`{"type":"join","options":[]}`:            `"options" must be an object`,
		`{"type":"join","options":{"seed":"x"}}`:  `"options.seed" must be a whole number`,
		`{"type":"frame","width":257,"height":5}`: "impossible size",
		frame + `"tick":-1}`:                      "runs backward",
		frame + `"wrap":3}`:                       `"wrap" must be true`,
		frame + `"snakes":[{"id":""}]}`:           `"snakes.id" must be`,
		frame + `"food":3}`:                       `"food" must be a list`,
		frame + `"walls":[[1]]}`:                  "two whole numbers",
		frame + `"walls":[[1,2,3]]}`:              "two whole numbers",
		frame + `"walls":[[5,0]]}`:                "don't fit",
		frame + `"food":[{"size":0}]}`:            "food doesn't fit",
		frame + `"snakes":[{"body":[[0,-1]]}]}`:   "snake doesn't fit",
		frame + `"snakes":[{"alive":true}]}`:      "no body",
		frame + `"snakes":[{"color":-1}]}`:        "no such color",
	} {
		_, err := protocol.Decode([]byte(text))
		if codeOf(err) != protocol.CodeBadMessage || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestAnUnknownTypeIsNamedSafely(t *testing.T) {
	_, err := protocol.Decode([]byte(`{"type":"\u001b[2Jdance"}`))
	if codeOf(err) != protocol.CodeUnknownType || !strings.Contains(err.Error(), `"dance"`) {
		t.Errorf("got %v", err)
	}
}

func TestAFrameOfCountlessSnakesIsRefusedBeforeItFillsMemory(t *testing.T) {
	text := []byte(`{"type":"frame","width":5,"height":5,"snakes":[` + strings.Repeat("{},", 100_000) + `{}]}`)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := protocol.Decode(text)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; err == nil || used > 10*uint64(len(text)) {
		t.Errorf("got %v, and %d bytes allocated for a message of %d", err, used, len(text))
	}
}

func TestHeadingsAndNeighbors(t *testing.T) {
	walled := &protocol.Frame{Status: protocol.Status{Width: 7, Height: 5}}
	wrapped := &protocol.Frame{Status: protocol.Status{Width: 7, Height: 5, Wrap: true}}
	for _, c := range []struct {
		dir                   protocol.Dir
		from, walled, wrapped protocol.Cell
	}{
		{protocol.Up, protocol.Cell{}, protocol.Cell{Y: -1}, protocol.Cell{Y: 4}},
		{protocol.Left, protocol.Cell{}, protocol.Cell{X: -1}, protocol.Cell{X: 6}},
		{protocol.Down, protocol.Cell{Y: 4}, protocol.Cell{Y: 5}, protocol.Cell{}},
		{protocol.Right, protocol.Cell{X: 6}, protocol.Cell{X: 7}, protocol.Cell{}},
	} {
		if walled.Neighbor(c.from, c.dir) != c.walled || wrapped.Neighbor(c.from, c.dir) != c.wrapped ||
			wrapped.Neighbor(c.wrapped, c.dir.Opposite()) != c.from {
			t.Errorf("wrong neighbor %s of %v", c.dir, c.from)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, s := range append(samples(), requestSamples()...) {
		f.Add([]byte(s.text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		m, err := protocol.Decode(text)
		if err != nil {
			if codeOf(err) == "" {
				t.Fatalf("%v has no code", err)
			}
			return
		}
		once := protocol.Encode(m)
		if twice := protocol.Encode(decode(t, string(once))); !bytes.Equal(once, twice) {
			t.Fatalf("%s became %s", once, twice)
		}
	})
}
