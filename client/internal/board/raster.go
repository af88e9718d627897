package board

import (
	"math"
	"slices"
	"sync"

	"snake.example/snake/client/internal/grid"
)

const (
	empty grid.Color = grid.Default
	// ink is the terminal's own foreground, which shows on any background.
	ink grid.Color = 1
)

// A point is a place, or a way to go.
type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) times(n float64) point { return point{p.x * n, p.y * n} }

// across is p turned by a quarter.
func (p point) across() point { return point{-p.y, p.x} }

// A raster is a picture in pixels.
type raster struct {
	pixels []grid.Color
	// bounds holds the pixels, and clip those that may be set. The board's own
	// corner is at 0, 0, so a border lies before it.
	bounds, clip grid.Rect
}

// spareRasters lets an SSH server's sessions share a few.
var spareRasters = sync.Pool{New: func() any { return new(raster) }}

func newRaster(bounds grid.Rect) *raster {
	r, _ := spareRasters.Get().(*raster)
	r.bounds, r.clip = bounds, bounds
	r.pixels = slices.Grow(r.pixels[:0], bounds.W*bounds.H)[:bounds.W*bounds.H]
	clear(r.pixels)
	return r
}

func (d *drawing) newRaster() *raster {
	return newRaster(grid.Rect{X: -d.fit.side, Y: -2, W: d.fit.W, H: 2 * d.fit.H})
}

func (r *raster) release() { spareRasters.Put(r) }

func (r *raster) set(x, y int, color grid.Color) {
	if r.clip.Contains(x, y) {
		r.pixels[(y-r.bounds.Y)*r.bounds.W+x-r.bounds.X] = color
	}
}

func (r *raster) dot(p point, color grid.Color) {
	r.set(int(math.Floor(p.x)), int(math.Floor(p.y)), color)
}

func (r *raster) fill(area grid.Rect, color grid.Color) {
	area = area.Within(r.clip)
	for y := area.Y; y < area.Bottom(); y++ {
		row := r.pixels[(y-r.bounds.Y)*r.bounds.W+area.X-r.bounds.X:][:area.W]
		for x := range row {
			row[x] = color
		}
	}
}

// shape sets each pixel within reach of middle whose offset from it is inside.
func (r *raster) shape(middle point, reach float64, color grid.Color, inside func(x, y float64) bool) {
	for y := math.Floor(middle.y - reach); y < middle.y+reach; y++ {
		for x := math.Floor(middle.x - reach); x < middle.x+reach; x++ {
			if inside(x+0.5-middle.x, y+0.5-middle.y) {
				r.set(int(x), int(y), color)
			}
		}
	}
}

func (r *raster) disc(middle point, radius float64, color grid.Color) {
	r.shape(middle, radius, color, func(x, y float64) bool { return x*x+y*y < radius*radius })
}

// line has round ends.
func (r *raster) line(from, to point, radius float64, color grid.Color) {
	half := to.plus(from.times(-1)).times(0.5)
	length := max(half.x*half.x+half.y*half.y, 1e-9)
	r.shape(from.plus(half), radius+max(math.Abs(half.x), math.Abs(half.y)), color, func(x, y float64) bool {
		along := min(max((x*half.x+y*half.y)/length, -1), 1)
		x, y = x-along*half.x, y-along*half.y
		return x*x+y*y < radius*radius
	})
}

// paint puts the pixels on area, two to a character.
func (r *raster) paint(g *grid.Grid, area grid.Rect) {
	w := r.bounds.W
	for y := range r.bounds.H / 2 {
		upper, lower := r.pixels[2*y*w:][:w], r.pixels[(2*y+1)*w:][:w]
		for x, end := 0, 0; x < w; x = end {
			for end < w && upper[end] == upper[x] && lower[end] == lower[x] {
				end++
			}
			char, style := halfBlock(upper[x], lower[x])
			g.Fill(grid.Rect{X: area.X + x, Y: area.Y + y, W: end - x, H: 1}, char, style)
		}
	}
}

// halfBlock always draws the lower half, since in many fonts the upper one leaves
// a line above it. Ink can only be a foreground, and empty only a background.
func halfBlock(upper, lower grid.Color) (string, grid.Style) {
	foreground := func(c grid.Color) grid.Color {
		if c == ink {
			return grid.Default
		}
		return c
	}
	switch {
	case upper == ink && lower == ink:
		return " ", grid.Style{Reverse: true}
	case upper == lower:
		return " ", grid.Style{BG: upper}
	case upper == ink || lower == empty:
		return "▄", grid.Style{FG: foreground(upper), BG: lower, Reverse: true}
	}
	return "▄", grid.Style{FG: foreground(lower), BG: upper}
}
