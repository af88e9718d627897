package scene

import (
	"slices"
	"strconv"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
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
func (s *Scene) cards(c *ui.Canvas, r grid.Rect, snakes []*protocol.Snake, scale int) grid.Rect {
	const indent, leastDigits = 3, "00"
	for _, snake := range snakes {
		name, digits := grid.Style{Bold: true}, grid.Style{FG: c.Skin(snake.Color).Color}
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
		lines := slices.Concat([]ui.Line{s.swatch(c, snake).Add(" "+snake.Name, name)}, make([]ui.Line, scale-1), []ui.Line{ui.Plain("   ").Add(tag.Text, tag.Style)})
		if s.Distant {
			lines = s.bigName(c, snake, scale-1, words.W)
		}
		for row, line := range lines {
			c.Write(words, row, line)
		}
		c.Write(words.After(indent), 2*scale, s.progress(c, snake, words.W-indent))
		r = r.Below(digitRows(scale) + scale)
	}
	return r
}

// bigName is a name in large letters of its snake's colour, or else as text after a swatch.
func (s *Scene) bigName(c *ui.Canvas, snake *protocol.Snake, scale, width int) []ui.Line {
	ink := grid.Style{FG: c.Skin(snake.Color).Color}
	if lines := c.Big(snake.Name, scale, width, ink); len(lines) > 1 {
		return lines
	}
	return []ui.Line{s.swatch(c, snake).Add(" "+snake.Name, ink.Bolder())}
}
