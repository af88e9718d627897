package hub

import (
	"context"
	"errors"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/outbox"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// ErrTaken is Claim's answer when the room exists already.
var ErrTaken = errors.New("the room has an owner")

// A Cluster is the other nodes, as one node sees them. An owner is the address
// of another node; "" is nobody. An error means that there is no telling now.
type Cluster interface {
	// Locate finds a room that this node does not run. It may Adopt it instead.
	Locate(ctx context.Context, room string) (owner string, err error)
	// Match finds a node with a room of that mode that is open to quick match.
	Match(ctx context.Context, mode string) (owner string, err error)
	// Claim makes this node the owner of a new room.
	Claim(ctx context.Context, room string, listing store.Listing) (store.Claim, error)
	// Rooms lists every node's public rooms.
	Rooms(ctx context.Context) ([]protocol.RoomInfo, error)
	// Forward relays a visitor, whose join has been read, to the owner until
	// either side ends or ctx does. By then it has closed and released v.Conn.
	Forward(ctx context.Context, owner string, v *Visitor, join *protocol.Join)
}

// locate returns the node to forward to, or "" to go on here.
func (h *Hub) locate(ctx context.Context, v *Visitor, name string) (string, *protocol.Error) {
	if h.Cluster == nil {
		return "", nil
	}
	// The last room of that name may have closed a moment ago.
	if err := h.Outbox.FlushRoom(ctx, name); err != nil {
		return "", h.Unavailable(err)
	}
	owner, err := h.Cluster.Locate(ctx, name)
	switch {
	case err != nil:
		return "", h.Unavailable(err)
	case owner != "" && v.Forwarded:
		return "", protocol.Errorf(protocol.CodeRoomMoved, "This room has just moved to another node. Try again.")
	}
	return owner, nil
}

// open claims and admits a new room, and reports false if its name is taken.
func (h *Hub) open(ctx context.Context, v *Visitor, t *tenant, core *room.Core) (bool, *protocol.Error) {
	if refusal := h.Quota.NewRoom(v.Address); refusal != nil {
		return false, refusal
	}
	t.furnish(core)
	if h.Cluster == nil {
		return h.admit(t, false)
	}
	claim, err := h.Cluster.Claim(ctx, t.claim.Room, outbox.StoredListing(t.listing))
	if errors.Is(err, ErrTaken) {
		return false, nil
	} else if err != nil {
		return false, h.Unavailable(err)
	}
	t.claim = claim
	admitted, refusal := h.admit(t, false)
	if !admitted {
		h.Outbox.Closed(claim)
	}
	return admitted, refusal
}
