package bot

// Whose territory a cell is, as the origin of a walk. Several bits mean a tie.
const (
	byMe moves = 1 << iota
	byRival
	byBystander
)

// judge scores a position by the territory near the heads:
// the cells that each snake can reach before any other.
func (s *search) judge(p *position) int32 {
	s.yieldEvery(64)
	horizon := min(160+2*int(p.snakes[mine].length), 600)
	if s.rules.AlwaysGrow {
		horizon = 600
	}
	w := &s.walk
	w.begin()
	w.reach(s.headOf(p, mine), 0, byMe)
	w.reach(s.headOf(p, rival), 0, byRival)
	for _, c := range s.bystanders {
		w.reach(c, 0, byBystander)
	}

	// A cell is worth as much as it has open sides, so that ragged territory,
	// which no snake can fill, counts for less.
	var worth [2 * byBystander]int32
	var myCells int32
	done := 0
	for ; done < len(w.queue) && done < horizon; done++ {
		from := w.queue[done]
		here := w.seen[from]
		if here.origin == byMe {
			myCells++
		}
		for _, c := range &s.next[from] {
			if !s.open(p, c, here.move+1) {
				continue
			}
			w.reach(c, here.move+1, here.origin)
			if s.damage[c] == 0 {
				worth[here.origin]++
			}
		}
	}

	if s.rules.AlwaysGrow {
		if s.crowded {
			return worth[byMe] - worth[byRival]/4
		}
		return worth[byMe] - worth[byRival]
	}
	const perCellShort, perSegment, perHealth = 60, 40, 6
	me := &p.snakes[mine]
	score := (worth[byMe]-worth[byRival]/2)/4 + perSegment*min(me.length-p.snakes[rival].length, 100)
	if s.rules.HazardDamage > 0 && !s.rules.Hunger {
		score += perHealth * me.health
	}
	if need := min(me.length+2, 100); myCells < need && !s.growing(w.queue[done:]) {
		score -= perCellShort * (need - myCells)
	}
	return max(-decisive/2, min(score, decisive/2))
}

// growing reports whether my territory goes on past the horizon.
func (s *search) growing(frontier []cell) bool {
	for _, c := range frontier {
		if s.walk.seen[c].origin == byMe {
			return true
		}
	}
	return false
}
