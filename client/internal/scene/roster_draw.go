package scene

import (
	"fmt"
	"slices"
	"strings"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
)

const (
	// An entry is no narrower than this if it can be helped, and no wider than that.
	leastEntryColumns, mostEntryColumns = 17, 40
	entryGap                            = 2
)

// columns is how many each group needs to be whole in r, as far as r is wide enough.
func (groups roster) columns(r grid.Rect) int {
	rows := max(r.H-groups.headRows(), 1)
	most := (r.W + entryGap) / (leastEntryColumns + entryGap) / len(groups)
	return max(min((groups.longest()+rows-1)/rows, most), 1)
}

func (groups roster) rowsIn(columns int) int {
	return (groups.longest()+columns-1)/columns + groups.headRows()
}

// rows is the height that the roster takes in r.
func (groups roster) rows(r grid.Rect) int { return min(groups.rowsIn(groups.columns(r)), r.H) }

// leastRows is the height that it needs to be whole. A short list stays in one column.
func (groups roster) leastRows(width int) int {
	const short = 4
	return groups.rowsIn(groups.columns(grid.Rect{W: width, H: short + groups.headRows()}))
}

// drawRoster always shows the viewer, and returns how many it had no room for.
func (s *Scene) drawRoster(c *ui.Canvas, r grid.Rect, groups roster) (hidden int) {
	columns, rows := groups.columns(r), max(groups.rows(r)-groups.headRows(), 1)
	pitch := min((r.W+entryGap)/(columns*len(groups)), mostEntryColumns+entryGap)
	r = r.Center(pitch*columns*len(groups)-entryGap, r.H)
	// Where there is room, the columns stand further apart.
	gap := max(entryGap, pitch/7)
	r.X += (gap - entryGap) / 2
	for i, g := range groups {
		area := grid.Rect{X: r.X + i*columns*pitch, Y: r.Y, W: columns*pitch - gap, H: r.H}
		if g.team > 0 {
			drawTeamHead(c, area, g)
			area = area.Below(1)
		}
		shown := firstFew(g.entries, rows*columns, func(e entry) bool { return s.yours(e.snake.ID) })
		hidden += len(g.entries) - len(shown)
		for n, e := range shown[:min(len(shown), rows*columns)] {
			s.drawEntry(c, grid.Rect{X: area.X + n/rows*pitch, Y: area.Y + n%rows, W: pitch - gap, H: min(area.H, 1)}, e, g)
		}
	}
	return hidden
}

func (e entry) rank(c *ui.Canvas) ui.Line {
	switch {
	case e.won:
		return ui.Styled(" ★ ", c.Gold())
	case e.place > 0:
		return ui.Styled(fmt.Sprintf("%2d ", e.place), c.Quiet())
	}
	return ui.Plain("   ")
}

// figures are padded to those of the others, so that they line up.
func (e entry) figures(c *ui.Canvas, others []entry) (line ui.Line) {
	width := 0
	for _, other := range others {
		width = max(width, grid.Width(other.figure))
	}
	if e.gained > 0 {
		line = ui.Styled(fmt.Sprintf(" %+d", e.gained), c.Accent())
	}
	if e.figure == "" {
		return line
	}
	return line.Add(strings.Repeat(" ", 1+max(width-grid.Width(e.figure), 0))+e.figure, c.Strong())
}

func drawTeamHead(c *ui.Canvas, r grid.Rect, g group) {
	title, figures := teamTitle(c, g.team), g.head.figures(c, nil)
	if rank := g.head.rank(c); g.head.place > 0 && rank.Width()+title.Width()+figures.Width() <= r.W {
		title = slices.Concat(rank, title)
	} else if title.Width()+figures.Width() > r.W { // the swatch and its members' say the same
		title = title[len(title)-1:]
		title[0].Text = c.Team(g.team)
	}
	c.WriteRight(r, 0, figures)
	r.W -= figures.Width()
	c.Write(r, 0, title)
}

func (s *Scene) drawEntry(c *ui.Canvas, r grid.Rect, e entry, g group) {
	const leastName = 6
	line, figures, style := s.swatch(c, e.snake), e.figures(c, g.entries), grid.Style{}
	if s.yours(e.snake.ID) {
		style = c.Selected()
	} else if e.gone || e.snake.Away {
		style = c.Quiet()
	}
	if g.entries[0].place > 0 {
		line = slices.Concat(e.rank(c), line)
	}
	if first := g.entries[0]; first.gained > 0 && line.Width()+1+leastName+first.figures(c, nil).Width() > r.W { // the name matters more than the swatch
		line = e.rank(c)
	} else {
		line = line.Add(" ", grid.Style{})
	}
	c.WriteRight(r, 0, figures)
	r.W -= figures.Width()
	if e.snake.Ready && !e.snake.Bot && (figures == nil || r.W > leastEntryColumns) {
		c.Right(r, 0, "✓", c.Accent().Bolder())
		r.W -= 2
	}
	line = line.Add(e.snake.Name, style)
	for _, word := range s.badges(c, e) {
		if word.Text != "" && line.Width()+1+grid.Width(word.Text) <= r.W {
			line = line.Add(" "+word.Text, word.Style)
		}
	}
	c.Write(r, 0, line)
}

func (s *Scene) badges(c *ui.Canvas, e entry) []ui.Span {
	switch {
	case e.gone && !e.snake.Bot:
		return ui.Styled(c.Say("badge.left"), c.Quiet())
	case e.snake.ID == s.Frame.Host:
		return ui.Line{s.tag(c, e.snake)}.Add(c.Say("badge.host"), c.Quiet())
	}
	return ui.Line{s.tag(c, e.snake)}
}
