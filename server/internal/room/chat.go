package room

import (
	"time"

	"snake.example/snake/protocol"
)

const (
	chatBurst = 5
	chatEvery = 2 * time.Second
)

func (c *Core) chat(from *Member, text string, now time.Time) *protocol.Error {
	line := &protocol.Chat{Text: protocol.CleanText(text, protocol.MaxChatRunes), Name: from.name}
	switch {
	case line.Text == "":
		return nil
	case c.running():
		return protocol.Errorf(protocol.CodeNotAllowed, "Chat opens again when the round is over.")
	case !from.chats.AllowN(now, 1):
		return protocol.Errorf(protocol.CodeChatTooFast, "That line was not sent: chat takes one every %.0f seconds.", chatEvery.Seconds())
	}
	if s := from.seat; s != nil {
		line.From, line.Name = s.id, s.name
	}
	packet := Packet{Text: protocol.Encode(line)}
	for _, m := range c.members {
		if !m.behind(now) {
			m.peer.Send(packet)
		}
	}
	return nil
}
