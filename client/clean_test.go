package client

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"snake.example/snake/protocol"
)

// rude is JSON text that would clear a terminal and reverse its line.
const rude = `a\u001b[2J\u202eb`

func expectClean(t *testing.T, values ...any) {
	t.Helper()
	for _, value := range values {
		if text := fmt.Sprintf("%+v", value); strings.ContainsAny(text, "\x1b\u202e") || !strings.Contains(text, "ab") {
			t.Errorf("got %q", text)
		}
	}
}

func TestCleansWhatARoomSays(t *testing.T) {
	server := serving(t, func(w http.ResponseWriter, r *http.Request) {
		socket, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer socket.Close()
		for _, message := range []string{
			`{"type":"joined","room":"?","you":1,"invite":{"url":"?","command":"?","ssh":"?"}}`,
			`{"type":"from a later version"}`,
			`{"type":"audience","watching":1,"watchers":[{"id":2,"name":"?"}],"banned":[{"id":3,"name":"?"}]}`,
			`{"type":"frame","phase":"lobby","mode":"?","map":"?","replay":"?","width":9,"height":9,"tick_ms":100,
			  "snakes":[{"id":1,"name":"?","dir":"up","death":{"cause":"?"}}],
			  "unranked":"?","goal":{"kind":"?","unit":"?"},"results":[{"name":"?","death":{"cause":"?"}}]}`,
			`{"type":"chat","name":"?","text":"?"}`,
			`{"type":"error","code":"?","message":"?"}`,
		} {
			_ = socket.WriteMessage(websocket.TextMessage, []byte(strings.ReplaceAll(message, "?", rude)))
		}
		for err == nil {
			_, _, err = socket.ReadMessage()
		}
	})
	session, err := server.Join(t.Context(), "", protocol.Join{Name: "ada"})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	expectClean(t, session.Joined(), session.Recent()[0], session.Audience(), <-session.Events(), <-session.Events())
}

func TestCleansWhatTheAPISays(t *testing.T) {
	const row = `[{"name":"?","mode":"?","speed":"?","phase":"?","id":"?","replay":"?","names":["?"],"unit":"?","unranked":"?",
		"goals":{"easy":{"kind":"?"},"normal":{"unit":"?"},"hard":{"kind":"?"}}}]`
	answer := `{"protocol":"snake.v1","version":"?"`
	for _, list := range []string{"modes", "maps", "rooms", "scores", "games", "saves", "replays"} {
		answer += `,"` + list + `":` + row
	}
	server := serving(t, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, strings.ReplaceAll(answer+"}", "?", rude))
	})
	value := func(value any, _ error) any { return value }
	ctx := t.Context()
	expectClean(t, value(server.Info(ctx)), value(server.Rooms(ctx)), value(server.Scores(ctx, "race", "", Page{})),
		value(server.History(ctx, Page{})), value(server.Saves(ctx)), value(server.Replays(ctx, Page{})))
}
