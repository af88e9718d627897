package tui_test

import (
	"context"
	"io"
	"strings"
	"sync"
	"testing"

	"github.com/gdamore/tcell/v2"

	"snake.example/snake/client"
	"snake.example/snake/client/tui"
)

// A tty is a terminal at which nobody types.
type tty struct {
	*io.PipeReader
	mu      sync.Mutex
	written strings.Builder
	raw     bool
}

func (t *tty) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.written.Write(p)
}

func (t *tty) Start() error      { t.raw = true; return nil }
func (t *tty) Stop() error       { t.raw = false; return nil }
func (t *tty) Drain() error      { return t.Close() }
func (*tty) NotifyResize(func()) {}
func (*tty) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: 80, Height: 24}, nil
}

func TestAPanicRestoresTheTerminalAndBecomesAnError(t *testing.T) {
	keys, _ := io.Pipe()
	term := &tty{PipeReader: keys}
	err := tui.Run(t.Context(), tui.Config{
		Tty: term, Env: []string{"TERM=xterm-256color"}, Mode: "classic",
		Solo: func(context.Context) (client.Server, error) { panic("a planted fault") },
	})
	if err == nil || !strings.Contains(err.Error(), "a planted fault") || term.raw {
		t.Errorf("the error is %v, and raw mode is %v", err, term.raw)
	}
	output := term.written.String()
	for set, reset := range map[string]string{"\x1b[?1049h": "\x1b[?1049l", "\x1b[?25l": "\x1b[?25h"} {
		if at := strings.LastIndex(output, set); at < 0 || strings.LastIndex(output, reset) < at {
			t.Errorf("%q is not undone by %q in %q", set, reset, output)
		}
	}
}
