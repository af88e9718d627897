package match

import "slices"

// Team returns that snake's team, or 0 if it has none or takes no part.
func (m *Match) Team(id int) int {
	if r := m.find(id); r != nil {
		return r.Team
	}
	return 0
}

// TeamScore returns the sum of a team's points. Those of a snake that has been
// taken off the board have gone with it.
func (m *Match) TeamScore(team int) (sum int) {
	for _, r := range m.racers {
		if r.Team == team && r.snake != nil {
			sum += r.Score
		}
	}
	return sum
}

// sideScore returns the points that r wins or loses by: its team's, or its own.
func (m *Match) sideScore(r *racer) int {
	if r.Team == 0 {
		return r.Score
	}
	return m.TeamScore(r.Team)
}

// shareRanks gives team-mates the rank of the best among them.
func (m *Match) shareRanks() {
	for _, r := range m.racers {
		if r.Team == 0 {
			continue
		}
		for _, mate := range m.racers {
			if mate.Team == r.Team {
				r.rank = max(r.rank, mate.rank)
			}
		}
	}
}

// gameWinners returns the game's winners, and their team-mates who have left it
// but keep a place.
func (m *Match) gameWinners() []int {
	winners := m.game.Winners()
	for _, r := range m.racers {
		if r.snake == nil && r.Team != 0 && slices.ContainsFunc(winners, func(id int) bool { return m.Team(id) == r.Team }) {
			winners = append(slices.Clip(winners), r.ID)
		}
	}
	return winners
}
