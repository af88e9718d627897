// Package board draws a frame's board: as large as the terminal allows, with
// square cells, and in its mode's own look.
package board

import (
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

// A pixel is one column wide and half a row high, which makes it square. A
// scale is the side of a board's cell in pixels.
const (
	HalfBlocks = 1 // a cell is one pixel
	Glyphs     = 2 // a cell is two characters
	// A cell this large has room for a drawing.
	drawnScale = 3
	maxScale   = 16
)

// A Fit is how large a board is drawn, and how much of it.
type Fit struct {
	Scale int
	// Cells is the number in view, across and down.
	Cells protocol.Cell
	// Follows says that the view holds only the part around one place.
	Follows bool
	// W and H are the columns and rows that it takes, border included.
	W, H int
	// side is the width of the left and right borders.
	side int
}

// Choose returns the largest way to show the whole board in w by h characters,
// or a following view if there is none.
func Choose(f *protocol.Frame, t theme.Theme, w, h int) Fit {
	for scale := maxScale; scale >= HalfBlocks; scale-- {
		if fit := Within(f, t, scale, w, h); !fit.Follows && fit.W <= w && fit.H <= h && suits(t, scale) {
			return fit
		}
	}
	return Following(f, t, w, h)
}

// Following returns a view that grows with w and h, and shows no less for it.
func Following(f *protocol.Frame, t theme.Theme, w, h int) Fit {
	const leastAcross, leastDown = 30, 24
	scale := max(min((w-2)/leastAcross, 2*(h-2)/leastDown, maxScale), Glyphs)
	if !suits(t, scale) {
		scale--
	}
	return Within(f, t, scale, w, h)
}

// Within returns as much of the board as fits in w by h characters at that scale.
func Within(f *protocol.Frame, t theme.Theme, scale, w, h int) Fit {
	side := 1
	if newLook(t, f.Mode).Fence != nil && scale > HalfBlocks {
		side = 2 // a fence is made of cells
	}
	cells := protocol.Cell{X: min(max((w-2*side)/scale, 1), f.Width), Y: min(max(2*(h-2)/scale, 1), f.Height)}
	return Fit{
		Scale: scale, Cells: cells, Follows: cells.X < f.Width || cells.Y < f.Height,
		W: cells.X*scale + 2*side, H: (cells.Y*scale+1)/2 + 2, side: side,
	}
}

// suits reports whether a terminal can show a scale. Pixels carry nothing but
// colour, and an even scale does without them.
func suits(t theme.Theme, scale int) bool {
	return scale%2 == 0 || drawn(t, scale) || scale == HalfBlocks && t.Depth != theme.Mono && !t.ASCII
}

// drawn reports whether cells are drawings, rather than filled with glyphs.
func drawn(t theme.Theme, scale int) bool {
	return scale >= drawnScale && t.Depth == theme.Rich && !t.ASCII
}

// A window is the part of the board that is in view.
type window struct {
	frame  *protocol.Frame
	corner protocol.Cell
	w, h   int
}

func newWindow(f *protocol.Frame, fit Fit, focus protocol.Cell) window {
	start := func(focus, shown, size int) int {
		if f.Wrap && shown < size {
			return modulo(focus-shown/2, size)
		}
		return min(max(focus-shown/2, 0), size-shown)
	}
	w, h := fit.Cells.X, fit.Cells.Y
	return window{f, protocol.Cell{X: start(focus.X, w, f.Width), Y: start(focus.Y, h, f.Height)}, w, h}
}

// find returns where in the window a board cell is, and whether it is in view.
func (w window) find(c protocol.Cell) (x, y int, visible bool) {
	x, y = c.X-w.corner.X, c.Y-w.corner.Y
	if f := w.frame; f.Wrap {
		// Around the window's middle, so that a hint points the short way.
		left, above := (f.Width-w.w)/2, (f.Height-w.h)/2
		x, y = modulo(x+left, f.Width)-left, modulo(y+above, f.Height)-above
	}
	return x, y, x >= 0 && x < w.w && y >= 0 && y < w.h
}

// cell is the reverse of find.
func (w window) cell(x, y int) protocol.Cell {
	return protocol.Cell{X: (w.corner.X + x) % w.frame.Width, Y: (w.corner.Y + y) % w.frame.Height}
}

// opens reports whether the board goes on past the window's side in that direction.
func (w window) opens(side protocol.Dir) bool {
	switch f := w.frame; {
	case f.Wrap:
		return true
	case side == protocol.Up:
		return w.corner.Y > 0
	case side == protocol.Left:
		return w.corner.X > 0
	case side == protocol.Down:
		return w.corner.Y+w.h < f.Height
	}
	return w.corner.X+w.w < w.frame.Width
}

func modulo(n, size int) int { return (n%size + size) % size }

// Closer returns a view in w by h characters with larger cells than fit has.
func Closer(f *protocol.Frame, t theme.Theme, fit Fit, w, h int) Fit {
	const scale = 8
	return Within(f, t, max(scale, fit.Scale), w, h)
}
