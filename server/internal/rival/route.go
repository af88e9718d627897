package rival

import "snake.example/snake/engine"

// headings is a set of them.
type headings uint8

func (h headings) has(d engine.Dir) bool { return h&(1<<d) != 0 }

// A leg is a straight part of a route.
type leg struct {
	heading engine.Dir
	length  int
}

func legAlong(delta int, back, forth engine.Dir) leg {
	if delta < 0 {
		return leg{back, -delta}
	}
	return leg{forth, delta}
}

// toward returns the headings that begin a good route to goal. People go by one
// corner where they can, and look for a way round only when that is blocked.
func (v *view) toward(goal engine.Point) headings {
	dx, dy := v.offset(v.head, goal)
	across, down := legAlong(dx, engine.Left, engine.Right), legAlong(dy, engine.Up, engine.Down)
	var direct, unblocked headings
	for _, route := range [2][2]leg{{across, down}, {down, across}} {
		first := route[0]
		if first.length == 0 || first.heading == v.me.Heading().Opposite() {
			continue
		}
		direct |= 1 << first.heading
		if v.passable(route) {
			unblocked |= 1 << first.heading
		}
	}
	if unblocked != 0 {
		return unblocked
	}
	if around := v.wayRound(goal); around != 0 {
		return around
	}
	return direct
}

func (v *view) passable(route [2]leg) bool {
	p, move := v.head, 0
	for _, l := range route {
		for range l.length {
			p, move = v.game.Next(p, l.heading), move+1
			if !v.open(p, move) {
				return false
			}
		}
	}
	return true
}

// wayRound returns the headings that begin a shortest way to goal, if it finds one.
func (v *view) wayRound(goal engine.Point) headings {
	// On a board without walls, the straight line is good enough from afar.
	const openBoardCells = 250
	s := &v.search
	s.begin(v.index(v.head))
	for _, d := range v.choices() {
		if p := v.game.Next(v.head, d); v.open(p, 1) {
			s.reach(p, v.index(p), 1, 1<<d)
		}
	}
	for i := 0; i < len(s.queue) && (i < openBoardCells || len(v.rules.Walls) > 0); i++ {
		if s.queue[i] == goal {
			return s.visits[v.index(goal)].origin
		}
		v.spreadFrom(s.queue[i])
	}
	return 0
}

// room counts the cells that can be reached by way of start, up to limit.
func (v *view) room(start engine.Point, limit int) int {
	s := &v.search
	s.begin(v.index(v.head))
	s.reach(start, v.index(start), 1, 0)
	for i := 0; i < len(s.queue) && len(s.queue) < limit; i++ {
		v.spreadFrom(s.queue[i])
	}
	return min(len(s.queue), limit)
}

func (v *view) spreadFrom(from engine.Point) {
	here := v.search.visits[v.index(from)]
	for d := engine.Up; d <= engine.Left; d++ {
		if p := v.game.Next(from, d); v.open(p, int(here.move)+1) {
			v.search.reach(p, v.index(p), here.move+1, here.origin)
		}
	}
}

// A search is the memory of a breadth-first search.
type search struct {
	visits []visit
	queue  []engine.Point
	// number tells this search's visits from older ones, which saves clearing them.
	number uint32
}

type visit struct {
	number uint32
	move   uint16   // on which the cell is reached
	origin headings // where the shortest ways to it begin
}

func newSearch(cells int) search {
	const usualQueue = 1024
	return search{visits: make([]visit, cells), queue: make([]engine.Point, 0, min(cells, usualQueue))}
}

// begin starts a search that never comes back to the head's cell.
func (s *search) begin(head int) {
	s.queue = s.queue[:0]
	if s.number++; s.number == 0 {
		clear(s.visits)
		s.number = 1
	}
	s.visits[head] = visit{number: s.number}
}

func (s *search) reach(p engine.Point, index int, move uint16, origin headings) {
	switch at := &s.visits[index]; {
	case at.number != s.number:
		*at = visit{s.number, move, origin}
		s.queue = append(s.queue, p)
	case at.move == move:
		at.origin |= origin
	}
}
