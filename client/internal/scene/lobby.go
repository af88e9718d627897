package scene

import (
	"fmt"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// A Gathering is a room between rounds: its lobby, or the last round's results.
type Gathering struct {
	Scene
	Invitation protocol.Invitation
	// Hidden keeps the invitation off the screen.
	Hidden bool
	// NewBest says that the viewer has just beaten their record.
	NewBest bool
	// LastRound shows the round's results in place of the series' standings.
	LastRound bool
	Chat      []protocol.Chat
	// Typing is the viewer's unfinished line, if they are writing one.
	Typing *ui.Field
}

// Draw gives the players the room they need, and the rest what is left.
func (g *Gathering) Draw(c *ui.Canvas) {
	const sideBySide, chatRows = 72, 6
	if g.needsRoster(c) {
		g.drawEvening(c)
		return
	}
	if g.Frame.Phase == protocol.PhaseOver {
		g.drawResults(c)
		return
	}
	stage := c.Stage()
	g.frame(c, stage)
	r := stage.Inset(1, 1)
	if c.Roomy() {
		r = r.Below(1)
	}
	if g.Frame.Pending {
		r = c.Stack(r, ui.Styled(c.Say("lobby.pending"), c.Strong()), ui.Styled(c.Say("lobby.pending_note"), c.Quiet()), ui.Styled(ui.Dotted(g.Marks...), c.Quiet()))
	} else {
		r = c.Stack(r, g.headline(c, r.W)...)
	}
	listed, _ := g.listed()
	prompt := r.Below(r.H - 1)
	if r.H--; c.Roomy() {
		r, prompt.Y = r.Inset(0, 1), prompt.Y-1
		r.H = min(r.H, 18*c.Scale())
		prompt.Y = min(prompt.Y, r.Bottom()+1)
	}
	c.WriteMiddle(prompt, 0, g.prompt(c))

	invitation := Invitation(c, g.Invitation, g.Hidden, r.W-4)
	if rows := min(len(invitation)+2, r.H-min(len(listed), 3)-2); rows > 2 && len(invitation) > 0 {
		r = g.invite(c, r, rows, invitation)
	}
	players, chat := r, r.Below(r.H-chatRows)
	if g.Frame.NoChat {
		chat.H = 0
	} else if r.W >= sideBySide {
		players.W = r.W * 3 / 5
		chat = r.After(players.W + 1)
		if c.Scale() > 1 && !g.Frame.Pending {
			players.W = r.W / 2
			chat = g.preview(c, r.After(players.W+1), chatRows)
		}
	} else if spare := r.H - len(listed) - 3; g.Typing == nil && len(g.Chat) > 0 && spare >= 3 {
		players.H -= spare
		chat = r.Below(players.H)
	} else if g.Typing == nil {
		chat.H = 0
	}
	g.players(c, players)
	if chat.H > 0 {
		g.chat(c, c.Panel(chat, c.Say("chat.title"), c.Faint()))
	} else {
		g.lastSaid(c, players)
	}
}

// lastSaid puts the chat's latest line on a panel's lower edge.
func (g *Gathering) lastSaid(c *ui.Canvas, panel grid.Rect) {
	if len(g.Chat) > 0 {
		last := g.Chat[len(g.Chat)-1]
		c.Left(panel.Inset(1, 0), panel.H-1, " "+speaker(c, last)+": "+last.Text+" ", c.Strong())
	}
}

// preview shows the map or the mode's look, and returns at least spareRows of r below it.
func (g *Gathering) preview(c *ui.Canvas, r grid.Rect, spareRows int) grid.Rect {
	f, picture := g.Frame, r
	picture.H -= spareRows
	mode := protocol.ModeInfo{Name: f.Mode, Wrap: f.Wrap, Solo: len(f.Snakes) < 2, Goals: protocol.Goals{Normal: f.Goal}}
	cellRows := c.Scale() - 1
	sample := Sample(mode, (r.W-2)/(2*cellRows), (picture.H*3/4-2)/cellRows)
	if len(f.Walls) > 0 {
		sample = MapSample(protocol.MapInfo{Width: f.Width, Height: f.Height, Walls: f.Walls})
	}
	return r.Below(picture.H - Preview(c, picture, sample).H)
}

func (g *Gathering) headline(c *ui.Canvas, width int) []ui.Line {
	f := g.Frame
	var lines []ui.Line
	switch {
	case f.Phase == protocol.PhaseOver:
		lines = append(lines, g.Verdict(c))
	case c.Roomy() && (len(f.Snakes) <= 3*theme.Skins || c.Scale() > 1):
		lines = ui.Wrapped(c.Sentences(c.Rules(f.Mode), c.RoomRules(f.Status)), width, c.Strong())
	}
	if f.Phase == protocol.PhaseLobby {
		lines = append(lines, g.legend(c, width)...)
	}
	if c.Roomy() || f.Phase != protocol.PhaseOver {
		lines = append(lines, ui.Styled(g.facts(c), c.Quiet()))
	}
	if marks := ui.Dotted(g.Marks...); marks != "" {
		lines = append(lines, ui.Styled(marks, c.Quiet()))
	}
	return append(lines, ui.Wrapped(g.Alert, width, c.Danger().Bolder())...)
}

func (s *Scene) facts(c *ui.Canvas) string {
	f := s.Frame
	var mapTitle, private, locked, mix string
	if f.Mix {
		mix = c.Say("series.mixed")
	}
	if f.Map != "" {
		mapTitle = c.Map(f.Map)
	}
	if f.Map != "" && f.Fit { // the map then decides how many fit
		mapTitle = c.Say("series.map_seats", "map", mapTitle, "seats", f.MaxPlayers)
	}
	if f.Private {
		private = c.Say("badge.private")
	}
	if f.Locked {
		locked = c.Say("badge.locked")
	}
	return ui.Dotted(locked, mix, c.Speed(f.Speed), Goal(c, f), mapTitle, fmt.Sprintf("%d×%d", f.Width, f.Height), private)
}

func (g *Gathering) prompt(c *ui.Canvas) ui.Line {
	var line ui.Line
	switch own := g.Frame.Snake(g.You); {
	case g.Typing != nil:
		line = ui.Styled(c.Say("chat.press_to_send"), c.Quiet())
	case own == nil && g.Status != "":
		line = ui.Styled(g.Status, c.Accent().Bolder())
	case own == nil:
		line = ui.Styled(c.Say("lobby.watching"), c.Quiet())
	case g.Frame.TooFew:
		return ui.Styled(c.Say("error.too_few_players"), c.Danger())
	case g.inSeries() && !g.decided():
	case own.Ready:
		line = ui.Styled(c.Say("lobby.waiting"), c.Quiet())
	case g.decided():
		line = ui.Styled(c.Say("series.press_for_new"), c.Accent().Bolder())
	case g.Frame.Phase == protocol.PhaseOver && !own.Benched:
		line = ui.Styled(c.Say("lobby.press_for_rematch"), c.Accent().Bolder())
	default:
		line = ui.Styled(c.Say("lobby.press_when_ready"), c.Accent().Bolder())
	}
	if g.NewBest {
		line = append(ui.Styled("★ "+c.Say("result.new_best")+"  ", c.Gold()), line...)
	}
	if g.Status != "" && g.You != 0 {
		line = ui.Styled(g.Status, c.Accent().Bolder())
	}
	next := g.whatNext(c)
	if next != "" && line != nil {
		line = line.Add(" · ", c.Faint())
	}
	return line.Add(next, c.Gold())
}

// whatNext says when the next round starts, if a clock is running, and in a series what it is.
func (s *Scene) whatNext(c *ui.Canvas) string {
	switch {
	case s.inSeries() && !s.decided():
		return c.NextRound(s.Frame)
	case s.Frame.Countdown > 0:
		return c.Say("lobby.starts_in", "seconds", s.Frame.Countdown)
	}
	return ""
}
