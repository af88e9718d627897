package hub

import (
	"sync"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/socket"
)

// A stay passes a member's messages to the room until the socket ends.
type stay struct {
	hub    *Hub
	conn   *socket.Conn
	tenant *tenant
	member *room.Member
	ended  func()
	// A save is written while play goes on, but the next save, or leaving,
	// waits for its answer.
	saving sync.WaitGroup
}

// beginStay returns at once, and done is called when the stay is over.
func (h *Hub) beginStay(conn *socket.Conn, p placement, watching bool, done func()) {
	count := h.Metrics.Players
	if watching {
		count = h.Metrics.Watchers
	}
	count.Inc()
	s := &stay{hub: h, conn: conn, tenant: p.tenant, member: p.member, ended: func() {
		count.Dec()
		done()
	}}
	conn.OnReceipt(func(ping byte) { s.tenant.room.Receipt(s.member, ping) })
	go s.awaitMessage()
}

// awaitMessage leaves the message after this one to a new goroutine. The room's
// work can double a stack, and a loop would hold on to that while it waits.
func (s *stay) awaitMessage() {
	message, err := s.conn.Read()
	if err != nil {
		s.tenant.room.Disconnect(s.member)
		s.saving.Wait()
		s.ended()
		return
	}
	if refusal := s.pass(message); refusal != nil {
		s.conn.Refuse(refusal)
	}
	go s.awaitMessage()
}

func (s *stay) pass(message protocol.Message) *protocol.Error {
	switch message.(type) {
	case *protocol.Save:
		s.saving.Wait()
		save, refusal := s.tenant.room.Save(s.member)
		if save != nil {
			s.saving.Go(func() { s.answerSave(save) })
		}
		return refusal
	case *protocol.Leave:
		s.saving.Wait()
	}
	return s.tenant.room.Handle(s.member, message)
}
