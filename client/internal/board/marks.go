package board

import (
	"cmp"
	"slices"

	"snake.example/snake/client/internal/grid"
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

// label points at the viewer's head from a side that neither its body nor its
// way ahead is on.
func (d *drawing) label() {
	s := d.Frame.Snake(d.You)
	if d.Label == "" || s == nil || len(s.Body)+len(s.Entry) == 0 {
		return
	}
	head := d.place(slices.Concat(s.Entry, s.Body)[0])
	x, y := head.X+(head.W-1)/2-1, head.Y+(head.H-1)/2
	var text string
	switch dir := d.heading(s); {
	case dir == protocol.Up || dir == protocol.Down:
		text, x = " "+d.Theme.Pick("◄", "<")+" "+d.Label+" ", head.Right()+1
		if x+grid.Width(text) > d.outer.Right() {
			text = " " + d.Label + " " + d.Theme.Pick("►", ">") + " "
			x = head.X - grid.Width(text) - 1
		}
	case head.Y > d.inner.Y:
		text, y = " "+d.Theme.Pick("▼", "v")+" "+d.Label+" ", head.Y-1
	default:
		text, y = " "+d.Theme.Pick("▲", "^")+" "+d.Label+" ", head.Bottom()
	}
	style := grid.Style{Bold: true}
	if drawn(d.Theme, d.fit.Scale) || d.look.ground != grid.Default {
		style = d.Theme.Selected()
	}
	d.grid.Text(max(min(x, d.outer.Right()-grid.Width(text)), d.outer.X), y, text, style)
}
