package scene

import (
	"strconv"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
)

// digitRows is the height of large digits at a scale.
func digitRows(scale int) int { return (5*scale + 1) / 2 }

// cardScale is how large the scores of so many snakes can be in r, or 0 if they
// must be text.
func cardScale(c *ui.Canvas, r grid.Rect, snakes int) int {
	for scale := c.Scale() - 1; scale > 0 && !c.ASCII; scale-- {
		if snakes*(digitRows(scale)+scale)+newsRows <= r.H && r.W >= 14+10*scale {
			return scale
		}
	}
	return 0
}

// cards gives each snake its name, its gauge and its score in large digits.
func (s *Scene) cards(c *ui.Canvas, r grid.Rect) grid.Rect {
	const indent, leastDigits = 3, "00"
	scale := cardScale(c, r, len(s.Frame.Snakes))
	for _, snake := range Standings(s.Frame) {
		name, digits := grid.Style{Bold: true}, grid.Style{FG: s.swatch(c, snake)[0].Style.FG}
		if !snake.Alive {
			name, digits = c.Quiet(), c.Faint()
		}
		words := r
		if !s.Frame.Goal.Trails { // with nothing to eat there is no score
			score := c.Enlarged(ui.Number(strconv.Itoa(snake.Score)), scale, ui.AllIn(digits))
			for row, line := range score {
				c.WriteRight(r, row, line)
			}
			words.W -= max(ui.Widest(score), (4*len(leastDigits)-1)*scale) + 2
		}
		tag := s.tag(c, snake)
		if snake.Level > 0 {
			tag.Text = c.BotLevel(strconv.Itoa(snake.Level))
		}
		c.Write(words, 0, s.swatch(c, snake).Add(" "+snake.Name, name))
		c.Write(words.After(indent), scale, ui.Line{tag})
		c.Write(words.After(indent), 2*scale, s.progress(c, snake, words.W-indent))
		r = r.Below(digitRows(scale) + scale)
	}
	return r
}
