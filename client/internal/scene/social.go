package scene

import (
	"strings"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// Invitation lists the ways in. A link is never cut, since half of one is no use.
func Invitation(c *ui.Canvas, ways protocol.Invitation, hidden bool, width int) []ui.Line {
	if hidden && ways != (protocol.Invitation{}) {
		return ui.Wrapped(c.Say("invite.hidden"), width, c.Quiet())
	}
	labels, texts := []string{c.Say("invite.browser"), c.Say("invite.big_screen"), c.Say("invite.terminal"), "SSH"}, []string{ways.URL, ways.TV, ways.Command, ways.SSH}
	indent := grid.Widest(labels...) + 2
	var lines []ui.Line
	for i, text := range texts {
		if text != "" && indent+grid.Widest(texts...) <= width {
			lines = append(lines, ui.Styled(grid.Pad(labels[i], indent), c.Quiet()).Add(text, c.Accent()))
		} else {
			lines = append(lines, ui.Wrapped(text, width, c.Accent())...)
		}
	}
	return lines
}

// invite puts an Invitation in the last rows of r, and returns what is left above it.
func (g *Gathering) invite(c *ui.Canvas, r grid.Rect, rows int, invitation []ui.Line) grid.Rect {
	title := c.Say("invite.title")
	if g.Frame.MaxPlayers == 1 {
		title = c.Say("invite.to_watch")
	}
	r.H -= rows
	inside := c.Panel(grid.Rect{X: r.X, Y: r.Bottom(), W: r.W, H: rows}, title, c.Faint())
	for row, line := range invitation {
		c.Write(inside, row, line)
	}
	return r
}

// speaker marks a watcher, who might else pass for a player of a like name.
func speaker(c *ui.Canvas, said protocol.Chat) string {
	if said.From == 0 {
		return c.Say("chat.watcher", "name", said.Name)
	}
	return said.Name
}

// Watchers names those who watch, as far as width allows, and counts the rest.
func Watchers(c *ui.Canvas, audience protocol.Audience, width int) string {
	if audience.Watching == 0 {
		return ""
	}
	said := c.Say("people.watching_count", "count", audience.Watching)
	var names []string
	for _, watcher := range audience.Watchers {
		names = append(names, watcher.Name)
		list := c.List(names)
		if rest := audience.Watching - len(names); rest > 0 {
			list += " " + c.Say("lobby.and_more", "count", rest)
		}
		longer := c.Say("people.watching", "names", list)
		if grid.Width(longer) > width {
			break
		}
		said = longer
	}
	return said
}

// chat shows the latest lines that fit, above the one being typed.
func (g *Gathering) chat(c *ui.Canvas, r grid.Rect) {
	if g.Typing != nil {
		c.Write(r, r.H-1, c.Typing(*g.Typing, r.W))
		r.H--
	} else if len(g.Chat) == 0 {
		c.Centered(r, c.Say("chat.press_to_talk"), c.Quiet())
	}
	var lines []ui.Line
	for _, said := range g.Chat {
		style := c.Strong()
		if from := g.Frame.Snake(said.From); from != nil {
			style.FG = c.Skin(from.Color).Color
		}
		for i, text := range grid.Wrap(speaker(c, said)+": "+said.Text, r.W) {
			if rest, named := strings.CutPrefix(text, said.Name); named && i == 0 {
				lines = append(lines, ui.Styled(said.Name, style).Add(rest, grid.Style{}))
			} else {
				lines = append(lines, ui.Plain(text))
			}
		}
	}
	for row, line := range lines[min(max(len(lines)-r.H, 0), len(lines)):] {
		c.Write(r, row, line)
	}
}
