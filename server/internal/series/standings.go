package series

import (
	"cmp"
	"slices"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/roster"
)

// compare is negative if a is ahead, and names the tie-break that parts the two.
func (t *Table) compare(a, b *row) (order int, by protocol.TieBreak) {
	if order = cmp.Compare(b.points(), a.points()); order != 0 {
		return order, ""
	}
	if order = cmp.Compare(b.Wins, a.Wins); order != 0 {
		return order, protocol.TieBreakWins
	}
	for round := t.Played; round > 0; round-- {
		if order = cmp.Compare(b.earnedIn(round), a.earnedIn(round)); order != 0 {
			return order, protocol.TieBreakLatest
		}
	}
	return 0, ""
}

// rank returns the standings of rows, and what parts the leaders from the next.
func (t *Table) rank(rows []row) (standings []protocol.Standing, by protocol.TieBreak) {
	rows = slices.Clone(rows)
	slices.SortStableFunc(rows, func(a, b row) int {
		order, _ := t.compare(&a, &b)
		return order
	})
	place := 1
	for i, r := range rows {
		if order, tieBreak := t.compare(&rows[place-1], &r); order != 0 {
			if place == 1 {
				by = tieBreak
			}
			place = i + 1
		}
		standings = append(standings, protocol.Standing{
			ID: r.ID, Name: r.Name, Color: r.Color, Team: r.Team, Bot: r.Bot,
			Place: place, Points: r.points(), Gained: r.earnedIn(t.Played), Wins: r.Wins,
		})
	}
	return standings, by
}

// Shown returns the series as a frame shows it between rounds.
func (t *Table) Shown(rounds int, seats roster.Seats) *protocol.Series {
	shown := &protocol.Series{Rounds: rounds, Played: t.Played, Held: t.Held}
	var tieBreak protocol.TieBreak
	if shown.Standings, tieBreak = t.rank(t.Snakes); len(t.Teams) > 0 {
		shown.Teams, tieBreak = t.rank(t.Teams)
	}
	for i := range shown.Standings {
		standing := &shown.Standings[i]
		s := seats.WithID(standing.ID)
		if standing.Gone = s == nil; s != nil && !t.Decided {
			now := s.Shown()
			standing.Name, standing.Color, standing.Team = now.Name, now.Color, now.Team
		}
	}
	if t.Decided {
		shown.Champions, shown.TieBreak = t.champions(shown), tieBreak
	}
	return shown
}

// champions are the first or, of a first team, those who played its last round.
func (t *Table) champions(shown *protocol.Series) (ids []int) {
	for _, s := range shown.Standings {
		leads := func(team protocol.Standing) bool {
			return team.Team == s.Team && team.Place == 1 && len(t.teamRow(s.Team).Earned) == len(t.Snakes[t.index(s.ID)].Earned)
		}
		if len(shown.Teams) == 0 && s.Place == 1 || slices.ContainsFunc(shown.Teams, leads) {
			ids = append(ids, s.ID)
		}
	}
	return ids
}
