package screen

import (
	"cmp"
	"context"
	"slices"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// people lists who is in a room, and gives its host the controls. It shows the
// room as it is, so a change appears once the server has made it.
type people struct {
	room  *room
	popup *popup
	catalog
	// These are what Apply would ask for.
	mode   string
	speed  protocol.Speed
	rivals rivals
}

func (r *room) peopleTitle() string {
	if r.hosts() {
		return r.app.say("host.manage")
	}
	return r.app.say("people.title")
}

func (r *room) openPeople() {
	a := r.app
	r.pauseIfAlone()
	attempt(a, a.say("common.connecting"), func(ctx context.Context) (protocol.Info, error) {
		return r.server.Info(ctx)
	}, func(info protocol.Info, err error) {
		if err != nil {
			a.report(err)
			return
		}
		// An older server starts an endless mode at once, and for good.
		info.Modes = slices.DeleteFunc(info.Modes, func(mode protocol.ModeInfo) bool { return mode.Endless && !r.current() })
		unlisted := slices.DeleteFunc(info.Unlisted, func(mode protocol.ModeInfo) bool { return mode.Name != r.view.Frame.Mode })
		info.Modes = append(info.Modes, unlisted...)
		p, f := &people{room: r, catalog: catalog{r.server, info}}, r.view.Frame
		p.rivals.level = cmp.Or(f.BotLevel, protocol.BotsMatched)
		if f.Bots != p.modeNamed(f.Mode).Bots {
			p.rivals.snakes = new(f.Bots)
		}
		p.popup = &popup{app: a, title: r.peopleTitle(), items: p.items}
		a.open(p.popup)
	})
}

func (p *people) items() []ui.Item {
	r, a := p.room, p.room.app
	var items []ui.Item
	if r.hosts() {
		items = p.hostItems()
	}
	for _, s := range r.view.Frame.Snakes {
		if joinedSeat(s) {
			items = append(items, p.person(protocol.Person{ID: s.ID, Name: s.Name}, p.role(s), !s.Bot && !s.Away))
		}
	}
	audience := r.session.Audience()
	for _, watcher := range audience.Watchers {
		items = append(items, p.person(watcher, a.say("badge.watching"), false))
	}
	if unnamed := audience.Watching - len(audience.Watchers); unnamed > 0 {
		items = append(items, ui.Item{Label: a.say("lobby.and_more", "count", unnamed), Value: a.say("badge.watching")})
	}
	for _, banned := range audience.Banned {
		items = append(items, ui.Item{Name: "people/banned", Label: banned.Name, Value: a.say("people.banned"), Press: func() {
			p.offer(banned, ui.Item{Name: "person/unban", Label: a.say("host.unban"), Press: func() { r.request(&protocol.Unban{ID: banned.ID}) }})
		}})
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
			ui.Choice("people/speed", a.say("setup.speed"), cmp.Or(p.speed, f.Speed, protocol.Normal), speeds(), lang.Speed, func(speed protocol.Speed) { p.speed = speed }))
		if hasRivals(p.Info) {
			items = append(items, p.rivals.items(lang, p.Info, p.modeNamed(cmp.Or(p.mode, f.Mode)))...)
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

// setup holds only what would change.
func (p *people) setup() (setup protocol.Setup) {
	f := p.room.view.Frame
	if cmp.Or(p.mode, f.Mode) != f.Mode {
		setup.Mode = p.mode
	}
	if cmp.Or(p.speed, f.Speed) != f.Speed {
		setup.Speed = p.speed
	}
	if snakes, _ := p.rivals.in(p.modeNamed(cmp.Or(p.mode, f.Mode))); p.rivals.snakes != nil && snakes != f.Bots {
		setup.Bots = &snakes
	}
	if p.rivals.level != cmp.Or(f.BotLevel, protocol.BotsMatched) {
		setup.BotLevel = p.rivals.level
	}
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
	r.requests.add(r.session.Request(m), func(answer client.Answer) {
		if r.warnIfRefused(answer); answer.Err == nil {
			r.app.close(p.popup)
		}
	})
}

func (p *people) role(s protocol.Snake) string {
	a := p.room.app
	switch {
	case s.Away:
		return a.say("badge.away")
	case s.ID == p.room.view.Frame.Host:
		return a.say("badge.host")
	case s.Bot:
		return a.say("badge.bot")
	}
	return a.say("common.player")
}

func (p *people) person(who protocol.Person, role string, mayHost bool) ui.Item {
	item := ui.Item{Label: who.Name, Value: role}
	if r := p.room; r.hosts() && who.ID != r.you {
		item.Name, item.Press = "people/person", func() { p.offerActions(who, mayHost && r.current()) }
	}
	return item
}

func (p *people) offerActions(who protocol.Person, mayHost bool) {
	r, a := p.room, p.room.app
	actions := []ui.Item{{Name: "person/kick", Label: a.say("host.kick"), Press: func() {
		a.ask(a.say("host.confirm_kick", "name", who.Name), a.say("hint.kick"), func() { r.request(&protocol.Kick{ID: who.ID}) })
	}}}
	if mayHost {
		actions = append(actions, ui.Item{Name: "person/promote", Label: a.say("host.promote"), Press: func() {
			a.ask(a.say("host.confirm_promote", "name", who.Name), a.say("hint.yes"), func() { p.finishWith(&protocol.Promote{ID: who.ID}) })
		}})
	}
	p.offer(who, actions...)
}

// offer shows actions under a person's name, since the list may have shifted under the cursor.
func (p *people) offer(who protocol.Person, actions ...ui.Item) {
	a := p.room.app
	menu := &popup{app: a, title: who.Name, items: func() []ui.Item { return actions }}
	for i, action := range actions {
		actions[i].Press = func() {
			a.close(menu)
			action.Press()
		}
	}
	a.open(menu)
}

func speeds() []protocol.Speed {
	return []protocol.Speed{protocol.Easy, protocol.Normal, protocol.Hard}
}
