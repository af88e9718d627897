package battle

import (
	"math/bits"

	"snake.example/snake/engine"
)

// search returns the option with the best score that I can count on.
func (s *Searcher) search(root *position, options moves) engine.Dir {
	s.table = zeroed(s.table, 1<<bits.Len(uint(s.budget/2)))
	clear(s.shallow[:])
	clear(s.history[:root.alive.size()])
	s.hungry, s.firstLength = root.alive.size() > 2 && root.leadInLength() < ampleLead, root.snakes[me].length
	t, open := turn{position: root}, s.open(root)
	s.foresee(&t, open, 2*maxTurns)
	return s.deepen(&t, options, s.plainMove(root, me, options, open))
}

// deepen searches one turn deeper each round, until the budget is spent or
// more depth can't change the move.
func (s *Searcher) deepen(root *turn, candidates moves, best engine.Dir) engine.Dir {
	const poorOdds = -300
	all, steady, crowd := candidates, 0, root.alive.size() > 2
	for s.Turns < maxTurns {
		depth := int32(2*s.Turns + 1)
		previous, top := best, int32(-infinite)
		for _, d := range startingWith(previous) {
			if !candidates.has(d) {
				continue
			}
			score := s.try(root, choiceOf(me, d), depth, top, infinite)
			if s.exhausted() {
				return best
			}
			if score < -decisive {
				candidates &^= 1 << d
			}
			if score > top {
				best, top = d, score
			}
		}
		s.Turns, s.score = s.Turns+1, top
		if steady++; best != previous {
			steady = 0
		}
		// In a crowd, the one move that no rival can punish at once often leads into a
		// corner. So it is looked into, and a risk is taken while that still pays.
		looked := s.Positions > s.budget/8
		switch {
		case candidates == 0, crowd && looked && candidates != all && top < poorOdds:
			return s.gamble(root, all, best, depth)
		case top > decisive, candidates == 1<<best && (looked || !crowd), s.Positions > s.worthSpending(top, steady):
			return best
		}
	}
	return best
}

func startingWith(d engine.Dir) [4]engine.Dir {
	return [4]engine.Dir{d, (d + 1) % 4, (d + 3) % 4, d.Opposite()}
}

// worthSpending returns the effort past which no further round is begun.
func (s *Searcher) worthSpending(score int32, steadyRounds int) int {
	const wellAhead = 2 * oddsUnit
	switch {
	case score > wellAhead:
		return s.budget / 10
	case steadyRounds >= 4:
		return s.budget / 3
	}
	return s.budget / 2
}
