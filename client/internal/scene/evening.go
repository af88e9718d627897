package scene

import (
	"slices"
	"strconv"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/standings"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// inSeries reports whether there are standings to show.
func (s *Scene) inSeries() bool {
	return s.Frame.Series != nil && len(s.Frame.Series.Standings) > 0 && s.Frame.Series.Played > 0
}

// decided reports whether a series has its champion.
func (s *Scene) decided() bool { return s.inSeries() && len(s.Frame.Series.Champions) > 0 }

// needsRoster reports whether one table of players would not do.
func (g *Gathering) needsRoster(c *ui.Canvas) bool {
	listed, _ := g.listed()
	return g.inSeries() && !g.LastRound || g.Frame.Teams > 0 || len(listed) > theme.Skins && (c.Scale() == 1 || len(listed) > c.Stage().H/3)
}

// roster returns the list that suits the moment, with its title.
func (s *Scene) roster(c *ui.Canvas, lastRound bool) (groups roster, title string) {
	switch f := s.Frame; {
	case s.inSeries() && !lastRound:
		return s.standings(), ui.Dotted(c.Say("series.points"), c.SeriesProgress(f))
	case f.Phase == protocol.PhaseOver:
		return s.results(c), c.Say("result.round", "round", s.roundNumber())
	default:
		return s.seats(), c.Say("rooms.players") + " " + strconv.Itoa(len(f.Snakes))
	}
}

// roundNumber counts within the series, if there is one.
func (s *Scene) roundNumber() int {
	if s.inSeries() {
		return s.Frame.Series.Played
	}
	return s.Frame.Round
}

// drawEvening is a gathering of many, of teams or of a series. The roster comes
// first, and the podium, the invitation and the chat share what it leaves.
func (g *Gathering) drawEvening(c *ui.Canvas) {
	const border, leastChat = 2, 3
	stage := c.Stage()
	g.frame(c, stage)
	r := stage.Inset(1, 1).Inset(0, min(c.Scale()-1, 1))
	c.WriteMiddle(r, r.H-1, g.prompt(c))
	r.H--
	if g.Typing != nil {
		chat := r.Below(r.H - leastChat - 2*(c.Scale()-1))
		g.chat(c, c.Panel(chat, c.Say("chat.title"), c.Faint()))
		r.H -= chat.H
	}
	r = c.Stack(r, g.eveningHeadline(c, r.W)...).Below(min(c.Scale()-1, 1))

	groups, title := g.roster(c, g.LastRound)
	spare := r.H - border - groups.leastRows(r.W-2*border)
	invitation := Invitation(c, g.Invitation, g.Hidden, r.W-2*border)
	if rows := min(podiumRows(c.Scale()-1), spare); g.decided() && !g.LastRound && rows >= podiumRows(0) {
		g.podium(c, grid.Rect{X: r.X, Y: r.Y, W: r.W, H: rows})
		r, spare, invitation = r.Below(rows), spare-rows, nil
	}
	if rows := min(len(invitation)+border, spare); rows > border && (g.Frame.Phase == protocol.PhaseLobby || rows+leastChat <= spare) {
		r, spare = g.invite(c, r, rows, invitation), spare-rows
	}
	list := r
	if g.Typing == nil && spare >= leastChat && !g.Frame.NoChat {
		list.H = border + groups.rows(grid.Rect{W: r.W - 2*border, H: r.H - border - max(leastChat, spare/3)})
		g.chat(c, c.Panel(r.Below(list.H), c.Say("chat.title"), c.Faint()))
	}
	hidden := g.drawRoster(c, c.Panel(list, title, c.Faint()), groups)
	if list == r && g.Typing == nil {
		g.lastSaid(c, list)
	}
	if hidden > 0 {
		c.Right(list.Inset(2, 0), list.H-1, " "+c.Say("lobby.and_more", "count", hidden)+" ", c.Quiet())
	}
}

func (g *Gathering) eveningHeadline(c *ui.Canvas, width int) []ui.Line {
	f := g.Frame
	if f.Phase != protocol.PhaseOver && !g.decided() {
		return g.headline(c, width)
	}
	lines := []ui.Line{g.Verdict(c)}
	if g.decided() && !g.LastRound {
		lines = []ui.Line{ui.Styled("★  "+c.Champion(f.Series, g.soleViewer())+"  ★", c.Gold())}
		lines = append(lines, ui.Wrapped(c.TieBreak(f.Series.TieBreak), width, c.Quiet())...)
	} else if own := g.ownRound(c); own != "" {
		lines = append(lines, ui.Plain(own))
	}
	if marks := ui.Dotted(g.Marks...); marks != "" && c.Roomy() {
		lines = append(lines, ui.Styled(marks, c.Quiet()))
	}
	return append(lines, ui.Wrapped(g.Alert, width, c.Danger().Bolder())...)
}

// soleViewer is 0 where "you" could mean either of two.
func (s *Scene) soleViewer() int {
	if s.Second.ID != 0 {
		return 0
	}
	return s.You
}

// ownRound says how the last round went for the viewer.
func (g *Gathering) ownRound(c *ui.Canvas) string {
	f := g.Frame
	i := slices.IndexFunc(f.Results, func(row protocol.Result) bool { return row.ID == g.soleViewer() })
	if i < 0 {
		return ""
	}
	own := f.Results[i]
	place, total, rating := own.Place, len(f.Results), ""
	teams := standings.Teams(f)
	for _, team := range teams {
		if total = len(teams); team.Number == own.Team {
			place = team.Place
		}
	}
	if own.Rating > 0 {
		change, _ := ratingChange(c, own)
		rating = c.Say("badge.rating", "rating", own.Rating) + " " + change
	}
	return ui.Dotted(c.Say("game.rank", "place", place, "total", total), MeritTitle(c, f.Goal.Unit)+" "+c.Merit(own.Merit, f.Goal.Unit), rating)
}
