package screen

import (
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// A session is what a room needs of a *client.Session.
type session interface {
	Joined() protocol.Joined
	Audience() protocol.Audience
	View(now time.Time) client.View
	Changed() <-chan struct{}
	Events() <-chan protocol.Message
	Recent() []*protocol.Frame
	Steer(protocol.Dir)
	Request(protocol.Message) <-chan client.Answer
	TakeSeat() <-chan client.Answer
	Close()
	Disconnect()
}

// A room is the screen of a seat or a watcher's place, in every phase.
type room struct {
	app        *App
	trip       trip
	server     client.Server
	session    session
	firstRound int
	// second is nil unless two play at the keyboard.
	second *second

	presence
	round    *round
	camera   camera
	requests requests
	chat     chat
	exit     exit
	runs     courseRuns
	// wall shows the room as its big screen, where the window is large enough.
	wall  bool
	fonts *ui.Fonts
	// lastRound shows the round's results in place of the series' standings.
	lastRound bool
}

func enter(a *App, t trip, server client.Server, s session, ready bool) {
	r := &room{app: a, trip: t, server: server, session: s, wall: t.fromFlags && t.join.Watch}
	r.exit.room, r.runs.room = r, r
	r.look(time.Now())
	r.firstRound, r.camera.followed = r.view.Frame.Round, r.you
	r.beginRound()
	a.room, a.places.playedOn = r, server.Address
	a.open(r)
	begin := func() {
		if ready && r.you != 0 && r.between() {
			r.setReady(true)
		}
	}
	switch {
	case t.second == "":
		begin()
	case r.view.Frame.Goal.Course:
		a.announce(a.say("course.no_second"))
		begin()
	default:
		r.addSecond(t.second, begin)
	}
}

func (r *room) look(now time.Time) {
	r.presence = presence{view: r.session.View(now), you: r.session.Joined().You}
	if r.second != nil {
		r.second.look(now, &r.presence)
	}
}

// close gives up the seat, and goes back to the menu or to the list of rooms.
func (r *room) close() {
	a := r.app
	a.input.interruptTyping()
	a.room, a.notice = nil, notice{}
	for _, s := range r.sessions() {
		a.tasks.working.Go(s.Close)
	}
	a.close(r)
	if r.trip.own {
		a.backToMenu()
	}
	lookAround(a)
}

// update takes in what has happened since the last picture.
func (r *room) update(now time.Time) {
	before := r.presence
	r.look(now)
	if r.requests.deliver(); r.app.room != r {
		return
	}
	r.keepWhoeverIsLeft(now)
	if err := r.view.Err; err != nil {
		r.exit.cutOff(err)
		return
	}
	was, f := before.view.Frame, r.view.Frame
	switch {
	case f.Round != was.Round:
		r.uncover()
		r.beginRound()
		was = f
	case f.Tick < was.Tick: // a server that restarted has gone back to its checkpoint
		r.beginRound()
		was = f
	case !was.StorageDown && f.StorageDown && !r.between(): // the board's edge may be too short for it
		r.app.announce(r.app.say("game.storage_down"))
	case was.Ranked && !f.Ranked && !r.between():
		r.app.announce(r.app.language().UnrankedNotice(f.Unranked))
	}
	if before.you == 0 && r.you != 0 && r.trip.join.Queue {
		r.app.tell(r.app.say("series.seated"))
	}
	r.round.follow(was, r.presence, r.session.Recent, now)
	r.round.record.judge(r)
	r.runs.follow()
	r.camera.track(r.round.last, r.you)
	if r.second != nil {
		r.second.camera.track(r.round.last, r.partner)
	}
	if before.view.Reconnecting && !r.view.Reconnecting && r.app.top() != screen(r) {
		r.pauseIfAlone() // or the game would go on behind a menu
	}
	r.exit.retry()
}

// uncover closes whatever was being read or typed, which would hide a new round.
func (r *room) uncover() {
	if r.app.input.interruptTyping(); r.chat.open && r.chat.line.Text != "" {
		r.app.tell(r.app.say("chat.kept"))
	}
	r.chat.open = false
	r.app.closeAbove(r)
}

func (r *room) beginRound() {
	f := r.view.Frame
	r.round, r.lastRound = newRound(f), false
	r.round.record.lookUp(r)
	r.runs.begin()
	if r.playing() && f.Unranked == protocol.UnrankedPractice {
		r.app.announce(r.app.language().UnrankedNotice(f.Unranked))
	}
}

// hear takes what the server says unasked.
func (r *room) hear(m protocol.Message) {
	switch m := m.(type) {
	case *protocol.Chat:
		r.chat.add(*m)
	case *protocol.Error:
		if m.Code == protocol.CodeNotStored && r.view.Frame.Goal.Kind != protocol.GoalEndless {
			r.round.notStored = m
		} else if m.Code != protocol.CodeTurnTooEarly {
			r.app.announce(r.app.explain(m))
		}
	}
}

// request sends m, and shows why if it is refused.
func (r *room) request(m protocol.Message) { r.requests.add(r.spokesman().Request(m), r.warnIfRefused) }

// setReady speaks for everyone at the keyboard.
func (r *room) setReady(ready bool) {
	m := &protocol.Ready{}
	if !ready {
		m.Ready = new(false)
	}
	for _, s := range r.sessions() {
		if snake := r.view.Frame.Snake(s.Joined().You); snake != nil && (r.between() || snake.Benched) {
			r.requests.add(s.Request(m), r.warnIfRefused)
		}
	}
}

func (r *room) warnIfRefused(answer client.Answer) {
	if answer.Err != nil {
		r.app.warn(r.app.explain(answer.Err))
	}
}

// current reports whether the server is new enough to end a game, take ready
// back, undo a kick and hand the host's role over.
func (r *room) current() bool { return r.session.Joined().Requests }

// pauseIfAlone reports whether it has asked to stop a game that was moving.
func (r *room) pauseIfAlone() bool {
	phase := r.view.Frame.Phase
	moving := r.pausesForMenus() && !r.view.Reconnecting && (phase == protocol.PhasePlaying || phase == protocol.PhaseCountdown)
	if moving {
		r.spokesman().Request(&protocol.Pause{Paused: new(true)}) // refused only if there is nothing left to stop
	}
	return moving
}

// holdStill pauses before the process is stopped, and waits until that is done.
func (r *room) holdStill() {
	if !r.pauseIfAlone() {
		return
	}
	for giveUp := time.After(time.Second); r.session.View(time.Now()).Frame.Phase != protocol.PhasePaused; {
		select {
		case <-r.session.Changed():
		case <-giveUp:
			return
		}
	}
}
