package screen

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"snake.example/snake/client/internal/terminal"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

// Run shows the client on term until it ends, and closes term. It returns the
// lines that are worth printing afterwards.
func Run(ctx context.Context, config Config, term *terminal.Terminal) (farewell []string, err error) {
	a := newApp(config, term.Env(), term.Theme())
	err = a.run(ctx, term, a.begin)
	if a.result != "" {
		a.farewell = append(a.farewell, a.result)
	}
	return a.farewell, err
}

// Replay is Run for one recording.
func Replay(ctx context.Context, config Config, term *terminal.Terminal, recording *replay.Replay) error {
	a := newApp(config, term.Env(), term.Theme())
	return a.run(ctx, term, func() {
		a.loadSettings()
		a.open(newViewer(a, recording))
	})
}

func (a *App) run(ctx context.Context, term *terminal.Terminal, begin func()) error {
	fault := guard(func() {
		begin()
		a.loop(ctx, term)
	})
	// The terminal comes back first, since a save may have to wait for a server.
	term.Close()
	return errors.Join(fault, guard(a.end), a.failure)
}

// guard turns a panic into an error, so that the terminal is restored, a game
// is saved, and a server that runs many clients keeps the others.
func guard(work func()) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("a fault in the program; please report it: %v\n%s", fault, debug.Stack())
		}
	}()
	work()
	return nil
}

func (a *App) begin() {
	problem := a.loadSettings()
	a.open(&menu{app: a})
	if a.skipsMenus() {
		travel(a, a.trip(&a.places))
		a.warn(problem)
		return
	}
	lookAround(a)
	switch {
	case a.Course:
		openCourse(a, a.places.courseServer())
		a.warn(problem)
	case problem != "":
		a.alert(a.say("menu.settings"), problem)
	default:
		a.open(&welcome{a, time.Now()})
	}
}

func (a *App) end() {
	defer a.tasks.finish()
	if a.room != nil {
		a.room.exit.hangUp()
	}
}

// loop sleeps until something happens, so an idle screen costs nothing.
func (a *App) loop(ctx context.Context, term *terminal.Terminal) {
	stale := time.NewTimer(0)
	defer stale.Stop()
	for !a.done {
		var changed, secondChanged <-chan struct{}
		var events <-chan protocol.Message
		if a.room != nil {
			changed, events = a.room.session.Changed(), a.room.session.Events()
			if second := a.room.second; second != nil {
				secondChanged = second.session.Changed()
			}
		}
		select {
		case event := <-term.Events():
			a.handle(term, event)
		case apply := <-a.tasks.results:
			apply()
		case m := <-events:
			a.room.hear(m)
		case <-changed:
		case <-secondChanged:
		case <-stale.C:
		case <-term.Gone():
			return
		case <-ctx.Done():
			return
		}
		now := time.Now()
		if a.room != nil {
			a.room.update(now)
		}
		if a.done {
			return
		}
		w, h := term.Size()
		if at := a.draw(w, h, now); at.IsZero() {
			stale.Stop()
		} else {
			stale.Reset(time.Until(at))
		}
		a.show(term)
	}
}

func (a *App) show(term *terminal.Terminal) {
	_, selecting := a.top().(*share)
	if term.UseMouse(!selecting); a.clipboard != "" {
		term.Copy(a.clipboard)
		a.clipboard = ""
	}
	term.Show(a.grid)
}

func (a *App) handle(term *terminal.Terminal, event terminal.Event) {
	switch {
	case event.Background != theme.Unknown:
		a.best.Background = event.Background
	case event.Resized, event.Key == "ctrl-l":
		term.Repaint()
	case event.Paste != "":
		a.input.paste(event.Paste)
	case event.Burst != "":
		a.input.burst(event.Burst)
	case event.Clicked:
		a.input.click(event.X, event.Y)
	case event.Wheel != 0:
		a.input.roll(event.Wheel)
	case event.Key == "ctrl-c" && a.room != nil:
		a.room.exit.interrupt()
	case event.Key == "ctrl-c":
		a.done = true
	case event.Key != "ctrl-z":
		a.input.key(event.Key)
	case term.CanSuspend():
		if a.room != nil {
			a.room.holdStill()
		} else if g, ok := a.top().(*gym); ok {
			g.holdStill()
		}
		if a.failure = term.Suspend(); a.failure != nil {
			a.done = true
		}
	}
}
