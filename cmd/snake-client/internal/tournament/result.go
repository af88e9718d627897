package tournament

import (
	"slices"

	"snake.example/snake/protocol"
)

// A result is how one game went for one seat.
type result struct {
	first  bool // alone or with others
	score  int
	faults Faults
}

func (g *game) results() []result {
	first := leaders(g.previous, g.last, g.Mode.Settings.LastAlive)
	results := make([]result, len(g.seats))
	for i, s := range g.seats {
		results[i] = result{slices.Contains(first, s.driver.You), g.last.Snake(s.driver.You).Score, s.faults}
	}
	return results
}

// leaders returns the snakes that came first. A game that was cut off goes to
// the best score, which must be a survivor's where surviving is the aim.
func leaders(previous, last *protocol.Frame, lastAlive bool) (ids []int) {
	over := last.Phase == protocol.PhaseOver
	if over && len(last.Winners) > 0 {
		return last.Winners
	}
	best := 0
	for _, s := range last.Snakes {
		switch {
		case over:
			if previous.Snake(s.ID).Alive { // the last ones died together
				ids = append(ids, s.ID)
			}
		case lastAlive && !s.Alive:
		case s.Score > best:
			best, ids = s.Score, []int{s.ID}
		case s.Score == best:
			ids = append(ids, s.ID)
		}
	}
	return ids
}
