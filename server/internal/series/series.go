// Package series keeps the points of a run of rounds, and says who has won it.
// It knows no clock and no game: results go in, and standings come out.
package series

import (
	"slices"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/roster"
)

// A Table is a series so far, and is stored as it is. The zero Table has yet to
// begin. Its lists are replaced when they change, never edited.
type Table struct {
	Played int `json:"played,omitempty"`
	// Held says that the host keeps the next round back.
	Held bool `json:"held,omitempty"`
	// Decided says that nobody's place changes any more.
	Decided bool  `json:"decided,omitempty"`
	Snakes  []row `json:"snakes,omitempty"`
	Teams   []row `json:"teams,omitempty"`
}

// A row is one snake's or one team's part in a series.
type row struct {
	ID    int             `json:"id,omitempty"`
	Who   roster.Identity `json:"who,omitzero"`
	Name  string          `json:"name,omitempty"`
	Color int             `json:"color,omitempty"`
	Team  int             `json:"team,omitempty"`
	Bot   bool            `json:"bot,omitempty"`
	// Earned has the points of each round up to the last that it played.
	Earned []int `json:"earned,omitempty"`
	Wins   int   `json:"wins,omitempty"`
}

func (r *row) points() (sum int) {
	for _, points := range r.Earned {
		sum += points
	}
	return sum
}

// earnedIn counts rounds from 1.
func (r *row) earnedIn(round int) int {
	if round < 1 || round > len(r.Earned) {
		return 0
	}
	return r.Earned[round-1]
}

func (r *row) credit(round, points int, won bool) {
	earned := make([]int, round)
	copy(earned, r.Earned)
	earned[round-1], r.Earned = points, earned
	if won {
		r.Wins++
	}
}

// UnderWay reports whether a round has been played, and another is to come.
func (t *Table) UnderWay() bool { return t.Played > 0 && !t.Decided }

// Score adds a round. Of n snakes or teams, the first gets n points and the last 1.
// Only the results that have one of seats are kept.
func (t *Table) Score(results []protocol.Result, winners []int, seats roster.Seats) {
	t.Played, t.Snakes, t.Teams = t.Played+1, slices.Clone(t.Snakes), slices.Clone(t.Teams)
	field := sides(results)
	pointsFor := func(place int) (points int) {
		for _, other := range field {
			if other.Place >= place {
				points++
			}
		}
		return points
	}
	for _, result := range results {
		if s := seats.WithID(result.ID); s != nil {
			r := t.rowFor(s, seats)
			r.Name, r.Color, r.Team, r.Bot = result.Name, result.Color, result.Team, result.Bot
			r.credit(t.Played, pointsFor(result.Place), slices.Contains(winners, result.ID))
		}
	}
	for _, side := range field {
		if side.Team > 0 {
			t.teamRow(side.Team).credit(t.Played, pointsFor(side.Place), slices.Contains(winners, side.ID))
		}
	}
	t.trim()
}

// sides keeps the first result of each team, and all that are in none.
func sides(results []protocol.Result) (field []protocol.Result) {
	for _, result := range results {
		if result.Team == 0 || !slices.ContainsFunc(field, func(r protocol.Result) bool { return r.Team == result.Team }) {
			field = append(field, result)
		}
	}
	return field
}

func (t *Table) index(id int) int {
	return slices.IndexFunc(t.Snakes, func(r row) bool { return r.ID == id })
}

// rowFor returns the row of a seat that has played, and makes one if need be.
func (t *Table) rowFor(s *roster.Seat, field roster.Seats) *row {
	i := t.index(s.ID)
	if i < 0 {
		// Someone who left this round and came back has their row under a new id.
		i = t.earlierRow(s, field)
	}
	if i < 0 || len(t.Snakes[i].Earned) == t.Played {
		i, t.Snakes = len(t.Snakes), append(t.Snakes, row{ID: s.ID, Who: s.Who})
	}
	return &t.Snakes[i]
}

func (t *Table) teamRow(team int) *row {
	i := slices.IndexFunc(t.Teams, func(r row) bool { return r.Team == team })
	if i < 0 {
		i, t.Teams = len(t.Teams), append(t.Teams, row{Team: team, Color: roster.TeamColor(team)})
	}
	return &t.Teams[i]
}

// earlierRow finds a person's row among those that none of seats has. It prefers
// the same name, which is all that a guest has.
func (t *Table) earlierRow(s *roster.Seat, seats roster.Seats) int {
	found := -1
	for i, r := range t.Snakes {
		switch {
		case s.BuiltIn || r.Who.Player != s.Who.Player || seats.WithID(r.ID) != nil:
		case r.Who == s.Who:
			return i
		case r.Who.Player != "":
			found = i
		}
	}
	return found
}

// Reclaim gives those who have come back to new seats the points that they had.
func (t *Table) Reclaim(seats roster.Seats) {
	for _, s := range seats {
		if t.index(s.ID) >= 0 {
			continue
		}
		if i := t.earlierRow(s, seats); i >= 0 {
			t.Snakes = slices.Clone(t.Snakes)
			t.Snakes[i].ID, t.Snakes[i].Who = s.ID, s.Who
		}
	}
}

// Remove strikes a snake from a series that is still open.
func (t *Table) Remove(id int) {
	if i := t.index(id); i >= 0 && !t.Decided {
		t.Snakes = slices.Delete(slices.Clone(t.Snakes), i, i+1)
	}
}

// trim drops the fewest points of those who missed this round.
func (t *Table) trim() {
	for len(t.Snakes) > protocol.MaxStandings {
		least := -1
		for i, r := range t.Snakes {
			if len(r.Earned) < t.Played && (least < 0 || r.points() < t.Snakes[least].points()) {
				least = i
			}
		}
		t.Snakes = slices.Delete(t.Snakes, least, least+1)
	}
}

// Points returns what that snake has earned.
func (t *Table) Points(id int) int {
	if i := t.index(id); i >= 0 {
		return t.Snakes[i].points()
	}
	return 0
}

// Sound reports whether a stored table can be part of a series of that many rounds.
func (t *Table) Sound(rounds int) bool {
	unsound := func(r row) bool {
		return r.Color < 0 || r.Team < 0 || r.Team > protocol.MaxTeams || len(r.Earned) > t.Played
	}
	return t.Played >= 0 && t.Played <= rounds && (t.Played < rounds || t.Decided || rounds == 0) &&
		len(t.Snakes) <= protocol.MaxStandings && len(t.Teams) <= protocol.MaxTeams &&
		!slices.ContainsFunc(t.Snakes, unsound) && !slices.ContainsFunc(t.Teams, unsound)
}
