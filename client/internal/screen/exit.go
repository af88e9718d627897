package screen

import (
	"errors"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
)

// exitSaveTimeout bounds how long a client that is ending waits for its save.
const exitSaveTimeout = 8 * time.Second

// An exit is every way out of a room. None of them drops a solo game without
// saving it or asking.
type exit struct {
	room *room
	// saving lasts from asking for a save until the answer, through any outage,
	// and sent while a request is under way.
	saving, sent bool
	// quitting makes the way out end the client.
	quitting bool
	// warning is the question, if any, about a game that has not been saved.
	warning *question
}

// soloGame leaves out a course that has not been begun, which is there for the asking.
func (e *exit) soloGame() bool {
	f := e.room.view.Frame
	return e.room.alone() && e.room.playing() && (!f.Goal.Course || f.Tick > 0)
}

// unfinished reports whether leaving would lose a solo game. Whoever is out for good,
// with no team to play on, gets their result by leaving.
func (e *exit) unfinished() bool {
	f, own := e.room.view.Frame, e.room.own()
	return e.soloGame() && (own.Death.Cause == "" || f.Goal.Returns || f.Teams > 0 || !e.room.current())
}

func (e *exit) maySave() bool { return e.unfinished() && e.room.server.Token != "" }

// leave saves a solo game, and otherwise asks wherever something would be lost.
func (e *exit) leave() {
	r := e.room
	switch {
	case e.unfinished():
		e.quitting = false
		e.saveOrAsk()
	case r.you == 0 || r.alone():
		r.close()
	default:
		r.app.ask(r.app.say("game.confirm_leave"), r.app.say("hint.leave"), r.close)
	}
}

// discard leaves a solo game without saving it, once that is confirmed.
func (e *exit) discard() {
	e.quitting = false
	e.warn(e.room.app.say("saves.confirm_discard"))
}

// servesSeries reports whether others are in a series that would end with this client.
func (e *exit) servesSeries() bool {
	r := e.room
	series := r.view.Frame.Series
	return inner(r.server) && !r.alone() && series != nil && len(series.Champions) == 0
}

// interrupt is Ctrl-C, which first saves a solo game, or asks before it ends other
// people's series. A second one insists.
func (e *exit) interrupt() {
	a := e.room.app
	if e.servesSeries() && a.top() != screen(e.warning) {
		e.warning = &question{app: a, text: a.say("series.confirm_quit"), verb: a.say("keys.quit"), yes: func() { a.done = true }}
		a.open(e.warning)
		return
	}
	if !e.unfinished() || e.quitting && (e.saving || a.top() == screen(e.warning)) {
		a.done = true
		return
	}
	e.room.uncover()
	e.quitting = true
	e.saveOrAsk()
}

func (e *exit) saveOrAsk() {
	if e.maySave() {
		e.saving = true
		e.retry()
	} else {
		e.room.pauseIfAlone()
		e.warn(e.room.app.say("saves.confirm_leave_unsaved"))
	}
}

// retry asks for the save that is wanted, as soon as there is a connection.
func (e *exit) retry() {
	r := e.room
	if !e.saving || e.sent || r.view.Reconnecting {
		return
	}
	e.sent = true
	r.pauseIfAlone()
	r.requests.add(r.session.Request(&protocol.Save{}), e.answered)
}

func (e *exit) answered(answer client.Answer) {
	r, a := e.room, e.room.app
	e.sent = false
	if !e.saving || unanswered(answer.Err) && (r.view.Reconnecting || r.view.Err != nil) {
		return
	}
	e.saving = false
	switch {
	case answer.Err != nil:
		e.refused(answer.Err)
	case e.quitting:
		a.farewell = append(a.farewell, a.say("saves.saved"))
		e.finish()
	default:
		e.finish()
		a.backToMenu()
		a.tell(a.say("saves.saved"))
	}
}

func (e *exit) warn(why string) {
	a := e.room.app
	e.warning = &question{app: a, text: why, verb: a.say("hint.leave_anyway"), yes: e.finish}
	a.open(e.warning)
}

// refused offers what may still save the game.
func (e *exit) refused(err error) {
	a := e.room.app
	e.warn(a.explain(err))
	e.warning.others = []command{
		on("refused/again", a.say("hint.try_again"), func() {
			a.close(e.warning)
			e.saveOrAsk()
		}, a.free("r", "t")...),
		on("refused/saves", a.say("hint.saves"), func() { openSavesOf(a, e.room.server) }, a.free("c", "v")...).when(codeOf(err) == protocol.CodeTooManySaves),
	}
}

func (e *exit) finish() {
	if e.room.close(); e.quitting {
		e.room.app.done = true
	}
}

// cutOff leaves a room whose session has ended, and says why.
func (e *exit) cutOff(err error) {
	r, a := e.room, e.room.app
	again := r.trip
	again.find, again.room, again.from = known(r.server), r.session.Joined().Room, nil
	again.join.Intent, again.join.Load, again.join.Watch = protocol.IntentExisting, "", r.you == 0 && !r.session.Joined().Queued
	code := codeOf(err)
	if e.maySave() && code != protocol.CodeForgotten && code != protocol.CodeBanned {
		err = explained{err, a.language().Sentences(a.explain(err), a.say("saves.maybe_rescued"))}
	}
	if r.close(); code == protocol.CodeForgotten {
		forgetToday(a)
	}
	turnBack(a, again, err)
}

// hangUp ends the session as the client ends, when nobody can be asked any more.
// A seat that others would miss, or a game that could not be saved, stays with
// the server for the player's return.
func (e *exit) hangUp() {
	r, a := e.room, e.room.app
	end := session.Close
	defer func() {
		for _, s := range r.sessions() {
			end(s)
		}
	}()
	if r.look(time.Now()); !r.alone() && r.server.Token != "" {
		end = session.Disconnect
	}
	if !e.maySave() {
		return
	}
	if err := e.awaitSave(); err == nil {
		a.farewell = append(a.farewell, a.say("saves.saved"))
	} else if r.look(time.Now()); e.maySave() { // a round may end just then
		a.failure, end = errors.Join(a.failure, err), session.Disconnect
	}
}

func (e *exit) awaitSave() error {
	r, a := e.room, e.room.app
	r.pauseIfAlone()
	select {
	case answer := <-r.session.Request(&protocol.Save{}):
		if answer.Err == nil {
			return nil
		} else if !unanswered(answer.Err) {
			return explained{answer.Err, a.explain(answer.Err)}
		}
	case <-time.After(exitSaveTimeout):
	}
	return errors.New(a.language().Sentences(a.say("saves.offline"), a.say("saves.maybe_rescued")))
}
