package screen

import (
	"time"

	"snake.example/snake/client/internal/settings"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

func (r *room) typing() bool { return r.line != nil }

func (r *room) key(key string) {
	switch {
	case r.line != nil:
		r.chatKey(key)
	case r.view.Reconnecting || r.saving:
		if key == "esc" || r.view.Reconnecting && r.app.settings.Action(key) == settings.Quit {
			r.askToLeave(r.app.say("game.confirm_leave_offline"))
		}
	case !r.between():
		r.playKey(key)
	case !r.lingering(time.Now()):
		r.restKey(key)
	}
}

func (r *room) playKey(key string) {
	f, own := r.view.Frame, r.own()
	switch action := r.app.settings.Action(key); {
	case action <= settings.Right:
		r.session.Steer(headingOf(action))
	case action == settings.Quit:
		r.quit()
	case action == settings.Why:
		r.explainCrash()
	case key == "esc":
		r.openGameMenu()
	case f.Phase == protocol.PhaseWaiting && r.restored() && own != nil:
		r.session.Steer(own.Dir)
	case action == settings.Pause:
		r.session.Send(&protocol.Pause{})
	case key == "enter" && own != nil && own.Benched:
		r.session.Send(&protocol.Ready{})
	case key == "tab":
		r.camera.next(f)
	}
}

// restKey leaves the steering keys without a meaning, as some may still come.
func (r *room) restKey(key string) {
	solitaire := r.solitaire() && r.view.Frame.Phase == protocol.PhaseOver
	switch action, key := r.app.settings.Action(key), settings.KeyName(key); {
	case action <= settings.Right:
	case action == settings.Why:
		r.explainCrash()
	case key == "enter" && r.you != 0 || solitaire && key == "y":
		r.session.Send(&protocol.Ready{})
	case key == "esc" || action == settings.Quit || solitaire && key == "n":
		if r.alone() || r.you == 0 {
			r.leave()
		} else {
			r.askToLeave(r.app.say("game.confirm_leave"))
		}
	case key == "r" && r.view.Frame.Replay != "":
		r.app.watchReplay(r.server, r.view.Frame.Replay)
	case key == "m" && r.hosts():
		r.manage()
	case key == "t" && !solitaire:
		r.line = &ui.Field{MaxRunes: protocol.MaxChatRunes}
	}
}

func (r *room) chatKey(key string) {
	switch key {
	case "enter":
		if r.line.Text == "" || r.session.Send(&protocol.Chat{Text: r.line.Text}) {
			r.line = nil
		}
	case "esc":
		r.line = nil
	default:
		r.line.Edit(key)
	}
}

func (r *room) askToLeave(question string) { r.app.ask(question, r.app.say("hint.leave"), r.leave) }

func (r *room) quit() {
	switch {
	case r.you == 0:
		r.leave()
	case r.maySave():
		r.save()
	case r.alone():
		r.pauseIfAlone()
		r.askToLeave(r.app.say("saves.confirm_leave_unsaved"))
	default:
		r.askToLeave(r.app.say("game.confirm_leave"))
	}
}

func (r *room) mayPause() bool {
	f := r.view.Frame
	return f.Phase != protocol.PhaseWaiting &&
		(r.alone() || f.Private && r.hosts() || !f.Private && r.you != 0 && f.Phase == protocol.PhasePaused)
}

// pauseIfAlone reports whether it has stopped a game that was moving.
func (r *room) pauseIfAlone() bool {
	phase := r.view.Frame.Phase
	return r.alone() && (phase == protocol.PhasePlaying || phase == protocol.PhaseCountdown) &&
		r.session.Send(&protocol.Pause{Paused: new(true)})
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

func (r *room) openGameMenu() {
	a := r.app
	paused := r.pauseIfAlone() || r.alone() && r.view.Frame.Phase == protocol.PhasePaused
	menu := &popup{app: a, title: a.say("game.menu")}
	item := func(label string, press func()) ui.Item {
		return ui.Item{Label: label, Press: func() {
			a.close(menu)
			press()
		}}
	}
	menu.items = func() []ui.Item {
		items := []ui.Item{item(a.say("game.back"), func() {
			if paused {
				r.session.Send(&protocol.Pause{Paused: new(false)})
			}
		})}
		if r.maySave() {
			items = append(items, item(a.say("keys.save_and_leave"), r.save))
		}
		if r.hosts() && !r.closed() {
			items = append(items, item(a.say("host.manage"), r.manage))
		}
		return append(items, item(a.say("game.leave"), r.leave))
	}
	a.open(menu)
}
