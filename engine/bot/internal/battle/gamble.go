package battle

import (
	"math/bits"

	"snake.example/snake/engine"
)

// gamble picks a move when each is bad against rivals who know it. The real ones
// have to guess, so a move that most replies leave well off is best.
func (s *Searcher) gamble(root *turn, options moves, fallback engine.Dir, depth int32) engine.Dir {
	best, most := fallback, int32(-1)
	for _, d := range startingWith(fallback) {
		if !options.has(d) {
			continue
		}
		hope := s.hope(root, d, depth)
		if s.exhausted() {
			return fallback
		}
		if hope > most {
			best, most = d, hope
		}
	}
	return best
}

// hope is the worth of a move over all replies, of which the worst is likelier than the others.
func (s *Searcher) hope(root *turn, d engine.Dir, depth int32) int32 {
	const worstPercent = 30
	root.headings[me] = d
	var sum, count int32
	worst := int32(2 * certain)
	for replies := root.replies; replies != 0; replies &= replies - 1 {
		reply := choice(bits.TrailingZeros32(uint32(replies)))
		w := worth(s.play(root, reply, depth-1, -infinite, infinite))
		sum, count, worst = sum+w, count+1, min(worst, w)
	}
	return worstPercent*worst + (100-worstPercent)*sum/count
}

// worth is the chance to win, and a little for each turn of a lost game, in which
// a rival may yet go wrong.
func worth(score int32) int32 {
	const perTurn, forUnproven = 2, 24
	if score < -decisive {
		return min(perTurn*(score+victory), forUnproven-1)
	}
	return chance(score) + forUnproven
}
