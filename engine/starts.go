package engine

import "slices"

// No snake starts with fewer free cells ahead, unless its map says so.
const shortestRun = 3

// place is a start together with the number of cells that the body covers.
type place struct {
	Start
	span int
}

// appendCells appends the cells that the body covers, head first.
func (p place) appendCells(cells []Point, b *board) []Point {
	at := p.At
	for range p.span {
		cells, at = append(cells, at), b.next(at, p.Heading.Opposite())
	}
	return cells
}

func (s *Settings) startSpan() int {
	if s.StartStacked {
		return 1
	}
	return s.StartLength
}

func startingBoard(s *Settings) board {
	b := newBoard(s)
	if len(s.Starts) > 0 {
		b.seal(s.Starts[0].At)
	} else {
		b.seal()
	}
	return b
}

// startingPlaces returns n places in random order. The board must seat n.
func (g *Game) startingPlaces(n int) []place {
	if n == 0 {
		return nil
	}
	if g.rules.fitsOfficialPlaces(n) {
		return g.officialPlaces(n)
	}
	if n <= len(g.rules.Starts) {
		return g.drawnPlaces(n)
	}
	if n == 1 {
		if p, ok := g.soloPlace(); ok {
			return []place{p}
		}
	}
	places := fairPlaces(&g.board, n, g.rules.startSpan())
	if places == nil {
		places = crowdedPlaces(&g.board, n, g.rules.startSpan())
	}
	g.shuffle(places)
	return places
}

// drawnPlaces picks n of the map's own places: any one, then always the
// farthest from those picked. A body trails behind as far as there is room.
func (g *Game) drawnPlaces(n int) []place {
	b := &g.board
	places := make([]place, len(g.rules.Starts))
	for i, start := range g.rules.Starts {
		places[i].Start = start
	}
	g.shuffle(places)
	nearest := slices.Repeat([]int{2 * maxSide}, len(places))
	for i := 1; i < n; i++ {
		far := i
		for j := i; j < len(places); j++ {
			nearest[j] = min(nearest[j], b.distance(places[j].At, places[i-1].At))
			if nearest[j] > nearest[far] {
				far = j
			}
		}
		places[i], places[far] = places[far], places[i]
		nearest[far] = nearest[i]
	}
	places = places[:n]
	g.shuffle(places)

	claims := b.blank()
	for _, p := range places {
		claims.claim(p.At, p.Heading, 1+b.run(p.At, p.Heading, shortestRun, closedCell), entryCell)
	}
	for i := range places {
		p, back := &places[i], places[i].Heading.Opposite()
		p.span = 1 + claims.run(p.At, back, g.rules.startSpan()-1, closedCell|entryCell)
		claims.claim(p.At, back, p.span, entryCell)
	}
	return places
}

// soloPlace returns the start that the rules give a lone snake, if it is clear.
func (g *Game) soloPlace() (place, bool) {
	b, heading := &g.board, g.rules.SoloHeading
	span := max(1, min(g.rules.startSpan(), b.side(heading)-2*shortestRun))
	var head Point
	switch g.rules.SoloStart {
	case StartRandom:
		head, _ = g.pickFree(func(Point) bool { return true })
		longest := -1
		for d := Up; d <= Left; d++ {
			if run := b.run(head, d, b.side(d)-1, closedCell); run > longest {
				heading, longest = d, run
			}
		}
		back := b.run(head, heading.Opposite(), min(g.rules.startSpan(), b.side(heading))-1, closedCell)
		return place{Start{head, heading}, 1 + back}, longest > 0
	case StartCentred:
		head = Point{b.width / 2, b.height / 2}.moved(heading, span/2)
	case StartTopLeft:
		head = Point{2, 2}.moved(heading, span-1)
	default:
		return place{}, false
	}
	return place{Start{head, heading}, span}, b.open(head) &&
		b.run(head, heading, shortestRun, closedCell) == shortestRun &&
		b.run(head, heading.Opposite(), span-1, closedCell) == span-1
}

// crowdedPlaces seats more snakes than can each have a whole lane, as loosely
// as they fit.
func crowdedPlaces(b *board, n, span int) []place {
	for run := 6 * safeTicks; run >= shortestRun; run-- {
		if run < safeTicks {
			span = 1
		}
		if places := packedPlaces(b, n, min(span, run), run); len(places) == n {
			return places
		}
	}
	return nil
}

// packedPlaces lines up at most n snakes on one colour, in rows and then in
// what is left of the columns, each with run cells ahead to itself.
func packedPlaces(b *board, n, span, run int) []place {
	var places []place
	claims := b.blank()
	spacing := 1 + (run-shortestRun)/3
	for _, d := range [...]Dir{Right, Down} {
		for i := 0; i < len(b.cells) && len(places) < n; i++ {
			tail := b.point(i)
			head, end := tail.moved(d, span-1), tail.moved(d, span-1+run)
			line := tail.Y
			if d == Down {
				line = tail.X
			}
			if line%spacing != spacing/2 || head.colour() != 0 || !b.contains(end) || claims.at(tail) != 0 {
				continue
			}
			if claims.run(tail, d, span-1+run, closedCell|entryCell) == span-1+run {
				claims.claim(tail, d, span+run, entryCell)
				places = append(places, place{Start{head, d}, span})
			}
		}
	}
	return places
}

// blank returns a copy of a board that holds only terrain yet, to plan on.
func (b *board) blank() board {
	c := *b
	c.cells = slices.Clone(b.cells)
	return c
}

// claim sets flag on n cells in a line, the first being p.
func (b *board) claim(p Point, d Dir, n int, flag Cell) {
	for range n {
		*b.cell(p) |= flag
		p = b.next(p, d)
	}
}
