package hub

import (
	"context"
	"time"

	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// Adopt opens a room from its checkpoint, with its seats held. One that can't
// be restored is set aside and logged.
func (h *Hub) Adopt(ctx context.Context, checkpoint store.Checkpoint) {
	t, env := h.newTenant(checkpoint.Room, checkpoint.Owner)
	t.setClaim(checkpoint.Claim)
	core := h.Archive.Restore(ctx, checkpoint, func(state *room.State) (*room.Core, error) {
		return room.Restore(checkpoint.Room, state, env, time.Now())
	})
	if core == nil {
		return
	}
	t.furnish(core)
	if admitted, _ := h.admit(t, true); admitted {
		t.room.Wake()
	}
}

// Drop closes a room that now belongs to another node, and sends its players on.
func (h *Hub) Drop(claim store.Claim) {
	if t := h.find(claim.Room); t != nil && t.claim == claim {
		h.Log.Warn("another node has taken over a room", "room", room.LogName(claim.Room))
		t.room.Stop(moved())
		h.evict(t)
	}
}

// Claims lists the rooms that this node runs.
func (h *Hub) Claims() []store.Claim {
	h.mu.Lock()
	defer h.mu.Unlock()
	claims := make([]store.Claim, 0, len(h.rooms))
	for _, t := range h.rooms {
		claims = append(claims, t.claim)
	}
	return claims
}
