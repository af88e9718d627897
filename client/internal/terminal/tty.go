package terminal

import (
	"context"
	"io"
	"regexp"
	"strconv"

	"github.com/gdamore/tcell/v2"

	"snake.example/snake/client/internal/theme"
)

// A screen's memory grows with its size, which the far end of an SSH
// connection is free to invent.
const maxColumns, maxRows = 520, 160

const askBackground = "\x1b]11;?\x1b\\"

var backgroundAnswer = regexp.MustCompile(`\x1b\]11;rgba?:([[:xdigit:]]{2})[[:xdigit:]]*/([[:xdigit:]]{2})[[:xdigit:]]*/([[:xdigit:]]{2})`)

// A watchedTty clamps the size, and overhears the answer to askBackground,
// which tcell would discard.
type watchedTty struct {
	tcell.Tty
	found func(theme.Background)
}

func (t *watchedTty) WindowSize() (tcell.WindowSize, error) {
	size, err := t.Tty.WindowSize()
	size.Width, size.Height = min(max(size.Width, 0), maxColumns), min(max(size.Height, 0), maxRows)
	return size, err
}

func (t *watchedTty) Read(buffer []byte) (int, error) {
	n, err := t.Tty.Read(buffer)
	if background := backgroundIn(buffer[:max(n, 0)]); background != theme.Unknown {
		t.found(background)
	}
	return n, err
}

// A readerUntil ends with ctx. A drained Tty may return nothing for ever, and no error.
type readerUntil struct {
	ctx context.Context
	io.Reader
}

func (r readerUntil) Read(buffer []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(buffer)
}

func backgroundIn(input []byte) theme.Background {
	answer := backgroundAnswer.FindSubmatch(input)
	if answer == nil {
		return theme.Unknown
	}
	brightness := 0.0
	for i, weight := range [...]float64{0.3, 0.59, 0.11} {
		level, _ := strconv.ParseUint(string(answer[i+1]), 16, 8) // two hex digits, by the pattern
		brightness += weight * float64(level)
	}
	if brightness > 128 {
		return theme.Light
	}
	return theme.Dark
}
