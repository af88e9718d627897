package bot

import (
	"math"
	"math/bits"

	"snake.example/snake/engine"
)

// fullBudget is the effort for one move, in positions.
const fullBudget = 1_500

// Beyond this many moves a rival is no reason to search, unless the game is
// all about territory.
const rivalRange = 10

// Beyond this many moves a snake takes none of the territory that is judged.
const bystanderRange = 30

// hardMove plays the games that package battle does not, on a board of any size.
// It searches against the nearest rival. Normal's view of the field covers what
// the search leaves out: other snakes' moves, and distant food.
func (s *search) hardMove(f *field) engine.Dir {
	s.positions, s.turns = 0, 0
	danger := f.assess()
	advice, safe := f.normalMove(danger), f.survivable()
	opponent, rivals := f.nearestRival()
	if opponent == nil || safe&(safe-1) == 0 {
		return advice
	}
	s.field, s.crowded = f, rivals > 1
	if !f.rules.AlwaysGrow && distance(&f.rules, f.me.At(0), opponent.At(0)) > rivalRange {
		return advice
	}

	// A room of many bots shares the time that a room of four would take.
	s.budget = fullBudget * 4 / max(rivals+1, 4)
	bias := f.bias(advice, opponent)
	root := s.setUp(opponent)
	return s.deepen(&root, safe, advice, bias)
}

func (f *field) nearestRival() (nearest *engine.Snake, rivals int) {
	least := math.MaxInt
	for _, s := range f.game.Snakes() {
		if !f.isRival(s) {
			continue
		}
		rivals++
		if away := distance(&f.rules, f.me.At(0), s.At(0)); away < least {
			nearest, least = s, away
		}
	}
	return nearest, rivals
}

// bias is added to each move's score at the root.
func (f *field) bias(advice engine.Dir, opponent *engine.Snake) (bias [4]int32) {
	const adviceWorth, bystanderCost = 150, 8
	for d, c := range f.next[f.head] {
		bias[d] = -bystanderCost * int32(f.headOnDanger(c, opponent))
	}
	if !f.rules.AlwaysGrow {
		bias[advice] += adviceWorth
	}
	return bias
}

func (s *search) setUp(opponent *engine.Snake) position {
	root := position{hash: 1, snakes: [2]mover{s.trails[mine].lay(s.field, s.me), s.trails[rival].lay(s.field, opponent)}}
	s.bystanders = s.bystanders[:0]
	for _, other := range s.game.Snakes() {
		if s.isRival(other) && other != opponent && distance(&s.rules, s.me.At(0), other.At(0)) <= bystanderRange {
			s.bystanders = append(s.bystanders, s.cellAt(other.At(0)))
		}
	}
	s.table = zeroed(s.table, 1<<bits.Len(uint(s.budget/2)))
	for side := range s.history {
		s.history[side] = zeroed(s.history[side], len(s.next))
	}
	return root
}

// zeroed returns n zero values, in list's memory if they fit.
func zeroed[T any](list []T, n int) []T {
	if cap(list) < n {
		return make([]T, n)
	}
	clear(list[:n])
	return list[:n]
}

// deepen searches one turn deeper each round, until the budget is spent or
// more depth can't change the move.
func (s *search) deepen(root *position, candidates moves, best engine.Dir, bias [4]int32) engine.Dir {
	all, steady := candidates, 0
	for s.turns < maxTurns {
		depth := int32(2*s.turns + 1)
		previous, top := best, int32(-infinite)
		for _, d := range straightFirst(previous) {
			if !candidates.has(d) {
				continue
			}
			score := s.try(root, mine, -1, s.next[s.head][d], depth, max(top-bias[d], -infinite), infinite)
			if s.exhausted() {
				return best
			}
			if score < -decisive {
				candidates &^= 1 << d
			}
			if score+bias[d] > top {
				best, top = d, score+bias[d]
			}
		}
		s.turns++
		if steady++; best != previous {
			steady = 0
		}
		switch {
		case candidates == 0:
			return s.gamble(root, all, best, depth)
		case top > decisive, candidates == 1<<best, s.positions > s.worthSpending(steady):
			return best
		}
	}
	return best
}

// worthSpending returns the effort past which no further round is begun.
func (s *search) worthSpending(steadyRounds int) int {
	if steadyRounds >= 4 {
		return s.budget / 4
	}
	return s.budget / 2
}

// gamble picks a move when each loses to a rival who knows it. The real rival
// has to guess, so the move that survives the most answers is best.
func (s *search) gamble(root *position, options moves, fallback engine.Dir, depth int32) engine.Dir {
	const survival, perTurnOfDelay = 1000, 40
	answers := s.options(root, rival)
	best, most := fallback, int32(-1)
	for _, d := range straightFirst(fallback) {
		if !options.has(d) {
			continue
		}
		hope := int32(0)
		for answer, c := range s.next[s.headOf(root, rival)] {
			if !answers.has(engine.Dir(answer)) {
				continue
			}
			if score := s.play(root, s.next[s.head][d], c, depth-1, -infinite, infinite); score < -decisive {
				hope += min((score+victory)*perTurnOfDelay, survival/2)
			} else {
				hope += survival + max(-survival/2, min(score/2, survival/2))
			}
		}
		if s.exhausted() {
			return fallback
		}
		if hope > most {
			best, most = d, hope
		}
	}
	return best
}
