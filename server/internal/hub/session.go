package hub

import (
	"context"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/quota"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/socket"
)

// A session passes a member's messages to the room until the socket ends.
type session struct {
	conn    *socket.Conn
	hosted  *hostedRoom
	member  *room.Member
	account *quota.Account
	pass    *quota.Pass
	meter   quota.Meter
	// gauge counts the players or the watchers.
	gauge prometheus.Gauge
	done  func()
	// A save is written while play goes on, but the next save, or leaving,
	// waits for its answer.
	saving sync.WaitGroup
}

func (s *session) start(_ context.Context, done func()) {
	s.done = done
	s.hosted.sockets.Store(s.conn, nil)
	s.gauge.Inc()
	s.hosted.reservation.Meter.AddConnections(1)
	s.conn.OnReceipt(func(ping byte) { s.hosted.room.Receipt(s.member, ping, &s.meter) })
	go s.awaitMessage()
}

func (s *session) end() {
	s.hosted.sockets.Delete(s.conn)
	s.pass.Disconnect()
	s.hosted.room.Disconnect(s.member, &s.meter)
	s.hosted.reservation.Meter.AddConnections(-1)
	s.saving.Wait()
	s.gauge.Dec()
	s.done()
}

// awaitMessage leaves the message after this one to a new goroutine. The room's
// work can double a stack, and a loop would hold on to that while it waits.
func (s *session) awaitMessage() {
	message, err := s.conn.Read()
	if err != nil {
		s.end()
		return
	}
	if refusal := s.handle(message); refusal != nil {
		s.conn.Refuse(refusal)
	}
	if rest := s.meter.Rest(); rest > 0 {
		time.AfterFunc(rest, s.awaitMessage)
	} else {
		go s.awaitMessage()
	}
}

func (s *session) handle(message protocol.Message) *protocol.Error {
	switch message := message.(type) {
	case *protocol.Save:
		s.saving.Wait()
		save, refusal := s.hosted.room.Save(s.member, &s.meter)
		if save != nil {
			s.saving.Go(func() { s.account.Measure(func() { s.store(save, message.Request) }) })
		}
		return answering(message.Request, refusal)
	case *protocol.Leave:
		s.saving.Wait()
	case *protocol.Chat:
		// The room still charges it to the sender's rate.
		if refusal := s.hosted.registry.config.checkChat(message); refusal != nil {
			return s.hosted.room.Handle(s.member, answering(message.Request, refusal), &s.meter)
		}
	}
	return s.hosted.room.Handle(s.member, message, &s.meter)
}

func (s *session) store(save *room.Save, request int) {
	if id, refusal := s.hosted.archive.Save(s.account.Owner(), save); refusal != nil {
		s.conn.Refuse(answering(request, refusal))
	} else {
		s.conn.Send(room.Packet{Text: protocol.Encode(&protocol.Saved{ID: id, Request: request})})
	}
}

// answering returns a copy of a refusal, if there is one, with a request's number.
func answering(request int, refusal *protocol.Error) *protocol.Error {
	if refusal == nil {
		return nil
	}
	numbered := *refusal
	numbered.Request = request
	return &numbered
}
