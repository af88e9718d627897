// Package coursetest has a bot for tests that finishes daily courses. It knows only
// what frames show.
package coursetest

import (
	"math"
	"math/rand/v2"
	"slices"

	"snake.example/snake/protocol"
)

// A Bot plans its way once for each food. The zero Bot is ready for a run.
type Bot struct {
	// Random, unless nil, chooses among ways that are equally short.
	Random *rand.Rand
	plan   []protocol.Dir
}

// Move returns the heading of the one snake for the tick after f. It must be asked for every tick.
func (b *Bot) Move(f *protocol.Frame) protocol.Dir {
	snake := &f.Snakes[0]
	if !snake.Alive {
		b.plan = nil
	} else if len(b.plan) == 0 {
		order := clockwise()
		if b.Random != nil {
			order = b.Random.Perm(len(order))
		}
		b.plan = planWay(f, snake.Body, protocol.Cell{X: f.Food[0].X, Y: f.Food[0].Y}, order)
	}
	if len(b.plan) == 0 {
		return snake.Dir
	}
	move := b.plan[0]
	b.plan = b.plan[1:]
	return move
}

// CanGoOn reports whether a snake with that body could reach its tail, or has room to
// wait until its tail has made way.
func CanGoOn(f *protocol.Frame, body []protocol.Cell) bool { return room(f, body) > 2*len(body) }

// Distance counts the moves from one cell to another round the walls, with no snake in the way.
func Distance(f *protocol.Frame, from, to protocol.Cell) int {
	if from == to {
		return 0
	}
	way, _ := search(f, []protocol.Cell{from}, to, clockwise(), anyWay)
	return len(way)
}

func anyWay([]protocol.Dir) bool { return true }

func clockwise() []int { return []int{0, 1, 2, 3} }

// room counts the cells within reach. A way to the tail is room without end.
func room(f *protocol.Frame, body []protocol.Cell) int {
	way, cells := search(f, body, body[len(body)-1], clockwise(), anyWay)
	if way != nil {
		return math.MaxInt
	}
	return cells
}

// planWay returns a shortest way that does not end in a trap, or else the step that leaves most room.
func planWay(f *protocol.Frame, body []protocol.Cell, food protocol.Cell, order []int) []protocol.Dir {
	way, _ := search(f, body, food, order, func(way []protocol.Dir) bool {
		fed := after(f, body, way)
		return CanGoOn(f, append(fed, fed[len(fed)-1]))
	})
	if way != nil {
		return way
	}
	most := 0
	for _, dir := range headings() {
		step := []protocol.Dir{dir}
		moved := after(f, body, step)
		if head := moved[0]; f.Contains(head) && head != food && !slices.Contains(moved[1:], head) && !slices.Contains(f.Walls, head) && room(f, moved) > most {
			way, most = step, room(f, moved)
		}
	}
	return way
}

func after(f *protocol.Frame, body []protocol.Cell, way []protocol.Dir) []protocol.Cell {
	trail := append(make([]protocol.Cell, len(way), len(way)+len(body)), body...)
	for i, dir := range way {
		trail[len(way)-1-i] = f.Neighbor(trail[len(way)-i], dir)
	}
	return trail[:len(body)]
}

func headings() [4]protocol.Dir {
	return [...]protocol.Dir{protocol.Up, protocol.Right, protocol.Down, protocol.Left}
}

// search goes breadth first, with the body making way as its tail moves on. It tries
// the headings in that order.
func search(f *protocol.Frame, body []protocol.Cell, goal protocol.Cell, order []int, suits func([]protocol.Dir) bool) (way []protocol.Dir, searched int) {
	const never = math.MaxInt16
	type visit struct{ cell, heading, from, moves int16 }
	// A border around the board spares the checks for its edges.
	row := int16(f.Width + 2)
	index := func(c protocol.Cell) int16 { return int16(c.Y+1)*row + int16(c.X+1) }
	freeAfter := slices.Repeat([]int16{never}, int(row)*(f.Height+2))
	for y := range f.Height {
		clear(freeAfter[index(protocol.Cell{Y: y}):][:f.Width])
	}
	for i, c := range slices.Backward(body) {
		freeAfter[index(c)] = int16(len(body) - i)
	}
	for _, c := range f.Walls {
		freeAfter[index(c)] = never
	}
	steps := [...]int16{-row, 1, row, -1}
	visits := append(make([]visit, 0, len(freeAfter)), visit{cell: index(body[0])})
	for i := 0; i < len(visits); i++ {
		for _, heading := range order {
			switch next := (visit{visits[i].cell + steps[heading], int16(heading), int16(i), visits[i].moves + 1}); {
			case freeAfter[next.cell] > next.moves:
			case next.cell != index(goal):
				freeAfter[next.cell], visits = never, append(visits, next)
			default:
				way = make([]protocol.Dir, next.moves)
				for v := next; v.moves > 0; v = visits[v.from] {
					way[v.moves-1] = headings()[v.heading]
				}
				if suits(way) {
					return way, len(visits)
				}
			}
		}
	}
	return nil, len(visits)
}
