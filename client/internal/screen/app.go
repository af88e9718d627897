// Package screen is the way through the terminal client: a stack of screens,
// the keys of each, and the one loop that owns them all.
package screen

import (
	"context"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/terminal"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

const leastColumns, leastRows = 30, 12

// Config is explained at tui.Config. Solo and Nearby are required.
type Config struct {
	Solo, Nearby Finder
	Connect      func(client.Address) client.Server
	Enter        func(ctx context.Context, address client.Address, password string) (client.Server, error)
	Host         func(context.Context) (protocol.Invitation, error)
	// FontDirs hold the fonts for the big screen.
	FontDirs []string
	Browse   func(link string) error

	Name, Language, SettingsFile, Version string

	Room, Mode string
	Speed      protocol.Speed
	Watch      bool
	Course     bool

	Seats, Rounds, Teams int
	Mix                  bool
	Second               string
}

// A Finder gives the way to a server, and may take a while.
type Finder = func(context.Context) (client.Server, error)

// An App is one player's client, and holds its parts together. All its state
// belongs to the goroutine in Run.
type App struct {
	Config
	// Every screen speaks through these.
	*profile
	keymap
	screens
	notice

	input  input
	places places
	tasks  *tasks
	grid   *grid.Grid
	// clipboard is text that the terminal has yet to be asked to copy.
	clipboard string

	// room is the one in the stack, if any.
	room *room
	// soloChoices holds the latest for each mode.
	soloChoices map[string]soloChoice

	// today is the daily course, for the menu, and result the line about it that is printed at the end.
	today     courseDay
	todayPoll poll
	result    string

	failure  error
	farewell []string
}

func newApp(config Config, env terminal.Env, best theme.Theme) *App {
	a := &App{Config: config, tasks: newTasks(), grid: grid.New(0, 0), soloChoices: map[string]soloChoice{}}
	a.profile = &profile{config: &a.Config, env: env, best: best}
	a.keymap, a.places, a.input = keymap{a.profile}, places{profile: a.profile}, input{app: a}
	return a
}

// draw composes the picture on a.grid, and returns when it goes stale.
func (a *App) draw(w, h int, now time.Time) time.Time {
	a.grid.Reset(w, h)
	c := &ui.Canvas{Grid: a.grid, Theme: a.theme(), Language: a.language(), Now: now}
	if w < leastColumns || h < leastRows {
		c.Centered(c.Bounds(), c.Say("terminal.too_small", "columns", leastColumns, "rows", leastRows), c.Strong())
	} else {
		a.drawStack(c)
		a.notice.draw(c)
	}
	if c.ASCII {
		c.Replace(theme.Plain)
	}
	a.input.targets = c.Targets
	return c.Stale
}
