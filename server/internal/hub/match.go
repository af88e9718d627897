package hub

import (
	"cmp"
	"slices"

	"snake.example/snake/server/internal/room"
)

// matches lists the rooms that suit a quick match: those at the wanted speed
// first, and among them the fullest, so that people meet.
func (h *Hub) matches(wanted room.Rules, watching bool) []*tenant {
	h.mu.Lock()
	defer h.mu.Unlock()
	var found []*tenant
	for _, t := range h.rooms {
		if l := &t.listing; l.Mode == wanted.Name && (l.Open || watching && !l.Private) {
			found = append(found, t)
		}
	}
	otherSpeed := func(t *tenant) int {
		if t.listing.Speed == wanted.Speed {
			return 0
		}
		return 1
	}
	slices.SortFunc(found, func(a, b *tenant) int {
		return cmp.Or(otherSpeed(a)-otherSpeed(b), b.listing.Players-a.listing.Players, cmp.Compare(a.claim.Room, b.claim.Room))
	})
	return found
}
