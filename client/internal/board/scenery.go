package board

import (
	"math"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/palette"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

// An illustration draws each cell in pixels, on a ground of its own.
type illustration struct {
	*drawing
	*raster
	// side is a cell's, in pixels.
	side float64
	// ground and pattern are the floor's two colours.
	ground, pattern palette.Color
}

func (d *drawing) illustrate() {
	il := illustration{drawing: d, raster: d.newRaster(), side: float64(d.fit.Scale)}
	defer il.release()
	il.ground, il.pattern = d.look.floorColors()
	d.surround(il.raster)
	il.clip = grid.Rect{W: d.w * d.fit.Scale, H: d.h * d.fit.Scale}
	il.floor()
	il.each(d.Frame.Hazards, il.hazard)
	for _, g := range d.Ghosts {
		il.ghost(g)
	}
	il.sparks()
	il.each(d.Frame.Walls, il.wall)
	il.each(d.Frame.Traps, il.trap)
	for _, food := range d.Frame.Food {
		il.food(food)
	}
	d.eachSnake(il.snake)
	il.clip = il.bounds
	for _, c := range d.crashesInView() {
		il.crash(c)
	}
	il.paint(d.grid, d.outer)
}

func (il illustration) color(c palette.Color) grid.Color { return il.Theme.Color(c) }

// square returns a cell's pixels, and whether it is in view.
func (il illustration) square(c protocol.Cell) (grid.Rect, bool) {
	x, y, visible := il.find(c)
	scale := il.fit.Scale
	return grid.Rect{X: x * scale, Y: y * scale, W: scale, H: scale}, visible
}

func middleOf(r grid.Rect) point {
	return point{float64(r.X) + float64(r.W)/2, float64(r.Y) + float64(r.H)/2}
}

// spaced leaves a line free between r and its neighbours.
func spaced(r grid.Rect) grid.Rect { return grid.Rect{X: r.X, Y: r.Y, W: r.W - 1, H: r.H - 1} }

func (il illustration) each(cells []protocol.Cell, draw func(grid.Rect)) {
	for _, c := range cells {
		if r, visible := il.square(c); visible {
			draw(r)
		}
	}
}

func (il illustration) floor() {
	il.fill(il.clip, il.color(il.ground))
	kind, color, scale := il.look.shapes.Pattern, il.color(il.pattern), il.fit.Scale
	if il.fit.Follows && kind == "checks" {
		kind = "dots" // checks would change every character at every step
	}
	for i := range il.w * il.h {
		c, r := il.cell(i%il.w, i/il.w), grid.Rect{X: i % il.w * scale, Y: i / il.w * scale, W: scale, H: scale}
		switch {
		case kind == "checks" && (c.X+c.Y)%2 == 1:
			il.fill(r, color)
		case kind == "tiles":
			il.fill(spaced(r), color)
		case kind == "lines":
			il.fill(grid.Rect{X: r.X + scale/2, Y: r.Y, W: 1, H: scale}, color)
			il.fill(grid.Rect{X: r.X, Y: r.Y + scale/2, W: scale, H: 1}, color)
		case kind == "dots" && sparse(c):
			il.dot(middleOf(r), il.Theme.Faint().FG)
		case kind == "plain" && sparse(c):
			il.fill(grid.Rect{X: r.X, Y: r.Y + scale/2, W: scale - 1, H: 1}, color)
		}
	}
}

func (il illustration) hazard(r grid.Rect) {
	il.fill(r, il.color(il.look.onGround(theme.Colors().HazardFill)))
	il.dot(middleOf(r), il.color(theme.Colors().Hazard))
}

func (il illustration) wall(r grid.Rect) {
	il.fill(r, il.color(theme.Colors().Wall.Mix(theme.Colors().Black, 0.3)))
	il.fill(spaced(r), il.color(theme.Colors().Wall))
}

func (il illustration) cross(middle point, reach, width float64, color grid.Color) {
	il.shape(middle, reach, color, func(x, y float64) bool { return math.Abs(math.Abs(x)-math.Abs(y)) < width })
}

func (il illustration) trap(r grid.Rect) {
	il.cross(middleOf(r), il.side/2, il.side/5, il.color(theme.Colors().Trap))
	il.disc(middleOf(r), il.side/5, il.color(theme.Colors().Trap.Mix(theme.Colors().White, 0.6)))
}

// crash is drawn on the border for a snake that has run into it.
func (il illustration) crash(c protocol.Cell) {
	r, _ := il.square(c)
	r.X = min(max(r.X, il.bounds.X), il.bounds.Right()-r.W)
	r.Y = min(max(r.Y, il.bounds.Y+1), il.bounds.Bottom()-r.H-1)
	il.fill(r, il.color(theme.Colors().Crash))
	il.cross(middleOf(r), il.side/2, il.side/7, il.color(theme.Colors().White))
}

func (il illustration) food(f protocol.Food) {
	r, _ := il.square(protocol.Cell{X: f.X, Y: f.Y})
	r.W, r.H = r.W*f.Size, r.H*f.Size
	middle, radius := middleOf(r), float64(r.W)/2
	colors := theme.Colors()
	shape, fruit, shine := il.look.shapes.Food, il.color(colors.Fruit), il.color(colors.White)
	own, known := palette.Get().Foods[f.Kind]
	if palette.OutlineOf(own.Shape) != nil {
		il.drawBonus(r, f, own)
		return
	}
	if known {
		shape, fruit = own.Shape, il.color(own.Color)
	} else if il.look.Food != nil && len(il.look.Food.Colors) > 0 {
		fruit = il.look.food(f).pixel
	}
	switch shape {
	case "square":
		il.fill(r, fruit)
	case "target":
		il.disc(middle, radius, fruit)
		il.disc(middle, max(radius*0.6, 0.8), shine)
		il.disc(middle, max(radius*0.3-0.5, 0), fruit)
	case "spark":
		il.disc(middle, radius, fruit)
		il.disc(middle, radius/2, shine)
	default:
		il.disc(middle, radius, fruit)
		il.fill(grid.Rect{X: r.X + max(r.W/4, 1), Y: r.Y + max(r.H/4, 1), W: max(r.W/5, 1), H: max(r.H/5, 1)}, shine)
		leaf := max(r.W/5, 1)
		il.fill(grid.Rect{X: r.X + r.W/2, Y: r.Y - 1, W: max(r.W*2/5, 1), H: leaf}, il.color(colors.Leaf))
	}
}

func (il illustration) sparks() {
	for s := range il.Motion.sparks() {
		r, _ := il.square(s.from)
		at, color := middleOf(r).plus(s.offset.times(il.side)), il.look.spark(s).pixel
		size := (il.fit.Scale + 1) / 3
		if s.dying {
			size = (size + 1) / 2
		}
		il.fill(grid.Rect{X: int(at.x) - size/2, Y: int(at.y) - size/2, W: size, H: size}, color)
	}
}
