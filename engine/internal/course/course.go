// Package course makes a day's course from its date alone.
//
// Every server and every offline client must deal the same one, in every release.
// So nothing here may change its result: not a constant, and not the order in which
// numbers are drawn.
package course

import "slices"

// The size of a course.
const (
	// Width and Height fit a terminal of 80×24.
	Width  = 30
	Height = 20
	// Foods is how many a course has.
	Foods = 20
	// The way from one food to the next is about this long, so that all courses take
	// about the same time.
	shortestLeg, longestLeg = 10, 26
	// The snake starts with this many free cells ahead, on each side, and behind.
	runUp, elbowRoom, startLength = 7, 3, 3
)

// A Cell is a place on the board. (0,0) is the top left.
type Cell struct{ X, Y int }

func (c Cell) plus(d Cell, n int) Cell { return Cell{c.X + n*d.X, c.Y + n*d.Y} }

// headings are up, right, down and left.
func headings() [4]Cell { return [...]Cell{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} }

// A Course is walls, a start, and food in the order of eating.
type Course struct {
	Walls []Cell
	Start Cell
	// Heading counts clockwise from up.
	Heading int
	Food    []Cell
}

// Of returns the course of a day, counted from 1 January 1970.
func Of(day int) Course {
	d := &dice{uint64(day)}
	d.state = d.next() // or neighbouring days would share their draws
	for {
		g := drawWalls(day, d)
		if c := (Course{Walls: g.where(g.solid)}); c.pickStart(g, d) && c.layFood(g, d) {
			return c
		}
	}
}

// pickStart reports whether it has found a place from which no first key is deadly.
func (c *Course) pickStart(g *grid, d *dice) bool {
	const tries = 100
	for range tries {
		c.Start, c.Heading = Cell{d.below(Width), d.below(Height)}, d.below(4)
		ahead, aside := headings()[c.Heading], headings()[(c.Heading+1)%4]
		if g.clear(c.Start.plus(ahead, -startLength), c.Start.plus(ahead, runUp)) && g.clear(c.Start.plus(aside, -elbowRoom), c.Start.plus(aside, elbowRoom)) {
			return true
		}
	}
	return false
}

// layFood gives every course the same legs, short and long, in another order. What
// one leg falls short of is added to the next. It reports whether there was room.
func (c *Course) layFood(g *grid, d *dice) bool {
	legs := make([]int, Foods)
	for i := range legs {
		j := d.below(i + 1)
		legs[i] = legs[j]
		legs[j] = shortestLeg + i*(longestLeg-shortestLeg+1)/Foods
	}
	places, from, owed := g.where(g.suitsFood), c.Start, 0
	for _, leg := range legs {
		if len(places) == 0 {
			return false
		}
		way := g.distances(from)
		from = pick(d, nearestTo(leg+owed, places, way)...)
		owed += leg - way[from.Y][from.X]
		c.Food, places = append(c.Food, from), slices.DeleteFunc(places, from.near)
	}
	return true
}

// nearestTo returns the places whose way is closest to that length.
func nearestTo(length int, places []Cell, way *[Height][Width]int) (nearest []Cell) {
	least := Width * Height
	for _, c := range places {
		switch off := abs(way[c.Y][c.X] - length); {
		case off < least:
			least, nearest = off, append(nearest[:0], c)
		case off == least:
			nearest = append(nearest, c)
		}
	}
	return nearest
}

// near is true of the cells that a food keeps to itself, which spreads a course over the board.
func (c Cell) near(other Cell) bool { return abs(c.X-other.X)+abs(c.Y-other.Y) <= 2 }

func abs(n int) int { return max(n, -n) }
