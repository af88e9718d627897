package screen

import (
	"context"

	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// manage opens the host's controls. They show the room as it is, so a change
// appears once the server has made it.
func (r *room) manage() {
	a := r.app
	attempt(a, a.say("common.connecting"), func(ctx context.Context) (protocol.Info, error) {
		return r.server.Info(ctx)
	}, func(info protocol.Info, err error) {
		if err != nil {
			a.report(err)
			return
		}
		a.open(&popup{app: a, title: a.say("host.manage"), items: func() []ui.Item { return r.hostItems(info) }})
	})
}

func (r *room) hostItems(info protocol.Info) []ui.Item {
	a, f, lang := r.app, r.view.Frame, r.app.language()
	var items []ui.Item
	if r.between() {
		// An endless mode would start at once and for good, while merely passing by.
		var modes []string
		for _, mode := range info.Modes {
			if !mode.Endless {
				modes = append(modes, mode.Name)
			}
		}
		items = append(items,
			ui.Choice(a.say("setup.mode"), f.Mode, modes, lang.Mode, func(mode string) { r.session.Send(&protocol.Setup{Mode: mode}) }),
			ui.Choice(a.say("setup.speed"), f.Speed, speeds(), lang.Speed, func(speed protocol.Speed) { r.session.Send(&protocol.Setup{Speed: speed}) }))
	}
	items = append(items, a.toggle(a.say("host.locked"), f.Locked, func(locked bool) { r.session.Send(&protocol.Lock{Locked: locked}) }))
	for _, s := range f.Snakes {
		if !s.Bot && s.ID != r.you {
			items = append(items, ui.Item{Label: a.say("host.kick"), Value: s.Name, Press: func() {
				a.ask(a.say("host.confirm_kick", "name", s.Name), a.say("hint.kick"), func() { r.session.Send(&protocol.Kick{ID: s.ID}) })
			}})
		}
	}
	return items
}

func speeds() []protocol.Speed {
	return []protocol.Speed{protocol.Easy, protocol.Normal, protocol.Hard}
}

func (a *App) toggle(label string, on bool, set func(bool)) ui.Item {
	return ui.Choice(label, on, []bool{false, true}, func(on bool) string {
		if on {
			return a.say("common.yes")
		}
		return a.say("common.no")
	}, set)
}
