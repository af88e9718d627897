package engine

const fullHealth = 100

// Cause names what ended a snake.
type Cause string

// The causes of death.
const (
	HitWall  Cause = "wall"    // a wall, or the edge of a board that does not wrap
	HitSelf  Cause = "self"    // its own body
	HitSnake Cause = "snake"   // another's body
	HitHead  Cause = "head"    // another's head
	HitTrap  Cause = "trap"    // a trap
	Starved  Cause = "starved" // hunger
	Hazard   Cause = "hazard"  // no health left, on a hazard
)

func causes() []Cause { return []Cause{HitWall, HitSelf, HitSnake, HitHead, HitTrap, Starved, Hazard} }

// Death describes a crash.
type Death struct {
	Cause Cause
	By    int   // the killer's id, which is the snake's own for HitSelf; 0 without one
	At    Point // the cell the head moved to, perhaps off the board
}

// Snake is a read-only view of one player's snake, alive or not.
type Snake struct {
	id      int
	team    int
	body    ring
	alive   bool
	away    bool
	heading Dir // for the next tick
	facing  Dir // of the last move, which is what a turn must not reverse
	score   int
	health  int
	death   Death

	shield bool
	ghost  int // ticks left
	credit int // toward its next bonus

	// A snake that is not alive counts wait down, first to the start of its
	// blinking and then through it. At 0 it is out for good.
	wait  int
	entry []Point

	// These describe the tick in progress.
	from, to Point
	solid    int // segments that can be hit: all but those grown on this tick
}

// ID returns the id under which the snake joined.
func (s *Snake) ID() int { return s.id }

// Alive reports whether the snake is on the board.
func (s *Snake) Alive() bool { return s.alive }

// Score returns the snake's points.
func (s *Snake) Score() int { return s.score }

// Health runs from 0 to 100, and stays 100 without hunger and hazards.
func (s *Snake) Health() int { return s.health }

// Heading returns the way the snake will move on the next tick.
func (s *Snake) Heading() Dir { return s.heading }

// Len counts the segments, a doubled tail included. It is 0 unless alive.
func (s *Snake) Len() int { return s.body.length }

// At returns segment i, from the head at 0 to the tail at Len()-1.
func (s *Snake) At(i int) Point { return s.body.at(i) }

// Entry returns the blinking place, head first, of a snake that is about to
// enter, and otherwise nothing. It is valid until the next Step.
func (s *Snake) Entry() []Point { return s.entry }

// Death returns the snake's last crash, until it is alive again.
func (s *Snake) Death() (Death, bool) { return s.death, s.death.Cause != "" }

// ring holds a body so that a move costs the same at any length. Its capacity
// is a power of two, and a side of at most 256 lets a segment fit two bytes.
type ring struct {
	segments     []segment
	head, length int
}

type segment struct{ x, y uint8 }

func (r *ring) slot(i int) *segment { return &r.segments[(r.head+i)&(len(r.segments)-1)] }

func (r *ring) at(i int) Point {
	s := r.slot(i)
	return Point{int(s.x), int(s.y)}
}

func (r *ring) tail() Point { return r.at(r.length - 1) }

// advance adds a head and drops the tail.
func (r *ring) advance(head Point) {
	r.head = (r.head - 1) & (len(r.segments) - 1)
	r.segments[r.head] = segment{uint8(head.X), uint8(head.Y)}
}

func (r *ring) extend(tail Point) {
	if r.length == len(r.segments) {
		larger := make([]segment, max(8, 2*r.length))
		n := copy(larger, r.segments[r.head:])
		copy(larger[n:], r.segments[:r.head])
		r.segments, r.head = larger, 0
	}
	*r.slot(r.length) = segment{uint8(tail.X), uint8(tail.Y)}
	r.length++
}
