package room

import (
	"time"

	"golang.org/x/time/rate"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/roster"
)

const (
	// A held key repeats some 30 times a second, and a stalled link delivers
	// several seconds of that at once.
	messagesPerSecond = 50
	messageBurst      = 200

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

// A picture is how a member's frame stands to the room's last one.
type picture byte

const (
	stale   picture = iota // it lacks that frame, so a step is no use
	current                // a step will do
	ahead                  // it has one of its own, with a change that the others still wait for
)

// A Member is one connection to a room: a seat's or a watcher's.
type Member struct {
	peer    Peer
	seat    *roster.Seat
	watcher *roster.Watcher
	// queued is how a watcher in line is to be seated.
	queued *Entrant

	steps, extended, timing bool
	program                 bool
	gone                    bool
	picture                 picture

	messages, chats *rate.Limiter
	freeTurn        int // the last lockstep tick whose turn was not charged

	ping     byte
	pingedAt time.Time // zero once answered
	silentAt time.Time // when the wait for that answer began to count
	measured bool
	report   protocol.Timing
	spareMS  int // what report.SpareMS points to
}

func newMember(e *Entrant) *Member {
	return &Member{
		peer: e.Peer, steps: e.Steps, extended: e.Extended, timing: e.Timing, program: e.Bot,
		messages: rate.NewLimiter(messagesPerSecond, messageBurst),
		chats:    rate.NewLimiter(rate.Every(chatEvery), chatBurst),
	}
}

func (m *Member) id() int {
	if m.seat != nil {
		return m.seat.ID
	}
	return m.watcher.ID
}

func (m *Member) send(message protocol.Message) { m.peer.Send(Packet{Text: protocol.Encode(message)}) }

// sendFrame returns the number of bytes sent.
func (m *Member) sendFrame(feed *match.Feed, ping bool, now time.Time) int {
	var p Packet
	if m.steps && m.picture == current {
		p.Step = feed.Step(m.extended)
	}
	if len(p.Step) == 0 {
		p.Text = feed.Text()
	}
	if ping || m.picture == stale {
		p = m.withPing(p, now)
	}
	if m.report.Late != 0 {
		p.Timing = m.takeTiming()
	}
	m.picture = current
	m.peer.Send(p)
	return len(p.Timing) + len(p.Text) + len(p.Step)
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
	if m.picture == stale {
		c.catchUp(m, now)
	} else if first && m.timing {
		m.peer.Send(Packet{Timing: m.takeTiming()})
	}
	if roundTrip >= skipAfter && m.seat != nil {
		c.members.greet(m, c.lineup.roster, true)
	}
}

func (m *Member) behind(now time.Time) bool {
	return !m.pingedAt.IsZero() && now.Sub(m.pingedAt) >= skipAfter
}

func (m *Member) silent(inPlay bool, now time.Time) bool {
	return !m.pingedAt.IsZero() && (now.Sub(m.pingedAt) >= idleCloseAfter || inPlay && now.Sub(m.silentAt) >= closeAfter)
}

func (m *Member) tooSlow(now time.Time) *protocol.Error {
	return protocol.Errorf(protocol.CodeTooSlow,
		"This connection has read nothing for %.0f seconds. Reconnect to get your seat back.", now.Sub(m.pingedAt).Seconds())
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
