package terminal

import (
	"runtime"
	"strings"
	"sync"

	"github.com/gdamore/tcell/v2/terminfo"
)

// lookups guards the shared descriptions, which looking one up may write to.
var lookups sync.Mutex

// describe returns a copy of a built-in description. Each of these terminals
// takes the ANSI sequences that a painter writes.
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
	kind := *shared
	return &kind
}

func xtermLike(kind *terminfo.Terminfo) bool {
	return kind.XTermLike || strings.HasPrefix(kind.Name, "xterm")
}

// modes are the sequences that set a terminal up for the game, and that undo it.
type modes struct{ on, off string }

// add has the mode undone before all that were set before it.
func (m *modes) add(on, off string) { m.on, m.off = m.on+on, off+m.off }

func modesOf(kind *terminfo.Terminfo, env Env) modes {
	var m modes
	m.add(kind.EnterCA, clearScreen+kind.ExitCA)
	m.add(kind.HideCursor, kind.ShowCursor)
	m.add(kind.DisableAutoMargin, kind.EnableAutoMargin)
	if kind.Mouse != "" || xtermLike(kind) {
		m.add("\x1b[?2004h", "\x1b[?2004l") // bracketed paste
	}
	if !xtermLike(kind) {
		return m
	}
	// Three ways to tell Esc from the start of another key: xterm's, kitty's and Windows'.
	if runtime.GOOS != "windows" || env.Get("TERM") != "" {
		m.add("\x1b[>4;2m", "\x1b[>4;0m")
		m.add("\x1b[>1u", "\x1b[<u")
	}
	m.add("\x1b[?9001h", "\x1b[?9001l")
	return m
}
