package scene

import (
	"slices"
	"strconv"
	"strings"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// An Ending is how a game played alone has ended.
type Ending struct {
	Snake *protocol.Snake
	// NewBest says that the score beats a record that is known.
	NewBest bool
	// LateTurn says that a last turn reached the server too late.
	LateTurn bool
	// Sparkle moves the confetti of a win.
	Sparkle int
}

// GameOver puts the skull or the trophy over area, with the score and the cause.
func (s *Scene) GameOver(c *ui.Canvas, area grid.Rect, e Ending, hints ...ui.Hint) {
	const artGap, dialogMargins, leastWidth = 4, 8, 36
	art, style, verdict, cause := ui.Skull, grid.Style{}, ui.Styled(strings.ToUpper(c.Say("result.game_over")), c.Danger().Bolder()), c.OwnCrash(s.Frame, e.Snake)
	won := s.Frame.Filled || e.Snake.Death.Cause == "" && slices.Contains(s.Frame.Winners, e.Snake.ID)
	if won {
		art, style, verdict, cause = ui.Trophy, c.Gold(), ui.Styled(strings.ToUpper(c.Say("result.you_win")), c.Gold()), c.Say("result.reached_goal")
		confetti(c, area.Inset(1, 1), e.Sparkle)
	}
	if s.Frame.Filled {
		cause = c.Say("result.filled")
	} else if !won && e.Snake.Death.Cause == "" {
		art, cause = ui.Trophy, c.Say("result.ended")
	}
	score := ui.Styled(c.Say("game.score_is", "score", e.Snake.Score), c.Strong())
	if unit := s.Frame.Goal.Unit; unit != protocol.UnitPoints && len(s.Frame.Results) > 0 {
		score = ui.Styled(MeritTitle(c, unit)+" "+c.Merit(s.Frame.Results[0].Merit, unit), c.Strong())
	}
	if e.NewBest {
		score = score.Add("  ★ "+c.Say("result.new_best"), c.Gold())
	} else if s.Best > 0 {
		score = score.Add("  "+c.Say("game.best_is", "score", s.Best), c.Quiet())
	}
	picture := c.Enlarged(art, min(c.Scale(), 2), ui.AllIn(style))
	room := min(c.DialogWidth()+ui.Widest(picture)/2, max(area.W-dialogMargins, leastWidth), c.Bounds().W-4)
	width := room - ui.Widest(picture) - artGap
	if width < max(score.Width(), leastWidth*2/3) {
		picture, width = nil, room
	}
	lines := append([]ui.Line{verdict}, ui.Wrapped(cause, width, grid.Style{})...)
	if e.LateTurn {
		lines = append(lines, ui.Wrapped(c.Say("why.late_turn"), width, c.Quiet())...)
	}
	lines = append(lines, ui.Wrapped(s.Alert, width, c.Danger())...)
	lines = append(lines, score, ui.Styled(s.extent(c, e.Snake), c.Quiet()), nil, ui.Styled(c.Say("result.ask_again"), c.Accent().Bolder()))
	indent := min(len(picture), 1) * (ui.Widest(picture) + artGap)
	w, h := indent+ui.Widest(lines), max(len(lines), len(picture))
	if w+dialogMargins > area.W { // the sidebar's words would be cut
		c.Fill(grid.Rect{X: area.Right(), Y: area.Y, W: c.Bounds().W, H: c.Footer.Y - area.Y}, " ", grid.Style{})
	}
	inside := c.Dialog(area, "", w, h, hints...).Center(w, h)
	for row, line := range picture {
		c.Write(inside, row, line)
	}
	for row, line := range lines {
		c.Write(inside.After(indent), row+(h-len(lines))/2, line)
	}
}

// extent says how long a game played alone has lasted, and how long its snake grew.
func (s *Scene) extent(c *ui.Canvas, own *protocol.Snake) string {
	var length string
	if wreck := s.Frame.Snake(own.ID); wreck != nil && len(wreck.Body) > 0 {
		length = c.Say("game.length") + " " + strconv.Itoa(len(wreck.Body))
	}
	return ui.Dotted(length, c.Say("game.time")+" "+text.Clock(s.Frame.Millis()))
}

// confetti falls one row for each sparkle.
func confetti(c *ui.Canvas, r grid.Rect, sparkle int) {
	for x := 0; x < r.W && r.H > 0; x += 3 {
		for fleck := range 2 {
			y := (x*x*7 + x*5 + fleck*r.H/2 + sparkle) % r.H
			if behind := c.At(r.X+x, r.Y+y).Style; !behind.Reverse {
				c.Text(r.X+x, r.Y+y, "★", grid.Style{FG: c.Skin(x + fleck).Color, BG: behind.BG, Bold: true})
			}
		}
	}
}
