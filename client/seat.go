package client

import (
	"context"

	"snake.example/snake/protocol"
)

// TakeSeat turns a watcher into a player, and never waits. Exactly one Answer
// arrives on the channel, as for Request. After success Joined names the new
// snake, or says that the session is in line for one; after a failure it goes back
// to watching.
func (s *Session) TakeSeat() <-chan Answer {
	answer := make(chan Answer, 1)
	s.update(func() {
		switch {
		case s.joined.You != 0 || s.joined.Queued:
			answer <- Answer{}
		case !s.connected:
			answer <- Answer{Err: s.server.fail(Unanswered, "the connection is down")}
		case s.pilot.frame.Locked:
			// Whoever left to ask might not be let back in even to watch.
			answer <- Answer{Err: protocol.Errorf(protocol.CodeRoomLocked, "The host has locked this room. Ask them to open it.")}
		default:
			// The watcher leaves first, or the player would find the name in use.
			s.seating, s.connected = answer, false
			s.hangUp()
		}
	})
	return answer
}

// joinAsPlayer returns nil if no seat was asked for, or none was given.
func (s *Session) joinAsPlayer(ctx context.Context, join protocol.Join) *link {
	s.mu.Lock()
	wanted, room := s.seating != nil || s.called(), s.joined.Room
	s.mu.Unlock()
	if !wanted {
		return nil
	}
	join.Watch, join.Queue = false, true
	l, joined, err := s.server.connect(ctx, room, join)
	if err == nil {
		s.attach(l, joined)
	}
	s.update(func() { s.finishSeating(err) })
	return l
}

// called reports whether a seat is held for a session that was in line.
func (s *Session) called() bool { return s.joined.Queued && s.joined.Resume != "" }

func (s *Session) finishSeating(err error) {
	if s.seating != nil {
		s.seating <- Answer{Err: err}
		s.seating = nil
	}
}
