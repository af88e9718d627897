package battle

import "math/bits"

// Scores are for the side to move. A crash counts for less the later it comes.
const (
	infinite = 32000
	victory  = 30000
	decisive = victory - 2*maxTurns // a score past this is proven
	// Ending a game together is better than losing, but worse than an even one.
	draw = -250
)

// The two sides of the search.
const (
	mine = iota
	theirs
)

// An entry remembers a line that was searched, mostly so that the next, deeper
// round tries its best choice first.
type entry struct {
	check uint16
	score int16
	depth int8
	bound uint8
	best  choice
}

const (
	atLeast = 1 << iota
	atMost
)

// enter returns my score in p. Depth counts decisions, two in a full turn.
func (s *Searcher) enter(p *position, depth, alpha, beta int32) int32 {
	open := s.open(p)
	t := turn{position: p, mine: choices(s.options(p, &p.snakes[me], open))}
	if t.mine != 0 && (depth <= 0 || p.turn >= maxTurns-1) {
		s.yield()
		return s.odds(p, s.network) + s.appetite(p)
	}
	s.foresee(&t, open, depth)
	switch {
	case t.mine == 0 && t.cornered == p.rivals():
		return draw
	case t.mine == 0:
		return -victory + p.turn + 1
	}
	return s.choose(&t, mine, depth, alpha, beta)
}

// choose is alpha-beta over simultaneous moves. In each turn I commit first and
// the rivals reply knowing my move, so a score is one that I can count on.
func (s *Searcher) choose(t *turn, side int, depth, alpha, beta int32) int32 {
	options, key := t.mine, t.hash
	if side == theirs {
		options, key = t.replies, scramble(key+1+uint64(t.headings[me]))
	}
	slot, hint := s.slot(key, depth), noChoice
	if slot.check == uint16(key>>48) && slot.bound != 0 {
		score := int32(slot.score)
		if int32(slot.depth) >= depth && (slot.bound&atLeast != 0 && score >= beta || slot.bound&atMost != 0 && score <= alpha) {
			return score
		}
		hint = slot.best
	}

	rest := depth
	if options&(options-1) != 0 {
		rest-- // a forced move is free, so corridors are followed to their end
	}
	best, bestChoice := int32(-infinite), hint
	for options != 0 && best < beta {
		c := hint
		if options&(1<<c) == 0 {
			c = s.likeliest(t, options)
		}
		options &^= 1 << c
		floor := max(alpha, best)
		score := floor + 1
		if best > -decisive && rest >= 4 {
			// A choice that was not the best before is first tried a turn less deep.
			score = s.try(t, c, rest-2, floor, floor+1)
		}
		if score > floor && best > -infinite && beta > floor+1 && rest > 1 {
			score = s.try(t, c, rest, floor, floor+1)
		}
		if score > floor && (score < beta || score == floor+1) {
			score = s.try(t, c, rest, floor, beta)
		}
		if s.exhausted() {
			return 0
		}
		if score > best {
			best, bestChoice = score, c
		}
	}

	bound := uint8(0)
	if best > alpha {
		bound |= atLeast
		*s.rating(t, bestChoice) += max(depth, 1)
	}
	if best < beta {
		bound |= atMost
	}
	*slot = entry{uint16(key >> 48), int16(best), int8(depth), bound, bestChoice}
	return best
}

// slot keeps the lines of a search's last turn, which are most of them, in a table
// of their own, where they don't push the deeper ones out.
func (s *Searcher) slot(key uint64, depth int32) *entry {
	if depth <= 1 {
		return &s.shallow[key%uint64(len(s.shallow))]
	}
	return &s.table[key&uint64(len(s.table)-1)]
}

// rating says how often a choice, made from the same cell, has been the best.
func (s *Searcher) rating(t *turn, c choice) *int32 {
	return &s.history[c.snake()][t.snakes[c.snake()].at%maxCells][c.dir()]
}

func (s *Searcher) likeliest(t *turn, options choices) (best choice) {
	for most := int32(-1); options != 0; options &= options - 1 {
		c := choice(bits.TrailingZeros32(uint32(options)))
		if rating := *s.rating(t, c); rating > most {
			best, most = c, rating
		}
	}
	return best
}

// try returns the score of a choice, for the side that makes it.
func (s *Searcher) try(t *turn, c choice, depth, alpha, beta int32) int32 {
	if c.snake() == me {
		t.headings[me] = c.dir()
		return -s.choose(t, theirs, depth, -beta, -alpha)
	}
	risk := s.risk(t, c)
	return -shifted(s.play(t, c, depth, shifted(-beta, -risk), shifted(-alpha, -risk)), risk)
}

// risk is what a reply costs a shorter rival who steps where my head could go.
// The search lets it know that I go elsewhere, but a real one stakes its life on that.
func (s *Searcher) risk(t *turn, reply choice) int32 {
	const stake = 200
	rival, self := &t.snakes[reply.snake()], &t.snakes[me]
	return stake * oneIf(rival.length < self.length && s.neighbors[self.at].meets(s.single[s.next[rival.at][reply.dir()]]))
}

// shifted adds to an estimate, and leaves a proven score as it is.
func shifted(score, by int32) int32 {
	if score <= -decisive || score >= decisive {
		return score
	}
	return score + by
}

// play moves all snakes at once and returns my score.
func (s *Searcher) play(t *turn, reply choice, depth, alpha, beta int32) int32 {
	s.Positions++
	after, headings := *t.position, t.headings
	headings[reply.snake()] = reply.dir()
	s.advance(&after, &headings, t.cornered)
	switch {
	case after.alive == 0:
		return draw
	case after.alive == 1<<me:
		return victory - t.turn
	case after.alive&(1<<me) != 0:
		return s.enter(&after, depth, alpha, beta)
	}
	return -victory + t.turn
}
