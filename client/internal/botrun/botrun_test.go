package botrun

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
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

func TestALateAnswerIsNotTakenForTheNextTurns(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("sh is not installed")
	}
	gate := filepath.Join(t.TempDir(), "gate")
	bot, err := NewProgram(Command{Args: []string{"sh", "-c", `read -r f; until [ -e "$0" ]; do sleep 0.01; done; echo left
		read -r f; case $f in *'"tick":2,'*'"you":1}') echo Down;; esac; read -r f`, gate}}, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	defer bot.Close()
	_, err = bot.Move(t.Context(), ask(1, 200*time.Millisecond))
	if fault, _ := errors.AsType[*Fault](err); fault == nil || fault.Kind != Timeout {
		t.Fatalf("a silent turn gives %v", err)
	}
	if err := os.WriteFile(gate, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if dir, err := bot.Move(t.Context(), ask(2, time.Minute)); dir != protocol.Down {
		t.Errorf("the second turn gives %q, %v", dir, err)
	}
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
