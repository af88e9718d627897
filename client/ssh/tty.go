package ssh

import (
	"bytes"
	"context"
	"io"
	"sync"
	"time"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/time/rate"
)

const (
	// A screen takes 32 bytes a cell, and its size is the player's word.
	maxColumns, maxRows = 300, 100
	// Each resize redraws the whole screen.
	resizeEvery = 100 * time.Millisecond

	inputBytesPerSecond = 1024
	// tcell can't be closed while more than 256 keys are unread.
	inputBurst = 128
)

// A tty is the player's terminal as tcell needs it. It starts once.
type tty struct {
	channel io.ReadWriter
	hangUp  func()
	// The pipe lets Drain end a Read, which the channel can't.
	keys     *io.PipeReader
	keyboard *io.PipeWriter

	mu       sync.Mutex
	size     tcell.WindowSize
	onResize func()
	resizing bool
}

func newTty(channel io.ReadWriter, hangUp func()) *tty {
	t := &tty{channel: channel, hangUp: hangUp}
	t.keys, t.keyboard = io.Pipe()
	return t
}

func (t *tty) Start() error {
	go t.carryKeys()
	return nil
}

func (t *tty) carryKeys() {
	defer t.keyboard.Close()
	var filter keyFilter
	pace := rate.NewLimiter(inputBytesPerSecond, inputBurst)
	buffer := make([]byte, inputBurst)
	for {
		n, err := t.channel.Read(buffer)
		if err != nil || pace.WaitN(context.Background(), n) != nil {
			return
		}
		if _, err := t.keyboard.Write(filter.pass(buffer[:n])); err != nil {
			return
		}
	}
}

func (t *tty) Read(buffer []byte) (int, error) { return t.keys.Read(buffer) }

func (t *tty) Write(output []byte) (int, error) {
	defer time.AfterFunc(silenceLimit, t.hangUp).Stop()
	if _, err := t.channel.Write(bytes.ReplaceAll(output, []byte(askWindowsKeys), nil)); err != nil {
		return 0, err
	}
	return len(output), nil
}

func (t *tty) Drain() error { return t.keys.Close() }
func (t *tty) Stop() error  { return nil }
func (t *tty) Close() error { return t.keys.Close() }

func (t *tty) WindowSize() (tcell.WindowSize, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.size, nil
}

func (t *tty) NotifyResize(onResize func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.onResize = onResize
}

func (t *tty) resize(columns, rows uint32) {
	if columns == 0 || rows == 0 { // as from a script, which has no window
		columns, rows = 80, 24
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.size = tcell.WindowSize{Width: int(min(columns, maxColumns)), Height: int(min(rows, maxRows))}
	if !t.resizing {
		t.resizing = true
		time.AfterFunc(resizeEvery, t.announceResize)
	}
}

func (t *tty) announceResize() {
	t.mu.Lock()
	onResize := t.onResize
	t.resizing = false
	t.mu.Unlock()
	if onResize != nil {
		onResize()
	}
}
