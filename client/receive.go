package client

import (
	"time"

	"snake.example/snake/protocol"
)

// attach makes a link that has just joined the session's own.
func (s *Session) attach(l *link, joined *protocol.Joined) {
	s.update(func() {
		s.joined, s.audience, s.connected, s.hangUp = *joined, l.audience, s.err == nil, l.hangUp
		s.pilot.restart(joined.You)
		s.addFrame(l.frame)
	})
}

func (s *Session) receive(m protocol.Message) {
	switch m := m.(type) {
	case *protocol.Frame:
		s.update(func() {
			for s.everyFrame && len(s.unread) >= maxUnreadFrames && s.err == nil {
				s.wake.Wait()
			}
			s.addFrame(m)
		})
	case *protocol.Timing:
		s.update(func() { s.pilot.timing(m) })
	case *protocol.Audience:
		s.update(func() { s.audience = *m })
	case *protocol.Seated:
		// The server hangs up next, and reconnecting takes the seat.
		s.update(func() { s.joined.Resume = m.Resume })
	case *protocol.Chat:
		s.addEvent(m)
	case *protocol.Done, *protocol.Saved, *protocol.Error:
		s.update(func() {
			match := s.requests.matchByOrder
			if s.joined.Requests {
				match = s.requests.matchByNumber
			}
			if !match(m) {
				s.addEvent(m)
			}
		})
	}
}

func (s *Session) addFrame(frame *protocol.Frame) {
	now := time.Now()
	if s.server.ScreenLag != nil {
		s.pilot.clock.screenLag = s.server.ScreenLag()
	}
	s.pilot.observe(frame, now)
	s.recent.add(frame, now)
	s.unread = append(s.unread, frame)
	// A session that is only viewed must not pile frames up.
	for !s.everyFrame && len(s.unread) > len(s.recent) {
		s.unread[0], s.unread = nil, s.unread[1:]
	}
}

func (s *Session) addEvent(m protocol.Message) {
	for {
		select {
		case s.events <- m:
			return
		default:
		}
		select {
		case <-s.events:
		default:
		}
	}
}
