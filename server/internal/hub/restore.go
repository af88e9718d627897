package hub

import (
	"context"
	"fmt"
	"time"

	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// Adopt opens a room from its checkpoint, with its seats held. One that can't
// be restored is set aside and logged.
func (h *Hub) Adopt(ctx context.Context, claim store.Claim, checkpoint []byte) {
	t, env := h.newTenant(claim.Room)
	t.claim = claim
	core, err := restore(checkpoint, func(state *room.State) (*room.Core, error) { return room.Restore(claim.Room, state, env, time.Now()) })
	if err != nil {
		h.Log.Error("a room can't be restored, and is set aside", "room", room.LogName(claim.Room), "error", err)
		if err := h.Outbox.Config.Store.SetAside(ctx, claim, err.Error()); err != nil {
			h.Log.Error("the room could not be set aside", "room", room.LogName(claim.Room), "error", err)
		}
		return
	}
	t.furnish(core)
	if admitted, _ := h.admit(t, true); admitted {
		t.room.Wake()
	}
}

// restore builds a room from stored data, of which no fault may stop the server.
func restore(data []byte, build func(*room.State) (*room.Core, error)) (core *room.Core, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it caused a fault: %v", cause)
		}
	}()
	state, err := room.DecodeState(data)
	if err != nil {
		return nil, err
	}
	return build(state)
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
