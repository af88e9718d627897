package scene

import (
	"fmt"
	"strconv"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// drawPeople uses the largest letters in which all fit. Failing that, only those
// of the teams or of the leaders are large.
func (w *Wall) drawPeople(c *ui.Canvas, r grid.Rect, groups roster) {
	everyone := groups[0].entries
	if groups.headRows() == 0 {
		for scale := c.Scale() - 1; scale > 0; scale-- {
			if w.drawLarge(c, r, everyone, scale) {
				return
			}
		}
	}
	if groups.headRows() > 0 && groups[0].head.place == 0 && w.drawLargeTeams(c, r, groups) {
		return
	}
	rest := r.Below(r.H - min(groups.leastRows(r.W), r.H))
	top := grid.Rect{X: r.X, Y: r.Y, W: r.W, H: r.H - rest.H - 1}
	leaders := everyone[:min(len(everyone), top.H/largeRows(1))]
	if groups.headRows() > 0 {
		leaders = nil
		for _, g := range groups {
			leaders = append(leaders, g.titled(c))
		}
	}
	fits := func(scale int) bool { return w.drawLarge(c, top, leaders, scale) }
	if len(leaders) == 0 || leaders[0].place == 0 || !fits(3) && !fits(2) && !fits(1) {
		rest = r.Center(r.W, groups.rows(grid.Rect{W: r.W, H: max(r.H*2/3, groups.leastRows(r.W))}))
	}
	w.drawRoster(c, rest, groups)
}

// titled is a team as one entry.
func (g group) titled(c *ui.Canvas) entry {
	g.head.snake = &protocol.Snake{Seat: protocol.Seat{Name: c.Team(g.team), Color: g.team - 1}}
	return g.head
}

// drawLargeTeams gives each team a column, and reports false unless all fit.
func (w *Wall) drawLargeTeams(c *ui.Canvas, r grid.Rect, groups roster) bool {
	const leastColumns = 28
	rows, width := 2+groups.longest()*largeRows(1), r.W/len(groups)
	if rows > r.H || width < leastColumns || c.ASCII {
		return false
	}
	r = r.Center(r.W, rows)
	for i, g := range groups {
		column := above(c, grid.Rect{X: r.X + i*width, Y: r.Y, W: width - 2, H: r.H}, teamTitle(c, g.team))
		for n, e := range g.entries {
			name := w.bigName(c, e.snake, 1, column.W)
			c.Stack(column.Below(n*largeRows(1)+(digitRows(1)-len(name))/2), name...)
		}
	}
	return true
}

func largeRows(scale int) int { return digitRows(scale) + 1 }

// drawLarge reports false, and draws nothing, unless all fit in r.
func (w *Wall) drawLarge(c *ui.Canvas, r grid.Rect, entries []entry, scale int) bool {
	const leastName, mostName, gap = 36, 60, 4
	rows := min((r.H+1)/largeRows(scale), len(entries))
	if rows <= 0 || c.ASCII && scale%2 == 1 {
		return false
	}
	columns := (len(entries) + rows - 1) / rows
	rows = (len(entries) + columns - 1) / columns
	rankWidth, figureWidth := 0, 0
	if entries[0].place > 0 {
		rankWidth, figureWidth = 10*scale, 12*scale+5
	}
	longest := 0
	for _, e := range entries {
		longest = max(longest, ui.Widest(w.bigName(c, e.snake, scale, mostName*scale))+1)
	}
	pitch := min((r.W+gap)/columns, rankWidth+longest+figureWidth+gap)
	if pitch-gap < rankWidth+min(leastName*scale, longest)+figureWidth {
		return false
	}
	r = r.Center(pitch*columns-gap, rows*largeRows(scale)-1)
	for i, e := range entries {
		cell := grid.Rect{X: r.X + i/rows*pitch, Y: r.Y + i%rows*largeRows(scale), W: pitch - gap, H: digitRows(scale)}
		put := func(write func(grid.Rect, int, ui.Line), x, width int, lines []ui.Line) {
			for row, line := range lines {
				write(grid.Rect{X: cell.X + x, Y: cell.Y, W: width, H: cell.H + 1}, row+max(cell.H-len(lines), 0)/2, line)
			}
		}
		nameWidth := cell.W - rankWidth - figureWidth
		put(c.Write, rankWidth, nameWidth, w.bigName(c, e.snake, scale, nameWidth-1))
		if e.place > 0 {
			put(c.WriteRight, 0, rankWidth-3, c.Big(strconv.Itoa(e.place), scale, rankWidth-3, c.Quiet()))
			put(c.WriteRight, cell.W-figureWidth, figureWidth-5, c.Big(e.figure, scale, figureWidth-5, grid.Style{}))
		}
		if e.gained > 0 {
			put(c.Write, cell.W-4, 4, []ui.Line{ui.Styled(fmt.Sprintf("%+d", e.gained), c.Accent().Bolder())})
		}
	}
	return true
}
