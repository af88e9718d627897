package botrun

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"snake.example/snake/protocol"
)

// Package e2e runs good and bad bots through the commands.

func ask(tick int, within time.Duration) Question {
	frame := &protocol.Frame{Tick: tick, Status: protocol.Status{Phase: protocol.PhasePlaying, Width: 11, Height: 11}, Snakes: []protocol.Snake{
		{Seat: protocol.Seat{ID: 1}, Alive: true, Dir: protocol.Right, Body: []protocol.Cell{{X: 1, Y: 1}}},
	}}
	return Question{Frame: frame, You: 1, Deadline: time.Now().Add(within), Grace: time.Now().Add(within)}
}

func TestABadReplyKeepsTheHeadingAndIsReported(t *testing.T) {
	for reason, reply := range map[string]http.HandlerFunc{
		"status 500":       func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) },
		"instead of JSON":  func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "up") },
		`"north"`:          func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"move":"north"}`) },
		"flooded":          func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, strings.Repeat(" ", maxReplyBytes+1)) },
		"can't be reached": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"did not answer": func(_ http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			<-r.Context().Done()
		},
	} {
		routes := http.NewServeMux()
		routes.Handle("/move", reply)
		web := httptest.NewServer(routes)
		base, _ := ParseURL(web.URL)
		bot, _ := NewBridge(t.Context(), base)
		reported, q := "", ask(1, time.Minute)
		if reason == "did not answer" {
			q = ask(1, 10*time.Millisecond)
		}
		driver := Driver{Player: bot, You: 1, Report: func(_ int, fault *Fault) { reported += fault.Error() }}
		driver.Follow(t.Context(), q.Frame)
		if dir := driver.Move(t.Context(), q.Frame, q.Deadline, q.Grace); dir != protocol.Right || !strings.Contains(reported, reason) {
			t.Errorf("%s: the snake goes %s, and the report is %q", reason, dir, reported)
		}
		bot.Close()
		web.Close()
	}
}

// FuzzAnswers reads the same bytes as a program's output and as a web bot's reply.
func FuzzAnswers(f *testing.F) {
	f.Add([]byte("up\r\n\n LEFT \nnorth"))
	f.Add([]byte(`{"move":"down","shout":"hi"}`))
	f.Fuzz(func(t *testing.T, output []byte) {
		check := func(dir protocol.Dir, err error) {
			if dir.Valid() == (err != nil) || err != nil && strings.ContainsAny(err.Error(), "\x1b\n") {
				t.Errorf("%q gives %q, %q", output, dir, err)
			}
		}
		check(parseMove(output))
		lines := make(chan line, len(output)+1)
		readLines(bytes.NewReader(output), lines, io.Discard, nil)
		for l := range lines {
			check(parseDir(l.text))
		}
	})
}
