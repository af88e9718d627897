package board

import (
	"time"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

// A Picture is a frame as one person sees it.
type Picture struct {
	Frame *protocol.Frame
	Theme theme.Theme
	// You is the viewer's own or followed snake, or 0.
	You int
	// Second is the snake of another player at the same keyboard, or 0.
	Second int
	// Focus is the middle of a following view.
	Focus protocol.Cell
	// Label and SecondLabel, if any, point out those two snakes.
	Label, SecondLabel string
	// Named are the snakes whose names stand by their heads, as far as there is
	// room. The first get it first.
	Named []int
	// Ghosts are earlier runs of a course.
	Ghosts []Ghost
	// Crashes are the cells to mark. One may be just off the board.
	Crashes []protocol.Cell
	// Motion is nil for a still picture.
	Motion *Motion
}

// Skin returns the look of a seat in this picture.
func (p Picture) Skin(s *protocol.Snake) theme.Skin {
	if p.standsOut(s) {
		return p.Theme.OwnSkin(s.Color, s.ID == p.Second)
	}
	return p.Theme.Skin(s.Color)
}

// standsOut reports whether s is one's own in a crowd or a team, where others look alike.
func (p Picture) standsOut(s *protocol.Snake) bool {
	return p.owns(s.ID) && (len(p.Frame.Snakes) > theme.Skins || p.Frame.Teams > 0)
}

func (p Picture) owns(id int) bool { return id != 0 && (id == p.You || id == p.Second) }

// A drawing is a Picture being put on a grid.
type drawing struct {
	Picture
	window
	grid  *grid.Grid
	look  look
	fit   Fit
	outer grid.Rect
	inner grid.Rect
}

// Draw paints the board and its border with its top-left corner at x, y. It
// returns when the picture changes by itself, or zero if it never does.
func (p Picture) Draw(g *grid.Grid, x, y int, fit Fit) time.Time {
	outer := grid.Rect{X: x, Y: y, W: fit.W, H: fit.H}
	d := &drawing{
		Picture: p, window: newWindow(p.Frame, fit, p.Focus), grid: g,
		look: newLook(p.Theme, p.Frame.Mode), fit: fit, outer: outer, inner: outer.Inset(fit.side, 1),
	}
	if drawn(p.Theme, fit.Scale) {
		d.illustrate()
	} else {
		d.tile()
	}
	if fit.Follows && p.You != 0 {
		d.hintAtFood()
	}
	d.label()
	return p.Motion.next(d.glides())
}

// glides reports whether snakes move between ticks. A following view moves by
// whole cells, and would make them shake.
func (d *drawing) glides() bool { return drawn(d.Theme, d.fit.Scale) && !d.fit.Follows }

// Place returns the characters in which Draw shows a board cell.
func (p Picture) Place(c protocol.Cell, x, y int, fit Fit) grid.Rect {
	column, row, _ := newWindow(p.Frame, fit, p.Focus).find(c)
	top := 2 + row*fit.Scale
	return grid.Rect{X: x + fit.side + column*fit.Scale, Y: y + top>>1, W: fit.Scale, H: (top&1 + fit.Scale + 1) / 2}
}

func (d *drawing) place(c protocol.Cell) grid.Rect { return d.Place(c, d.outer.X, d.outer.Y, d.fit) }

// eachSnake ends with one's own, which so stays on top where snakes cross.
func (d *drawing) eachSnake(draw func(*protocol.Snake)) {
	for i := range d.Frame.Snakes {
		if s := &d.Frame.Snakes[i]; !d.owns(s.ID) {
			draw(s)
		}
	}
	for _, id := range [...]int{d.Second, d.You} {
		if own := d.Frame.Snake(id); own != nil {
			draw(own)
		}
	}
}

// bodyOf is where a snake is or is about to be, which it shows by blinking.
func (d *drawing) bodyOf(s *protocol.Snake) (body []protocol.Cell, faded bool) {
	const blinkTicks = 2
	if s.Alive {
		return s.Body, false
	}
	return s.Entry, d.Frame.Tick/blinkTicks%2 == 0
}

func (d *drawing) alone() bool { return len(d.Frame.Snakes) == 1 }

// heading is where a snake points, or will once it has entered.
func (d *drawing) heading(s *protocol.Snake) protocol.Dir {
	if !s.Alive && len(s.Entry) > 1 {
		for _, dir := range directions() {
			if d.Frame.Neighbor(s.Entry[1], dir) == s.Entry[0] {
				return dir
			}
		}
	}
	return s.Dir
}

func directions() [4]protocol.Dir {
	return [...]protocol.Dir{protocol.Up, protocol.Right, protocol.Down, protocol.Left}
}

// Legend returns one cell each of a snake's body, of food and of a trap.
func (p Picture) Legend(s *protocol.Snake) (body, food, trap grid.Cell) {
	l := newLook(p.Theme, p.Frame.Mode)
	cell := func(t tile) grid.Cell { return grid.Cell{Text: t.text, Style: t.style} }
	return cell(l.segment(p.Skin(s), len(p.Frame.Snakes) == 1, 1, p.Frame.Round)), cell(l.food(protocol.Food{})), cell(l.trap())
}
