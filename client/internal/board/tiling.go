package board

import (
	"math"
	"slices"
	"strings"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/palette"
	"snake.example/snake/protocol"
)

// A tiling shows each cell as a tile: where cells are too small for a drawing,
// or the terminal has too few colours for one.
type tiling struct {
	*drawing
	tiles []tile
}

func (d *drawing) tile() {
	t := tiling{d, make([]tile, d.w*d.h)}
	for i := range t.tiles {
		t.tiles[i] = d.look.floor(d.cell(i%d.w, i/d.w))
	}
	t.layAll(d.Frame.Hazards, d.look.hazard())
	for _, g := range d.Ghosts {
		t.layGhost(g)
	}
	t.laySparks()
	t.layAll(d.Frame.Walls, d.look.wall())
	t.layAll(d.Frame.Traps, d.look.trap())
	t.layFood()
	d.eachSnake(t.laySnake)
	if d.fit.Scale == HalfBlocks {
		t.paintPixels()
	} else {
		t.paintGlyphs()
	}
	t.markCrashes()
}

func (t tiling) lay(c protocol.Cell, what tile) {
	if x, y, visible := t.find(c); visible {
		t.tiles[y*t.w+x] = what
	}
}

func (t tiling) layAll(cells []protocol.Cell, what tile) {
	for _, c := range cells {
		t.lay(c, what)
	}
}

func (t tiling) laySparks() {
	for s := range t.Motion.sparks() {
		c := protocol.Cell{X: s.from.X + int(math.Round(s.offset.x)), Y: s.from.Y + int(math.Round(s.offset.y))}
		t.lay(c, t.look.spark(s))
	}
}

func (t tiling) layFood() {
	for _, food := range t.Frame.Food {
		what := t.food(food)
		for i := range food.Size * food.Size {
			t.lay(protocol.Cell{X: food.X + i%food.Size, Y: food.Y + i/food.Size}, what)
		}
	}
}

func (t tiling) laySnake(s *protocol.Snake) {
	skin := t.Skin(s)
	body, faded := t.bodyOf(s)
	for i, c := range slices.Backward(body) {
		switch {
		case faded:
			t.lay(c, t.look.glyph("░░", "::", skin.Color))
		case s.Alive && t.layHeld(s, i, skin):
		case i == 0:
			t.lay(c, t.look.head(skin, t.alone(), t.owns(s.ID), t.heading(s)))
		case palette.Banded(c.X, c.Y):
			t.lay(c, t.look.segment(skin.Banded(), t.alone(), i, t.Frame.Round))
		default:
			t.lay(c, t.look.segment(skin, t.alone(), i, t.Frame.Round))
		}
	}
}

func (t tiling) paintPixels() {
	// A line can't follow a board that ends in the middle of a row.
	ragged := t.h%2 == 1 || t.look.Fence != nil
	r := t.newRaster()
	defer r.release()
	for i, what := range t.tiles {
		r.set(i%t.w, i/t.w, what.pixel)
	}
	if ragged {
		t.surround(r)
	}
	r.paint(t.grid, t.outer)
	if !ragged {
		t.border()
	}
}

func (t tiling) paintGlyphs() {
	t.border()
	scale := t.fit.Scale
	for i, what := range t.tiles {
		t.fill(grid.Rect{X: t.inner.X + i%t.w*scale, Y: t.inner.Y + i/t.w*scale/2, W: scale, H: scale / 2}, what)
	}
}

func (t tiling) fill(r grid.Rect, what tile) {
	switch {
	case r.W == Glyphs:
		t.grid.Text(r.X, r.Y, what.text, what.style)
	case what.single:
		t.grid.Fill(r, " ", what.style)
		t.grid.Text(r.X+r.W/2-1, r.Y+(r.H-1)/2, what.text, what.style)
	default:
		for y := r.Y; y < r.Bottom(); y++ {
			t.grid.Text(r.X, y, strings.Repeat(what.text, r.W/2), what.style)
		}
	}
}

// markCrashes puts a crash into the wall on the border itself.
func (t tiling) markCrashes() {
	for _, c := range t.crashesInView() {
		t.grid.Fill(t.place(c).Within(t.outer), "X", t.look.crash())
	}
}
