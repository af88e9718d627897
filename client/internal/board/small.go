package board

import (
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

// DrawSmall paints the whole board, shrunk to fit at the top of r with its
// border, and returns the area it took. It shows walls and heads, and for a
// snake alone the food and traps too.
func (p Picture) DrawSmall(g *grid.Grid, r grid.Rect) grid.Rect {
	f := p.Frame
	if r.W < 4 || r.H < 3 {
		return grid.Rect{X: r.X, Y: r.Y}
	}
	ceiling := func(n, d int) int { return (n + d - 1) / d }
	scale := max(ceiling(f.Width, r.W-2), ceiling(f.Height, 2*(r.H-2)))
	w, h := ceiling(f.Width, scale), ceiling(f.Height, scale)
	small := newRaster(grid.Rect{W: w, H: h + h%2})
	defer small.release()
	set := func(c protocol.Cell, color grid.Color) { small.set(c.X/scale, c.Y/scale, color) }
	// Any colour but ink will do where none is shown: it marks the pixel as taken.
	gray := grid.Index(theme.Colors().Wall.Numbered)
	for _, c := range f.Walls {
		set(c, gray)
	}
	if len(f.Snakes) == 1 {
		for _, c := range f.Traps {
			set(c, pixelOf(p.Theme.Color(theme.Colors().Trap)))
		}
		for _, food := range f.Food {
			set(protocol.Cell{X: food.X, Y: food.Y}, pixelOf(p.Theme.Color(theme.Colors().Fruit)))
		}
	}
	for i := range f.Snakes {
		if s := &f.Snakes[i]; s.Alive && p.Theme.Depth == theme.Rich && (len(f.Snakes) <= theme.Skins || f.Teams > 0) {
			set(s.Body[0], p.Theme.Skin(s.Color).Color)
		} else if s.Alive {
			set(s.Body[0], gray)
		}
	}
	ownX, ownY := p.Focus.X/scale, p.Focus.Y/scale/2

	r.W, r.H = w+2, ceiling(h, 2)+2
	inner := r.Inset(1, 1)
	g.Box(r, p.Theme.Solid(), p.Theme.Faint())
	if p.Theme.Depth == theme.Rich && !p.Theme.ASCII {
		small.paint(g, inner)
	} else {
		g.Fill(inner, " ", grid.Style{})
		for i, pixel := range small.pixels {
			if pixel != empty {
				g.Text(inner.X+i%w, inner.Y+i/w/2, ":", grid.Style{})
			}
		}
	}
	if p.You != 0 && f.Contains(p.Focus) {
		g.Text(inner.X+ownX, inner.Y+ownY, "@", p.Theme.Selected())
	}
	return r
}
