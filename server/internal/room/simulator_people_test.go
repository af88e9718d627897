package room

import (
	"bytes"

	"snake.example/snake/protocol"
)

type simPerson struct {
	name, player string
	link         *simLink
	seat         int
	resume       string
}

func (p *simPerson) connected() bool { return p.link != nil && !p.link.closed }

// A simLink is one connection. It builds its picture from nothing but the bytes
// that it is sent, and while it is stalled they pile up unread.
type simLink struct {
	room            *simRoom
	person          *simPerson
	member          *Member
	seat            int
	steps, extended bool
	stalled, closed bool
	unread          []Packet
	joined          *protocol.Joined
	// called is the secret of the seat that it was given from the line.
	called   string
	calledTo int
	frame    *protocol.Frame
}

// enter reports whether p was let in.
func (s *sim) enter(p *simPerson, r *simRoom, e Entrant) bool {
	link := &simLink{room: r, person: p, steps: !s.oneIn(4), extended: s.oneIn(2)}
	e.Peer, e.Steps, e.Extended, e.Timing = link, link.steps, link.extended, s.oneIn(4)
	member, refusal := r.core.Join(e, s.now)
	if refusal != nil {
		return false
	}
	link.member = member
	if link.read(); link.joined == nil || link.frame == nil {
		s.failf("a newcomer got no answer or no frame")
	}
	link.seat = link.joined.You
	p.link, p.seat, p.resume = link, link.seat, link.joined.Resume
	if link.called != "" {
		p.seat, p.resume = link.calledTo, link.called
	}
	if link.seat != 0 {
		if claim := r.claims[link.seat]; claim != nil && e.Resume == "" && (claim.link != nil || p.player == "") {
			s.failf("seat %d was given out twice", link.seat)
		}
		r.claims[link.seat] = &simClaim{secretHash: Hash(p.resume), link: link}
	}
	return true
}

// send reports whether the room took the message.
func (l *simLink) send(message protocol.Message) bool {
	return l.room.core.Handle(l.member, message, l.room.sim.now) == nil
}

func (l *simLink) Send(p Packet) {
	if l.closed || len(p.Step) > 0 && !l.steps {
		l.room.sim.failf("a packet went to a closed socket, or a step to a reader of frames")
	}
	if bytes.HasPrefix(p.Text, []byte(`{"type":"seated"`)) {
		l.call(l.room.sim.decode(p.Text).(*protocol.Seated).Resume)
	}
	l.unread = append(l.unread, Packet{Text: bytes.Clone(p.Text), Step: bytes.Clone(p.Step), Ping: p.Ping})
}

// call gives the first in line a right to the next seat that the room makes.
func (l *simLink) call(resume string) {
	s := l.room.sim
	l.called, l.calledTo = resume, l.room.core.lineup.roster.State().LastID+1
	l.person.seat, l.person.resume = l.calledTo, resume
	l.room.claims[l.calledTo] = &simClaim{secretHash: Hash(resume), cutAt: s.now}
	s.counts["called from the line"]++
}

func (l *simLink) Close(reason *protocol.Error) {
	s := l.room.sim
	if reason != nil && reason.Code == protocol.CodeTooSlow && !l.stalled {
		s.failf("a reader that keeps up was closed as too slow")
	}
	l.closed = true
	if claim := l.room.claims[l.seat]; claim != nil && claim.link == l {
		claim.link, claim.cutAt = nil, s.now
	}
}

func (l *simLink) read() {
	s := l.room.sim
	for len(l.unread) > 0 {
		p := l.unread[0]
		l.unread = l.unread[1:]
		switch message := s.decode(p.Text).(type) {
		case *protocol.Joined:
			l.joined = message
		case *protocol.Frame:
			l.frame = message.Clone()
			s.counts["frames read"]++
		}
		if len(p.Step) > 0 {
			if err := l.frame.Apply(p.Step); err != nil {
				s.failf("a client can't follow: %v", err)
			}
			s.counts["steps read"]++
		}
		if p.Ping != 0 {
			l.room.core.Receipt(l.member, p.Ping, s.now)
		}
	}
}

// simDecoded spares decoding one broadcast again for each of its readers.
type simDecoded struct {
	text    []byte
	message protocol.Message
}

func (s *sim) decode(text []byte) protocol.Message {
	if len(text) == 0 {
		return nil
	}
	if !bytes.Equal(text, s.decoded.text) {
		message, err := protocol.Decode(text)
		if err != nil {
			s.failf("a client can't read %s: %v", text, err)
		}
		s.decoded = simDecoded{text, message}
	}
	return s.decoded.message
}
