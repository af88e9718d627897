package bot

import (
	"runtime"

	"snake.example/snake/engine"
)

// Scores are for the side to move. A crash counts for less the later it comes.
const (
	infinite = 32000
	victory  = 30000
	decisive = victory - 2*maxTurns // a score past this is proven
	// In a crowd the game goes on after the rival's crash.
	crowdKill = 300
)

// A search is alpha-beta over simultaneous moves. In each turn Hard commits
// first and the rival answers knowing that move, so a score is one that Hard
// can count on whatever the rival does.
type search struct {
	judged int // since the last yield
	*field
	trails [2]trail
	// crowded says that there are snakes besides the two that move.
	crowded    bool
	bystanders []cell // the heads of those nearby

	table []entry
	// history rates each side's moves from each cell by the cutoffs they gave.
	history [2][][4]int32

	positions, budget int
	// turns is the depth of the last finished round, not counting forced moves.
	turns int
}

// An entry remembers a line that was searched, mostly so that the next, deeper
// round tries its best move first.
type entry struct {
	check uint32
	score int16
	depth int8
	flags uint8 // the best move, and the bounds below
}

const (
	atLeast = 4 << iota
	atMost
)

func (s *search) exhausted() bool { return s.positions >= s.budget }

// choose returns the score of side's best move in p. If side is the rival, my
// head is about to go to pending. Depth counts choices, two in a full turn.
func (s *search) choose(p *position, side int, pending cell, depth, alpha, beta int32) int32 {
	options := s.options(p, side)
	if options == 0 {
		return s.cornered(p, side)
	}
	if side == mine && (depth <= 0 || p.turn >= maxTurns-1) {
		return s.judge(p)
	}
	key := scramble(p.hash + uint64(pending))
	slot := &s.table[key&uint64(len(s.table)-1)]
	hint := engine.Dir(4)
	if slot.check == uint32(key>>32) {
		score := int32(slot.score)
		if int32(slot.depth) >= depth && (slot.flags&atLeast != 0 && score >= beta || slot.flags&atMost != 0 && score <= alpha) {
			return score
		}
		hint = engine.Dir(slot.flags & 3)
	}

	head := s.headOf(p, side)
	history := &s.history[side][head]
	rest := depth
	if options&(options-1) != 0 {
		rest-- // a forced move is free, so corridors are followed to their end
	}
	best, bestMove := int32(-infinite), hint
	for options != 0 && best < beta {
		d := hint
		if !options.has(d) {
			d = likeliest(options, history)
		}
		options &^= 1 << d
		to, floor := s.next[head][d], max(alpha, best)
		score := floor + 1
		if best > -decisive && rest >= 4 {
			// A move that was not the best before is first tried a turn less deep.
			score = s.try(p, side, pending, to, rest-2, floor, floor+1)
		}
		if score > floor && best > -infinite && beta > floor+1 && rest > 1 {
			score = s.try(p, side, pending, to, rest, floor, floor+1)
		}
		if score > floor && (score < beta || score == floor+1) {
			score = s.try(p, side, pending, to, rest, floor, beta)
		}
		if s.exhausted() {
			return 0
		}
		if score > best {
			best, bestMove = score, d
		}
	}

	flags := uint8(bestMove)
	if best > alpha {
		flags |= atLeast
		history[bestMove] += max(depth, 1)
	}
	if best < beta {
		flags |= atMost
	}
	*slot = entry{uint32(key >> 32), int16(best), int8(depth), flags}
	return best
}

func likeliest(options moves, history *[4]int32) engine.Dir {
	best, most := engine.Up, int32(-1)
	for d, rating := range history {
		if rating > most && options.has(engine.Dir(d)) {
			best, most = engine.Dir(d), rating
		}
	}
	return best
}

// try returns the score for side of moving its head to a cell.
func (s *search) try(p *position, side int, pending, to cell, depth, alpha, beta int32) int32 {
	if side == mine {
		return -s.choose(p, rival, to, depth, -beta, -alpha)
	}
	return -s.play(p, pending, to, depth, -beta, -alpha)
}

// play moves both heads at once and returns my score.
func (s *search) play(p *position, myCell, rivalCell cell, depth, alpha, beta int32) int32 {
	s.positions++
	if myCell == rivalCell {
		lead := p.snakes[mine].length - p.snakes[rival].length
		return s.outcome(p, lead <= 0, lead >= 0)
	}
	after := *p
	after.turn++
	after.hash = scramble(p.hash ^ uint64(myCell)<<40 ^ uint64(rivalCell)<<20)
	myUndo, rivalUndo := s.advance(&after, mine, myCell), s.advance(&after, rival, rivalCell)
	score := s.choose(&after, mine, -1, depth, alpha, beta)
	s.retreat(rival, rivalCell, rivalUndo)
	s.retreat(mine, myCell, myUndo)
	return score
}

// cornered returns the score for a side that has no move left.
func (s *search) cornered(p *position, side int) int32 {
	if side == rival {
		return -s.outcome(p, false, true)
	}
	return s.outcome(p, true, s.options(p, rival) == 0)
}

// outcome returns my score when at least one snake crashes on leaving p.
func (s *search) outcome(p *position, iCrash, rivalCrashes bool) int32 {
	switch {
	case iCrash && rivalCrashes:
		return -victory + p.turn + maxTurns/2
	case iCrash:
		return -victory + p.turn
	case s.crowded:
		return s.judge(p) + crowdKill
	}
	return victory - p.turn
}

// yieldEvery lets other goroutines run about once a millisecond. Left alone, a
// search would hold its processor for ten, and make other games' ticks late.
func (s *search) yieldEvery(positions int) {
	if s.judged++; s.judged >= positions {
		s.judged = 0
		runtime.Gosched()
	}
}
