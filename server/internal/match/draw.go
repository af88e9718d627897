package match

import (
	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

const fullHealth = 100

// Draw writes the board into f, reusing f's memory. The caller has set the
// Status, and the Seat of each of f.Snakes.
func (m *Match) Draw(f *protocol.Frame) {
	game := m.game
	f.Tick, f.Filled = game.Tick(), game.Filled()
	m.drawPace(f)
	f.Winners = append(f.Winners[:0], m.Winners()...)
	for i := range f.Snakes {
		s := &f.Snakes[i]
		r := m.find(s.ID)
		clearSnake(s)
		if s.Benched = r == nil; r != nil && r.snake != nil {
			r.draw(s)
			s.Held = heldBy(r.snake, f.Tick)
		}
	}
	f.Food = f.Food[:0]
	for _, food := range game.Food() {
		f.Food = appendFood(f.Food, food)
	}
	f.Traps, f.Hazards = appendCells(f.Traps[:0], game.Traps()), appendCells(f.Hazards[:0], game.Hazards())
	f.Walls = appendCells(f.Walls[:0], game.Walls())
}

// DrawEmpty is Draw before there is a match.
func (r *Rules) DrawEmpty(f *protocol.Frame) {
	f.Tick, f.Winners = 0, f.Winners[:0]
	for i := range f.Snakes {
		clearSnake(&f.Snakes[i])
	}
	f.Food, f.Traps, f.Hazards = f.Food[:0], f.Traps[:0], f.Hazards[:0]
	f.Walls = appendCells(f.Walls[:0], r.Settings.Walls)
}

func clearSnake(s *protocol.Snake) {
	*s = protocol.Snake{Seat: s.Seat, Health: fullHealth, Dir: protocol.Right, Body: s.Body[:0], Entry: s.Entry[:0]}
}

func (r *racer) draw(s *protocol.Snake) {
	snake := r.snake
	s.Alive, s.Score, s.Health, s.Dir = snake.Alive(), snake.Score(), snake.Health(), WireDir(snake.Heading())
	for i := range snake.Len() {
		s.Body = append(s.Body, protocol.Cell(snake.At(i)))
	}
	s.Entry, s.Death, s.Place = appendCells(s.Entry, snake.Entry()), r.death(), r.place
}

func (r *racer) death() protocol.Death {
	if r.snake == nil {
		return protocol.Death{}
	}
	death, _ := r.snake.Death()
	cause := protocol.Cause(death.Cause)
	if cause != "" && r.Fault != "" {
		cause = r.Fault
	}
	return protocol.Death{Cause: cause, By: death.By, At: protocol.Cell(death.At)}
}

func appendCells(cells []protocol.Cell, points []engine.Point) []protocol.Cell {
	for _, p := range points {
		cells = append(cells, protocol.Cell(p))
	}
	return cells
}
