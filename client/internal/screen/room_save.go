package screen

import (
	"errors"
	"time"

	"snake.example/snake/protocol"
)

// exitSaveTimeout bounds how long a client that is ending waits for its save.
const exitSaveTimeout = 8 * time.Second

func (r *room) maySave() bool {
	return r.alone() && !r.between() && r.own() != nil && !r.own().Benched && r.server.Token != ""
}

func (r *room) askForSave() bool {
	r.pauseIfAlone()
	return r.session.Send(&protocol.Save{})
}

func (r *room) save() {
	if r.saving = r.askForSave(); !r.saving {
		r.notSaved(r.app.say("saves.offline"))
	}
}

func (r *room) saved() {
	if r.saving {
		r.leave()
		r.app.stack = r.app.stack[:1]
		r.app.tell(r.app.say("saves.saved"))
	}
}

func (r *room) notSaved(why string) {
	r.saving = false
	r.app.ask(why, r.app.say("hint.leave_anyway"), r.leave)
}

func refusesSave(e *protocol.Error) bool {
	switch e.Code {
	case protocol.CodeSaveFailed, protocol.CodeTooManySaves, protocol.CodeBadToken, protocol.CodeNotAllowed, protocol.CodeUnavailable:
		return true
	}
	return false
}

// saveAtExit keeps a solo game that Ctrl-C, a signal or a hang-up has cut short.
func (r *room) saveAtExit() {
	a := r.app
	if r.view = r.session.View(time.Now()); !r.maySave() {
		return
	}
	if err := r.awaitSave(); err == nil {
		a.farewell = append(a.farewell, a.say("saves.saved"))
	} else if r.view = r.session.View(time.Now()); r.maySave() { // a round may end just then
		a.failure = errors.Join(a.failure, err)
	}
}

func (r *room) awaitSave() error {
	a := r.app
	down := errors.New(a.say("saves.offline"))
	if !r.askForSave() {
		return down
	}
	for giveUp := time.After(exitSaveTimeout); ; {
		select {
		case m := <-r.session.Events():
			if _, saved := m.(*protocol.Saved); saved {
				return nil
			} else if refusal, ok := m.(*protocol.Error); ok && refusesSave(refusal) {
				return explained{refusal, a.language().Explain(refusal)}
			}
		case <-giveUp:
			return down
		}
	}
}
