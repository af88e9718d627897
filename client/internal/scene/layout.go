package scene

import (
	"snake.example/snake/client/internal/board"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/palette"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/client/internal/ui"
)

const (
	// What an 80-column terminal leaves beside a board of 30 cells.
	sidebarColumns = 18
	// A following view any narrower is better off without the sidebar.
	leastViewColumns = 32
	leastStageWidth  = 80
)

// A layout is where the parts of a game go. The sidebar may have no width.
type layout struct {
	stage, board, sidebar grid.Rect
	fit                   board.Fit
	// split puts two views of that fit side by side, one for each player.
	split bool
}

func (s *Scene) layout(c *ui.Canvas) layout {
	all, fit := c.Bounds(), s.fit(c)
	width, split := fit.W, s.Second.ID != 0 && fit.Follows
	if split {
		width *= 2
	}
	side := min(all.W-width, [...]int{28, 32, 46}[c.Scale()-1])
	if side < sidebarColumns {
		side = 0
	}
	// Beside a short board the sidebar still gets the rows that it needs.
	rows := max(fit.H, min(all.H-2, 2*len(s.Frame.Snakes)+4, 22))
	if s.crowded() && side > 0 {
		rows = max(rows, min(all.H-2, len(s.Frame.Snakes)+16))
	}
	if s.Frame.Goal.Course {
		rows = max(rows, min(all.H-2, 13))
	}
	both := all.Center(width+side, rows)
	return layout{
		stage:   all.Center(max(both.W, leastStageWidth), rows+2),
		board:   grid.Rect{X: both.X, Y: both.Y, W: width, H: fit.H},
		sidebar: both.After(width+1).Inset(min(c.Scale()-1, 1), 0),
		fit:     fit,
		split:   split,
	}
}

// fit gives up the sidebar only to show a whole board that would else be specks, or cut off.
func (s *Scene) fit(c *ui.Canvas) board.Fit {
	f, w, h := s.Frame, c.Bounds().W, c.Bounds().H-2
	beside := w - sidebarColumns
	fit, full := board.Choose(f, c.Theme, beside, h), board.Choose(f, c.Theme, w, h)
	// A view that follows has a small map beside it, which grows with the window.
	view := board.Following(f, c.Theme, w-max(sidebarColumns, w/5), h)
	if beside < leastViewColumns {
		view = board.Following(f, c.Theme, w, h)
	}
	// With no rival to keep an eye on, most of the board in its own look is worth more than all of it in specks.
	most := board.Within(f, c.Theme, board.Glyphs, beside, h)
	if s.Second.ID != 0 {
		view = s.halfView(c)
	}
	switch legible := func(fit board.Fit) bool { return !fit.Follows && fit.Scale >= board.Glyphs }; {
	case s.CloseUp:
		return board.Closer(f, c.Theme, fit, beside, h)
	case s.Distant && !fit.Follows:
		return fit
	case s.Distant && !full.Follows:
		return full
	case palette.Get().Look(f.Mode).Follow && fit.Scale < view.Scale:
		return view
	case legible(fit):
		return fit
	case s.You != 0 && len(f.Snakes) > theme.Skins: // among so many specks, one's own would be lost
		return view
	case legible(full):
		return full
	case len(f.Snakes) == 1 && 2*most.Cells.X*most.Cells.Y >= f.Width*f.Height:
		return most
	case !fit.Follows:
		return fit
	case !full.Follows && !palette.Get().Look(f.Mode).Follow:
		return full
	}
	return view
}

// halfView is the view of each of two players at one keyboard.
func (s *Scene) halfView(c *ui.Canvas) board.Fit {
	w := c.Bounds().W
	if c.Scale() > 1 {
		w -= w / 5
	}
	return board.Following(s.Frame, c.Theme, w/2, c.Bounds().H-2)
}
