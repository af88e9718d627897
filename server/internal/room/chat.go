package room

import (
	"time"

	"golang.org/x/time/rate"

	"snake.example/snake/protocol"
)

const (
	chatBurst = 5
	chatEvery = 2 * time.Second
	// All the watchers of a room share these, since each line goes to each of them.
	watchersChatBurst     = 20
	watchersChatPerSecond = 2
)

func (c *Core) chat(from *Member, text string, now time.Time) *protocol.Error {
	line := &protocol.Chat{Text: protocol.CleanText(text, protocol.MaxChatRunes)}
	switch {
	case line.Text == "":
		return nil
	case c.phases.current.running():
		return protocol.Errorf(protocol.CodeNotAllowed, "Chat opens again when the round is over.")
	case !from.chats.AllowN(now, 1):
		return protocol.Errorf(protocol.CodeChatTooFast, "That line was not sent: chat takes one every %.0f seconds.", chatEvery.Seconds())
	case from.seat != nil:
		line.From, line.Name = from.seat.ID, from.seat.Name
	case !c.members.watcherMaySpeak(now):
		return protocol.Errorf(protocol.CodeChatTooFast, "That line was not sent: the watchers together may say %d a second.", watchersChatPerSecond)
	default:
		line.Watcher, line.Name = from.watcher.ID, from.watcher.Name
		c.lineup.roster.Spoke(from.watcher)
		c.members.audienceChanged = true
	}
	packet := Packet{Text: protocol.Encode(line)}
	for _, m := range c.members.list {
		if !m.behind(now) {
			m.peer.Send(packet)
		}
	}
	return nil
}

func (ms *members) watcherMaySpeak(now time.Time) bool {
	if ms.watchersChat == nil {
		ms.watchersChat = rate.NewLimiter(watchersChatPerSecond, watchersChatBurst)
	}
	return ms.watchersChat.AllowN(now, 1)
}
