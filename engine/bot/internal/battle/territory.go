package battle

// A claim is one snake's part of the board: the cells that it reaches first.
type claim struct {
	cells, nearby, exits bitboard
	toFood               int32 // moves to the first food in it
}

const (
	noFood      = 25
	nearbyMoves = 4
)

// A flood is one snake's advance while the board is being divided.
type flood struct {
	front, cells bitboard
	body         []cell // tail first
	resting      int32
	length       int16
	snake        uint8
}

// divide floods the board from all heads at once, a move at a time, while the
// tails run out. Of snakes that reach a cell together the longest takes it, and
// if they are equal it is nobody's.
func (j *judge) divide(p *position) {
	floods := j.longestFirst(p)
	free, tied := j.floor.without(p.bodies), bitboard{}
	for move := int32(1); ; move++ {
		for i := range floods {
			f := &floods[i]
			if at := uint(move - 1 - f.resting); at < uint(len(f.body)) {
				free = free.or(j.single[f.body[at]])
			}
		}
		before := free
		free, tied = j.spread(floods, free, tied)
		reached := before.without(free)
		if move <= nearbyMoves || reached.meets(p.food) {
			j.noteProgress(floods, p.food, tied, move)
		}
		if reached.empty() {
			break
		}
	}
	for i := range floods {
		j.claims[floods[i].snake%maxSnakes].cells = floods[i].cells.without(tied)
	}
}

// spread takes every flood one move on. Most of a search's time is spent here.
func (b *grid) spread(floods []flood, free, tied bitboard) (stillFree, nowTied bitboard) {
	forEquals, length := free, int16(0)
	for i := range floods {
		f := &floods[i]
		from := f.front.without(tied)
		if from.empty() {
			continue
		}
		if f.length != length {
			forEquals, length = free, f.length
		}
		front := b.sideways(from).or(b.upAndDown(from))
		if b.wrap {
			front = front.or(b.throughSides(from)).or(b.throughEnds(from))
		}
		front = front.and(forEquals)
		f.front, f.cells = front, f.cells.or(front)
		tied, free = tied.or(front.without(free)), free.without(front)
	}
	return free, tied
}

func (j *judge) noteProgress(floods []flood, food, tied bitboard, move int32) {
	for i := range floods {
		c, cells := &j.claims[floods[i].snake%maxSnakes], floods[i].cells.without(tied)
		if move < c.toFood && cells.meets(food) {
			c.toFood = move
		}
		if move <= nearbyMoves {
			c.nearby = cells
		}
		if move == 1 {
			c.exits = cells
		}
	}
}

func (j *judge) longestFirst(p *position) []flood {
	floods := j.floods[:0]
	for c := p.alive; c != 0; c = c.rest() {
		i := c.first()
		s, at := &p.snakes[i], len(floods)
		for floods = floods[:at+1]; at > 0 && floods[at-1].length < s.length; at-- {
			floods[at] = floods[at-1]
		}
		j.claims[i].toFood = noFood
		f := &floods[at]
		f.front, f.cells, f.body = j.single[s.at], bitboard{}, j.trails[i][s.tail:s.head+1]
		f.resting, f.length, f.snake = int32(s.resting), s.length, uint8(i)
		if j.growing {
			f.body = nil
		}
	}
	return floods
}

// longestPath bounds the moves from a cell through a room. On a checkered board
// a path alternates between dark and light cells.
func (b *board) longestPath(from cell, room bitboard) int32 {
	size := room.count()
	if !b.checkered() {
		return size
	}
	alike := room.and(b.dark).count()
	if !b.dark.meets(b.single[from]) {
		alike = size - alike
	}
	return min(2*(size-alike), 2*alike+1)
}

// overdue returns by how many moves a snake fills its territory before any body
// that borders on it has moved away, up to a few. It is negative if there is time
// to spare. Cells that others take first are no way out.
func (b *board) overdue(p *position, head cell, territory, taken bitboard) int32 {
	const most = 4
	lasts := b.longestPath(head, territory)
	border, wait := b.around(territory.or(b.single[head])).without(taken), lasts+most
	for c := p.alive; c != 0; c = c.rest() {
		s := &p.snakes[c.first()]
		for at, moves := s.tail, int32(s.resting); at <= s.head && moves < wait; at, moves = at+1, moves+1 {
			if border.meets(b.single[b.trails[c.first()][at]]) {
				wait = moves
			}
		}
	}
	return wait - lasts
}
