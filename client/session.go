package client

import (
	"context"
	"errors"
	"sync"
	"time"

	"snake.example/snake/protocol"
)

const (
	maxUnsent       = 64
	maxUnreadEvents = 64
	// maxUnreadFrames is how far Next may fall behind before the session stops
	// reading, which makes the server skip it forward.
	maxUnreadFrames = 256
	goodbyeTimeout  = time.Second
)

// ErrClosed is a session's error after Close.
var ErrClosed = errors.New("the session is closed")

// A Session is a seat, or a watcher's place, in one room. It reconnects by
// itself. A bot reads it with Next and a user interface with View; either way,
// frames are shared and must not be changed. Any goroutine may use it.
type Session struct {
	server  Server
	cancel  context.CancelFunc
	done    chan struct{}
	unsent  chan []byte
	changed chan struct{}
	events  chan protocol.Message

	mu sync.Mutex
	// wake is signalled when unread, connected or err changes.
	wake      sync.Cond
	joined    protocol.Joined
	audience  protocol.Audience
	connected bool
	// hangUp ends the present link, with a Leave unless keepSeat is set.
	hangUp   func()
	keepSeat bool
	requests requests
	// seating is where TakeSeat's answer goes, while that is under way.
	seating chan<- Answer
	err     error
	pilot   pilot
	recent  history
	unread  []*protocol.Frame
	// everyFrame is set by the first Next, after which no frame is dropped.
	everyFrame bool
}

// Join enters a room, which is made if it is new; an empty room means quick
// match. It returns once the first frame is in, and ctx governs only that wait.
// The join's Token defaults to the server's, and Steps, Extended and Timing are
// set. Its Intent holds for this join only, and not when the session reconnects.
func (s Server) Join(ctx context.Context, room string, join protocol.Join) (*Session, error) {
	join.Steps, join.Extended, join.Timing = true, true, true
	if join.Token == "" {
		join.Token = s.Token
	}
	l, joined, err := s.connect(ctx, room, join)
	if err != nil {
		return nil, err
	}
	life, cancel := context.WithCancel(context.WithoutCancel(ctx))
	session := &Session{
		server:  s,
		cancel:  cancel,
		done:    make(chan struct{}),
		unsent:  make(chan []byte, maxUnsent),
		changed: make(chan struct{}, 1),
		events:  make(chan protocol.Message, maxUnreadEvents),
	}
	session.wake.L = &session.mu
	session.attach(l, joined)
	// The room exists now: asking for a new, private or loaded one would fail or make another.
	join.Intent, join.Load, join.Options.Private = "", "", false
	go session.run(life, l, join)
	return session, nil
}

// Joined returns the room's real name, the player's snake and the invitation.
func (s *Session) Joined() protocol.Joined {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.joined
}

// Audience returns who is watching and, for the host, who is banned. Changed
// receives when it changes. Its lists are shared and must not be changed.
func (s *Session) Audience() protocol.Audience {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.audience
}

// Next waits for the next frame, and returns each in turn as the server sent
// it. Its error is ctx's, or the reason why the session has ended.
func (s *Session) Next(ctx context.Context) (*protocol.Frame, error) {
	defer context.AfterFunc(ctx, func() { s.update(func() {}) })()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.everyFrame = true
	for len(s.unread) == 0 && s.err == nil && ctx.Err() == nil {
		s.wake.Wait()
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if len(s.unread) == 0 {
		return nil, s.err
	}
	frame := s.unread[0]
	s.unread[0], s.unread = nil, s.unread[1:]
	s.pilot.show(frame)
	s.wake.Broadcast()
	return frame, nil
}

// Steer turns the player's snake on the tick after the one that Next or View
// last returned. It never waits. A turn that would change nothing is not sent,
// unless the server waits for one: to start a game, to stop dodging for a player
// who has come back, or for each tick in lockstep.
func (s *Session) Steer(dir protocol.Dir) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.connected || !dir.Valid() {
		return
	}
	if tick, worthSending := s.pilot.steer(dir, time.Now()); worthSending {
		s.send(&protocol.Turn{Dir: dir, Tick: tick})
		s.notify()
	}
}

// Send queues a message such as Ready, Pause, Save or Chat, and never waits.
// It reports false, and sends nothing, while the connection is down or clogged.
// Answers come through Events; Request ties one to its message. Leave ends the
// session.
func (s *Session) Send(m protocol.Message) bool {
	if _, leaving := m.(*protocol.Leave); leaving {
		// Sent as it is, the server's hanging up would look like a broken link.
		s.end(ErrClosed)
		s.cancel()
		return true
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.connected && s.send(m)
}

func (s *Session) send(m protocol.Message) bool {
	select {
	case s.unsent <- protocol.Encode(m):
		return true
	default:
		return false
	}
}

// Events delivers each *protocol.Chat, *protocol.Saved and *protocol.Error, and
// the *protocol.Done for a message that Send was given with a Request number.
// Only the latest 64 wait to be read. It is never closed.
func (s *Session) Events() <-chan protocol.Message { return s.events }

// Close sends what is queued, gives up the seat and hangs up, within a second.
func (s *Session) Close() {
	s.Send(&protocol.Leave{})
	<-s.done
}

// Disconnect is Close without giving up the seat. The server holds it for
// protocol.SeatHold, for a join with the same token and name or with its Resume.
func (s *Session) Disconnect() {
	s.update(func() { s.keepSeat = s.keepSeat || s.err == nil })
	s.Close()
}

// update changes the session's state and tells everyone who waits on it.
func (s *Session) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	s.notify()
}

func (s *Session) notify() {
	s.wake.Broadcast()
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

func (s *Session) end(err error) {
	s.update(func() {
		s.connected = false
		if s.err == nil {
			s.err = err
		}
	})
}
