package scene

import (
	"cmp"
	"slices"
	"strings"

	"snake.example/snake/client/internal/board"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/sparring"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// Sparring is a round against one's own bot: the board, and beside it what the bot did.
type Sparring struct {
	Scene
	// Moves end with the one that the bot made of this board, if it has made one.
	Moves []sparring.Move
	// Scroll is the number of lines by which they are moved up.
	Scroll int
}

// Draw returns how many lines of the moves are in view, and whether more follow.
func (s *Sparring) Draw(c *ui.Canvas) (rows int, more bool) {
	const leastColumns, mostColumns = 36, 100
	all := c.Bounds()
	fit := board.Choose(s.Frame, c.Theme, all.W-min(max(leastColumns, all.W/3), all.W/2), all.H-2)
	stage := all.Center(fit.W+mostColumns, all.H)
	area := grid.Rect{X: stage.X, Y: stage.Y + 1, W: fit.W, H: fit.H}
	s.Motion.Observe(s.Frame, c.Now)
	c.RedrawAt(s.picture(c).Draw(c.Grid, area.X, area.Y, fit))
	onEdge(c, area, 0, s.Status, c.Selected())
	onEdge(c, area, area.H-1, c.EdgesWarning(s.Frame), c.Danger().Bolder())
	s.frame(c, stage)

	side := s.outcome(c, stage.Inset(0, 1).After(fit.W).Inset(1, 0))
	lines := s.moveLines(c, side.W, s.Scroll+side.H+1)
	lines = lines[min(s.Scroll, len(lines)):]
	for row, line := range lines[:min(len(lines), side.H)] {
		c.Write(side, row, line)
	}
	return side.H, len(lines) > side.H
}

// outcome says how the two stand, and returns what is left of r.
func (s *Sparring) outcome(c *ui.Canvas, r grid.Rect) grid.Rect {
	for i := range s.Frame.Snakes {
		s.scoreRow(c, grid.Rect{X: r.X, Y: r.Y, W: min(r.W, leastViewColumns), H: r.H}, nil, &s.Frame.Snakes[i], true)
		r = r.Below(1)
	}
	if s.Frame.Phase == protocol.PhaseOver {
		c.Write(r, 0, s.Verdict(c))
		r = r.Below(1)
	}
	for i := range s.Frame.Snakes {
		if snake := &s.Frame.Snakes[i]; snake.Death.Cause != "" {
			r = c.Paragraph(r, c.Crash(s.Frame, snake), c.Danger())
		}
	}
	c.Left(r, 0, strings.Repeat(c.Pick("─", "-"), r.W), c.Faint())
	return r.Below(1)
}

// moveLines lists the latest move first, and stops once it has enough lines.
func (s *Sparring) moveLines(c *ui.Canvas, width, enough int) (lines []ui.Line) {
	if slices.ContainsFunc(s.Frame.Snakes, func(snake protocol.Snake) bool { return snake.Bot && !snake.Program }) {
		return ui.Wrapped(c.Say("report.built_in"), width, c.Quiet())
	} else if len(s.Moves) == 0 {
		return ui.Wrapped(c.Say("sparring.no_moves"), width, c.Quiet())
	}
	for i := len(s.Moves) - 1; i >= 0 && len(lines) < enough; i-- {
		// A program that is out of action is not asked, and its last words stay in view.
		if move := s.Moves[i]; i == 0 || move.Took > 0 || move.Notes != "" || move.Fault != s.Moves[i-1].Fault || move.Fault == "" {
			lines = append(lines, describeMove(c, move, width, len(lines) == 0)...)
		}
	}
	return lines
}

func describeMove(c *ui.Canvas, move sparring.Move, width int, latest bool) []ui.Line {
	style := c.Quiet()
	if latest {
		style = grid.Style{}
	}
	answer := ui.Styled(string(move.Answer), c.Accent().Bolder())
	if move.Fault != "" {
		answer = ui.Styled(cmp.Or(map[protocol.Cause]string{
			protocol.CauseBotCrash: c.Say("report.crash"), protocol.CauseBotTimeout: c.Say("report.timeout"),
		}[move.Fault], c.Say("report.bad_answer")), c.Danger().Bolder())
	}
	heading := slices.Concat(ui.Styled(c.Say("sparring.tick", "tick", move.Tick)+"  ", style.Bolder()), answer)
	lines := []ui.Line{heading.Add("  "+c.Say("report.ms", "number", move.Took.Milliseconds()), style)}
	if move.Fault != "" {
		lines = append(lines, ui.Wrapped(c.Say("sparring.fault", "reason", move.Explain(string(c.Language))), width, c.Danger())...)
	}
	return append(lines, ui.Wrapped(strings.ReplaceAll(move.Notes, "\t", "    "), width, style)...)
}
