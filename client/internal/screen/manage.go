package screen

import (
	"cmp"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// seriesItems lead the evening from one round to the next.
func (p *people) seriesItems() (items []ui.Item) {
	r, a, f := p.room, p.room.app, p.room.view.Frame
	if !r.between() || !eveningOf(f).planned() {
		return nil
	}
	if r.betweenRounds() {
		hold := a.say("series.hold")
		if f.Series.Held {
			hold = a.say("series.release")
		}
		items = append(items, ui.Item{Name: "people/hold", Label: hold, Press: r.toggleHold})
	}
	items = append(items, ui.Item{Name: "people/start", Label: a.say("series.start_now"), Press: func() { p.finishWith(&protocol.Start{}) }})
	if f.Teams > 0 {
		items = append(items, ui.Item{Name: "people/teams", Label: a.say("team.arrange"), Press: func() {
			a.open(&popup{app: a, title: a.say("team.title"), items: p.teamItems})
		}})
	}
	if r.betweenRounds() {
		items = append(items, ui.Item{Name: "people/end-series", Label: a.say("series.end"), Press: func() {
			a.ask(a.say("series.confirm_end"), a.say("hint.yes"), func() { p.finishWith(&protocol.End{}) })
		}})
	}
	return items
}

// teamItems keep to the order of the seats, so that the cursor stays on whoever is moved.
func (p *people) teamItems() []ui.Item {
	r, a, f := p.room, p.room.app, p.room.view.Frame
	items := []ui.Item{{Name: "teams/deal", Label: a.say("team.deal"), Press: func() { r.request(&protocol.Team{}) }}}
	teams := []int{1, 2, 3, protocol.MaxTeams}[:f.Teams]
	for _, s := range f.Snakes {
		if joinedSeat(s) {
			items = append(items, ui.Choice("teams/move", s.Name, s.Team, teams, a.language().Team, func(team int) { r.request(&protocol.Team{ID: s.ID, Team: team}) }))
		}
	}
	return items
}

func (p *people) hostItems() []ui.Item {
	r, a, lang := p.room, p.room.app, p.room.app.language()
	f := r.view.Frame
	var items []ui.Item
	endless := !r.between() && f.Goal.Kind == protocol.GoalEndless
	if r.between() || endless {
		items = append(items,
			ui.Choice("people/mode", a.say("setup.mode"), cmp.Or(p.mode, f.Mode), p.modeNames(), lang.Mode, func(mode string) { p.mode = mode }),
			ui.Choice("people/speed", a.say("setup.speed"), p.chosenSpeed(), speedsOf(p.paced()), lang.Speed, func(speed protocol.Speed) { p.speed = speed }))
		if hasRivals(p.Info) {
			items = append(items, p.rivals.items(lang, p.Info, p.modeNamed(cmp.Or(p.mode, f.Mode)))...)
		}
		if r.current() && !p.onCourse() {
			items = append(items, p.evening.items(a)...)
			items = append(items, ui.Choice("people/map", a.say("setup.map"), p.mapName, p.mapNames(), lang.Map, func(name string) { p.mapName = name }))
		}
		items = append(items, ui.Item{Name: "people/apply", Label: a.say("host.apply"), Press: p.apply})
	}
	if endless {
		items = append(items, ui.Item{Name: "people/end", Label: a.say("game.end"), Press: func() {
			a.ask(r.endQuestion(), a.say("hint.yes"), func() { p.finishWith(&protocol.End{}) })
		}})
	}
	lock := a.say("host.lock")
	if f.Locked {
		lock = a.say("host.unlock")
	}
	return append(items, ui.Item{Name: "people/lock", Label: lock, Press: func() { r.request(&protocol.Lock{Locked: !f.Locked}) }})
}

// onCourse reports whether the chosen mode is the daily course, which has no series, teams or map.
func (p *people) onCourse() bool { return p.modeNamed(cmp.Or(p.mode, p.room.view.Frame.Mode)).Daily }

func (p *people) paced() protocol.ModeInfo {
	return p.pacedBy(cmp.Or(p.mode, p.room.view.Frame.Mode), p.evening)
}

func (p *people) chosenSpeed() protocol.Speed {
	return speedIn(p.paced(), cmp.Or(p.speed, p.room.view.Frame.Speed))
}

// setup holds only what would change.
func (p *people) setup() (setup protocol.Setup) {
	f := p.room.view.Frame
	if cmp.Or(p.mode, f.Mode) != f.Mode {
		setup.Mode = p.mode
	}
	if speed := p.chosenSpeed(); speed != cmp.Or(f.Speed, protocol.Normal) {
		setup.Speed = speed
	}
	if snakes, _ := p.rivals.in(p.modeNamed(cmp.Or(p.mode, f.Mode))); p.rivals.snakes != nil && snakes != f.Bots {
		setup.Bots = &snakes
	}
	if p.rivals.level != cmp.Or(f.BotLevel, protocol.BotsMatched) {
		setup.BotLevel = p.rivals.level
	}
	mapName, format := p.mapName, p.evening
	if p.onCourse() {
		mapName, format = "", evening{}
	}
	if mapName != f.Map {
		setup.Map = new(mapName)
	}
	format.amend(&setup, eveningOf(f))
	return setup
}

func (p *people) apply() {
	switch a, setup := p.room.app, p.setup(); {
	case setup == protocol.Setup{}:
		a.close(p.popup)
	case p.room.between():
		p.finishWith(&setup)
	default:
		a.ask(a.say("host.ends_round"), a.say("hint.yes"), func() { p.finishWith(&setup) })
	}
}

// finishWith closes the list once the server has agreed to m.
func (p *people) finishWith(m protocol.Message) {
	r := p.room
	r.requests.add(r.spokesman().Request(m), func(answer client.Answer) {
		if r.warnIfRefused(answer); answer.Err == nil {
			r.app.close(p.popup)
		}
	})
}
