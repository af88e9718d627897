package screen

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/scene"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

const (
	roomsRefresh    = 2 * time.Second
	maxAddressRunes = 500
)

// rooms has things to do, and under them the live list. One cursor runs
// through both.
type rooms struct {
	app    *App
	server client.Server
	list   []protocol.RoomInfo
	err    error
	// askedAt is when the list was last asked for, and asking whether it is due.
	askedAt        time.Time
	asking, loaded bool
	cursor, scroll ui.Cursor
}

func openRooms(a *App) { a.open(&rooms{app: a}) }

// refresh is called from draw, so the list is fetched only while it is seen.
func (s *rooms) refresh(c *ui.Canvas) {
	if c.RedrawAt(s.askedAt.Add(roomsRefresh)); s.asking || c.Now.Before(s.askedAt.Add(roomsRefresh)) {
		return
	}
	s.askedAt, s.asking = c.Now, true
	find := s.app.places.roomServer()
	var server client.Server
	background(s.app.tasks.life, s.app, func(ctx context.Context) (list []protocol.RoomInfo, err error) {
		if server, err = find(ctx); err != nil {
			return nil, err
		}
		return server.Rooms(ctx)
	}, func(list []protocol.RoomInfo, err error) {
		// The cursor stays on its room when others come and go.
		if chosen := s.chosen(); chosen != nil {
			if i := slices.IndexFunc(list, func(r protocol.RoomInfo) bool { return r.Name == chosen.Name }); i >= 0 {
				s.cursor.At = len(s.actions()) + i
			}
		}
		s.server, s.list, s.err, s.asking, s.loaded = server, list, err, false, true
		s.cursor.At = min(s.cursor.At, len(s.actions())+len(list)-1)
	})
}

func (s *rooms) chosen() *protocol.RoomInfo {
	if i := s.cursor.At - len(s.actions()); i >= 0 && i < len(s.list) {
		return &s.list[i]
	}
	return nil
}

func (s *rooms) actions() []ui.Item {
	a := s.app
	actions := []ui.Item{
		{Name: "rooms/make", Label: a.say("rooms.make"), Press: func() { s.makeRoom(evening{}) }},
		{Name: "rooms/by-name", Label: a.say("rooms.join_by_name"), Press: s.askName},
	}
	if a.Connect != nil {
		actions = append(actions, ui.Item{Name: "rooms/address", Label: a.say("rooms.type_address"), Press: func() { s.askAddress("") }})
	}
	if a.Host != nil {
		actions = append(actions, ui.Item{Name: "rooms/host", Label: a.say("rooms.host_nearby"), Press: s.host})
	}
	return append(actions, ui.Item{Name: "rooms/game-night", Label: a.say("rooms.game_night"), Press: func() { s.makeRoom(evening{rounds: usualRounds}) }})
}

func (s *rooms) controls() controls {
	a, c := s.app, controls{rows: s.actions(), cursor: &s.cursor, paste: s.askName}
	c.numbered = len(c.rows)
	for _, room := range s.list {
		c.rows = append(c.rows, ui.Item{Name: "rooms/join", Press: func() { s.join(room, false) }})
	}
	chosen := s.chosen()
	c.commands = []command{
		tip(a.say("hint.choose"), "enter").when(chosen == nil), tip(a.say("hint.join"), "enter").when(chosen != nil),
		on("rooms/watch", a.say("hint.watch"), func() { s.join(*chosen, true) }, a.free("v", "b")...).when(chosen != nil),
		copying(a, "rooms/copy", a.places.hosting.URL, a.places.hosting.Command),
		on("rooms/back", a.say("hint.back"), func() {
			a.close(s)
			lookAround(a)
		}, a.backKeys()...),
	}
	return c
}

func (s *rooms) join(room protocol.RoomInfo, watch bool) {
	t := toExisting(known(s.server), room.Name)
	t.join.Mode, t.join.Speed, t.join.Watch = room.Mode, room.Speed, watch
	travel(s.app, t)
}

// makeRoom suggests the player's name, numbered if that is listed.
func (s *rooms) makeRoom(plan evening) {
	base := cmp.Or(protocol.CleanRoom(s.app.playerName()), "snake")
	name := base
	for n := 2; slices.ContainsFunc(s.list, func(r protocol.RoomInfo) bool { return r.Name == name }); n++ {
		name = base + "-" + strconv.Itoa(n)
	}
	openNewRoom(s.app, s.app.places.roomServer(), name, plan)
}

func (s *rooms) askName() {
	a := s.app
	a.open(&prompt{
		app: a, title: a.say("rooms.join_by_name"), advice: a.say("rooms.name_advice"),
		field: ui.Field{MaxRunes: maxAddressRunes}, accept: s.joinByName,
	})
}

// joinByName also takes a pasted link. A client that may reach no other server
// looks for the link's room on its own.
func (s *rooms) joinByName(typed string) {
	a := s.app
	switch isLink := strings.Contains(typed, "://") || strings.Contains(typed, "/r/") || strings.Contains(typed, "/#"); {
	case typed == "":
	case !isLink && protocol.CleanRoom(typed) != "":
		travel(a, toExisting(a.places.roomServer(), typed))
	case isLink && a.Connect != nil:
		s.connect(typed)
	default:
		if link, err := client.ParseAddress(typed); err == nil && link.Room != "" {
			travel(a, toExisting(a.places.roomServer(), link.Room))
		} else if link.Course {
			openCourse(a, a.places.courseServer())
		} else {
			a.alert(a.say("common.failed"), a.say("error.unknown_room"))
		}
	}
}

func (s *rooms) askAddress(typed string) {
	a := s.app
	a.open(&prompt{
		app: a, title: a.say("rooms.type_address"), advice: a.say("rooms.address_advice"),
		field: ui.Field{Text: typed, MaxRunes: maxAddressRunes}, accept: s.connect,
	})
}

func (s *rooms) connect(typed string) {
	a := s.app
	if s.askedAt = (time.Time{}); typed == "" {
		a.places.typed = nil
		return
	}
	address, err := client.ParseAddress(typed)
	room, toCourse := address.Room, address.Course
	address.Room, address.Course = "", false
	arrive := func(server client.Server, err error) {
		if err != nil {
			s.askAddress(typed) // to be corrected rather than typed again
			a.report(err)
			return
		}
		if a.places.typed, s.askedAt = &server, (time.Time{}); room != "" {
			travel(a, toExisting(known(server), room))
		} else if toCourse {
			openCourse(a, known(server))
		}
	}
	if err != nil {
		arrive(client.Server{}, err)
	} else {
		logIn(a, address, "", arrive)
	}
}

// host goes straight to a lobby, which shows the invitation and which the
// quick race of anyone who comes will find.
func (s *rooms) host() {
	a := s.app
	attempt(a, a.say("common.connecting"), a.Host, func(invitation protocol.Invitation, err error) {
		if err != nil {
			a.report(err)
			return
		}
		a.places.hosting, a.places.typed = invitation, nil
		travel(a, trip{find: a.Nearby})
	})
}

func (s *rooms) draw(c *ui.Canvas) {
	s.refresh(c)
	a, actions, where := s.app, s.actions(), ""
	if s.loaded && s.err == nil {
		where = a.places.serverName(s.server)
	}
	r := c.Page(c.Say("menu.rooms"), where, a.hintsOf(s)...)
	menu := grid.Rect{X: r.X, Y: r.Y, W: min(ui.MenuWidth(actions)+6*(c.Scale()-1), r.W), H: c.RowsFor(len(actions))}
	c.Menu(menu, actions, s.cursor.Part(&ui.Cursor{}, 0, len(actions)))
	if ways := r.After(menu.W + 3); inner(s.server) && ways.W > 30 {
		for row, line := range scene.Invitation(c, a.places.hosting, a.settings.HideInvitation, ways.W) {
			c.Write(ways, row, line)
		}
	}
	r = r.Below(menu.H + 1)
	switch {
	case s.err != nil:
		c.Centered(r, c.Explain(s.err), c.Danger())
	case len(s.list) > 0:
		c.Table(r, s.table(c), s.cursor.Part(&s.scroll, len(actions), len(s.list)))
	case s.loaded:
		c.Centered(r, c.Say("rooms.empty"), c.Quiet())
	}
}

func (s *rooms) table(c *ui.Canvas) ui.Table {
	t := ui.Table{Columns: []ui.Column{
		{Title: c.Say("rooms.room")}, {Title: c.Say("setup.mode")}, {Title: c.Say("rooms.players"), Number: true},
		{Title: c.Say("rooms.now"), Spare: true}, {Title: c.Say("setup.speed"), Spare: true},
	}}
	for _, room := range s.list {
		name := ui.Styled(room.Name, c.Strong())
		if room.Locked {
			name = ui.Styled(c.Say("badge.locked")+" ", c.Danger()).Add(room.Name, c.Quiet())
		}
		t.Rows = append(t.Rows, []ui.Line{
			name, ui.Plain(c.Mode(room.Mode)), ui.Plain(fmt.Sprintf("%d/%d", room.Players, room.MaxPlayers)),
			ui.Styled(c.Phase(room.Phase), c.Accent()), ui.Plain(c.Speed(room.Speed)),
		})
	}
	return t
}
