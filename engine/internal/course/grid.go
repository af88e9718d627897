package course

// A grid is true where it has a wall.
type grid [Height][Width]bool

func onBoard(c Cell) bool { return c.X >= 0 && c.X < Width && c.Y >= 0 && c.Y < Height }

// solid is true off the board too.
func (g *grid) solid(c Cell) bool { return !onBoard(c) || g[c.Y][c.X] }

// span yields the rectangle that has a and b as corners, row by row.
func span(a, b Cell) func(yield func(Cell) bool) {
	return func(yield func(Cell) bool) {
		for y := min(a.Y, b.Y); y <= max(a.Y, b.Y); y++ {
			for x := min(a.X, b.X); x <= max(a.X, b.X); x++ {
				if !yield(Cell{x, y}) {
					return
				}
			}
		}
	}
}

func wholeBoard(yield func(Cell) bool) { span(Cell{}, Cell{Width - 1, Height - 1})(yield) }

func (*grid) where(holds func(Cell) bool) (cells []Cell) {
	for c := range wholeBoard {
		if holds(c) {
			cells = append(cells, c)
		}
	}
	return cells
}

// clear reports whether a rectangle is on the board and has no wall.
func (g *grid) clear(a, b Cell) bool {
	for c := range span(a, b) {
		if g.solid(c) {
			return false
		}
	}
	return true
}

// inSquare reports whether c lies in a clear square with that side.
func (g *grid) inSquare(c Cell, side int) bool {
	diagonal := Cell{1, 1}
	for corner := range span(c.plus(diagonal, 1-side), c) {
		if g.clear(corner, corner.plus(diagonal, side-1)) {
			return true
		}
	}
	return false
}

// suitsFood asks for room to turn round in, and for a free cell beyond the food from
// whichever side it is taken.
func (g *grid) suitsFood(c Cell) bool {
	for _, heading := range headings() {
		if g.solid(c.plus(heading, 1)) {
			return false
		}
	}
	return g.inSquare(c, 3)
}

// distances counts the moves to each cell, and is 0 where there is no way.
func (g *grid) distances(from Cell) *[Height][Width]int {
	var way [Height][Width]int
	for queue := append(make([]Cell, 0, Width*Height), from); len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, heading := range headings() {
			if c := at.plus(heading, 1); !g.solid(c) && c != from && way[c.Y][c.X] == 0 {
				way[c.Y][c.X], queue = way[at.Y][at.X]+1, append(queue, c)
			}
		}
	}
	return &way
}

// roomy reports whether a square of 2×2 could slide over every free cell. Then each
// has a lane that leads in and another that leads out, for a snake of any length.
func (g *grid) roomy() bool {
	var stuck grid // by the square's top left cell
	for c := range wholeBoard {
		if !g.solid(c) && !g.inSquare(c, 2) {
			return false
		}
		stuck[c.Y][c.X] = !g.clear(c, Cell{c.X + 1, c.Y + 1})
	}
	squares := stuck.where(func(c Cell) bool { return !stuck.solid(c) })
	way := stuck.distances(squares[0])
	for _, c := range squares[1:] {
		if way[c.Y][c.X] == 0 {
			return false
		}
	}
	return true
}
