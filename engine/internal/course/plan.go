package course

import "slices"

// A symmetry returns a cell and its twins.
type symmetry func(Cell) []Cell

func folded(c Cell) []Cell { return []Cell{c, {Width - 1 - c.X, c.Y}} }
func turned(c Cell) []Cell { return []Cell{c, {Width - 1 - c.X, Height - 1 - c.Y}} }
func mirrored(c Cell) []Cell {
	return append(folded(c), folded(Cell{c.X, Height - 1 - c.Y})...)
}

// A plan is walls that are being drawn. Whatever is drawn once, its symmetry repeats.
type plan struct {
	grid
	*dice
	twins symmetry
}

func (p *plan) set(c Cell, wall bool) {
	for _, twin := range p.twins(c) {
		if onBoard(twin) {
			p.grid[twin.Y][twin.X] = wall
		}
	}
}

// wall fills a rectangle.
func (p *plan) wall(x0, y0, x1, y1 int) {
	for c := range span(Cell{x0, y0}, Cell{x1, y1}) {
		p.set(c, true)
	}
}

// door clears a rectangle.
func (p *plan) door(x0, y0, x1, y1 int) {
	for c := range span(Cell{x0, y0}, Cell{x1, y1}) {
		p.set(c, false)
	}
}

// A shape is drawn in rows, with # for a wall.
type shape []string

func (s shape) at(corner Cell) (cells []Cell) {
	for y, row := range s {
		for x, mark := range row {
			if mark == '#' {
				cells = append(cells, Cell{corner.X + x, corner.Y + y})
			}
		}
	}
	return cells
}

// centre draws a shape whose sides are even around the block of 2×2 at x, y.
func (p *plan) centre(s shape, x, y int) {
	for _, c := range s.at(Cell{x + 1 - len(s[0])/2, y + 1 - len(s)/2}) {
		p.set(c, true)
	}
}

// decorate adds up to count ornaments, where they leave wide ways around them.
func (p *plan) decorate(count int) {
	const tries = 60
	ornaments := []shape{
		{"##", "##"}, {"####"}, {"#", "#", "#", "#"}, {"###", "###"}, {".#.", "###", ".#."},
		{"####", "#...", "#..."}, {"####", "...#", "...#"}, {"#...", "#...", "####"}, {"...#", "...#", "####"},
		{"#####", "..#..", "..#.."}, {"##..", ".##.", "..##"}, {"..##", ".##.", "##.."},
	}
	for try := 0; try < tries && count > 0; try++ {
		if cells := pick(p.dice, ornaments...).at(Cell{p.below(Width), p.below(Height)}); p.hasRoomFor(cells) {
			for _, c := range cells {
				p.set(c, true)
			}
			count--
		}
	}
}

// hasRoomFor reports whether cells keep their distance from every wall and edge, and
// from their own twins.
func (p *plan) hasRoomFor(cells []Cell) bool {
	const gap = 3
	for _, c := range cells {
		if !p.clear(Cell{c.X - gap, c.Y - gap}, Cell{c.X + gap, c.Y + gap}) {
			return false
		}
		for _, twin := range p.twins(c)[1:] {
			if slices.ContainsFunc(cells, func(o Cell) bool { return max(abs(o.X-twin.X), abs(o.Y-twin.Y)) <= gap }) {
				return false
			}
		}
	}
	return true
}
