package scene

import (
	"slices"
	"strconv"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
)

// A step of the podium holds all who share a place.
type step struct {
	place, points int
	names         []string
	ink           grid.Style
}

// steps returns those of the first three places, best first.
func (s *Scene) steps(c *ui.Canvas) (steps []step) {
	series := s.Frame.Series
	rows := series.Standings
	if len(series.Teams) > 0 {
		rows = series.Teams
	}
	for _, row := range rows {
		name := row.Name
		if len(series.Teams) > 0 {
			name, row.Color = c.Team(row.Team), row.Team-1
		}
		if n := len(steps); n > 0 && steps[n-1].place == row.Place {
			steps[n-1].names = append(steps[n-1].names, name)
		} else if row.Place <= 3 && n < 3 {
			steps = append(steps, step{row.Place, row.Points, []string{name}, grid.Style{FG: c.Skin(row.Color).Color}})
		}
	}
	return steps
}

// podiumRows is the height of a podium whose letters have a scale, or are text at 0.
func podiumRows(scale int) int { return [...]int{7, 12, 17, 26}[scale] }

// podium stands on r's bottom row, with the champion in the middle.
func (s *Scene) podium(c *ui.Canvas, r grid.Rect) {
	scale := 3
	for scale > 0 && podiumRows(scale) > r.H {
		scale--
	}
	r = r.Center(min(r.W, 3*(20+15*scale)), r.H)
	width, letters := r.W/3, max(digitRows(scale), 1)
	tallest := r.H - letters - 1 - min(scale, 1)
	steps := s.steps(c)
	if len(steps) == 2 {
		r.X += width / 2
	}
	for i, st := range steps {
		height := max(tallest-i*max(tallest/4, 1), 1)
		block := grid.Rect{X: r.X + [...]int{1, 0, 2}[i]*width, Y: r.Bottom() - height, W: width, H: height}.Inset(1, 0)
		name := c.Big(c.List(st.names), scale, block.W, st.ink)
		c.Stack(grid.Rect{X: block.X, Y: block.Y - len(name) - min(scale, 1), W: block.W, H: len(name)}, name...)
		border := c.Quiet()
		if i == 0 {
			border = c.Gold()
		}
		inside := c.Panel(block, "", border)
		points := ui.Styled(c.Say("result.points", "count", st.points), c.Strong())
		lines := []ui.Line{slices.Concat(ui.Styled(strconv.Itoa(st.place), border).Add(" · ", c.Faint()), points)}
		for size := scale; size > 0; size-- {
			if digit := c.Big(strconv.Itoa(st.place), size, inside.W, border); len(digit) < inside.H {
				lines = slices.Concat(digit, []ui.Line{points})
				break
			}
		}
		c.Stack(inside.Center(inside.W, len(lines)), lines...)
	}
}
