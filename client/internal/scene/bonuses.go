package scene

import (
	"strings"

	"snake.example/snake/client/internal/board"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// BonusKey gives each bonus a row of two cells: its sign, and what it is.
func BonusKey(c *ui.Canvas, f *protocol.Frame) (rows [][]ui.Line) {
	if f.Goal.Bonuses == (protocol.Bonuses{}) {
		return nil
	}
	for _, bonus := range c.Bonuses(f.Goal.Bonuses) {
		sign := board.Picture{Frame: f, Theme: c.Theme}.Icon(bonus.Kind, board.Fit{Scale: board.Glyphs})[0][0]
		rows = append(rows, []ui.Line{ui.Styled(sign.Text, sign.Style), ui.Styled(bonus.Name, c.Strong()).Add(" "+bonus.Effect, grid.Style{})})
	}
	return rows
}

// bonusEntries shows each bonus as a board of that fit will, with what it does. All have the
// same number of lines. A round without bonuses has none.
func (s *Scene) bonusEntries(c *ui.Canvas, fit board.Fit, width int) (entries [][]ui.Line) {
	if s.Frame.Goal.Bonuses == (protocol.Bonuses{}) {
		return nil
	}
	picture := s.picture(c)
	const roomForBoth, roomForEffects = 26, 17
	for _, bonus := range c.Bonuses(s.Frame.Goal.Bonuses) {
		var lines []ui.Line
		for _, row := range picture.Icon(bonus.Kind, fit) {
			var line ui.Line
			for _, cell := range row {
				line = line.Add(cell.Text, cell.Style)
			}
			lines = append(lines, line)
		}
		switch {
		case len(lines) > 1:
			lines[0] = lines[0].Add("  "+bonus.Name, c.Strong())
			lines[1] = lines[1].Add("  "+bonus.Effect, grid.Style{})
		case width >= roomForBoth:
			lines[0] = lines[0].Add(" "+bonus.Name, c.Strong()).Add(" "+bonus.Effect, grid.Style{})
		case width >= roomForEffects:
			lines[0] = lines[0].Add(" "+bonus.Effect, grid.Style{})
		default:
			lines[0] = lines[0].Add(" "+bonus.Name, grid.Style{})
		}
		entries = append(entries, lines)
	}
	return entries
}

// flushLeft pads lines to one width, so that they stay aligned when they are centred.
func flushLeft(lines []ui.Line) []ui.Line {
	width := ui.Widest(lines)
	for i, line := range lines {
		lines[i] = line.Add(strings.Repeat(" ", width-line.Width()), grid.Style{})
	}
	return lines
}

// legendColumn puts the bonuses one below the other.
func (s *Scene) legendColumn(c *ui.Canvas, fit board.Fit, width int) (lines []ui.Line) {
	for _, entry := range s.bonusEntries(c, fit, width) {
		lines = append(lines, entry...)
	}
	return flushLeft(lines)
}

// legend puts the bonuses side by side if they fit in width, and else in a column.
func (s *Scene) legend(c *ui.Canvas, width int) (lines []ui.Line) {
	for _, entry := range s.bonusEntries(c, s.fit(c), width) {
		for row, line := range flushLeft(entry) {
			if row == len(lines) {
				lines = append(lines, line)
			} else {
				lines[row] = append(lines[row].Add("   ", grid.Style{}), line...)
			}
		}
	}
	if ui.Widest(lines) > width {
		return s.legendColumn(c, s.fit(c), width)
	}
	return lines
}

// legendBelow puts the legend at the bottom of a sidebar if that leaves the news
// their rows, and returns what is left. Signs stand in for pictures that are too large.
func (s *Scene) legendBelow(c *ui.Canvas, r grid.Rect) grid.Rect {
	fits := func(lines []ui.Line) bool { return r.H-len(lines) > newsRows && ui.Widest(lines) <= r.W }
	lines := s.legendColumn(c, s.fit(c), r.W)
	if !fits(lines) {
		lines = s.legendColumn(c, board.Fit{Scale: board.Glyphs}, r.W)
	}
	if len(lines) == 0 || !fits(lines) {
		return r
	}
	for row, line := range lines {
		c.Write(r.Below(r.H-len(lines)-1), row, line)
	}
	r.H -= len(lines) + 1
	return r
}

// holding says what the viewer's snake holds, unless there are two viewers.
func (s *Scene) holding(c *ui.Canvas) string {
	if own := s.Frame.Snake(s.soleViewer()); own != nil && own.Alive && s.Frame.Phase != protocol.PhaseOver {
		return ui.Dotted(c.Held(s.Frame, own)...)
	}
	return ""
}
