// Package terminal is the only code that touches tcell. It turns input into
// keys, puts a grid on the screen, and gives the terminal back as it was.
package terminal

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"

	"github.com/gdamore/tcell/v2"
	_ "github.com/gdamore/tcell/v2/encoding" // without it, GBK and Latin-1 locales fail to start
	"github.com/gdamore/tcell/v2/terminfo"
	"golang.org/x/term"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/theme"
)

// lookups guards the shared descriptions, which looking one up may write to.
var lookups sync.Mutex

// A Terminal belongs to one goroutine.
type Terminal struct {
	screen tcell.Screen
	tty    *watchedTty
	env    Env
	own    bool
	events chan Event
	gone   chan struct{}
	pumped chan struct{}
	// shown is what the screen holds, row by row.
	shown []grid.Cell
	size  grid.Rect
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
	env := Env(os.Environ())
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
	t := &Terminal{env: env, own: own, events: make(chan Event, maxUnreadEvents), gone: make(chan struct{}), pumped: make(chan struct{})}
	t.tty = &watchedTty{Tty: tty, found: func(b theme.Background) { t.post(Event{Background: b}) }}
	info := describe(env)
	screen, err := tcell.NewTerminfoScreenFromTtyTerminfo(t.tty, info)
	if err == nil {
		err = screen.Init()
	}
	if errors.Is(err, tcell.ErrNoCharset) {
		return nil, errors.New("this locale's character set is not supported: set LC_ALL=C.UTF-8")
	}
	if err != nil {
		return nil, fmt.Errorf("the terminal can't be set up: %w", err)
	}
	t.screen = screen
	if info.XTermLike {
		_, _ = io.WriteString(t.tty, askBackground) // unanswered, the background stays unknown
	}
	go t.pump()
	return t, nil
}

// describe returns a private copy of a built-in description: tcell changes the
// shared ones, and would run a program on a name that it doesn't know.
func describe(env Env) *terminfo.Terminfo {
	name := "xterm-256color"
	switch asked := env.Get("TERM"); asked {
	case "xterm", "screen", "screen-256color", "tmux", "tmux-256color", "linux", "ansi",
		"vt100", "vt102", "vt220", "rxvt", "rxvt-256color", "rxvt-unicode", "rxvt-unicode-256color":
		name = asked
	}
	lookups.Lock()
	defer lookups.Unlock()
	shared, err := terminfo.LookupTerminfo(name)
	if err != nil {
		shared, _ = terminfo.LookupTerminfo("xterm-256color") // always built in
	}
	info := *shared
	info.SetFgRGB, info.SetBgRGB, info.SetFgBgRGB = "", "", ""
	if depth := env.Get("COLORTERM"); (depth == "truecolor" || depth == "24bit") && info.Colors >= 256 {
		info.SetFgRGB, info.SetBgRGB = "\x1b[38;2;%p1%d;%p2%d;%p3%dm", "\x1b[48;2;%p1%d;%p2%d;%p3%dm"
	}
	return &info
}

// Env is the terminal's environment.
func (t *Terminal) Env() Env { return t.env }

// Theme is the most that the terminal can show.
func (t *Terminal) Theme() theme.Theme {
	best := theme.Theme{Depth: theme.Rich, Background: t.env.background()}
	switch colors := t.screen.Colors(); {
	case colors < 8 || t.env.Get("NO_COLOR") != "":
		best.Depth = theme.Mono
	case colors < 256:
		best.Depth = theme.Basic
	}
	// Where blocks and lines are drawn two columns wide, only ASCII lines up.
	best.ASCII = !t.env.unicode() || t.screen.CharacterSet() == "US-ASCII" || grid.Width("█") != 1
	return best
}

// Size is the terminal's columns and rows.
func (t *Terminal) Size() (w, h int) { return t.screen.Size() }

// Show writes the cells that differ from the last grid shown.
func (t *Terminal) Show(g *grid.Grid) {
	size := g.Bounds()
	if size != t.size {
		t.size, t.shown = size, make([]grid.Cell, size.W*size.H)
	}
	changed := false
	for i := range t.shown {
		x, y := i%size.W, i/size.W
		if c := g.At(x, y); c != t.shown[i] {
			if c.Text != "" {
				t.screen.Put(x, y, c.Text, styleOf(c.Style))
			}
			t.shown[i], changed = c, true
		}
	}
	if changed {
		t.screen.Show()
	}
}

// Repaint makes the next Show write every cell.
func (t *Terminal) Repaint() {
	t.size = grid.Rect{}
	t.screen.Clear()
	t.screen.Sync()
}

func styleOf(s grid.Style) tcell.Style {
	return tcell.StyleDefault.Foreground(colorOf(s.FG)).Background(colorOf(s.BG)).Bold(s.Bold).Reverse(s.Reverse)
}

func colorOf(c grid.Color) tcell.Color {
	if n, ok := c.Index(); ok {
		return tcell.PaletteColor(n)
	}
	if hex, ok := c.Hex(); ok {
		return tcell.NewHexColor(hex)
	}
	return tcell.ColorDefault
}

// CanSuspend reports whether there is a shell to go back to.
func (t *Terminal) CanSuspend() bool { return t.own && hasJobControl }

// Suspend gives the terminal to the shell until the process is continued.
func (t *Terminal) Suspend() error {
	if err := t.screen.Suspend(); err != nil {
		return err
	}
	stopProcess()
	t.size = grid.Rect{}
	return t.screen.Resume()
}

// Close restores the terminal.
func (t *Terminal) Close() {
	t.screen.Fini()
	<-t.pumped
}
