package hub

import (
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/archive"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// A tenant is a room's place in the hub, and that room's Keeper.
type tenant struct {
	hub     *Hub
	claim   store.Claim
	room    *room.Room
	archive *archive.Room
	// The room changes these under the hub's lock, and so may read them without.
	listing room.Listing
	size    room.Size
}

func (h *Hub) newTenant(name, owner string) (*tenant, room.Env) {
	t := &tenant{hub: h, claim: store.Claim{Room: name}}
	t.archive = h.Archive.Room(archive.RoomConfig{
		Claim: t.claim, Owner: owner,
		Stored: func(round string, outcome room.Outcome) { t.room.Stored(round, outcome) },
		Fenced: func() { h.Drop(t.claim) },
	})
	return t, room.Env{
		Keeper: t, Archive: t.archive, Rand: newRandom(), Maps: h.Maps, MaxWatchers: h.MaxWatchers, Checkpoints: h.Archive.KeepsRooms(),
	}
}

func (t *tenant) setClaim(claim store.Claim) {
	t.claim = claim
	t.archive.SetClaim(claim)
}

func (t *tenant) furnish(core *room.Core) {
	t.listing, t.size, t.room = core.Listing(), core.Size(), room.Run(core, t.hub.thinkers, t.hub.Log)
}

// admit adds a tenant, and reports false if its name is taken. A restored room
// is let in even past the limits, since people are waiting for it.
func (h *Hub) admit(t *tenant, restored bool) (bool, *protocol.Error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.Stopping():
		return false, shuttingDown()
	case h.rooms[t.claim.Room] != nil:
		return false, nil
	case restored:
	case len(h.rooms) >= h.MaxRooms:
		return false, serverFull(h.MaxRooms, "rooms")
	default:
		if refusal := h.spaceFor(t.size, room.Size{}); refusal != nil {
			return false, refusal
		}
	}
	h.rooms[t.claim.Room] = t
	h.exchange(t.size, room.Size{})
	h.Metrics.Rooms.Inc()
	h.Log.Debug("room opened", "room", room.LogName(t.claim.Room), "mode", t.listing.Mode, "restored", restored)
	return true, nil
}

func (h *Hub) spaceFor(size, instead room.Size) *protocol.Error {
	switch {
	case size.Bots > instead.Bots && h.used.Bots+size.Bots-instead.Bots > h.MaxBots:
		return serverFull(h.MaxBots, "bots")
	case size.Cells > instead.Cells && h.used.Cells+size.Cells-instead.Cells > h.MaxCells:
		return serverFull(h.MaxCells, "board cells")
	}
	return nil
}

func (h *Hub) exchange(size, instead room.Size) {
	h.used.Bots += size.Bots - instead.Bots
	h.used.Cells += size.Cells - instead.Cells
}

func serverFull(limit int, what string) *protocol.Error {
	return protocol.Errorf(protocol.CodeServerFull, "This would pass the server's limit of %d %s. Join a room that exists, or try later.", limit, what)
}

func (h *Hub) evict(t *tenant) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.rooms[t.claim.Room] == t {
		delete(h.rooms, t.claim.Room)
		h.exchange(room.Size{}, t.size)
		h.Metrics.Rooms.Dec()
		h.Log.Debug("room closed", "room", room.LogName(t.claim.Room))
	}
}

func (t *tenant) Resize(size room.Size) *protocol.Error {
	h := t.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	refusal := h.spaceFor(size, t.size)
	if refusal == nil {
		h.exchange(size, t.size)
		t.size = size
	}
	return refusal
}

func (t *tenant) Listed(listing room.Listing) {
	t.hub.mu.Lock()
	defer t.hub.mu.Unlock()
	t.listing = listing
}

func (t *tenant) Ticked(lateness time.Duration) {
	t.hub.Metrics.TickLateness.Observe(lateness.Seconds())
}

func (t *tenant) Sent(traffic room.Traffic) {
	m := t.hub.Metrics
	m.FramesSent.Add(float64(traffic.Frames))
	m.BytesSent.Add(float64(traffic.Bytes))
	m.FramesSkipped.Add(float64(traffic.Skipped))
}

func (t *tenant) Abandoned() { t.hub.evict(t) }
