package client

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/gorilla/websocket"

	"snake.example/snake/protocol"
)

const (
	firstBackOff = 250 * time.Millisecond
	maxBackOff   = 2 * time.Second
	// A server that restarts holds its seats anew, so trying outlasts one hold.
	reconnectLimit = 2 * protocol.SeatHold
)

// run keeps the session connected until it is closed or can't go on.
func (s *Session) run(ctx context.Context, l *link, join protocol.Join) {
	defer close(s.done)
	defer s.cancel()
	for {
		err := s.serve(ctx, l)
		if !l.dismissed {
			l, err = s.reconnect(ctx, join, err)
		}
		if err != nil {
			s.update(func() { s.finishSeating(err) })
			s.end(err)
			return
		}
	}
}

// serve reads and writes one link until it breaks, and returns why it did.
func (s *Session) serve(ctx context.Context, l *link) error {
	defer context.AfterFunc(ctx, l.hangUp)()
	broken, written := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(written)
		s.write(l, broken)
	}()
	for {
		m, err := l.read()
		if err == nil {
			s.receive(m)
			continue
		}
		s.update(func() {
			s.connected = false
			s.requests.failAll(s.server.fail(Unanswered, "the connection broke"))
		})
		l.close()
		close(broken)
		<-written
		// What was meant for that moment would surprise the player later.
		for len(s.unsent) > 0 {
			<-s.unsent
		}
		return err
	}
}

func (s *Session) write(l *link, broken <-chan struct{}) {
	for {
		select {
		case text := <-s.unsent:
			if l.write(text) != nil {
				// The reader gets a moment to find the server's reason.
				time.AfterFunc(goodbyeTimeout, l.close)
				return
			}
		case <-l.leaving:
			s.sayGoodbye(l)
			return
		case <-broken:
			return
		}
	}
}

// sayGoodbye ignores failures: a seat that isn't given up expires.
func (s *Session) sayGoodbye(l *link) {
	for len(s.unsent) > 0 {
		_ = l.write(<-s.unsent)
	}
	s.mu.Lock()
	keepSeat := s.keepSeat
	s.mu.Unlock()
	if !keepSeat {
		_ = l.write(protocol.Encode(&protocol.Leave{}))
	}
	_ = l.socket.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""))
}

func (s *Session) reconnect(ctx context.Context, join protocol.Join, cause error) (*link, error) {
	seat := s.Joined()
	join.Resume, join.Watch = seat.Resume, seat.You == 0 && !seat.Queued
	join.Queue = join.Queue || seat.Queued
	if l := s.joinAsPlayer(ctx, join); l != nil {
		return l, nil
	}
	giveUp := time.Now().Add(reconnectLimit)
	for backOff := firstBackOff; time.Now().Before(giveUp); backOff = min(2*backOff, maxBackOff) {
		// Jitter keeps everyone who lost one server from returning in step.
		select {
		case <-time.After(backOff/2 + rand.N(backOff/2)):
		case <-ctx.Done():
			return nil, ErrClosed
		}
		l, joined, err := s.server.connect(ctx, seat.Room, join)
		if err == nil {
			s.attach(l, joined)
			return l, nil
		}
		if final(err) {
			return nil, err
		}
		cause = err
	}
	if failure, ok := errors.AsType[*Error](cause); ok {
		return nil, s.server.fail(Lost, failure.Detail)
	}
	return nil, s.server.fail(Lost, cause.Error())
}
