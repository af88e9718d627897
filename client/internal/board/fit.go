// Package board draws a frame's board: as large as the terminal allows, with
// square cells, and in its mode's own look.
package board

import (
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

// A Way is how board cells become terminal cells, which are twice as tall as
// they are wide.
type Way int

// The ways, best first.
const (
	Wide   Way = iota // two columns a cell
	Half              // two cells a character, in half blocks
	Follow            // two columns a cell, and only the part around one place
)

// A Fit is a way and the room it takes, border included.
type Fit struct {
	Way  Way
	W, H int
	// side is the width of the left and right borders.
	side int
}

// Choose returns the best way to show the board in w by h cells.
func Choose(f *protocol.Frame, t theme.Theme, w, h int) Fit {
	side := 1
	if newLook(t, f.Mode).Fence != nil {
		side = 2 // a fence is made of cells
	}
	if wide := (Fit{Wide, 2*f.Width + 2*side, f.Height + 2, side}); wide.W <= w && wide.H <= h {
		return wide
	}
	// Half blocks carry nothing but colour.
	if half := (Fit{Half, f.Width + 2, (f.Height+1)/2 + 2, 1}); half.W <= w && half.H <= h && t.Depth != theme.Mono && !t.ASCII {
		return half
	}
	return Following(f, w, h)
}

// Following returns the largest following view within w by h cells.
func Following(f *protocol.Frame, w, h int) Fit {
	return Fit{Follow, 2*min(max((w-2)/2, 1), f.Width) + 2, min(max(h-2, 1), f.Height) + 2, 1}
}

// A window is the part of the board that is in view.
type window struct {
	frame  *protocol.Frame
	corner protocol.Cell
	w, h   int
}

func newWindow(f *protocol.Frame, fit Fit, focus protocol.Cell) window {
	if fit.Way != Follow {
		return window{frame: f, w: f.Width, h: f.Height}
	}
	w, h := (fit.W-2)/2, fit.H-2
	start := func(focus, shown, size int) int {
		if f.Wrap && shown < size {
			return modulo(focus-shown/2, size)
		}
		return min(max(focus-shown/2, 0), size-shown)
	}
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

func modulo(n, size int) int { return (n%size + size) % size }
