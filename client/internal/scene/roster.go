package scene

import (
	"slices"
	"strconv"

	"snake.example/snake/client/internal/standings"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// An entry is one person's line in a roster.
type entry struct {
	// snake is theirs, or stands in for one who has left.
	snake *protocol.Snake
	gone  bool
	// place is 0 where nobody is ranked, and won puts a star in its stead.
	place int
	won   bool
	// figure is a score or points, and gained what the last round added.
	figure string
	gained int
}

// A group is a team's entries, or with Team 0 everybody's.
type group struct {
	team    int
	head    entry
	entries []entry
}

// A roster lists a whole room, in as many columns as that takes.
type roster []group

// seats lists who is in the room.
func (s *Scene) seats() roster {
	groups := make(roster, max(s.Frame.Teams, 1))
	for i := range s.Frame.Teams {
		groups[i].team = i + 1
	}
	return s.withNewcomers(groups)
}

// results lists how the last round ended.
func (s *Scene) results(c *ui.Canvas) roster {
	f := s.Frame
	of := func(row protocol.Result) entry {
		e := s.entryOf(protocol.Seat{ID: row.ID, Name: row.Name, Color: row.Color, Bot: row.Bot})
		e.figure = c.Merit(Merit(f, row), f.Goal.Unit)
		return e
	}
	var groups roster
	for _, team := range standings.Teams(f) {
		g := group{team: team.Number, head: entry{place: team.Place, won: team.Won}}
		if f.Goal.Kind != protocol.GoalOutlast {
			g.head.figure = s.teamScore(team)
		}
		for _, row := range team.Members {
			g.entries = append(g.entries, of(row))
		}
		groups = append(groups, g)
	}
	if groups == nil {
		groups = roster{{}}
		for _, row := range standings.Of(f) {
			e := of(row)
			e.place, e.won = row.Place, slices.Contains(f.Winners, row.ID)
			groups[0].entries = append(groups[0].entries, e)
		}
	}
	return s.withNewcomers(groups)
}

// standings lists the series.
func (s *Scene) standings() roster {
	series := s.Frame.Series
	var groups roster
	for _, team := range series.Teams {
		head := entry{place: team.Place, won: team.Place == 1 && len(series.Champions) > 0, figure: strconv.Itoa(team.Points), gained: team.Gained}
		groups = append(groups, group{team: team.Team, head: head})
	}
	if groups == nil {
		groups = roster{{}}
	}
	for _, row := range series.Standings {
		e := s.entryOf(protocol.Seat{ID: row.ID, Name: row.Name, Color: row.Color, Bot: row.Bot, Team: row.Team})
		if len(series.Teams) == 0 {
			e.place, e.won, e.figure, e.gained = row.Place, slices.Contains(series.Champions, row.ID), strconv.Itoa(row.Points), row.Gained
		}
		groups.add(e)
	}
	return s.withNewcomers(groups)
}

func (s *Scene) entryOf(seat protocol.Seat) entry {
	if snake := s.Frame.Snake(seat.ID); snake != nil {
		return entry{snake: snake}
	}
	return entry{snake: &protocol.Snake{Seat: seat}, gone: true}
}

// withNewcomers adds whoever has a seat and is not listed yet.
func (s *Scene) withNewcomers(groups roster) roster {
	for i := range s.Frame.Snakes {
		snake := &s.Frame.Snakes[i]
		lists := func(g group) bool {
			return slices.ContainsFunc(g.entries, func(e entry) bool { return e.snake.ID == snake.ID })
		}
		if !slices.ContainsFunc(groups, lists) {
			groups.add(entry{snake: snake})
		}
	}
	return groups
}

// add puts someone who has no team yet in the first group.
func (groups roster) add(e entry) {
	g := &groups[max(slices.IndexFunc(groups, func(g group) bool { return g.team == e.snake.Team }), 0)]
	g.entries = append(g.entries, e)
}

func (groups roster) longest() (entries int) {
	for _, g := range groups {
		entries = max(entries, len(g.entries))
	}
	return entries
}

// headRows is 1 where the groups are teams.
func (groups roster) headRows() int { return min(groups[0].team, 1) }
