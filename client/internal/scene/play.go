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
	s.views(c, l)
	framing, told, goal := *s, false, s.Goal
	if l.sidebar.W > 0 {
		told = s.sidebar(c, l.sidebar, l.fit.Follows && !s.CloseUp)
	} else if own := s.Frame.Snake(s.Followed); own != nil && s.Frame.Goal.Course {
		goal = s.shortCourse(c, own)
	} else if own != nil && !l.split {
		goal = ui.Dotted(s.shortScore(c, own), goal)
	}
	if rising(s.Frame) && (l.sidebar.W == 0 || len(s.Frame.Snakes) > 1 || l.fit.Follows) {
		framing.Details = slices.Insert(slices.Clone(framing.Details), 0, paceDetail(c, s.Frame))
	}
	if goal != "" {
		framing.Details = slices.Insert(slices.Clone(framing.Details), 0, ui.Plain(goal))
	}
	onEdge(c, l.board, 0, cmp.Or(s.Status, s.holding(c)), c.Selected())
	onEdge(c, l.board, 0, cmp.Or(c.EdgesWarning(s.Frame), s.Alert), grid.Style{FG: c.Danger().FG, Bold: true, Reverse: true})
	onEdge(c, l.board, l.board.H-1, ui.Dotted(s.Marks...), c.Quiet())
	if news := s.news(); !told && s.Note == nil && len(news) > 0 && news[0].freshIn(s.Frame) {
		framing.Note = ui.Plain(c.Crash(news[0].Frame, news[0].Snake))
	}
	framing.frame(c, l.stage)
	return l.board
}

// views draws the board, or the part around each of two players under their name.
func (s *Scene) views(c *ui.Canvas, l layout) {
	half, viewers := l.board, []int{s.You}
	if half.W = l.fit.W; l.split {
		viewers = append(viewers, s.Second.ID)
	}
	for i, id := range viewers {
		seen := *s
		if i > 0 {
			seen.Focus, half.X = s.Second.Focus, half.Right()
		}
		p := seen.picture(c)
		p.Named = seen.named(c)
		c.RedrawAt(p.Draw(c.Grid, half.X, half.Y, l.fit))
		if own := s.Frame.Snake(id); l.split && own != nil {
			onEdge(c, half, 0, ui.Dotted(grid.Cut(own.Name, half.W/3), s.shortScore(c, own)), c.Strong())
		}
	}
}

// onEdge writes on the board's border, where it hides nothing.
func onEdge(c *ui.Canvas, board grid.Rect, row int, words string, style grid.Style) {
	if words != "" {
		c.WriteMiddle(board.Inset(1, 0), row, ui.Styled(" "+words+" ", style))
	}
}

func (s *Scene) shortScore(c *ui.Canvas, own *protocol.Snake) string {
	score := c.Say("game.score_is", "score", own.Score)
	for _, team := range standings.Teams(s.Frame) {
		if team.Number == own.Team {
			return c.Team(team.Number) + " " + s.teamScore(team)
		}
	}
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
	area := s.layout(c).board
	if legend := s.legendColumn(c, s.fit(c), area.W/2); !s.Distant && 2*(len(lines)+len(legend)) <= area.H {
		lines = append(lines, legend...)
	}
	s.Banner(c, lines...)
}

// Banner puts lines in a box on the board, clear of the followed snake's head.
func (s *Scene) Banner(c *ui.Canvas, lines ...ui.Line) {
	l := s.layout(c)
	margin := min(c.Scale()-1, 1)
	w, h := min(ui.Widest(lines)+4+4*margin, c.Bounds().W), len(lines)+2+2*margin
	box := grid.Rect{X: max(l.board.X+(l.board.W-w)/2, 0), Y: l.board.Y + max(l.board.H-h, 0)/2, W: w, H: h}
	if s.Second.ID != 0 {
		box.Y = s.clearOfBoth(c, l, box)
	} else if head := s.picture(c).Place(s.Focus, l.board.X, l.board.Y, l.fit); s.Followed != 0 && head.Inset(-8, -1).Within(box) != (grid.Rect{}) {
		if box.Y = max(head.Y-h-2, l.board.Y); head.Y < l.board.Y+l.board.H/2 || box.Bottom() > head.Y {
			box.Y = min(head.Bottom()+2, l.board.Bottom()-h)
		}
	}
	c.Stack(c.Panel(box, "", c.Accent()).Below(margin), lines...)
}

// clearOfBoth returns a row for box at which it hides neither player's head and label.
func (s *Scene) clearOfBoth(c *ui.Canvas, l layout, box grid.Rect) int {
	first, second := s.picture(c), s.picture(c)
	second.Focus = s.Second.Focus
	heads := [...]grid.Rect{first.Place(first.Focus, l.board.X, l.board.Y, l.fit), second.Place(second.Focus, l.board.Right()-l.fit.W, l.board.Y, l.fit)}
	for _, box.Y = range [...]int{box.Y, l.board.Y + 1, l.board.Bottom() - box.H - 1} {
		if !slices.ContainsFunc(heads[:], func(head grid.Rect) bool { return head.Inset(-16, -1).Within(box) != grid.Rect{} }) {
			break
		}
	}
	return box.Y
}

// Restored lists what a loaded game holds, a line for each thing, after its sign on the board.
func (s *Scene) Restored(c *ui.Canvas) (lines []ui.Line) {
	own := s.Frame.Snake(s.You)
	if own == nil {
		return nil
	}
	add := func(sign grid.Cell, count int, words string) {
		if count > 0 {
			lines = append(lines, ui.Styled(sign.Text, sign.Style).Add("  "+words, grid.Style{}))
		}
	}
	body, food, trap := s.picture(c).Legend(own)
	add(body, len(own.Body), c.Say("legend.snake", "count", len(own.Body)))
	add(food, len(s.Frame.Food), c.Say("legend.food", "count", len(s.Frame.Food)))
	add(trap, len(s.Frame.Traps), c.Say("legend.traps", "count", len(s.Frame.Traps)))
	return flushLeft(lines)
}
