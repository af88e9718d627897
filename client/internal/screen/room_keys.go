package screen

import (
	"time"

	"snake.example/snake/client/internal/settings"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

func (r *room) typing() bool { return r.chat.line != nil }

func (r *room) key(key string) {
	switch {
	case r.typing():
		r.chat.key(r, key)
	case r.exit.saving:
		if key == "esc" {
			r.exit.saving = false
			r.openMenu()
		}
	case r.view.Reconnecting:
		r.offlineKey(key)
	case !r.between():
		r.playKey(key)
	case !r.round.lingering(time.Now()):
		r.restKey(key)
	}
}

func (r *room) offlineKey(key string) {
	switch quit := r.app.settings.Action(key) == settings.Quit; {
	case r.exit.soloGame() && quit:
		r.exit.leave()
	case r.exit.soloGame() && key == "esc":
		r.openMenu()
	case quit || key == "esc":
		r.app.ask(r.app.say("game.confirm_leave_offline"), r.app.say("hint.leave"), r.close)
	}
}

func (r *room) playKey(key string) {
	f, own := r.view.Frame, r.own()
	switch action := r.app.settings.Action(key); {
	case action <= settings.Right:
		r.session.Steer(headingOf(action))
	case action == settings.Quit:
		r.exit.leave()
	case action == settings.Why:
		r.explainCrash()
	case key == "esc":
		r.openMenu()
	case f.Phase == protocol.PhaseWaiting && r.restored() && own != nil:
		r.session.Steer(own.Dir)
	case action == settings.Pause:
		r.request(&protocol.Pause{})
	case key == "enter" && (own == nil || own.Benched):
		r.joinIn()
	case key == "tab":
		r.camera.next(f)
	case settings.KeyName(key) == "m" && !r.closed():
		r.openPeople()
	}
}

// restKey leaves the steering keys without a meaning, as some may still come.
func (r *room) restKey(key string) {
	solitaire := r.solitaire() && r.view.Frame.Phase == protocol.PhaseOver
	switch action, key := r.app.settings.Action(key), settings.KeyName(key); {
	case action <= settings.Right:
	case action == settings.Why:
		r.explainCrash()
	case key == "enter" || solitaire && key == "y":
		r.joinIn()
	case key == "esc" || action == settings.Quit || solitaire && key == "n":
		r.exit.leave()
	case key == "r" && r.view.Frame.Replay != "":
		r.app.watchReplay(r.server, r.view.Frame.Replay)
	case key == "m":
		r.openPeople()
	case key == "t" && !solitaire:
		r.chat.open()
	}
}

// joinIn gives a watcher a seat, makes a player ready, or takes that back.
func (r *room) joinIn() {
	switch own := r.own(); {
	case own == nil:
		r.requests.add(r.session.TakeSeat(), r.warnIfRefused)
	case !own.Ready:
		r.request(&protocol.Ready{})
	case r.between() && r.current():
		r.request(&protocol.Ready{Ready: new(false)})
	}
}

// A gameMenu is what Esc opens during a round.
type gameMenu struct {
	popup
	room *room
}

func (r *room) openMenu() {
	r.pauseIfAlone()
	m := &gameMenu{room: r}
	m.popup = popup{app: r.app, title: r.app.say("game.menu"), items: m.list}
	r.app.open(&m.popup)
}

func (m *gameMenu) list() []ui.Item {
	r, a := m.room, m.app
	var items []ui.Item
	add := func(applies bool, label string, press func()) {
		if applies {
			items = append(items, ui.Item{Label: label, Press: func() {
				a.close(&m.popup)
				press()
			}})
		}
	}
	solo := r.exit.soloGame()
	add(true, a.say("game.back"), m.resume)
	add(r.exit.maySave(), a.say("keys.save_and_leave"), r.exit.leave)
	add(solo && r.current(), a.say("game.end"), func() {
		a.ask(a.say("game.confirm_end"), a.say("hint.yes"), func() { r.request(&protocol.End{}) })
	})
	add(!r.closed(), r.peopleTitle(), r.openPeople)
	add(solo, a.say("saves.leave_unsaved"), r.exit.discard)
	add(!solo, a.say("game.leave"), r.close)
	return items
}

func (m *gameMenu) resume() {
	if r := m.room; r.alone() && !r.between() && !r.view.Reconnecting {
		r.request(&protocol.Pause{Paused: new(false)})
	}
}
