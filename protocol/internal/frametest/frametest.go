// Package frametest makes up frames for the tests of steps and replays. They
// follow no game's rules, so that the formats can't come to rely on any.
package frametest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"snake.example/snake/protocol"
)

// A Source makes the same frames for the same seed.
type Source struct{ random *rand.Rand }

// New returns a Source.
func New(seed uint64) Source { return Source{rand.New(rand.NewPCG(seed, 0))} }

func (s Source) oneIn(n int) bool { return s.random.IntN(n) == 0 }

// First returns a frame of a round in play.
func (s Source) First() *protocol.Frame {
	side := func() int { return protocol.MinSide + s.random.IntN(protocol.MaxSide-protocol.MinSide+1) }
	f := &protocol.Frame{Tick: s.random.IntN(300), Status: protocol.Status{
		Phase: protocol.PhasePlaying, Mode: "race", Width: side(), Height: side(), Wrap: s.oneIn(2), TickMS: 120,
	}}
	f.Walls = s.cells(f, 5)
	for range s.random.IntN(10) {
		s.seat(f)
	}
	return f
}

// Next returns the tick after before. A step can express the change.
func (s Source) Next(before *protocol.Frame) *protocol.Frame {
	f := before.Clone()
	f.Tick++
	hunger := s.oneIn(2)
	for i := range f.Snakes {
		s.change(f, &f.Snakes[i], hunger)
	}
	cell := func() protocol.Cell { return s.cell(f) }
	f.Traps, f.Hazards = churn(s, f.Traps, cell), churn(s, f.Hazards, cell)
	f.Food = churn(s, f.Food, func() protocol.Food {
		at := cell()
		return protocol.Food{X: at.X, Y: at.Y, Size: 1 + s.random.IntN(3)}
	})
	return f
}

// Round returns n frames in which, now and then, somebody joins between ticks.
func (s Source) Round(n int) []*protocol.Frame {
	frames := []*protocol.Frame{s.First()}
	for len(frames) < n {
		last := frames[len(frames)-1]
		if s.oneIn(200) {
			frames = append(frames, s.seat(last.Clone()))
		} else {
			frames = append(frames, s.Next(last))
		}
	}
	return frames
}

// Placed gives the snakes of a round places and bonuses that change now and then, and its food
// kinds and last ticks, which only an extension can say. It returns the same frames.
func (s Source) Placed(frames []*protocol.Frame) []*protocol.Frame {
	var places [protocol.MaxPlayers]int
	for _, f := range frames {
		for i := range f.Snakes {
			if s.oneIn(12) {
				places[i] = s.random.IntN(len(f.Snakes) + 1)
			}
			f.Snakes[i].Place = places[i]
			f.Snakes[i].Held = protocol.Held{Shield: places[i]%2 == 1, GhostUntil: places[i] / 3 * 500}
		}
		for i := range f.Food {
			f.Food[i].Kind = [...]string{"", "", "golden", "盾"}[f.Food[i].X%4]
			f.Food[i].Until = f.Food[i].Y % 3 * 700
		}
	}
	return frames
}

// Same reports whether two frames are Equal and agree on what extensions carry too.
func Same(a, b *protocol.Frame) bool {
	return a.Equal(b) && slices.Equal(a.Food, b.Food) &&
		slices.EqualFunc(a.Snakes, b.Snakes, func(x, y protocol.Snake) bool { return x.Place == y.Place && x.Held == y.Held })
}

func (s Source) seat(f *protocol.Frame) *protocol.Frame {
	id := len(f.Snakes) + 1
	f.Snakes = append(f.Snakes, protocol.Snake{
		Seat:  protocol.Seat{ID: id, Name: fmt.Sprint("蛇", id), Color: id - 1},
		Alive: true, Health: 100, Dir: s.dir(), Body: append(s.cells(f, 5), s.cell(f)),
	})
	return f
}

func (s Source) change(f *protocol.Frame, snake *protocol.Snake, hunger bool) {
	switch {
	case snake.Alive && !s.oneIn(30):
		s.move(f, snake)
		if hunger {
			snake.Health--
		}
	case len(snake.Entry) > 0 && s.oneIn(3):
		snake.Alive, snake.Body, snake.Entry, snake.Death = true, snake.Entry, nil, protocol.Death{}
	case !snake.Alive && s.oneIn(4):
		snake.Entry, snake.Dir = s.cells(f, 4), s.dir()
	}
	if s.oneIn(10) {
		snake.Score = s.random.IntN(protocol.MaxTarget)
	}
	if s.oneIn(10) {
		snake.Health = s.random.IntN(101)
	}
}

func (s Source) move(f *protocol.Frame, snake *protocol.Snake) {
	snake.Dir = s.dir()
	head := f.Neighbor(snake.Body[0], snake.Dir)
	if !f.Contains(head) || s.oneIn(40) {
		snake.Alive, snake.Body = false, nil
		snake.Death = protocol.Death{Cause: protocol.CauseSnake, By: s.random.IntN(len(f.Snakes)), At: head}
		return
	}
	n := len(snake.Body)
	snake.Body = slices.Insert(snake.Body, 0, head)
	switch s.random.IntN(10) {
	case 0: // the tail stays
	case 1:
		snake.Body[n] = snake.Body[n-1]
	case 2:
		snake.Body = snake.Body[:max(1, n-1)]
	default:
		snake.Body = snake.Body[:n]
	}
}

func churn[T any](s Source, list []T, item func() T) []T {
	if !s.oneIn(5) {
		return list
	}
	list = slices.DeleteFunc(list, func(T) bool { return s.oneIn(4) })
	for range s.random.IntN(4) {
		list = slices.Insert(list, s.random.IntN(len(list)+1), item())
	}
	return list
}

func (s Source) dir() protocol.Dir {
	return []protocol.Dir{protocol.Up, protocol.Right, protocol.Down, protocol.Left}[s.random.IntN(4)]
}

func (s Source) cell(f *protocol.Frame) protocol.Cell {
	return protocol.Cell{X: s.random.IntN(f.Width), Y: s.random.IntN(f.Height)}
}

func (s Source) cells(f *protocol.Frame, most int) []protocol.Cell {
	cells := make([]protocol.Cell, s.random.IntN(most+1))
	for i := range cells {
		cells[i] = s.cell(f)
	}
	return cells
}
