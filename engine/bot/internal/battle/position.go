package battle

import (
	"math/bits"

	"snake.example/snake/engine"
)

const (
	maxSnakes = 8
	// me is the place among the snakes of the one whose move is sought.
	me = 0
	// maxTurns is the furthest that any line is followed.
	maxTurns   = 60
	fullHealth = 100
)

// A board holds what all positions of a search share.
type board struct {
	*grid
	floor   bitboard // the cells that are not walls
	growing bool     // tails never move
	// trails are the cells that each snake has been on, oldest first. A line
	// writes only past the heads of the positions before it, so nothing is undone.
	trails [maxSnakes][256]cell
}

// A position is small enough to copy for every turn.
type position struct {
	snakes       [maxSnakes]snake
	bodies, food bitboard
	hash         uint64 // of the line that led here
	turn         int32
	alive        crew
}

type snake struct {
	at         cell  // its head
	head, tail uint8 // places in its trail
	resting    uint8 // moves until the tail follows
	length     int16
	health     int16
}

// A crew is a set of snakes. It is walked as in: for c := all; c != 0; c = c.rest().
type crew uint8

func (c crew) first() int  { return bits.TrailingZeros8(uint8(c)) % maxSnakes }
func (c crew) rest() crew  { return c & (c - 1) }
func (c crew) size() int32 { return int32(bits.OnesCount8(uint8(c))) }

func (p *position) rivals() crew { return p.alive &^ (1 << me) }

// moves is a set of headings.
type moves uint8

func (m moves) has(d engine.Dir) bool { return m&(1<<d) != 0 }
func (m moves) first() engine.Dir     { return engine.Dir(bits.TrailingZeros8(uint8(m)) % 4) }
func (m moves) rest() moves           { return m & (m - 1) }

// A plan is a heading for each snake.
type plan [maxSnakes]engine.Dir

// setUp returns g as the snake with that id sees it.
func (b *board) setUp(g *engine.Game, id int) position {
	rules := g.Settings()
	if !b.fits(&rules) {
		b.grid = newGrid(g)
	}
	b.floor, b.growing = b.all, rules.AlwaysGrow
	for _, wall := range g.Walls() {
		b.floor = b.floor.without(only(b.cellAt(wall)))
	}
	p := position{hash: 1}
	for _, food := range g.Food() {
		p.food = p.food.or(only(b.cellAt(food.At)))
	}
	b.lay(&p, g.Snake(id))
	for _, s := range g.Snakes() {
		if s.Alive() && s.ID() != id {
			b.lay(&p, s)
		}
	}
	return p
}

func (b *board) lay(p *position, s *engine.Snake) {
	i := p.alive.size()
	trail := b.trails[i][:0]
	for segment := min(s.Len(), maxCells) - 1; segment >= 0; segment-- {
		if c := b.cellAt(s.At(segment)); len(trail) == 0 || c != trail[len(trail)-1] {
			trail, p.bodies = append(trail, c), p.bodies.or(only(c))
		}
	}
	p.alive |= 1 << i
	p.snakes[i] = snake{
		at: trail[len(trail)-1], head: uint8(len(trail) - 1), length: int16(s.Len()), health: int16(s.Health()),
		// A shorter snake is treated as 3 long, so that no line reverses or swaps heads.
		resting: uint8(min(max(s.Len(), 3), maxCells) - len(trail)),
	}
}

// open returns the cells that a head may enter on the next move.
func (b *board) open(p *position) bitboard {
	free := b.floor.without(p.bodies)
	for c := p.alive; c != 0 && !b.growing; c = c.rest() {
		if s := &p.snakes[c.first()]; s.resting == 0 {
			free = free.or(b.single[b.trails[c.first()][s.tail]])
		}
	}
	return free
}

// options returns the moves that s survives unless it meets a head.
func (b *board) options(p *position, s *snake, open bitboard) (safe moves) {
	if s.health <= 1 {
		open = open.and(p.food)
	}
	for d, c := range &b.next[s.at] {
		if open.meets(b.single[c]) {
			safe |= 1 << d
		}
	}
	return safe
}

// advance plays one turn in p. The cornered have no move, and the others move
// as planned to cells that are open.
func (b *board) advance(p *position, headings *plan, cornered crew) {
	var heads bitboard
	met, movers := false, p.alive&^cornered
	for c := cornered; c != 0; c = c.rest() {
		b.lift(p, c.first(), 0)
	}
	line := uint64(0)
	for c := movers; c != 0; c = c.rest() {
		i := c.first()
		s := &p.snakes[i]
		line = line<<2 | uint64(headings[i])
		s.at = b.next[s.at][headings[i]%4]
		s.head++
		b.trails[i][s.head] = s.at
		bit := b.single[s.at]
		met, heads = met || heads.meets(bit), heads.or(bit)
		if b.growing {
			s.length++
			continue
		}
		if s.resting > 0 {
			s.resting--
		} else {
			p.bodies = p.bodies.without(b.single[b.trails[i][s.tail]])
			s.tail++
		}
		if s.health--; p.food.meets(bit) {
			s.health, s.length, s.resting = fullHealth, s.length+1, s.resting+1
		}
	}
	p.food, p.alive = p.food.without(heads), movers
	if met {
		heads = b.settleHeadOns(p)
	}
	p.bodies = p.bodies.or(heads)
	p.turn++
	p.hash = scramble(p.hash + line<<8)
}

// settleHeadOns removes the snakes that lost one, and returns the others' heads.
func (b *board) settleHeadOns(p *position) (heads bitboard) {
	movers := p.alive
	for c := movers; c != 0; c = c.rest() {
		s, lost := &p.snakes[c.first()], false
		for others := movers &^ (1 << c.first()); others != 0; others = others.rest() {
			other := &p.snakes[others.first()]
			lost = lost || other.at == s.at && other.length >= s.length
		}
		if lost {
			b.lift(p, c.first(), 1)
		} else {
			heads = heads.or(b.single[s.at])
		}
	}
	return heads
}

// lift takes a snake off the board, of which so many cells at the head are not on it yet.
func (b *board) lift(p *position, i int, unplaced uint8) {
	s := &p.snakes[i]
	for _, c := range b.trails[i][s.tail : s.head+1-unplaced] {
		p.bodies = p.bodies.without(b.single[c])
	}
	p.alive &^= 1 << i
}

// scramble mixes the bits of x, as the SplitMix64 generator does.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
