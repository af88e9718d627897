package match

import (
	"cmp"
	"math"
	"slices"

	"snake.example/snake/protocol"
)

// A rank is higher for the snake that is ahead.
type rank int

const (
	winning  rank = math.MaxInt
	standing rank = winning - 1
)

func (m *Match) rankOf(r *racer, winners []int) rank {
	switch {
	case slices.Contains(winners, r.ID):
		return winning
	case !m.rules.Settings.LastAlive:
		return rank(m.sideScore(r))
	case r.Withdrew: // it got through the tick that others crashed on
		return rank(2*r.OutAt + 1)
	case m.out(r):
		return rank(2 * r.OutAt)
	}
	return standing
}

// updatePlaces gives each snake 1 plus the number that are strictly ahead.
func (m *Match) updatePlaces() {
	winners := m.Winners()
	for _, r := range m.racers {
		r.rank = m.rankOf(r, winners)
	}
	m.shareRanks()
	for _, r := range m.racers {
		r.place = 1
		for _, other := range m.racers {
			if other.rank > r.rank {
				r.place++
			}
		}
	}
}

// Place returns that snake's place, or 0 if it takes no part.
func (m *Match) Place(id int) int {
	if r := m.find(id); r != nil {
		return r.place
	}
	return 0
}

// Results lists all who took part, best first and then in the order of joining.
// It asks seatOf about those who have not left.
func (m *Match) Results(seatOf func(id int) protocol.Seat) []protocol.Result {
	results := make([]protocol.Result, len(m.racers))
	for i, r := range m.racers {
		seat := r.Left
		if seat == nil {
			seat = new(seatOf(r.ID))
		}
		results[i] = protocol.Result{
			ID: r.ID, Name: seat.Name, Color: seat.Color, Bot: seat.Bot, Wins: seat.Wins, Team: r.Team,
			Place: r.place, Score: r.Score, Merit: m.Merit(r.ID), Millis: m.Millis(r.ID), Death: r.death(),
			Level: r.Rival.Level, Food: r.Food, Crashes: r.Crashes, KnockOuts: r.KnockOuts, Ticks: m.finishTicks(r.ID),
		}
	}
	slices.SortStableFunc(results, func(a, b protocol.Result) int { return cmp.Compare(a.Place, b.Place) })
	return results
}
