package room

import (
	"time"

	"golang.org/x/time/rate"

	"snake.example/snake/protocol"
)

const (
	// A held key repeats some 30 times a second, and a stalled link delivers
	// several seconds of that at once.
	messagesPerSecond = 50
	messageBurst      = 200

	pingEvery     = time.Second
	idlePingEvery = 2 * time.Second
	// A kernel buffers many minutes of frames, so only an unanswered ping
	// reveals a reader that has stopped.
	skipAfter      = 2 * time.Second
	closeAfter     = 10 * time.Second
	idleCloseAfter = 30 * time.Second
)

// A Peer is a connection as a room sees it. Its methods must not block, call
// back into the room, or keep a Packet's bytes.
type Peer interface {
	Send(Packet)
	// Close gives the reason, if there is one, and hangs up.
	Close(reason *protocol.Error)
}

// A Packet is what goes out in one write, in this order. Any part may be empty.
type Packet struct {
	Timing, Text, Step []byte
	// Ping, unless 0, asks for a Receipt with that number.
	Ping byte
}

// A Member is one connection to a room: a seat's or a watcher's.
type Member struct {
	peer          Peer
	name          string
	seat          *seat
	steps, timing bool
	gone          bool
	// stale means that the member lacks the last frame, so a step is no use.
	stale bool

	messages, chats *rate.Limiter
	freeTurn        int // the last lockstep tick whose turn was not charged

	ping     byte
	pingedAt time.Time // zero once answered
	silentAt time.Time // when the wait for that answer began to count
	measured bool
	report   protocol.Timing
	spareMS  int // what report.SpareMS points to
}

func newMember(e Entrant, s *seat) *Member {
	return &Member{
		peer: e.Peer, name: e.Name, seat: s, steps: e.Steps, timing: e.Timing, stale: true,
		messages: rate.NewLimiter(messagesPerSecond, messageBurst),
		chats:    rate.NewLimiter(rate.Every(chatEvery), chatBurst),
	}
}

// Receipt says that m has read everything up to that ping.
func (c *Core) Receipt(m *Member, ping byte, now time.Time) {
	if m.gone || m.pingedAt.IsZero() || ping != m.ping {
		return
	}
	roundTrip, first := now.Sub(m.pingedAt), !m.measured
	m.pingedAt = time.Time{}
	// A stall says nothing about the length of the path.
	if roundTrip < skipAfter || first {
		m.report.RTTMS, m.measured = int(roundTrip.Round(time.Millisecond).Milliseconds()), true
	}
	if m.stale {
		c.catchUp(m, now)
	} else if first && m.timing {
		m.peer.Send(Packet{Timing: m.takeTiming()})
	}
}

func (m *Member) behind(now time.Time) bool {
	return !m.pingedAt.IsZero() && now.Sub(m.pingedAt) >= skipAfter
}

// excuseSilence restarts the count when play, with its shorter limit, begins.
func (m *Member) excuseSilence(now time.Time) { m.silentAt = now }

func (c *Core) dropSilent(now time.Time) {
	for i := len(c.members) - 1; i >= 0; i-- {
		m := c.members[i]
		if m.pingedAt.IsZero() {
			continue
		}
		if now.Sub(m.pingedAt) >= idleCloseAfter || c.phase == protocol.PhasePlaying && now.Sub(m.silentAt) >= closeAfter {
			c.disconnect(m, protocol.Errorf(protocol.CodeTooSlow,
				"This connection has read nothing for %.0f seconds. Reconnect to get your seat back.", now.Sub(m.pingedAt).Seconds()), now)
		}
	}
}

// pingDue reports whether the room's next round of pings is due, and if so
// schedules the one after.
func (c *Core) pingDue(now time.Time) bool {
	if now.Before(c.nextPing) {
		return false
	}
	c.nextPing = now.Add(idlePingEvery)
	if c.phase == protocol.PhasePlaying {
		c.nextPing = now.Add(pingEvery)
	}
	return true
}

// heartbeat keeps an idle room's connections open through proxies.
func (c *Core) heartbeat(now time.Time) {
	for _, m := range c.members {
		if m.pingedAt.IsZero() {
			m.peer.Send(m.withPing(Packet{}, now))
		}
	}
}

// withPing adds a ping and a timing report to p, unless a ping is still out.
func (m *Member) withPing(p Packet, now time.Time) Packet {
	if m.pingedAt.IsZero() {
		m.ping = m.ping%255 + 1
		m.pingedAt, m.silentAt = now, now
		p.Ping, p.Timing = m.ping, m.takeTiming()
	}
	return p
}

// noteTurn remembers by how much a tagged turn made or missed its tick.
func (m *Member) noteTurn(tag int, spare time.Duration, late bool) {
	if ms := int(spare.Milliseconds()); m.report.SpareMS == nil || ms < m.spareMS {
		m.spareMS, m.report.SpareMS = ms, &m.spareMS
	}
	if late {
		m.report.Late = tag
	}
}

func (m *Member) takeTiming() []byte {
	var text []byte
	if m.timing && m.measured {
		text = protocol.Encode(&m.report)
	}
	m.report.SpareMS, m.report.Late = nil, 0
	return text
}
