package screen

import (
	"cmp"
	"context"
	"strconv"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// leaders is the table of who has won most, on a server or in one room.
type leaders struct {
	app    *App
	server client.Server
	period protocol.Period
	// room is as typed or joined, and may end in a private room's secret.
	room  string
	table *list[protocol.Leader]
}

// openLeaders shows the week of a room, or with "" of the whole server.
func openLeaders(a *App, server client.Server, room string) {
	s := &leaders{app: a, server: server, period: protocol.PeriodWeek, room: room}
	s.reload()
	a.open(s)
}

func (s *leaders) reload() {
	server, period, room := s.server, s.period, s.room
	s.table = &list[protocol.Leader]{fetch: func(ctx context.Context, _ string) (page[protocol.Leader], error) {
		table, err := server.Leaders(ctx, period, room)
		return page[protocol.Leader]{rows: table.Leaders}, err
	}}
}

func (s *leaders) controls() controls {
	a := s.app
	return s.table.controls("", nil,
		either("leaders/period", a.say("leaders.period_hint"), func(by int) {
			s.period = ui.Cycle([]protocol.Period{protocol.PeriodDay, protocol.PeriodWeek, protocol.PeriodAll}, s.period, by)
			s.reload()
		}, "left", "right"),
		on("leaders/room", a.say("leaders.room_hint"), s.chooseRoom, a.free("r", "f")...),
		on("leaders/csv", a.say("leaders.csv_hint"), s.copy, a.free("c", "y")...).when(len(s.table.rows) > 0),
		a.back("leaders/back", s))
}

func (s *leaders) chooseRoom() {
	// A link has the server's address before the name.
	const maxRunes = 300
	a := s.app
	a.open(&prompt{app: a, title: a.say("leaders.room"), advice: a.say("leaders.room_advice"), field: ui.Field{MaxRunes: maxRunes}, accept: func(typed string) {
		if link, err := client.ParseAddress(typed); err == nil && link.Room != "" {
			typed = link.Room
		}
		s.room = typed
		s.reload()
	}})
}

func (s *leaders) copy() {
	s.app.clipboard = string(protocol.LeaderList{Leaders: s.table.rows}.CSV())
	s.app.tell(s.app.say("leaders.copied"))
}

func (s *leaders) place() string {
	switch a := s.app; {
	case s.room == "":
		return a.say("leaders.whole_server")
	case a.settings.HideInvitation:
		return a.say("leaders.one_room")
	}
	return secretEnding.ReplaceAllString(protocol.CleanRoom(s.room), "")
}

func (s *leaders) draw(c *ui.Canvas) {
	const podium = 3
	r := c.Page(c.Say("leaders.title"), s.app.places.serverName(s.server), s.app.hintsOf(s)...)
	period := ui.Stepper(map[protocol.Period]string{
		protocol.PeriodDay: c.Say("leaders.day"), protocol.PeriodWeek: c.Say("leaders.week"), protocol.PeriodAll: c.Say("leaders.all"),
	}[s.period], c.Strong())
	c.Write(r.After(2), 0, period.Add("  "+s.place(), c.Accent().Bolder()))
	if r = r.Below(1); c.Roomy() {
		r = r.Below(1)
	}
	s.table.draw(s.app, c, r, c.Say("leaders.none"), []ui.Column{
		{Title: "#", Number: true}, {Title: c.Say("leaders.wins"), Number: true}, {Title: c.Say("leaders.games"), Number: true},
		{Title: c.Say("common.name")}, {Title: c.Say("result.rating"), Number: true, Spare: true},
	}, func(i int, l protocol.Leader) []ui.Line {
		rank, name, rating := c.Quiet(), grid.Style{}, ""
		place := cmp.Or(l.Place, i+1)
		if place <= podium && l.Wins > 0 {
			rank = c.Gold()
		}
		if l.Name == s.app.playerName() {
			name = c.Accent()
		}
		if l.Rating > 0 {
			rating = strconv.Itoa(l.Rating)
		}
		return []ui.Line{
			ui.Styled(strconv.Itoa(place), rank), ui.Styled(strconv.Itoa(l.Wins), c.Strong()), ui.Plain(strconv.Itoa(l.Games)), ui.Styled(l.Name, name), ui.Plain(rating),
		}
	})
}
