package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// A Gathering is a room between rounds: its lobby, or the last round's results.
type Gathering struct {
	Scene
	Invitation protocol.Invitation
	// Hidden keeps the invitation off the screen.
	Hidden bool
	Chat   []protocol.Chat
	// Typing is the viewer's unfinished line, if they are writing one.
	Typing *ui.Field
}

// Draw gives the players the room they need, and the rest what is left.
func (g *Gathering) Draw(c *ui.Canvas) {
	const sideBySide, chatRows = 72, 6
	stage := c.Stage()
	g.frame(c, stage)
	r := stage.Inset(1, 1)
	if c.Roomy() {
		r = r.Below(1)
	}
	r = c.Stack(r, g.headline(c, r.W)...)
	prompt := r.Below(r.H - 1)
	if r.H--; c.Roomy() {
		r, prompt.Y = r.Inset(0, 1), prompt.Y-1
		r.H = min(r.H, 18)
		prompt.Y = min(prompt.Y, r.Bottom()+1)
	}
	c.WriteMiddle(prompt, 0, g.prompt(c))

	invitation := Invitation(c, g.Invitation, g.Hidden, r.W-4)
	if rows := min(len(invitation)+2, r.H-min(len(g.Frame.Snakes), 3)-2); rows > 2 && len(invitation) > 0 &&
		(g.Frame.Phase == protocol.PhaseLobby || r.H-rows >= len(g.Frame.Snakes)+3) {
		r.H -= rows
		inside := c.Panel(grid.Rect{X: r.X, Y: r.Bottom(), W: r.W, H: rows}, c.Say("invite.title"), c.Faint())
		for row, line := range invitation {
			c.Write(inside, row, line)
		}
	}
	players, chat := r, r.Below(r.H-chatRows)
	if r.W >= sideBySide {
		players.W = r.W * 3 / 5
		chat = r.After(players.W + 1)
	} else if spare := r.H - len(g.Frame.Snakes) - 3; g.Typing == nil && len(g.Chat) > 0 && spare >= 3 {
		players.H -= spare
		chat = r.Below(players.H)
	} else if g.Typing == nil {
		chat.H = 0
	}
	g.players(c, players)
	if chat.H > 0 {
		g.chat(c, c.Panel(chat, c.Say("chat.title"), c.Faint()))
	} else if len(g.Chat) > 0 {
		last := g.Chat[len(g.Chat)-1]
		c.Left(players.Inset(1, 0), players.H-1, " "+last.Name+": "+last.Text+" ", c.Strong())
	}
}

func (g *Gathering) headline(c *ui.Canvas, width int) []ui.Line {
	f := g.Frame
	var mapTitle, private, locked string
	if f.Map != "" {
		mapTitle = c.Map(f.Map)
	}
	if f.Private {
		private = c.Say("badge.private")
	}
	if f.Locked {
		locked = c.Say("badge.locked")
	}
	facts := ui.Styled(ui.Dotted(locked, c.Speed(f.Speed), Goal(c, f), mapTitle, fmt.Sprintf("%d×%d", f.Width, f.Height), private), c.Quiet())
	switch {
	case f.Phase == protocol.PhaseOver && c.Roomy():
		return []ui.Line{g.Verdict(c), facts}
	case f.Phase == protocol.PhaseOver:
		return []ui.Line{g.Verdict(c)}
	case c.Roomy():
		return append(ui.Wrapped(c.Rules(f.Mode), width, c.Strong()), facts)
	}
	return []ui.Line{facts}
}

func (g *Gathering) prompt(c *ui.Canvas) ui.Line {
	var line ui.Line
	switch own := g.Frame.Snake(g.You); {
	case own == nil:
		line = ui.Styled(c.Say("lobby.watching"), c.Quiet())
	case own.Ready:
		line = ui.Styled(c.Say("lobby.waiting"), c.Quiet())
	case g.Frame.Phase == protocol.PhaseOver && !own.Benched:
		line = ui.Styled(c.Say("lobby.press_for_rematch"), c.Accent().Bolder())
	default:
		line = ui.Styled(c.Say("lobby.press_when_ready"), c.Accent().Bolder())
	}
	if g.Frame.Countdown > 0 {
		line = line.Add(" · ", c.Faint()).Add(c.Say("lobby.starts_in", "seconds", g.Frame.Countdown), c.Gold())
	}
	return line
}

func (g *Gathering) players(c *ui.Canvas, r grid.Rect) {
	f, over := g.Frame, g.Frame.Phase == protocol.PhaseOver
	standings, title := Standings(f), c.Say("rooms.players")
	table := ui.Table{Columns: []ui.Column{{Number: true}, {}, {Spare: true}, {Number: true}, {Number: true}, {Number: true}}}
	if over {
		title = c.Say("result.round", "round", f.Round)
		table.Columns[3].Title, table.Columns[4].Title = c.Say("game.score"), c.Say("result.wins")
	}
	for i, snake := range standings {
		row := []ui.Line{nil, g.swatch(c, snake).Add(" "+snake.Name, grid.Style{Bold: snake.ID == g.You}), g.roles(c, snake), nil, nil, nil}
		if over && !snake.Benched {
			row[0], row[3] = ui.Styled(strconv.Itoa(i+1), c.Quiet()), ui.Plain(strconv.Itoa(snake.Score))
		}
		if slices.Contains(f.Winners, snake.ID) {
			row[0] = ui.Styled("★", c.Gold())
		}
		if snake.Wins > 0 {
			row[4] = ui.Styled("★"+strconv.Itoa(snake.Wins), c.Gold())
		}
		switch {
		case snake.Away:
			row[5] = ui.Line{g.tag(c, snake)}
		case snake.Ready:
			row[5] = ui.Styled("✓ "+c.Say("hint.ready"), c.Accent().Bolder())
		}
		table.Rows = append(table.Rows, row)
	}
	inside := c.Panel(r, title, c.Faint())
	fit := inside.H
	if over {
		fit--
	}
	// In a list too long to show, one's own row takes the last place.
	if own := slices.Index(standings, f.Snake(g.You)); fit > 0 && own >= fit {
		table.Rows[fit-1] = table.Rows[own]
	}
	c.Table(inside, table, nil)
	if hidden := len(standings) - fit; hidden > 0 {
		c.Right(r.Inset(2, 0), r.H-1, " "+c.Say("lobby.and_more", "count", hidden)+" ", c.Quiet())
	}
}

func (g *Gathering) roles(c *ui.Canvas, snake *protocol.Snake) ui.Line {
	var roles ui.Line
	if tag := g.tag(c, snake); tag.Text != "" && !snake.Away {
		roles = ui.Line{tag}
	}
	if snake.ID == g.Frame.Host && g.Frame.Phase == protocol.PhaseLobby {
		roles = roles.Add(strings.Repeat(" ", len(roles))+c.Say("badge.host"), c.Quiet())
	}
	return roles
}
