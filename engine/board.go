package engine

// Cell says what one cell of the board holds. It takes two bytes: a few flags
// and, above them, a count of the body segments that lie there.
type Cell uint16

const (
	wallCell Cell = 1 << iota
	trapCell
	foodCell
	sealedCell  // walled off from where the game is played
	entryCell   // part of a blinking place
	aheadCell   // straight ahead of a head; set only while snakes are entering
	oneSegment  // the unit of the count
	solidCell   = wallCell | trapCell
	closedCell  = solidCell | sealedCell
	segmentBits = ^(oneSegment - 1)
)

// Solid reports a wall, a trap, or a place off the board.
func (c Cell) Solid() bool { return c&solidCell != 0 }

// Segments counts the body segments on the cell, heads included. A doubled
// tail counts twice.
func (c Cell) Segments() int { return int(c / oneSegment) }

// Food reports whether a head that arrives here eats.
func (c Cell) Food() bool { return c&foodCell != 0 }

// board is the occupancy grid, which makes a tick's cost independent of the
// snakes' lengths. All of it can be rebuilt from the game's lists.
type board struct {
	width, height int
	wrap          bool
	cells         []Cell
	area          int // cells that are not closed
}

func newBoard(s *Settings) board {
	b := board{width: s.Width, height: s.Height, wrap: s.Wrap, cells: make([]Cell, s.Width*s.Height)}
	b.area = len(b.cells)
	for _, p := range s.Walls {
		b.close(p, wallCell)
	}
	return b
}

func (b *board) contains(p Point) bool {
	return uint(p.X) < uint(b.width) && uint(p.Y) < uint(b.height)
}

func (b *board) index(p Point) int  { return p.Y*b.width + p.X }
func (b *board) point(i int) Point  { return Point{i % b.width, i / b.width} }
func (b *board) cell(p Point) *Cell { return &b.cells[b.index(p)] }

// at reads a cell; whatever is off the board reads as a wall.
func (b *board) at(p Point) Cell {
	if !b.contains(p) {
		return wallCell
	}
	return b.cells[b.index(p)]
}

func (b *board) open(p Point) bool { return b.at(p)&closedCell == 0 }

func (b *board) close(p Point, flag Cell) {
	if b.open(p) {
		b.area--
	}
	*b.cell(p) |= flag
}

// next returns the neighbour of p, which is off the board at a hard edge.
func (b *board) next(p Point, d Dir) Point {
	p = p.moved(d, 1)
	if b.wrap && !b.contains(p) {
		return Point{(p.X + b.width) % b.width, (p.Y + b.height) % b.height}
	}
	return p
}

// gap returns how far apart two cells are on each axis, the short way round.
func (b *board) gap(p, q Point) (dx, dy int) {
	dx, dy = abs(p.X-q.X), abs(p.Y-q.Y)
	if b.wrap {
		return min(dx, b.width-dx), min(dy, b.height-dy)
	}
	return dx, dy
}

func (b *board) distance(p, q Point) int {
	dx, dy := b.gap(p, q)
	return dx + dy
}

// run counts the cells straight ahead of p, up to limit, before the first
// that has any of the bits in stop.
func (b *board) run(p Point, d Dir, limit int, stop Cell) int {
	for n := range limit {
		if p = b.next(p, d); b.at(p)&stop != 0 {
			return n
		}
	}
	return limit
}

// side returns the board's extent along d.
func (b *board) side(d Dir) int {
	if d == Up || d == Down {
		return b.height
	}
	return b.width
}

// flood marks in seen every open cell that connects to from, and counts them.
func (b *board) flood(from Point, seen []bool) int {
	seen[b.index(from)] = true
	size := 0
	for stack := []Point{from}; len(stack) > 0; size++ {
		p := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for d := Up; d <= Left; d++ {
			if q := b.next(p, d); b.open(q) && !seen[b.index(q)] {
				seen[b.index(q)] = true
				stack = append(stack, q)
			}
		}
	}
	return size
}

// waysFrom counts the moves to each cell, round the walls. It is 0 where there is no way.
func (b *board) waysFrom(from Point) []int {
	way := make([]int, len(b.cells))
	for queue := []Point{from}; len(queue) > 0; queue = queue[1:] {
		for d := Up; d <= Left; d++ {
			if q := b.next(queue[0], d); b.open(q) && q != from && way[b.index(q)] == 0 {
				way[b.index(q)], queue = way[b.index(queue[0])]+1, append(queue, q)
			}
		}
	}
	return way
}

// seal closes whatever cannot be reached from the first open cell of homes,
// or without one from the largest region, so that nothing appears there.
func (b *board) seal(homes ...Point) {
	if b.area == len(b.cells) || b.area == 0 {
		return
	}
	reached := make([]bool, len(b.cells))
	if b.flood(b.home(homes), reached) == b.area {
		return
	}
	for i, ok := range reached {
		if !ok && !b.cells[i].Solid() {
			b.close(b.point(i), sealedCell)
		}
	}
}

func (b *board) home(homes []Point) Point {
	for _, p := range homes {
		if b.open(p) {
			return p
		}
	}
	var home Point
	largest := 0
	seen := make([]bool, len(b.cells))
	for i, c := range b.cells {
		if c&closedCell != 0 || seen[i] {
			continue
		}
		if size := b.flood(b.point(i), seen); size > largest {
			home, largest = b.point(i), size
		}
	}
	return home
}
