package board

import (
	"cmp"
	"slices"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

// border is solid where a wall is, and dashed where the board goes on.
func (d *drawing) border() {
	style, r := d.Theme.Quiet(), d.outer
	if d.look.Fence != nil {
		style = grid.Style{FG: d.look.sprite(d.look.Fence, 0).style.FG}
		if d.fit.Way != Follow && !d.Frame.Wrap {
			d.fence(style)
			return
		}
	}
	if d.Frame.Wrap {
		d.grid.Box(r, d.Theme.Dashed(), style)
		return
	}
	d.grid.Box(r, d.Theme.Solid(), style)
	open := func(goesOn bool, side grid.Rect, char string) {
		if goesOn {
			d.grid.Fill(side, char, d.Theme.Faint())
		}
	}
	dashed := d.Theme.Dashed()
	open(d.corner.Y > 0, grid.Rect{X: d.inner.X, Y: r.Y, W: d.inner.W, H: 1}, dashed.Across)
	open(d.corner.Y+d.h < d.Frame.Height, grid.Rect{X: d.inner.X, Y: r.Bottom() - 1, W: d.inner.W, H: 1}, dashed.Across)
	open(d.corner.X > 0, grid.Rect{X: r.X, Y: d.inner.Y, W: 1, H: d.inner.H}, dashed.Down)
	open(d.corner.X+d.w < d.Frame.Width, grid.Rect{X: r.Right() - 1, Y: d.inner.Y, W: 1, H: d.inner.H}, dashed.Down)
}

func (d *drawing) fence(style grid.Style) {
	if d.fit.Way == Half {
		d.grid.Box(d.outer, grid.Border{Across: "▄", Down: "█", TopLeft: "▄", TopRight: "▄", BottomLeft: "▀", BottomRight: "▀"}, style)
		d.grid.Fill(grid.Rect{X: d.inner.X, Y: d.inner.Bottom(), W: d.inner.W, H: 1}, "▀", style)
		return
	}
	for y := d.outer.Y; y < d.outer.Bottom(); y++ {
		for x := d.outer.X; x < d.outer.Right(); x += 2 {
			if !d.inner.Contains(x, y) {
				d.grid.Text(x, y, d.look.sprite(d.look.Fence, 0).text, style)
			}
		}
	}
}

// markCrashes puts a crash into the wall on the border itself.
func (d *drawing) markCrashes() {
	mark := d.look.crash()
	for _, c := range d.Crashes {
		if _, _, visible := d.find(d.nearestOnBoard(c)); !visible {
			continue
		}
		x, y := d.Place(c, d.outer.X, d.outer.Y, d.fit)
		for column := range 2 {
			if d.outer.Contains(x+column, y) && (column == 0 || d.fit.Way != Half) {
				d.grid.Text(x+column, y, mark.text[column:column+1], mark.style)
			}
		}
	}
}

func (d *drawing) nearestOnBoard(c protocol.Cell) protocol.Cell {
	return protocol.Cell{X: min(max(c.X, 0), d.Frame.Width-1), Y: min(max(c.Y, 0), d.Frame.Height-1)}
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
		x := min(max(d.inner.X+2*c.X, d.outer.X), d.outer.Right()-1)
		y := min(max(d.inner.Y+c.Y, d.outer.Y), d.outer.Bottom()-1)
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
	head := slices.Concat(s.Entry, s.Body)[0]
	x, y := d.Place(head, d.outer.X, d.outer.Y, d.fit)
	var text string
	switch dir := d.heading(s); {
	case dir == protocol.Up || dir == protocol.Down:
		if text = " " + d.Theme.Pick("◄", "<") + " " + d.Label + " "; x+3+grid.Width(text) <= d.outer.Right() {
			x += 3
		} else {
			text = " " + d.Label + " " + d.Theme.Pick("►", ">") + " "
			x -= grid.Width(text) + 1
		}
	case y > d.inner.Y:
		text, x, y = " "+d.Theme.Pick("▼", "v")+" "+d.Label+" ", x-1, y-1
	default:
		text, x, y = " "+d.Theme.Pick("▲", "^")+" "+d.Label+" ", x-1, y+1
	}
	style := grid.Style{BG: d.look.ground, Bold: true}
	if d.look.ground != grid.Default {
		style.FG = d.Theme.Color(theme.Colors().White)
	}
	d.grid.Text(max(min(x, d.outer.Right()-grid.Width(text)), d.outer.X), y, text, style)
}
