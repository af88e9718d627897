package screen

import (
	"snake.example/snake/client"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

const maxChatLines = 50

// A chat is what has been said in a room, and the player's next line. A line
// that a round interrupts is still there afterwards.
type chat struct {
	said []protocol.Chat
	line ui.Field
	open bool
}

func (r *room) chats() bool { return !r.view.Frame.NoChat }

func (c *chat) add(said protocol.Chat) {
	c.said = append(c.said[max(len(c.said)-maxChatLines+1, 0):], said)
}

func (c *chat) begin() { c.open, c.line.MaxRunes = true, protocol.MaxChatRunes }

func (c *chat) cancel() { c.open, c.line = false, ui.Field{} }

// typing is the line while it is open.
func (c *chat) typing() *ui.Field {
	if c.open {
		return &c.line
	}
	return nil
}

func (c *chat) controls(r *room) controls {
	return controls{field: &c.line, commands: []command{
		on("chat/send", r.app.say("hint.send"), func() { c.send(r) }, "enter"),
		on("chat/cancel", r.app.say("hint.cancel"), c.cancel, "esc"),
	}}
}

func (c *chat) send(r *room) {
	line := c.line
	if c.cancel(); line.Text == "" {
		return
	}
	r.requests.add(r.session.Request(&protocol.Chat{Text: line.Text}), func(answer client.Answer) {
		// A line that did not arrive comes back, to be sent again.
		if r.warnIfRefused(answer); answer.Err != nil && !c.open {
			c.line, c.open = line, r.between()
		}
	})
}
