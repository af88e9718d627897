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
	labels, texts := []string{c.Say("invite.browser"), c.Say("invite.terminal"), "SSH"}, []string{ways.URL, ways.Command, ways.SSH}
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
		for i, text := range grid.Wrap(said.Name+": "+said.Text, r.W) {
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
