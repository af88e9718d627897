package hub

import (
	"context"
	"errors"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/archive"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// A quick match that has been sent to this many rooms in vain gets a new one.
const maxDetours = 3

// A Cluster is the other nodes, as one node sees them.
type Cluster interface {
	// Locate finds a room that this node does not run, or returns
	// store.ErrNotFound. It may Adopt the room; the zero Node means: look again.
	Locate(ctx context.Context, room string) (store.Node, error)
	// Match finds a suitable room on another node, or returns store.ErrNotFound.
	Match(ctx context.Context, search store.Search) (room string, owner store.Node, err error)
	// Found makes this node the owner of a new room, and calls admit. It returns
	// store.ErrFenced if the name is in use, or if unless finds a room.
	Found(ctx context.Context, room string, listing store.Listing, unless *store.Search, admit func(store.Claim)) error
	// Rooms lists the other nodes' public rooms.
	Rooms(ctx context.Context) ([]protocol.RoomInfo, error)
	// Forward sends a visitor's join to the owner, whose refusal is a
	// *protocol.Error. If there is none, the relay must be run.
	Forward(ctx context.Context, owner store.Node, v *Visitor, join *protocol.Join) (Relay, error)
}

// A Relay carries a visit to another node until either side ends or ctx does.
// By then it has closed and released the visitor's socket.
type Relay func(ctx context.Context)

// A trail is what a request has run into so far.
type trail struct {
	// search is set for a quick match that other nodes may take.
	search *store.Search
	// tried names the rooms there that it has been sent to.
	tried []string
	// clashes counts the new rooms that someone else was first to make.
	clashes int
}

func moved() *protocol.Error {
	return protocol.Errorf(protocol.CodeRoomMoved, "This room has moved to another node. Reconnect to get your seat again.")
}

// Runs reports whether a room is on this node.
func (h *Hub) Runs(name string) bool { return h.find(name) != nil }

// locate looks for a room that is not on this node. Unless it reports true,
// there is no such room.
func (h *Hub) locate(ctx context.Context, r *request, name string) (placement, bool, *protocol.Error) {
	if h.Cluster == nil {
		return placement{}, false, nil
	}
	owner, err := h.Cluster.Locate(ctx, name)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return placement{}, false, nil
	case err != nil:
		return placement{}, true, h.Unavailable(err)
	case owner.ID != "" && r.Forwarded:
		return placement{}, true, moved()
	}
	return placement{owner: owner}, true, nil
}

// matchElsewhere continues a quick match that no room on this node suits.
// Unless it reports true, a new room is called for.
func (h *Hub) matchElsewhere(ctx context.Context, r *request, rules room.Rules) (placement, bool, *protocol.Error) {
	r.search = nil
	switch {
	case r.Forwarded:
		// New rooms are made where people arrive, which the balancer spreads.
		return placement{}, true, moved()
	case h.Cluster == nil || len(r.tried) >= maxDetours:
		return placement{}, false, nil
	}
	r.search = &store.Search{Mode: rules.Name, Speed: string(rules.Speed), Watching: r.join.Watch, ExceptRooms: r.tried}
	name, owner, err := h.Cluster.Match(ctx, *r.search)
	if errors.Is(err, store.ErrNotFound) {
		return placement{}, false, nil
	} else if err != nil {
		return placement{}, true, h.Unavailable(err)
	}
	r.tried = append(r.tried, name)
	return placement{owner: owner}, true, nil
}

// forward asks the owner to take the visitor.
func (h *Hub) forward(ctx context.Context, r *request, owner store.Node) (placement, *protocol.Error) {
	relay, err := h.Cluster.Forward(ctx, owner, r.Visitor, r.join)
	refusal, refused := errors.AsType[*protocol.Error](err)
	switch {
	case err == nil:
		return placement{relay: relay}, nil
	case r.search != nil: // another room will do
	case !refused:
		return placement{}, protocol.Errorf(protocol.CodeUnavailable,
			"The node that runs this room does not answer. Another takes over within 15 seconds; try again.")
	case refusal.Code != protocol.CodeRoomMoved && refusal.Code != protocol.CodeShuttingDown:
		return placement{}, refusal
	}
	return placement{}, nil
}

// open claims and admits a new room, and reports false if someone else was first.
func (h *Hub) open(ctx context.Context, r *request, t *tenant, core *room.Core) (admitted bool, refusal *protocol.Error) {
	if r.clashes == 0 {
		if refusal := h.Quota.NewRoom(r.Address); refusal != nil {
			return false, refusal
		}
	}
	t.furnish(core)
	if h.Cluster == nil {
		return h.admit(t, false)
	}
	err := h.Cluster.Found(ctx, t.claim.Room, archive.StoredListing(t.listing), r.search, func(claim store.Claim) {
		t.setClaim(claim)
		if admitted, refusal = h.admit(t, false); !admitted {
			t.archive.Closed()
		}
	})
	if errors.Is(err, store.ErrFenced) {
		r.clashes++
	} else if err != nil {
		return false, h.Unavailable(err)
	}
	return admitted, refusal
}
