package screen

import (
	"cmp"
	"context"
	"slices"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/board"
	"snake.example/snake/client/internal/scene"
	"snake.example/snake/client/internal/settings"
	"snake.example/snake/client/internal/sparring"
	"snake.example/snake/client/internal/terminal"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// A bout is what a gym needs of a *sparring.Bout.
type bout interface {
	session
	Moves() []sparring.Move
	Moved() <-chan struct{}
}

// A gym is the screen on which one plays one's own bot, round after round.
type gym struct {
	app   *App
	begin func(context.Context) (bout, error)
	// bout is nil while the next is being made ready.
	bout      bout
	unwatch   context.CancelFunc
	camera    camera
	motion    board.Motion
	lookingAt *protocol.Frame // an earlier board, or nil for the present one
	notes     notesView
}

// A notesView is the part of the bot's moves that is on show.
type notesView struct {
	scroll, rows int
	more         bool
}

// Spar is Run for rounds against the bot of spec, on the Solo server.
func Spar(ctx context.Context, config Config, term *terminal.Terminal, spec string) error {
	a := newApp(config, term.Env(), term.Theme())
	g := &gym{app: a}
	defer func() { g.detach()() }()
	return a.run(ctx, term, func() {
		a.warn(a.loadSettings())
		join := protocol.Join{Name: a.playerName(), Mode: a.Mode, Speed: a.Speed}
		checked := false
		g.begin = func(ctx context.Context) (bout, error) {
			// Later on, a bot that is being edited or restarted must not end the visit.
			if !checked {
				checked = true
				if err := sparring.Check(ctx, spec); err != nil {
					return nil, err
				}
			}
			server, err := config.Solo(ctx)
			if err != nil {
				return nil, err
			}
			return sparring.Begin(ctx, server, join, spec)
		}
		a.open(g)
		g.nextRound()
	})
}

// detach lets go of the bout, and returns what closes it, which may take a while.
func (g *gym) detach() (end func()) {
	last := g.bout
	if last == nil {
		return func() {}
	}
	g.unwatch()
	*g = gym{app: g.app, begin: g.begin}
	return last.Close
}

func (g *gym) nextRound() {
	a, end, begin := g.app, g.detach(), g.begin
	background(a.tasks.life, a, func(ctx context.Context) (bout, error) {
		end()
		return begin(ctx)
	}, func(next bout, err error) {
		if err != nil {
			g.fail(err)
			return
		}
		watching, unwatch := context.WithCancel(a.tasks.life)
		g.bout, g.unwatch = next, unwatch
		g.watch(watching, next)
	})
}

func (g *gym) fail(err error) { g.app.done, g.app.failure = true, explained{err, g.app.explain(err)} }

// watch has the loop draw anew whenever the room or the bot has news.
func (g *gym) watch(watching context.Context, b bout) {
	background(watching, g.app, func(ctx context.Context) (struct{}, error) {
		select {
		case <-b.Changed():
		case <-b.Moved():
		case <-ctx.Done():
		}
		return struct{}{}, nil
	}, func(struct{}, error) {
		if watching.Err() != nil {
			return
		} else if err := b.View(time.Now()).Err; err != nil {
			g.fail(err)
			return
		}
		g.watch(watching, b)
	})
}

// present is the room's own frame. Unlike a View it does not count as seen.
func (g *gym) present() *protocol.Frame {
	recent := g.bout.Recent()
	return recent[len(recent)-1]
}

func (g *gym) controls() controls {
	a := g.app
	leave := on("gym/leave", a.say("hint.leave"), func() { a.close(g) }, a.backKeys()...)
	if g.bout == nil {
		return controls{commands: []command{leave}}
	}
	phase, pause, again := g.present().Phase, a.say("hint.pause"), a.say("hint.restart")
	over := phase == protocol.PhaseOver
	if phase == protocol.PhasePaused {
		pause = a.say("hint.resume")
	} else if over {
		again = a.say("sparring.again")
	}
	stepKeys := []string{",", ".", "<", ">"}
	if len(a.free(stepKeys...)) < len(stepKeys) {
		stepKeys = stepKeys[2:]
	}
	steer := command{name: "gym/steer", does: a.say("hint.steer"), title: a.say("keys.arrows"), press: g.steer}
	steer.keys = slices.Concat(a.settings.Keys[:settings.Right+1]...)
	if !slices.Contains(steer.keys, "up") {
		steer.title = a.steeringKeys()
	}
	return controls{commands: []command{
		on("gym/pause", pause, g.togglePause, a.settings.Keys[settings.Pause]...).when(!over),
		either("gym/step", a.say("hint.step"), g.step, stepKeys...),
		either("gym/scroll", a.say("sparring.notes"), g.notes.turnPage, "pgup", "pgdn").hintedIf(phase != protocol.PhasePlaying && g.notes.overflows()),
		on("gym/again", again, g.nextRound, "enter"),
		steer.when(!over),
		leave,
	}}
}

func (v *notesView) overflows() bool { return v.more || v.scroll > 0 }

func (v *notesView) turnPage(by int) {
	if by < 0 || v.more {
		v.scroll = max(v.scroll+by*max(v.rows-1, 1), 0)
	}
}

func (g *gym) lookAt(f *protocol.Frame) { g.lookingAt, g.notes.scroll = f, 0 }

// request drops the answer: the host of a private room is refused only once the round is over.
func (g *gym) request(m protocol.Message) {
	g.lookAt(nil)
	g.bout.Request(m)
}

func (g *gym) togglePause() { g.request(&protocol.Pause{}) }

// holdStill pauses before the process is stopped, and waits until that is done.
func (g *gym) holdStill() {
	if g.bout != nil {
		select {
		case <-g.bout.Request(&protocol.Pause{Paused: new(true)}):
		case <-time.After(time.Second):
		}
	}
}

// steer plays one tick of a game that is paused.
func (g *gym) steer(key string) {
	dirs := [...]protocol.Dir{settings.Up: protocol.Up, settings.Down: protocol.Down, settings.Left: protocol.Left, settings.Right: protocol.Right}
	switch dir := dirs[g.app.settings.Action(key)]; {
	case g.lookingAt != nil: // the key was meant for another board
		g.lookAt(nil)
	case g.present().Phase == protocol.PhasePaused:
		g.request(&protocol.Step{Dir: dir})
	default:
		g.notes.scroll = 0
		g.bout.Steer(dir)
	}
}

// step goes back (-1) or on (1) among the boards that the bot has seen, and from the
// present one plays a tick.
func (g *gym) step(by int) {
	present, moves := g.present(), g.bout.Moves()
	shown := cmp.Or(g.lookingAt, present).Tick
	switch later := movesUpTo(moves, shown); {
	case by < 0:
		if present.Phase == protocol.PhasePlaying {
			g.request(&protocol.Pause{Paused: new(true)})
		}
		if earlier := movesUpTo(moves, shown-1); earlier > 0 {
			g.lookAt(moves[earlier-1].Frame)
		}
	case g.lookingAt == nil && present.Phase != protocol.PhaseOver:
		g.request(&protocol.Step{})
	case later < len(moves) && moves[later].Tick < present.Tick:
		g.lookAt(moves[later].Frame)
	default:
		g.lookAt(nil)
	}
}

func movesUpTo(moves []sparring.Move, tick int) int {
	count, _ := slices.BinarySearchFunc(moves, tick+1, func(m sparring.Move, tick int) int { return m.Tick - tick })
	return count
}

func (g *gym) draw(c *ui.Canvas) {
	if g.bout == nil {
		c.Centered(c.Page(c.Say("sparring.title"), "", g.app.hintsOf(g)...), c.Say("sparring.starting"), c.Quiet())
		return
	}
	view, you, moves := g.bout.View(c.Now), g.bout.Joined().You, g.bout.Moves()
	c.RedrawAt(view.Until)
	f := cmp.Or(g.lookingAt, view.Frame)
	s := scene.Sparring{Moves: moves[:movesUpTo(moves, f.Tick)], Scroll: g.notes.scroll}
	if f.Phase == protocol.PhaseOver {
		f, s.Crashes = g.ending(f, moves)
	}
	g.camera.track(f, you)
	s.Frame, s.You, s.Followed, s.Focus, s.Motion = f, you, you, g.camera.focus, &g.motion
	s.Title, s.Status, s.Hints = ui.Dotted(c.Say("sparring.title"), c.Mode(f.Mode)), g.status(c, view), g.app.hintsOf(g)
	s.Details = []ui.Line{ui.Styled(c.Say("sparring.tick", "tick", f.Tick), c.Gold())}
	if f.Tick == 0 {
		s.Label = c.Say("badge.you")
	}
	g.notes.rows, g.notes.more = s.Draw(c)
}

// ending keeps the wrecks on the last board.
func (g *gym) ending(end *protocol.Frame, moves []sparring.Move) (*protocol.Frame, []scene.Crash) {
	before := latestBefore(g.bout.Recent(), end)
	if n := len(moves); n > 0 && moves[n-1].Tick == end.Tick-1 { // Recent forgets during a pause
		before = moves[n-1].Frame
	}
	return scene.WithWrecks(before, end), scene.CrashesBetween(before, end)
}

func (g *gym) status(c *ui.Canvas, view client.View) string {
	switch f := view.Frame; {
	case g.lookingAt != nil:
		return c.Say("sparring.looking_back")
	case f.Phase == protocol.PhaseCountdown:
		return c.Say("tv.starts_in", "seconds", max(f.Countdown, 1))
	case f.Phase == protocol.PhasePaused:
		return c.Say("game.paused")
	}
	return ""
}
