package scene

import (
	"slices"

	"snake.example/snake/client/internal/standings"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// Standings lists the seats in the server's order, with those who sit out last.
func Standings(f *protocol.Frame) []*protocol.Snake {
	seats := make([]*protocol.Snake, 0, len(f.Snakes))
	for _, row := range standings.Of(f) {
		if snake := f.Snake(row.ID); snake != nil {
			seats = append(seats, snake)
		}
	}
	for i := range f.Snakes {
		if snake := &f.Snakes[i]; !slices.Contains(seats, snake) {
			seats = append(seats, snake)
		}
	}
	return seats
}

// Verdict says who has won, whether or not they are still here.
func (s *Scene) Verdict(c *ui.Canvas) ui.Line {
	names, rows := standings.Winners(s.Frame, c.Team), standings.Of(s.Frame)
	switch len(names) {
	case 0:
		if len(rows) > 1 && rows[0].Place == 1 && rows[1].Place > 1 { // a sole leader would have won a finished round
			return ui.Styled(c.Say("result.ended_early"), c.Strong())
		}
		return ui.Styled(c.Say("result.nobody"), c.Strong())
	case 1:
		if s.Frame.Teams > 0 && s.Second.ID == 0 && slices.Contains(s.Frame.Winners, s.You) {
			return ui.Styled("★  "+c.Say("team.you_win")+"  ★", c.Gold())
		}
		return ui.Styled("★  "+c.Say("result.winner", "name", names[0])+"  ★", c.Gold())
	}
	return ui.Styled("★  "+c.Say("result.tie", "names", c.List(names))+"  ★", c.Gold())
}

// Merit is what the score lists count of a result. A server from before there
// were results counts the score.
func Merit(f *protocol.Frame, row protocol.Result) int {
	if len(f.Results) == 0 {
		return row.Score
	}
	return row.Merit
}

// MeritTitle heads a column of merits.
func MeritTitle(c *ui.Canvas, unit protocol.Unit) string {
	if unit == protocol.UnitSeconds || unit == protocol.UnitTicks {
		return c.Say("result.lasted")
	}
	return c.Say("game.score")
}

// Goal says what the round is played to, and how long is left.
func Goal(c *ui.Canvas, f *protocol.Frame) string {
	var left string
	if f.TimeLimit > 0 && f.Phase != protocol.PhaseLobby && f.Phase != protocol.PhaseOver && !farFromLimit(f) {
		left = c.Say("game.time_left", "time", text.Clock((f.TimeLimit-f.Tick)*f.TickMS))
	}
	return ui.Dotted(c.RoomGoal(f.Status), left)
}

// UnrankedMark says that a game is unranked, and why if that is known.
func UnrankedMark(c *ui.Canvas, reason protocol.Unranked) string {
	mark := c.Say("scores.unranked")
	if why := c.Unranked(reason); why != mark {
		return c.Say("scores.unranked_because", "reason", why)
	}
	return mark
}
