package engine

const (
	// Everyone can go straight for this long after a snake enters.
	safeTicks = 5
	// A place with this much room is as good as any other.
	ampleRoom = 12
	// Places tried per tick, so that a full board costs no more than an empty one.
	entrySamples = 64
)

// scheduleReturn makes the blinking end, not begin, ReturnAfter ticks from now.
// After a free crash, the blinking begins at once.
func (g *Game) scheduleReturn(s *Snake) {
	switch {
	case g.rules.ReturnAfter == 0:
	case s.shield:
		s.wait = 1
	default:
		s.wait = max(g.rules.ReturnAfter-g.rules.EntryBlink, 0) + 1 + g.shortcut(s)
	}
}

// admit moves the waiting snakes on: to a blinking place, or onto the board.
func (g *Game) admit() {
	marked := false
	for _, s := range g.snakes {
		if s.wait == 0 {
			continue
		}
		if s.wait--; s.wait > 0 && (len(s.entry) == 0 || s.wait > g.entryGrace()) {
			continue
		}
		if !marked {
			marked = true
			g.markAhead(aheadCell)
		}
		g.tryEntry(s)
	}
	if marked {
		g.markAhead(0)
	}
}

// entryGrace is how long a place that is no longer safe keeps blinking in the
// hope that the danger passes, before another is chosen.
func (g *Game) entryGrace() int { return g.rules.EntryBlink / 2 }

func (g *Game) tryEntry(s *Snake) {
	if len(s.entry) > 0 && g.safe(place{Start{s.entry[0], s.heading}, len(s.entry)}, 0) {
		g.enter(s)
		return
	}
	if s.wait > 0 {
		return
	}
	g.clearEntry(s)
	p, ok := g.findEntry()
	if !ok {
		s.wait = 1
		return
	}
	g.setEntry(s, p.appendCells(s.entry, &g.board))
	s.heading, s.facing = p.Heading, p.Heading
	s.wait = g.rules.EntryBlink + g.entryGrace()
	if s.wait == 0 {
		g.enter(s)
	}
}

func (g *Game) enter(s *Snake) {
	for _, p := range s.entry {
		for g.board.at(p).Food() {
			g.removeFood(g.foodOn(p))
		}
	}
	g.hatch(s, s.entry, s.heading)
	g.regrow(s)
	g.clearEntry(s)
	s.wait = 0
	g.markAhead(aheadCell)
}

func (g *Game) setEntry(s *Snake, cells []Point) {
	s.entry = cells
	for _, p := range cells {
		*g.board.cell(p) |= entryCell
	}
}

func (g *Game) clearEntry(s *Snake) {
	for _, p := range s.entry {
		*g.board.cell(p) &^= entryCell
	}
	s.entry = s.entry[:0]
}

// markAhead sets the aheadCell bit to mark, wherever a snake is about to be.
func (g *Game) markAhead(mark Cell) {
	b := &g.board
	for _, s := range g.snakes {
		if !s.alive {
			continue
		}
		p := s.At(0)
		for range b.run(p, s.heading, safeTicks, solidCell) {
			p = b.next(p, s.heading)
			*b.cell(p) = *b.cell(p)&^aheadCell | mark
		}
	}
}

// safe reports whether the body and the run ahead of a place are clear of
// everything deadly, of everyone's way, and of the bits in avoid.
func (g *Game) safe(p place, avoid Cell) bool {
	b := &g.board
	avoid |= closedCell | segmentBits | aheadCell
	_, run := g.entryShape()
	// A body longer than a wrapping board would lie on itself.
	return p.span+run <= b.side(p.Heading) && b.at(p.At)&avoid == 0 &&
		b.run(p.At, p.Heading, run, avoid) == run &&
		b.run(p.At, p.Heading.Opposite(), p.span-1, avoid) == p.span-1
}

// findEntry returns the roomiest of some safe places, since that is the
// likeliest to be safe still when it has finished blinking. On a course it
// is the start, if that is safe.
func (g *Game) findEntry() (best place, found bool) {
	span, _ := g.entryShape()
	if g.returnsToStart() {
		if start := (place{g.rules.Starts[0], span}); g.safe(start, entryCell) {
			return start, true
		}
	}
	bestRoom := -1
	for i := 0; i < entrySamples && bestRoom < ampleRoom; i++ {
		p := place{Start{g.anyCell(), Dir(g.intN(4))}, span}
		if !g.safe(p, entryCell) {
			continue
		}
		room := min(g.nearestHead(p.At), g.board.run(p.At, p.Heading, ampleRoom, solidCell|segmentBits))
		if g.coversFoodOrHazard(p) {
			room = 0
		}
		if room > bestRoom {
			best, bestRoom = p, room
		}
	}
	return best, bestRoom >= 0
}

func (g *Game) coversFoodOrHazard(p place) bool {
	at := p.At
	for range p.span {
		if g.board.at(at).Food() || g.Damage(at) > 0 {
			return true
		}
		at = g.board.next(at, p.Heading.Opposite())
	}
	return false
}

// entryShape returns the cells that an entering snake covers and needs ahead.
// Both shrink on a board with no straight lane long enough, where a snake
// would otherwise wait for ever.
func (g *Game) entryShape() (span, run int) {
	span = g.rules.startSpan()
	if g.longestLane == 0 {
		g.longestLane = g.board.longestLane(span + safeTicks)
	}
	run = min(safeTicks, g.longestLane-1)
	return min(span, g.longestLane-run), run
}

// longestLane measures the longest straight line of open cells, up to enough.
func (b *board) longestLane(enough int) int {
	longest := 1
	for i := 0; i < len(b.cells) && longest < enough; i++ {
		if p := b.point(i); b.open(p) {
			across := b.run(p, Right, min(enough, b.width)-1, closedCell)
			down := b.run(p, Down, min(enough, b.height)-1, closedCell)
			longest = max(longest, 1+across, 1+down)
		}
	}
	return longest
}
