package screen

import (
	"snake.example/snake/client"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

const maxChatLines = 50

// A chat is what has been said in a room, and the line being typed, if any.
type chat struct {
	said []protocol.Chat
	line *ui.Field
}

func (c *chat) add(said protocol.Chat) {
	c.said = append(c.said[max(len(c.said)-maxChatLines+1, 0):], said)
}

func (c *chat) open() { c.line = &ui.Field{MaxRunes: protocol.MaxChatRunes} }

func (c *chat) key(r *room, key string) {
	switch line := c.line; {
	case key == "esc" || key == "enter" && line.Text == "":
		c.line = nil
	case key == "enter":
		c.line = nil
		r.requests.add(r.session.Request(&protocol.Chat{Text: line.Text}), func(answer client.Answer) {
			// A line that did not arrive comes back, to be sent again.
			if r.warnIfRefused(answer); answer.Err != nil && c.line == nil && r.between() {
				c.line = line
			}
		})
	default:
		line.Edit(key)
	}
}
