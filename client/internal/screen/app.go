// Package screen is the way through the terminal client: a stack of screens,
// the keys of each, and the one loop that owns them all.
package screen

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/settings"
	"snake.example/snake/client/internal/terminal"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

const (
	leastColumns, leastRows = 30, 12
	noticeTime              = 5 * time.Second
)

// Config is explained at tui.Config. Solo and Nearby are required.
type Config struct {
	Solo, Nearby Finder
	Connect      func(client.Address) client.Server
	Host         func(context.Context) (protocol.Invitation, error)

	Name, Language, SettingsFile, Version string

	Room, Mode string
	Speed      protocol.Speed
	Watch      bool
}

// A Finder gives the way to a server, and may take a while.
type Finder = func(context.Context) (client.Server, error)

// A screen's controls are in force while it is on top.
type screen interface {
	draw(c *ui.Canvas)
	controls() controls
}

// A dialog is a screen that leaves the one below it in view.
type dialog interface{ floats() }

// An App is one player's client. All its state belongs to the goroutine in Run.
type App struct {
	Config
	settings settings.Settings
	env      terminal.Env
	// best is the most that the terminal can show.
	best theme.Theme
	grid *grid.Grid
	// targets are those of the picture on show.
	targets     ui.Targets
	interrupted interruption
	// clipboard is text that the terminal has yet to be asked to copy.
	clipboard string

	stack []screen
	// room is the one in the stack, if any.
	room   *room
	notice notice
	places
	bests settings.Bests
	// rivals holds the latest choice for each mode under Solo.
	rivals map[string]*rivals

	// life ends the work in the background, whose results come back as calls.
	life    context.Context
	stop    context.CancelFunc
	working sync.WaitGroup
	results chan func()

	done     bool
	failure  error
	farewell []string
}

type notice struct {
	text  string
	bad   bool
	until time.Time
	// stays keeps it through keys, for a player who is busy steering.
	stays bool
}

func newApp(config Config, env terminal.Env, best theme.Theme) *App {
	a := &App{
		Config: config, env: env, best: best, grid: grid.New(0, 0), results: make(chan func()),
		bests: settings.Bests{}, rivals: map[string]*rivals{},
	}
	a.life, a.stop = context.WithCancel(context.Background())
	return a
}

func (a *App) language() text.Language {
	return text.Choose(a.Language, a.settings.Language, a.env.Locale())
}

func (a *App) say(id string, pairs ...any) string { return a.language().Say(id, pairs...) }

func (a *App) playerName() string {
	return cmp.Or(protocol.CleanName(a.Name), a.settings.Name,
		protocol.CleanName(cmp.Or(a.env.Get("USER"), a.env.Get("USERNAME"))), a.say("common.player"))
}

func (a *App) theme() theme.Theme {
	t := a.best
	t.ASCII = t.ASCII || a.settings.ASCII
	switch a.settings.Theme {
	case "dark":
		t.Background = theme.Dark
	case "light":
		t.Background = theme.Light
	case "mono":
		t.Depth = theme.Mono
	}
	return t
}

func (a *App) top() screen { return a.stack[len(a.stack)-1] }

func (a *App) open(s screen) { a.stack = append(a.stack, s) }

// close takes s and whatever is above it off the stack.
func (a *App) close(s screen) {
	if i := slices.Index(a.stack, s); i >= 0 {
		a.stack = slices.Delete(a.stack, i, len(a.stack))
	}
	a.done = a.done || len(a.stack) == 0
}

func (a *App) tell(text string) { a.notice = notice{text: text, until: time.Now().Add(noticeTime)} }

func (a *App) warn(text string) {
	a.tell(text)
	a.notice.bad = true
}

// announce is warn for what no key has asked for, so that none dismisses it.
func (a *App) announce(text string) {
	a.warn(text)
	a.notice.stays = true
}

// draw composes the picture on a.grid, and returns when it goes stale.
func (a *App) draw(w, h int, now time.Time) time.Time {
	a.grid.Reset(w, h)
	c := &ui.Canvas{Grid: a.grid, Theme: a.theme(), Language: a.language(), Now: now}
	if w < leastColumns || h < leastRows {
		c.Centered(c.Bounds(), c.Say("terminal.too_small", "columns", leastColumns, "rows", leastRows), c.Strong())
	} else {
		a.drawStack(c)
	}
	if c.ASCII {
		c.Replace(theme.Plain)
	}
	a.targets = c.Targets
	return c.Stale
}

func (a *App) drawStack(c *ui.Canvas) {
	var floating []screen
	for _, s := range slices.Backward(a.stack) {
		if _, floats := s.(dialog); !floats {
			s.draw(c)
			break
		}
		floating = append(floating, s)
	}
	if len(floating) > 0 {
		c.Targets = nil
		floating[0].draw(c)
	}
	if a.notice.text != "" && c.Now.Before(a.notice.until) {
		style := c.Accent()
		if a.notice.bad {
			style = c.Danger()
		}
		c.Notice(a.notice.text, style.Bolder())
		c.RedrawAt(a.notice.until)
	}
}
