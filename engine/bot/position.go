package bot

import "snake.example/snake/engine"

// The two snakes that move in a search. All others stand still while their
// tails run out.
const (
	mine  = 0
	rival = 1
)

// maxTurns is the furthest that any line is followed.
const maxTurns = 60

// A position is small enough to copy for every turn. The bodies are in the
// trails, which all positions of a line share.
type position struct {
	snakes [2]mover
	turn   int32
	hash   uint64
}

type mover struct {
	head, tail int32 // places in its trail
	resting    int32 // moves until the tail follows
	length     int32
	health     int32
}

// A trail is the cells that a snake has been on, oldest first.
type trail struct {
	cells []cell
	// latest is each cell's last place in cells, or 0. Place 0 is unused.
	latest []int32
}

// lay starts the trail of s and takes s off the field, as it will now move.
func (t *trail) lay(f *field, s *engine.Snake) mover {
	if len(t.latest) != len(f.next) {
		t.latest = make([]int32, len(f.next))
	}
	clear(t.latest)
	t.cells = append(t.cells[:0], f.outside())
	for i := s.Len() - 1; i >= 0; i-- {
		if c := f.cellAt(s.At(i)); c != t.cells[len(t.cells)-1] {
			t.latest[c], f.freeAt[c] = int32(len(t.cells)), 0
			t.cells = append(t.cells, c)
		}
	}
	m := mover{head: int32(len(t.cells) - 1), tail: 1, length: int32(s.Len()), health: int32(s.Health())}
	// A shorter snake is treated as 3 long, so that no line reverses or swaps heads.
	m.resting = max(m.length, 3) - m.head
	if f.rules.AlwaysGrow {
		m.resting = never / 2
	}
	t.cells = append(t.cells, make([]cell, maxTurns)...)
	return m
}

// covers reports whether c is still part of m after so many more moves.
func (t *trail) covers(m *mover, c cell, moves int32) bool {
	return t.latest[c] >= m.tail+max(moves-m.resting, 0)
}

func (s *search) headOf(p *position, side int) cell { return s.trails[side].cells[p.snakes[side].head] }

// open reports whether a head may enter c so many moves after p.
func (s *search) open(p *position, c cell, moves int32) bool {
	return s.freeAt[c] <= p.turn+moves &&
		!s.trails[mine].covers(&p.snakes[mine], c, moves) && !s.trails[rival].covers(&p.snakes[rival], c, moves)
}

// options returns the moves that side survives unless the heads meet.
func (s *search) options(p *position, side int) moves {
	var safe moves
	for d, c := range &s.next[s.headOf(p, side)] {
		if s.open(p, c, 1) && s.healthAfter(int(p.snakes[side].health), c) > 0 {
			safe.add(engine.Dir(d))
		}
	}
	return safe
}

// An undo is what a move overwrote outside its position.
type undo struct {
	latest int32
	food   bool
}

// advance moves one head to c. The caller has dealt with every crash.
func (s *search) advance(p *position, side int, c cell) undo {
	m, t := &p.snakes[side], &s.trails[side]
	before := undo{t.latest[c], s.food[c]}
	if m.resting > 0 {
		m.resting--
	} else {
		m.tail++
	}
	m.head++
	m.health = int32(s.healthAfter(int(m.health), c))
	t.cells[m.head], t.latest[c] = c, m.head
	if before.food {
		s.food[c] = false
		m.length++
		m.resting++
	}
	return before
}

func (s *search) retreat(side int, c cell, before undo) {
	s.trails[side].latest[c], s.food[c] = before.latest, before.food
}
