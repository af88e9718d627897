package hub

import (
	"context"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/room"
)

func (s *stay) answerSave(save *room.Save) {
	id, refusal := s.tenant.archive.Save("", save)
	if refusal != nil {
		s.conn.Refuse(refusal)
		return
	}
	s.conn.Send(room.Packet{Text: protocol.Encode(&protocol.Saved{ID: id})})
}

func (h *Hub) load(ctx context.Context, r *request, name string) (placement, *protocol.Error) {
	t, env := h.newTenant(name, "")
	core, refusal := h.Archive.Load(ctx, r.entrant.Player, r.join.Load, func(saved room.Loaded) (*room.Core, error) {
		return room.JoinSaved(name, saved, env, &r.entrant, time.Now())
	})
	if refusal != nil {
		return placement{}, refusal
	}
	if opened, refusal := h.open(ctx, r, t, core); !opened {
		return placement{}, refusal
	}
	return enter(r, t)
}

// Unavailable refuses what needed the database when that failed with err.
func (h *Hub) Unavailable(err error) *protocol.Error {
	if h.Stopping() {
		return shuttingDown()
	}
	return h.Archive.Refusal(err)
}
