package scene

import (
	"fmt"
	"slices"
	"strconv"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/standings"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

func teamSkin(c *ui.Canvas, number int) theme.Skin { return c.Skin(number - 1) }

// teamTitle is a team's name after a swatch of its colour.
func teamTitle(c *ui.Canvas, number int) ui.Line {
	skin := teamSkin(c, number)
	return Swatch(skin).Add(" "+c.Team(number), grid.Style{FG: skin.Color, Bold: true})
}

// teamGauge is a team's way to the joint target, or else how many of it are alive.
func (s *Scene) teamGauge(team standings.Team) (part, whole int) {
	if s.Frame.Goal.Kind == protocol.GoalOutlast {
		return team.Alive, len(team.Members)
	}
	return team.Score, s.Frame.Goal.Points
}

func (s *Scene) teamScore(team standings.Team) string {
	part, whole := s.teamGauge(team)
	if whole == 0 {
		return strconv.Itoa(part)
	}
	return fmt.Sprintf("%d/%d", part, whole)
}

// teams gives each team its gauge, and lists under them the snakes that fit: the
// followed one's team first.
func (s *Scene) teams(c *ui.Canvas, r grid.Rect) grid.Rect {
	teams := standings.Teams(s.Frame)
	scale := cardScale(c, r, len(teams)+2)
	gauged := r.H >= 2*len(teams)+2
	for _, team := range teams {
		r = s.teamCard(c, r, team, scale, gauged)
	}
	own := s.Frame.Snake(s.Followed)
	var seats []*protocol.Snake
	for _, team := range teams {
		at := len(seats)
		if own != nil && own.Team == team.Number {
			at = 0
		}
		for _, member := range team.Members {
			if snake := s.Frame.Snake(member.ID); snake != nil {
				seats, at = slices.Insert(seats, at, snake), at+1
			}
		}
	}
	if r.H > 2*newsRows && scale == 0 {
		r = r.Below(1)
	}
	for _, snake := range firstFew(seats, r.H-newsRows, func(snake *protocol.Snake) bool { return s.marked(snake.ID) }) {
		s.scoreRow(c, r, nil, snake, true)
		r = r.Below(1)
	}
	return r
}

// teamCard has large digits unless scale is 0, and returns what is left below it.
func (s *Scene) teamCard(c *ui.Canvas, r grid.Rect, team standings.Team, scale int, gauged bool) grid.Rect {
	part, whole := s.teamGauge(team)
	ink, words, rows := grid.Style{FG: teamSkin(c, team.Number).Color}, r, 2
	score := ui.Styled(" "+s.teamScore(team), c.Strong())
	if scale > 0 {
		digits := c.Enlarged(ui.Number(strconv.Itoa(part)), scale, ui.AllIn(ink))
		for row, line := range digits {
			c.WriteRight(r, row, line)
		}
		words.W, rows = r.W-max(ui.Widest(digits), 7*scale)-2, digitRows(scale)+scale
	} else if !gauged {
		c.WriteRight(r, 0, score)
		words.W -= score.Width()
		c.Write(words, 0, teamTitle(c, team.Number))
		return r.Below(1)
	}
	c.Write(words, 0, teamTitle(c, team.Number))
	c.Write(words, max(scale, 1), c.Bar(words.W-score.Width(), part, max(whole, part), ink))
	c.WriteRight(words, max(scale, 1), score)
	return r.Below(rows)
}
