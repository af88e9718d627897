package scene

import (
	"cmp"
	"slices"
	"strconv"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/standings"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// Play draws the board with the scores beside it, and returns the board's area.
func (s *Scene) Play(c *ui.Canvas) grid.Rect {
	l := s.layout(c)
	s.Motion.Observe(s.Frame, c.Now)
	c.RedrawAt(s.picture(c).Draw(c.Grid, l.board.X, l.board.Y, l.fit))
	framing, told, goal := *s, false, s.Goal
	if l.sidebar.W > 0 {
		told = s.sidebar(c, l.sidebar, l.fit.Follows)
	} else if own := s.Frame.Snake(s.Followed); own != nil {
		goal = ui.Dotted(s.shortScore(c, own), goal)
	}
	if goal != "" {
		framing.Details = slices.Insert(slices.Clone(s.Details), 0, ui.Plain(goal))
	}
	onEdge(c, l.board, 0, cmp.Or(c.EdgesWarning(s.Frame), s.Alert), grid.Style{FG: c.Danger().FG, Bold: true, Reverse: true})
	onEdge(c, l.board, l.board.H-1, ui.Dotted(s.Marks...), c.Quiet())
	if news := s.news(); !told && s.Note == nil && len(news) > 0 && news[0].freshIn(s.Frame) {
		framing.Note = ui.Plain(c.Crash(news[0].Frame, news[0].Snake))
	}
	framing.frame(c, l.stage)
	return l.board
}

// onEdge writes on the board's border, where it hides nothing.
func onEdge(c *ui.Canvas, board grid.Rect, row int, words string, style grid.Style) {
	if words != "" {
		c.WriteMiddle(board.Inset(1, 0), row, ui.Styled(" "+words+" ", style))
	}
}

func (s *Scene) shortScore(c *ui.Canvas, own *protocol.Snake) string {
	score := c.Say("game.score_is", "score", own.Score)
	if rivals := len(standings.Of(s.Frame)); rivals > 1 && own.Place > 0 {
		return ui.Dotted(score, strconv.Itoa(own.Place)+"/"+strconv.Itoa(rivals))
	}
	return score
}

// Countdown puts the seconds that are left on the board.
func (s *Scene) Countdown(c *ui.Canvas) {
	digits := strconv.Itoa(max(s.Frame.Countdown, 1))
	lines := []ui.Line{ui.Styled(digits, c.Gold())}
	if s.layout(c).board.H >= 18 && !c.ASCII {
		lines = c.Enlarged(ui.Number(digits), c.Scale(), ui.AllIn(c.Gold()))
	}
	s.Banner(c, lines...)
}

// Banner puts lines in a box on the board, clear of the followed snake's head.
func (s *Scene) Banner(c *ui.Canvas, lines ...ui.Line) {
	l := s.layout(c)
	margin := min(c.Scale()-1, 1)
	w, h := min(ui.Widest(lines)+4+4*margin, c.Bounds().W), len(lines)+2+2*margin
	box := grid.Rect{X: max(l.board.X+(l.board.W-w)/2, 0), Y: l.board.Y + max(l.board.H-h, 0)/2, W: w, H: h}
	if head := s.picture(c).Place(s.Focus, l.board.X, l.board.Y, l.fit); s.Followed != 0 && head.Inset(-8, -1).Within(box) != (grid.Rect{}) {
		if box.Y = max(head.Y-h-2, l.board.Y); head.Y < l.board.Y+l.board.H/2 || box.Bottom() > head.Y {
			box.Y = min(head.Bottom()+2, l.board.Bottom()-h)
		}
	}
	c.Stack(c.Panel(box, "", c.Accent()).Below(margin), lines...)
}

// Restored lists what a loaded game holds, each thing as the board draws it.
func (s *Scene) Restored(c *ui.Canvas) ui.Line {
	own := s.Frame.Snake(s.You)
	if own == nil {
		return nil
	}
	body, food, trap := s.picture(c).Legend(own)
	line := ui.Styled(body.Text, body.Style).Add(" "+c.Say("legend.length", "count", len(own.Body))+"  ", grid.Style{}).
		Add(food.Text, food.Style).Add(" "+c.Say("legend.food", "count", len(s.Frame.Food)), grid.Style{})
	if traps := len(s.Frame.Traps); traps > 0 {
		line = line.Add("  ", grid.Style{}).Add(trap.Text, trap.Style).Add(" "+c.Say("legend.traps", "count", traps), grid.Style{})
	}
	return line
}
