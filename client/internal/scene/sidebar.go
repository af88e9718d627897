package scene

import (
	"fmt"
	"slices"
	"strconv"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/standings"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

const (
	topRanks = 10
	// newsRows is kept free for the latest crash.
	newsRows   = 3
	fullHealth = 100
)

// sidebar draws the scores, the news and perhaps a small map. It reports
// whether the latest crash found room.
func (s *Scene) sidebar(c *ui.Canvas, r grid.Rect, withMap bool) (told bool) {
	if withMap && r.H >= 12 {
		rows := s.picture(c).DrawSmall(c.Grid, grid.Rect{X: r.X, Y: r.Y, W: r.W, H: r.H * 2 / 5}).H
		r = r.Below(rows + min(c.Scale()-1, 1))
	} else if r.H >= 16 {
		r = r.Below(1)
	}
	// Close up, a legend is worth more than larger scores.
	forCards := r
	if legend := s.legendColumn(c, s.fit(c), r.W); legend != nil && !s.Distant {
		forCards.H -= len(legend) + 2
	}
	switch {
	case len(s.Frame.Snakes) == 1 && s.Frame.Goal.Course:
		s.courseSidebar(c, r, &s.Frame.Snakes[0])
		return false
	case len(s.Frame.Snakes) == 1:
		s.soloScore(c, r, &s.Frame.Snakes[0])
		return false
	case s.Frame.Teams > 0:
		r = s.teams(c, r)
	case s.crowded() && s.Distant:
		const podium = 3
		seats := Standings(s.Frame)
		if seats = seats[:min(len(seats), podium)]; cardScale(c, r, 2*podium) == 0 {
			seats = nil
		}
		r = s.leaders(c, s.cards(c, r, seats, cardScale(c, r, 2*podium)), len(seats))
	case s.crowded():
		r = s.leaders(c, r, 0)
	case cardScale(c, forCards, len(s.Frame.Snakes)) > 0:
		r = s.cards(c, r, Standings(s.Frame), cardScale(c, forCards, len(s.Frame.Snakes)))
	default:
		r = s.scores(c, r)
	}
	return s.tellNews(c, s.legendBelow(c, r.Below(1)))
}

func (s *Scene) soloScore(c *ui.Canvas, r grid.Rect, own *protocol.Snake) {
	r = r.Inset(1, 0)
	r.W = min(r.W, sidebarColumns+8*(c.Scale()-1))
	score, style := strconv.Itoa(own.Score), c.Accent()
	if s.Best > 0 && own.Score > s.Best {
		style = c.Gold()
	}
	fact := func(label, value string, style grid.Style) {
		c.Left(r, 0, label, c.Quiet())
		c.Right(r, 0, value, style)
		r = r.Below(min(c.Scale(), 2))
	}
	factRows := 9
	if rising(s.Frame) {
		factRows += 2
	}
	for scale := c.Scale(); scale > 0 && !c.ASCII; scale-- {
		if big := c.Enlarged(ui.Number(score), scale, ui.AllIn(style)); len(big)+factRows <= r.H && ui.Widest(big) <= r.W {
			for row, line := range big {
				c.WriteRight(r, row, line)
			}
			r = r.Below(len(big) + min(scale-1, 1))
			break
		}
	}
	fact(c.Say("game.score"), score, style.Bolder())
	if s.Best > 0 {
		fact(c.Say("game.best"), strconv.Itoa(s.Best), grid.Style{})
	}
	if own.Alive {
		fact(c.Say("game.length"), strconv.Itoa(len(own.Body)), grid.Style{})
	}
	fact(c.Say("game.time"), text.Clock(s.Frame.Millis()), grid.Style{})
	if rising(s.Frame) {
		c.Write(r, 1, paceBar(c, s.Frame, r.W))
		fact(c.Say("pace.title"), c.Pace(s.Frame.TickMS), paceStyle(c, s.Frame))
	}
}

// scores gives each snake a row, and a second with a gauge if all fit.
func (s *Scene) scores(c *ui.Canvas, r grid.Rect) grid.Rect {
	gauges := 2*len(s.Frame.Snakes)+newsRows <= r.H
	tagColumns := 0
	for i := range s.Frame.Snakes {
		tagColumns = max(tagColumns, 1+grid.Width(s.tag(c, &s.Frame.Snakes[i]).Text))
	}
	for _, snake := range Standings(s.Frame) {
		if !gauges {
			s.scoreRow(c, r, nil, snake, true)
			r = r.Below(1)
			continue
		}
		s.scoreRow(c, r, nil, snake, false)
		const indent = 3
		c.Write(r.After(indent), 1, s.progress(c, snake, r.W-indent-tagColumns))
		c.WriteRight(r, 1, ui.Line{s.tag(c, snake)})
		r = r.Below(2)
	}
	return r
}

func (s *Scene) progress(c *ui.Canvas, snake *protocol.Snake, width int) ui.Line {
	if snake.Benched {
		return ui.Styled(c.Say("badge.watching"), c.Quiet())
	}
	part, whole := s.gauge(snake)
	return c.Bar(width, part, whole, grid.Style{FG: c.Skin(snake.Color).Color})
}

// gauge is the way to the target or the highest score, or else the health that is left.
func (s *Scene) gauge(snake *protocol.Snake) (part, whole int) {
	switch {
	case s.Frame.Target > 0:
		return snake.Score, s.Frame.Target
	case s.Frame.Goal.Kind != protocol.GoalOutlast:
		for i := range s.Frame.Snakes {
			whole = max(whole, s.Frame.Snakes[i].Score)
		}
		return snake.Score, whole
	case snake.Alive:
		return snake.Health, fullHealth
	}
	return 0, fullHealth
}

func (s *Scene) scoreRow(c *ui.Canvas, r grid.Rect, rank ui.Line, snake *protocol.Snake, tagged bool) {
	style := grid.Style{Bold: s.marked(snake.ID)}
	if !snake.Alive {
		style.FG = c.Quiet().FG
	}
	score := ui.Styled(" "+strconv.Itoa(snake.Score), style)
	if s.Frame.Goal.Trails {
		score = nil // nothing to eat
	}
	line := slices.Concat(rank, s.swatch(c, snake)).Add(" "+snake.Name, style)
	tag := s.tag(c, snake)
	switch fits := line.Width()+1+grid.Width(tag.Text)+score.Width() <= r.W; {
	case !tagged:
	case fits:
		line = line.Add(" "+tag.Text, tag.Style)
	case snake.Away:
		score = ui.Styled(" "+tag.Text, tag.Style)
	}
	c.WriteRight(r, 0, score)
	r.W -= score.Width()
	c.Write(r, 0, line)
}

// leaders lists the first ten, or more in a large window, and under them the
// followed snake's own place. It skips a number that are shown already.
func (s *Scene) leaders(c *ui.Canvas, r grid.Rect, skip int) grid.Rect {
	seats := Standings(s.Frame)[skip:]
	row := func(snake *protocol.Snake) {
		style, place := c.Quiet(), "  "
		if s.marked(snake.ID) {
			style = c.Selected()
		}
		if snake.Place > 0 {
			place = fmt.Sprintf("%2d", snake.Place)
		}
		s.scoreRow(c, r, ui.Styled(place, style).Add(" ", grid.Style{}), snake, true)
		r = r.Below(1)
	}
	for _, snake := range firstFew(seats, min(max(topRanks+1, r.H-newsRows-2), r.H-1), func(snake *protocol.Snake) bool { return s.marked(snake.ID) }) {
		row(snake)
	}
	if own := s.Frame.Snake(s.Followed); own != nil && s.Second.ID == 0 && own.Place > 0 {
		c.Left(r, 0, c.Say("game.rank", "place", own.Place, "total", len(standings.Of(s.Frame))), c.Accent().Bolder())
	}
	return r.Below(1)
}

// firstFew cuts a list to count, and keeps those that must be seen at its end.
func firstFew[T any](all []T, count int, must func(T) bool) []T {
	kept := slices.Clone(all)
	for i := len(kept) - 1; i >= 0 && len(kept) > count; i-- {
		if !must(kept[i]) {
			kept = slices.Delete(kept, i, i+1)
		}
	}
	return kept
}

// news lists the crashes worth telling, the latest first.
func (s *Scene) news() []Crash {
	var news []Crash
	for _, crash := range slices.Backward(s.Crashes) {
		if !s.crowded() || s.concerns(crash) {
			news = append(news, crash)
		}
	}
	return news
}

func (s *Scene) tellNews(c *ui.Canvas, r grid.Rect) (told bool) {
	maxTold := 2 + 2*c.Scale()
	news := s.news()
	for _, crash := range news[:min(len(news), maxTold)] {
		words, style := c.Crash(crash.Frame, crash.Snake), c.Quiet()
		if len(grid.Wrap(words, r.W-2)) > r.H {
			break
		}
		if crash.freshIn(s.Frame) {
			style = c.Strong()
		}
		c.Left(r, 0, "×", c.Danger())
		r, told = r.Below(r.H-c.Paragraph(r.After(2), words, style).H), true
	}
	return told
}
