package engine

import "slices"

// A team is snakes that pass through each other, and win or lose as one. A side
// is a team, or a snake that has none.

// Team returns the snake's team, from 1, or 0 if it plays for itself.
func (s *Snake) Team() int { return s.team }

// Teammate reports whether other is another snake of the same team. The two
// cannot harm each other.
func (s *Snake) Teammate(other *Snake) bool { return s.team != 0 && s.team == other.team && s != other }

// enlist puts s in a team, unless that is below 1.
func (g *Game) enlist(s *Snake, team int) {
	if team < 1 {
		return
	}
	if s.team = team; !slices.Contains(g.teams, team) {
		g.teams = append(g.teams, team)
	}
}

func (g *Game) teamScore(team int) (sum int) {
	for _, s := range g.snakes {
		if s.team == team {
			sum = min(sum+s.score, maxCount)
		}
	}
	return sum
}

func (g *Game) teamHas(team int, matches func(*Snake) bool) bool {
	return slices.ContainsFunc(g.snakes, func(s *Snake) bool { return s.team == team && matches(s) })
}

func (g *Game) sideScore(s *Snake) int {
	if s.team == 0 {
		return s.score
	}
	return g.teamScore(s.team)
}

func (g *Game) sideSize(s *Snake) int {
	size := 1
	for i := 0; s.team != 0 && i < len(g.snakes); i++ {
		if s.Teammate(g.snakes[i]) {
			size++
		}
	}
	return size
}

// sideHas reports whether s or a team-mate matches.
func (g *Game) sideHas(s *Snake, matches func(*Snake) bool) bool {
	return matches(s) || s.team != 0 && g.teamHas(s.team, matches)
}
