package roster

import (
	"cmp"
	"slices"

	"snake.example/snake/protocol"
)

// TeamColor is the colour that all of a team are shown in.
func TeamColor(team int) int { return team - 1 }

// TeamSizes counts the people in each of that many teams.
func (seats Seats) TeamSizes(teams int) []int {
	sizes := make([]int, teams)
	for _, s := range seats {
		if !s.BuiltIn && s.Team >= 1 && s.Team <= teams {
			sizes[s.Team-1]++
		}
	}
	return sizes
}

// Disband takes the seats that match out of their teams.
func (seats Seats) Disband(matches func(*Seat) bool) {
	for _, s := range seats {
		if matches(s) {
			s.Team = 0
		}
	}
}

// Deal puts each seat that is in none of that many teams into one: the strongest
// first, into the smallest team, and of those into the weakest. People are dealt as
// if there were no bots, since bots come and go.
func (seats Seats) Deal(teams int, strength func(*Seat) float64) {
	if seats.Disband(func(s *Seat) bool { return s.Team > teams }); teams == 0 {
		return
	}
	var sizes [protocol.MaxTeams]int
	var strengths [protocol.MaxTeams]float64
	count := func(s *Seat) { sizes[s.Team-1]++; strengths[s.Team-1] += strength(s) }
	for _, bots := range []bool{false, true} {
		var undealt Seats
		for _, s := range seats {
			if s.BuiltIn == bots && s.Team == 0 {
				undealt = append(undealt, s)
			} else if s.BuiltIn == bots {
				count(s)
			}
		}
		slices.SortStableFunc(undealt, func(a, b *Seat) int { return cmp.Compare(strength(b), strength(a)) })
		for _, s := range undealt {
			next := 0
			for i := range teams {
				if cmp.Or(cmp.Compare(sizes[i], sizes[next]), cmp.Compare(strengths[i], strengths[next])) < 0 {
					next = i
				}
			}
			s.Team = next + 1
			count(s)
		}
	}
}
