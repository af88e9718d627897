package board

import (
	"cmp"
	"slices"

	"snake.example/snake/protocol"
)

// crashesInView includes those just off the board.
func (d *drawing) crashesInView() []protocol.Cell {
	return slices.DeleteFunc(slices.Clone(d.Crashes), func(c protocol.Cell) bool {
		_, _, visible := d.find(protocol.Cell{X: min(max(c.X, 0), d.Frame.Width-1), Y: min(max(c.Y, 0), d.Frame.Height-1)})
		return !visible
	})
}

// hintAtFood puts arrows on the border toward the nearest food out of view.
func (d *drawing) hintAtFood() {
	const maxHints = 3
	var hidden []protocol.Cell
	for _, food := range d.Frame.Food {
		if x, y, visible := d.find(protocol.Cell{X: food.X, Y: food.Y}); !visible {
			hidden = append(hidden, protocol.Cell{X: x, Y: y})
		}
	}
	fromX, fromY, _ := d.find(d.Focus)
	distance := func(c protocol.Cell) int { return max(c.X-fromX, fromX-c.X) + max(c.Y-fromY, fromY-c.Y) }
	slices.SortStableFunc(hidden, func(a, b protocol.Cell) int { return cmp.Compare(distance(a), distance(b)) })
	for _, c := range hidden[:min(len(hidden), maxHints)] {
		arrow := d.Theme.Pick("▼", "v")
		switch {
		case c.X < 0:
			arrow = d.Theme.Pick("◄", "<")
		case c.X >= d.w:
			arrow = d.Theme.Pick("►", ">")
		case c.Y < 0:
			arrow = d.Theme.Pick("▲", "^")
		}
		x := min(max(d.inner.X+c.X*d.fit.Scale+(d.fit.Scale-1)/2, d.outer.X), d.outer.Right()-1)
		y := min(max(d.inner.Y+(c.Y*d.fit.Scale+d.fit.Scale/2)>>1, d.outer.Y), d.outer.Bottom()-1)
		d.grid.Text(x, y, arrow, d.Theme.Danger().Bolder())
	}
}
