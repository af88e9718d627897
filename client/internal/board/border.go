package board

import (
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/protocol"
)

// sideOf is the strip along one side of inner, within outer, without corners.
func sideOf(dir protocol.Dir, inner, outer grid.Rect) grid.Rect {
	switch dir {
	case protocol.Up:
		return grid.Rect{X: inner.X, Y: outer.Y, W: inner.W, H: inner.Y - outer.Y}
	case protocol.Down:
		return grid.Rect{X: inner.X, Y: inner.Bottom(), W: inner.W, H: outer.Bottom() - inner.Bottom()}
	case protocol.Left:
		return grid.Rect{X: outer.X, Y: inner.Y, W: inner.X - outer.X, H: inner.H}
	}
	return grid.Rect{X: inner.Right(), Y: inner.Y, W: outer.Right() - inner.Right(), H: inner.H}
}

// border is solid where a wall is, and dashed where the board goes on.
func (d *drawing) border() {
	style, dashed := grid.Style{FG: d.look.borderColor()}, d.Theme.Dashed()
	if d.look.Fence == nil {
		d.grid.Box(d.outer, d.Theme.Solid(), style)
	} else {
		post := d.look.sprite(d.look.Fence, 0).text
		for y := d.outer.Y; y < d.outer.Bottom(); y++ {
			for x := d.outer.X; x < d.outer.Right(); x += 2 {
				if !d.inner.Contains(x, y) {
					d.grid.Text(x, y, post, style)
				}
			}
		}
	}
	if !d.Frame.Wrap {
		style = d.Theme.Faint()
	}
	for i, dir := range directions() {
		if d.opens(dir) {
			d.grid.Fill(sideOf(dir, d.inner, d.outer), [...]string{dashed.Across, dashed.Down}[i%2], style)
		}
	}
}

// surround is border in pixels.
func (d *drawing) surround(r *raster) {
	const dash = 2
	scale, thick := d.fit.Scale, d.fit.side
	inner := grid.Rect{W: d.w * scale, H: d.h * scale}
	outer, color := inner.Inset(-thick, -thick), pixelOf(d.look.borderColor())
	for i, dir := range directions() {
		side, across := sideOf(dir, inner, outer), i%2 == 0
		if across && !d.opens(dir) {
			side = side.Inset(-thick, 0)
		}
		for n := range side.W * side.H {
			x, y := side.X+n%side.W, side.Y+n/side.W
			along := y
			if across {
				along = x
			}
			gap := d.opens(dir) && along/dash%2 == 1 || thick > 1 && modulo(along, scale) == scale-1
			if !gap {
				r.set(x, y, color)
			}
		}
	}
}
