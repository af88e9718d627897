package screen

import (
	"context"
	"slices"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/scene"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

const (
	// lastLook is how long the board stays after a round ends. Keys that were
	// meant for the snake fall into it.
	lastLook     = 900 * time.Millisecond
	maxChatLines = 50
)

// A session is what a room needs of a *client.Session.
type session interface {
	Joined() protocol.Joined
	View(now time.Time) client.View
	Changed() <-chan struct{}
	Events() <-chan protocol.Message
	Recent() []*protocol.Frame
	Steer(protocol.Dir)
	Send(protocol.Message) bool
	Close()
}

// A room is the screen of a seat or a watcher's place, in every phase.
type room struct {
	app        *App
	trip       trip
	server     client.Server
	session    session
	you        int
	firstRound int

	view client.View
	// last is the board to show; at the end of a round it keeps the wrecks.
	last    *protocol.Frame
	camera  camera
	crashes []scene.Crash
	// fatal holds the moments before the own snake's latest crash.
	fatal    []*protocol.Frame
	lateTurn bool
	// enteredAt is the tick on which the own snake last appeared.
	enteredAt int
	endedAt   time.Time
	// best is the record before this round, or -1 while it is not known.
	best int

	chat []protocol.Chat
	line *ui.Field
	// saving is set from asking for a save until the answer.
	saving bool
}

func (a *App) enter(t trip, server client.Server, s session, ready bool) {
	r := &room{app: a, trip: t, server: server, session: s, you: s.Joined().You, view: s.View(time.Now())}
	r.firstRound, r.camera.followed, r.last = r.view.Frame.Round, r.you, r.view.Frame
	r.newRound()
	a.room, a.playedOn = r, server.Address
	a.open(r)
	if ready && r.you != 0 && r.between() {
		s.Send(&protocol.Ready{})
	}
}

// leave goes back to the menu, or to the list of rooms.
func (r *room) leave() {
	a := r.app
	a.room = nil
	a.working.Go(r.session.Close)
	a.close(r)
	if r.trip.own {
		a.stack = a.stack[:1]
	}
	a.lookAround()
}

func (r *room) own() *protocol.Snake { return r.view.Frame.Snake(r.you) }

// between reports whether no round is running.
func (r *room) between() bool {
	return r.view.Frame.Phase == protocol.PhaseLobby || r.view.Frame.Phase == protocol.PhaseOver
}

// alone reports whether the player is the only person seated.
func (r *room) alone() bool {
	return r.you != 0 && !slices.ContainsFunc(r.view.Frame.Snakes, func(s protocol.Snake) bool { return !s.Bot && s.ID != r.you })
}

// solitaire reports whether the round was one snake's, with nobody to wait for.
func (r *room) solitaire() bool {
	return r.own() != nil && !r.own().Benched && len(r.view.Frame.Snakes) == 1
}

func (r *room) hosts() bool { return r.you != 0 && r.view.Frame.Host == r.you }

// update takes in what has happened since the last picture.
func (r *room) update(now time.Time) {
	before := r.view.Frame
	r.view = r.session.View(now)
	if err := r.view.Err; err != nil {
		r.leave()
		r.app.turnBack(r.trip, err)
		return
	}
	f := r.view.Frame
	if f.Round != before.Round || f.Tick < before.Tick {
		r.newRound()
		before = f
	}
	for _, crash := range scene.CrashesBetween(before, f) {
		r.crashes = append(r.crashes[max(len(r.crashes)-scene.MaxCrashes+1, 0):], crash)
		if crash.Snake.ID == r.you {
			r.fatal, r.lateTurn = lastMoments(r.session.Recent(), r.you), false
		}
	}
	r.lateTurn = r.lateTurn || r.view.LateTurn
	if was, is := before.Snake(r.you), r.own(); is != nil && is.Alive && (was == nil || !was.Alive) {
		r.enteredAt = f.Tick
	}
	switch {
	case f.Phase != protocol.PhaseOver:
		r.last = f
	case before.Phase != protocol.PhaseOver && before.Phase != protocol.PhaseLobby:
		r.endedAt, r.last = now, scene.WithWrecks(latestBefore(r.session.Recent(), f), f)
	}
	r.camera.track(r.last, r.you)
}

// latestBefore finds the frame before f as the server sent it, without the lead.
func latestBefore(recent []*protocol.Frame, f *protocol.Frame) *protocol.Frame {
	for _, earlier := range slices.Backward(recent) {
		if earlier.Round == f.Round && earlier.Tick < f.Tick {
			return earlier
		}
	}
	return f
}

func (r *room) newRound() {
	f := r.view.Frame
	r.crashes, r.fatal, r.lateTurn, r.line, r.best = nil, nil, false, nil, -1
	r.enteredAt, r.endedAt = f.Tick, time.Time{}
	// Whatever was being read between rounds must not hide the new one.
	if i := slices.Index(r.app.stack, screen(r)); i >= 0 {
		r.app.stack = r.app.stack[:i+1]
	}
	if !f.Ranked || r.between() || len(f.Snakes) != 1 || r.you == 0 || r.server.Token == "" {
		return
	}
	background(r.app.life, r.app, func(ctx context.Context) (int, error) {
		return r.server.Best(ctx, f.Mode, f.Speed)
	}, func(best int, err error) {
		if err == nil && r.view.Frame.Round == f.Round {
			r.best = best
		}
	})
}

func (r *room) hear(m protocol.Message) {
	switch m := m.(type) {
	case *protocol.Chat:
		r.chat = append(r.chat[max(len(r.chat)-maxChatLines+1, 0):], *m)
	case *protocol.Saved:
		r.saved()
	case *protocol.Error:
		if r.saving && refusesSave(m) {
			r.notSaved(r.app.language().Explain(m))
		} else if m.Code != protocol.CodeTurnTooEarly {
			r.app.warn(r.app.language().Explain(m))
		}
	}
}

// A camera keeps a view that can't show the whole board on one snake.
type camera struct {
	followed int
	focus    protocol.Cell
	placed   bool
}

// track stays on the viewer's own snake, and else picks the leader.
func (cam *camera) track(f *protocol.Frame, you int) {
	present := func(s *protocol.Snake) bool { return s != nil && len(s.Body)+len(s.Entry) > 0 }
	if present(f.Snake(you)) {
		cam.followed = you
	} else if s := f.Snake(cam.followed); len(f.Snakes) > 0 && (s == nil || s.Benched) {
		cam.followed = scene.Standings(f)[0].ID
	}
	if s := f.Snake(cam.followed); present(s) {
		cam.focus, cam.placed = slices.Concat(s.Entry, s.Body[:min(len(s.Body), 1)])[0], true
	} else if !cam.placed || !f.Contains(cam.focus) {
		cam.focus = protocol.Cell{X: f.Width / 2, Y: f.Height / 2}
	}
}

// next moves on to another living snake.
func (cam *camera) next(f *protocol.Frame) {
	var living []int
	for _, s := range f.Snakes {
		if s.Alive {
			living = append(living, s.ID)
		}
	}
	cam.followed = ui.Cycle(living, cam.followed, 1)
}
