package room

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"snake.example/snake/protocol"
)

// A model stands in for a person. It shares nothing with the rivals, and was not
// tuned against them: it reads frames, and presses keys.
type model struct {
	name string
	// Food and the other snakes are seen this many ticks late, and choosing the
	// next food takes up to ponder more.
	late, ponder int
	// Of a hundred keys, slips land a tick late. Of a hundred glances, lapses miss
	// what lies ahead.
	slips, lapses int
	// foresight is how many cells of room it counts before it enters a gap.
	foresight int
}

func models() []model {
	return []model{
		{name: "beginner", late: 4, ponder: 8, slips: 25, lapses: 12, foresight: 2},
		{name: "regular", late: 3, ponder: 4, slips: 12, lapses: 4, foresight: 8},
		{name: "expert", late: 2, ponder: 1, slips: 4, lapses: 1, foresight: 40},
	}
}

// A sitting is a model playing one round.
type sitting struct {
	model
	random *rand.Rand
	id     int
	seen   []*protocol.Frame // the latest last

	target   *protocol.Food
	choosing int
	// slipped is a key that is on its way.
	slipped protocol.Dir
	blocked []bool
}

// key returns what is pressed for the tick after f, or "".
func (s *sitting) key(f *protocol.Frame) protocol.Dir {
	s.seen = append(s.seen[max(len(s.seen)-s.late, 0):], f.Clone())
	me, pressed := f.Snake(s.id), s.slipped
	if s.slipped = ""; !me.Alive {
		s.target = nil
		return ""
	} else if pressed != "" {
		return pressed
	}
	dir := s.choose(f, me)
	if dir == me.Dir {
		return ""
	} else if s.random.IntN(100) < s.slips {
		s.slipped = dir
		return ""
	}
	return dir
}

func (s *sitting) choose(f *protocol.Frame, me *protocol.Snake) protocol.Dir {
	s.look(f, me)
	s.pickFood(me.Body[0])
	// People start a turn away from danger a cell early, knowing that keys slip.
	const margin = 2
	best, bestWorth := me.Dir, -1<<30
	for _, dir := range []protocol.Dir{protocol.Up, protocol.Right, protocol.Down, protocol.Left} {
		if dir == me.Dir.Opposite() {
			continue
		}
		next, worth := f.Neighbor(me.Body[0], dir), 0
		run := s.run(f, me.Body[0], dir)
		if dir == me.Dir && s.random.IntN(100) < s.lapses {
			run = margin
		} else {
			worth -= 1000 * (s.foresight - s.room(f, next)) / s.foresight
		}
		eatsFirst := s.target != nil && distance(next, *s.target) < run
		if run < margin && !eatsFirst {
			worth -= 60 * (margin - run)
		}
		if s.target != nil && distance(next, *s.target) < distance(me.Body[0], *s.target) {
			worth += 40
		}
		if dir == me.Dir {
			worth += 20
		}
		if slices.Contains(f.Hazards, next) {
			worth -= 80 + 10*distance(next, protocol.Food{X: f.Width / 2, Y: f.Height / 2})
		}
		if worth += run + s.random.IntN(2); worth > bestWorth {
			best, bestWorth = dir, worth
		}
	}
	return best
}

// look notes its own body as it is, and the others as it expects them to be by now.
func (s *sitting) look(f *protocol.Frame, me *protocol.Snake) {
	s.blocked = append(s.blocked[:0], make([]bool, f.Width*f.Height)...)
	block := func(cells ...protocol.Cell) {
		for _, c := range cells {
			if f.Contains(c) {
				s.blocked[c.Y*f.Width+c.X] = true
			}
		}
	}
	block(me.Body...)
	block(f.Walls...)
	for _, other := range s.seen[0].Snakes {
		if other.ID == s.id || !other.Alive {
			continue
		}
		block(other.Body...)
		for i, head := 0, other.Body[0]; i < len(s.seen); i++ {
			head = f.Neighbor(head, other.Dir)
			block(head)
		}
	}
}

func (s *sitting) pickFood(head protocol.Cell) {
	food := s.seen[0].Food
	if s.target != nil && (distance(head, *s.target) == 0 || !slices.Contains(food, *s.target)) {
		s.target, s.choosing = nil, 1+s.random.IntN(s.ponder+1)
	}
	if s.choosing--; s.target != nil || s.choosing > 0 {
		return
	}
	now := s.seen[len(s.seen)-1]
	food = slices.DeleteFunc(slices.Clone(food), func(f protocol.Food) bool {
		at := protocol.Cell{X: f.X, Y: f.Y}
		return slices.Contains(now.Snake(s.id).Body, at) || slices.Contains(now.Hazards, at)
	})
	if len(food) > 0 {
		s.target = new(slices.MinFunc(food, func(a, b protocol.Food) int { return cmp.Compare(distance(head, a), distance(head, b)) }))
	}
}

func distance(c protocol.Cell, f protocol.Food) int {
	return max(c.X-f.X, f.X-c.X) + max(c.Y-f.Y, f.Y-c.Y)
}

func (s *sitting) free(f *protocol.Frame, c protocol.Cell) bool {
	return f.Contains(c) && !s.blocked[c.Y*f.Width+c.X]
}

// run counts the free cells straight ahead, up to a few.
func (s *sitting) run(f *protocol.Frame, from protocol.Cell, dir protocol.Dir) (n int) {
	for c := f.Neighbor(from, dir); n < 6 && s.free(f, c); c = f.Neighbor(c, dir) {
		n++
	}
	return n
}

// room counts the cells that can be reached from start, up to its foresight.
func (s *sitting) room(f *protocol.Frame, start protocol.Cell) int {
	if !s.free(f, start) {
		return 0
	}
	reached := []protocol.Cell{start}
	for i := 0; i < len(reached) && len(reached) < s.foresight; i++ {
		for _, dir := range [...]protocol.Dir{protocol.Up, protocol.Right, protocol.Down, protocol.Left} {
			if c := f.Neighbor(reached[i], dir); s.free(f, c) && !slices.Contains(reached, c) {
				reached = append(reached, c)
			}
		}
	}
	return min(len(reached), s.foresight)
}
