package protocol_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

// requestSamples pins the wire's names for requests, their answers and people.
func requestSamples() []sample {
	return []sample{
		{`{"type":"join","name":"a","extended":true,"intent":"new","bot":true}`, &protocol.Join{Name: "a", Extended: true, Intent: protocol.IntentNew, Bot: true}},
		{`{"type":"ready","ready":false,"request":1}`, &protocol.Ready{Ready: new(false), Request: 1}},
		{`{"type":"end","request":2}`, &protocol.End{Request: 2}},
		{`{"type":"kick","id":0,"watcher":4}`, &protocol.Kick{Watcher: 4}},
		{`{"type":"unban","id":5}`, &protocol.Unban{ID: 5}},
		{`{"type":"promote","id":6}`, &protocol.Promote{ID: 6}},
		{`{"type":"chat","text":"hi","name":"eve","watcher":7}`, &protocol.Chat{Text: "hi", Name: "eve", Watcher: 7}},
		{`{"type":"joined","room":"r","you":0,"resume":"","watcher":7,"requests":true}`, &protocol.Joined{Room: "r", Watcher: 7, Requests: true}},
		{`{"type":"done","request":8}`, &protocol.Done{Request: 8}},
		{`{"type":"saved","id":"s","request":9}`, &protocol.Saved{ID: "s", Request: 9}},
		{`{"type":"error","code":"not_host","message":"No.","request":10}`, &protocol.Error{Code: protocol.CodeNotHost, Message: "No.", Request: 10}},
		{
			`{"type":"audience","watching":60,"watchers":[{"id":7,"name":"eve"}],"banned":[{"id":5,"name":"max"}]}`,
			&protocol.Audience{Watching: 60, Watchers: []protocol.Person{{ID: 7, Name: "eve"}}, Banned: []protocol.Person{{ID: 5, Name: "max"}}},
		},
	}
}

func TestRequestsAndAnswersKeepTheirNames(t *testing.T) {
	for _, s := range requestSamples() {
		if got := decode(t, s.text); !reflect.DeepEqual(got, s.message) {
			t.Errorf("%s was read as %+v", s.text, got)
		}
		if got := protocol.Encode(s.message); string(got) != s.text {
			t.Errorf("got %s, want %s", got, s.text)
		}
	}
}

func TestEveryMessageThatIsAnsweredCarriesItsNumber(t *testing.T) {
	for _, kind := range strings.Fields("ready pause save end chat kick unban promote lock setup") {
		if number := protocol.RequestOf(decode(t, `{"type":"`+kind+`","request":7}`)); number == nil || *number != 7 {
			t.Errorf("a %s message lost its number", kind)
		}
	}
	for _, kind := range strings.Fields("join turn leave done saved error") {
		if protocol.RequestOf(decode(t, `{"type":"`+kind+`","request":7}`)) != nil {
			t.Errorf("a %s message counts as a request", kind)
		}
	}
}

func TestAMessageThatCannotBeReadIsRefusedWithItsNumber(t *testing.T) {
	for text, want := range map[string]int{
		`{"type":"dance","request":3}`:            3,
		`{"type":"kick","id":"ada","request":4}`:  4,
		`{"request":-5,"type":"lock","locked":1}`: -5,
		`{"type":"save","request":"6"}`:           0,
		`{"type":"save","request":1.5}`:           0,
		`{"type":"dance"}`:                        0,
	} {
		_, err := protocol.Decode([]byte(text))
		if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Request != want {
			t.Errorf("%s: got %#v, want number %d", text, err, want)
		}
	}
}

func TestAFrameCarriesItsGoalPlacesAndResults(t *testing.T) {
	const start = `{"type":"frame","width":9,"height":9,`
	f := decode(t, start+`"goal":{"kind":"outlast","unit":"seconds","edges_seconds":45},"unranked":"kick","snakes":[{"id":1,"place":2}],
		"results":[{"id":3,"name":"ada","color":1,"place":1,"score":4,"merit":61}]}`).(*protocol.Frame)
	goal := protocol.Goal{Kind: protocol.GoalOutlast, Unit: protocol.UnitSeconds, EdgesSeconds: 45}
	results := []protocol.Result{{ID: 3, Name: "ada", Color: 1, Place: 1, Score: 4, Merit: 61}}
	if f.Goal != goal || f.Unranked != protocol.UnrankedKick || f.Snakes[0].Place != 2 || !reflect.DeepEqual(f.Results, results) {
		t.Errorf("got %+v", f)
	}
	for _, results := range []string{`{"color":-1}`, strings.Repeat("{},", protocol.MaxPlayers) + "{}"} {
		if _, err := protocol.Decode([]byte(start + `"results":[` + results + `]}`)); codeOf(err) != protocol.CodeBadMessage {
			t.Errorf("%.20s: got %v", results, err)
		}
	}
}
