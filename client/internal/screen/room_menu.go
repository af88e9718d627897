package screen

import (
	"snake.example/snake/client/internal/standings"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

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
	add := func(applies bool, name, label string, press func()) {
		if applies {
			items = append(items, ui.Item{Name: name, Label: label, Press: func() {
				a.close(&m.popup)
				press()
			}})
		}
	}
	solo, unfinished := r.exit.soloGame(), r.exit.unfinished()
	add(true, "game/back", a.say("game.back"), m.resume)
	add(r.exit.maySave(), "game/save", a.say("keys.save_and_leave"), r.exit.leave)
	add(r.mayRestart(), "game/restart", a.say("game.restart"), func() {
		a.ask(r.endQuestion(), a.say("hint.restart"), r.restart)
	})
	add(solo && r.current(), "game/end", a.say("game.end"), func() {
		a.ask(r.endQuestion(), a.say("hint.yes"), func() { r.request(&protocol.End{}) })
	})
	add(!r.closed() || r.second != nil, "game/people", r.peopleTitle(), r.openPeople)
	add(unfinished, "game/discard", a.say("saves.leave_unsaved"), r.exit.discard)
	// The steering keys move this menu's cursor, so leaving is asked about.
	add(!unfinished, "game/leave", a.say("game.leave"), r.exit.leave)
	return items
}

// endQuestion warns of the cost to the rating. An endless round is rated as it goes, so ending it costs nothing.
func (r *room) endQuestion() string {
	switch f := r.view.Frame; {
	case f.Goal.Course:
		return r.app.say("course.confirm_end")
	case len(standings.Of(f)) > 1 && f.Goal.Kind != protocol.GoalEndless:
		return r.app.say("game.confirm_end_rated")
	}
	return r.app.say("game.confirm_end")
}

func (m *gameMenu) resume() {
	if r := m.room; r.pausesForMenus() && !r.between() && !r.view.Reconnecting {
		r.request(&protocol.Pause{Paused: new(false)})
	}
}
