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
	rest := r.Below(r.H - min(groups.leastRows(r.W), r.H))
	top := grid.Rect{X: r.X, Y: r.Y, W: r.W, H: r.H - rest.H - 1}
	leaders := everyone[:min(len(everyone), top.H/largeRows(1))]
	if groups.headRows() > 0 {
		leaders = nil
		for _, g := range groups {
			g.head.snake = &protocol.Snake{Seat: protocol.Seat{Name: c.Team(g.team), Color: g.team - 1}}
			leaders = append(leaders, g.head)
		}
	}
	if len(leaders) == 0 || leaders[0].place == 0 || !w.drawLarge(c, top, leaders, 2) && !w.drawLarge(c, top, leaders, 1) {
		rest = r.Center(r.W, groups.rows(grid.Rect{W: r.W, H: max(r.H*2/3, groups.leastRows(r.W))}))
	}
	w.drawRoster(c, rest, groups)
}

func largeRows(scale int) int { return digitRows(scale) + 1 }

// drawLarge reports false, and draws nothing, unless all fit in r.
func (w *Wall) drawLarge(c *ui.Canvas, r grid.Rect, entries []entry, scale int) bool {
	const leastName, mostName, gap = 30, 60, 4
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
	pitch := min((r.W+gap)/columns, rankWidth+mostName*scale+figureWidth+gap)
	if pitch-gap < rankWidth+leastName*scale+figureWidth {
		return false
	}
	r = r.Center(pitch*columns-gap, rows*largeRows(scale)-1)
	for i, e := range entries {
		cell := grid.Rect{X: r.X + i/rows*pitch, Y: r.Y + i%rows*largeRows(scale), W: pitch - gap, H: digitRows(scale)}
		put := func(write func(grid.Rect, int, ui.Line), x, width int, lines []ui.Line) {
			for row, line := range lines {
				write(grid.Rect{X: cell.X + x, Y: cell.Y, W: width, H: cell.H}, row+(cell.H-len(lines))/2, line)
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
