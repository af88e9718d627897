// Package terminal is the only code that touches tcell. It turns input into
// keys, puts a grid on the screen, and gives the terminal back as it was.
package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
	"golang.org/x/term"
	"golang.org/x/text/encoding"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/theme"
)

// A Terminal belongs to one goroutine.
type Terminal struct {
	tty     *watchedTty
	env     Env
	own     bool
	kind    *terminfo.Terminfo
	modes   modes
	painter *painter
	charset encoding.Encoding
	mouse   bool

	// raw takes what tcell makes of the input, and events what the pump makes of that.
	raw    chan tcell.Event
	parser tcell.InputProcessor
	events chan Event
	gone   chan struct{}
	hangUp func()
	// stopReading is nil while the shell has the terminal.
	stopReading func()
	closed      chan struct{}
	pumped      chan struct{}
}

// OpenOwn takes over the terminal of this process.
func OpenOwn() (*Terminal, error) {
	const advice = "the game needs a terminal: run it in one, without redirecting its input and output (with ssh or docker, add -t)"
	if !term.IsTerminal(int(os.Stdin.Fd())) && !term.IsTerminal(int(os.Stdout.Fd())) {
		return nil, errors.New(advice)
	}
	tty, err := tcell.NewDevTty()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", advice, err)
	}
	env := OwnEnv()
	if runtime.GOOS == "windows" && env.Get("TERM") == "" {
		env = append(env, "COLORTERM=truecolor")
	}
	if env.Get("TERM") == "dumb" {
		return nil, errors.New("the game needs a terminal that can move its cursor, and TERM is dumb: run it in a terminal window")
	}
	return open(tty, env, true)
}

// Open takes over someone else's terminal, which env describes.
func Open(tty tcell.Tty, env Env) (*Terminal, error) { return open(tty, env, false) }

func open(tty tcell.Tty, env Env, own bool) (*Terminal, error) {
	t := &Terminal{
		env: env, own: own, kind: describe(env), charset: env.encoding(),
		raw: make(chan tcell.Event, maxUnreadEvents), events: make(chan Event, maxUnreadEvents),
		gone: make(chan struct{}), closed: make(chan struct{}), pumped: make(chan struct{}),
	}
	t.tty = &watchedTty{Tty: tty, found: func(b theme.Background) { t.post(Event{Background: b}) }}
	t.modes, t.painter = modesOf(t.kind, env), newPainter(t.kind, env, t.charset)
	t.parser, t.hangUp = tcell.NewInputProcessor(t.raw), sync.OnceFunc(func() { close(t.gone) })
	t.parser.SetSize(maxColumns, maxRows) // it keeps clicks within this
	if err := t.takeOver(); err != nil {
		return nil, fmt.Errorf("the terminal can't be set up: %w", err)
	}
	if xtermLike(t.kind) {
		t.write(askBackground) // unanswered, the background stays unknown
	}
	go t.pump()
	return t, nil
}

func (t *Terminal) takeOver() error {
	t.tty.NotifyResize(func() { t.post(Event{Resized: true}) })
	if err := t.tty.Start(); err != nil {
		return err
	}
	t.write(t.modes.on)
	t.Repaint()
	ctx, cancel := context.WithCancel(context.Background())
	var reading sync.WaitGroup
	reading.Go(func() { t.read(ctx) })
	t.stopReading = func() {
		cancel()
		_ = t.tty.Drain() // it fails once the terminal is gone, and then so has Read
		reading.Wait()
	}
	return nil
}

func (t *Terminal) giveBack() {
	if t.stopReading == nil {
		return
	}
	t.stopReading()
	t.stopReading = nil
	t.tty.NotifyResize(nil)
	t.UseMouse(false)
	t.write(t.modes.off)
	_ = t.tty.Stop() // a terminal that is gone needs no restoring
}

func (t *Terminal) read(ctx context.Context) {
	input, chunk := t.charset.NewDecoder().Reader(readerUntil{ctx, t.tty}), make([]byte, 1024)
	for {
		n, err := input.Read(chunk)
		t.feed(chunk[:n])
		if err != nil {
			if ctx.Err() == nil {
				t.hangUp()
			}
			return
		}
	}
}

// write leaves it to read to notice a terminal that is gone.
func (t *Terminal) write(sequence string) { _, _ = io.WriteString(t.tty, sequence) }

// Env is the terminal's environment.
func (t *Terminal) Env() Env { return t.env }

// Theme is the most that the terminal can show.
func (t *Terminal) Theme() theme.Theme {
	best := theme.Theme{Depth: theme.Rich, Background: t.env.background()}
	switch colors := t.kind.Colors; {
	case colors < 8 || t.env.Get("NO_COLOR") != "":
		best.Depth = theme.Mono
	case colors < 256:
		best.Depth = theme.Basic
	}
	// Where blocks and lines are drawn two columns wide, only ASCII lines up.
	best.ASCII = !t.env.unicode() || grid.Width("█") != 1
	return best
}

// Size is the terminal's columns and rows.
func (t *Terminal) Size() (w, h int) {
	size, _ := t.tty.WindowSize() // a terminal that is gone has none
	return size.Width, size.Height
}

// Show writes the cells that differ from the last grid shown.
func (t *Terminal) Show(g *grid.Grid) {
	if output := t.painter.paint(g); len(output) > 0 {
		_, _ = t.tty.Write(output) // as for write
	}
}

// Repaint makes the next Show write every cell.
func (t *Terminal) Repaint() { t.painter.forget() }

// CanSuspend reports whether there is a shell to go back to.
func (t *Terminal) CanSuspend() bool { return t.own && hasJobControl }

// Suspend gives the terminal to the shell until the process is continued.
func (t *Terminal) Suspend() error {
	t.giveBack()
	stopProcess()
	return t.takeOver()
}

// Close restores the terminal.
func (t *Terminal) Close() {
	t.giveBack()
	_ = t.tty.Close() // nothing more is asked of it
	close(t.closed)
	<-t.pumped
}
