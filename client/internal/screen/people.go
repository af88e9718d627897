package screen

import (
	"cmp"
	"context"
	"slices"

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
	mode    string
	speed   protocol.Speed
	rivals  rivals
	evening evening
	mapName string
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
		p, f := &people{room: r, catalog: catalog{server: r.server, Info: info}}, r.view.Frame
		p.evening, p.mapName = eveningOf(f), f.Map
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
		items = slices.Concat(p.seriesItems(), p.hostItems())
	}
	items = append(items, p.ownItems()...)
	for _, s := range r.view.Frame.Snakes {
		if joinedSeat(s) {
			items = append(items, p.person(protocol.Person{ID: s.ID, Name: s.Name}, p.role(s), !s.Bot && !s.Away))
		}
	}
	audience := r.spokesman().Audience()
	// Those in line come last, in their order.
	inTurn := func(a, b protocol.Person) int {
		return slices.Index(audience.Line, a.ID) - slices.Index(audience.Line, b.ID)
	}
	for _, watcher := range slices.SortedStableFunc(slices.Values(audience.Watchers), inTurn) {
		role := a.say("badge.watching")
		if place := slices.Index(audience.Line, watcher.ID); place >= 0 {
			role = a.say("series.place_in_line", "place", place+1)
		}
		items = append(items, p.person(watcher, role, false))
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

// ownItems are for everyone, host or not.
func (p *people) ownItems() (items []ui.Item) {
	r, a := p.room, p.room.app
	for _, s := range r.sessions() {
		if snake := r.view.Frame.Snake(s.Joined().You); snake != nil && r.second != nil && r.mayChooseColor() {
			items = append(items, ui.Item{Name: "people/color", Label: a.say("color.of", "name", snake.Name), Press: func() { r.openColors(s) }})
		}
	}
	if r.between() && r.current() && !r.closed() {
		items = append(items, ui.Item{Name: "people/leaders", Label: a.say("leaders.title"), Press: func() { openLeaders(a, r.server, r.session.Joined().Room) }})
	}
	return append(items, r.pairItems()...)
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
	if r := p.room; r.hosts() && !r.ours(who.ID) {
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
	for team := 1; team <= r.view.Frame.Teams && r.between(); team++ {
		if snake := r.view.Frame.Snake(who.ID); snake != nil && snake.Team != team {
			actions = append(actions, ui.Item{Name: "person/team", Label: a.say("team.move_to", "team", a.language().Team(team)), Press: func() {
				r.request(&protocol.Team{ID: who.ID, Team: team})
			}})
		}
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
