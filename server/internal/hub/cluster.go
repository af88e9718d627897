package hub

import (
	"context"
	"errors"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/archive"
	"snake.example/snake/server/internal/quota"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

const (
	// A quick match that has been sent to this many rooms in vain gets a new one.
	maxDetours = 3
	// betterWait is how long one that has a room here looks for a better one.
	betterWait = 250 * time.Millisecond
)

// A Cluster is the other nodes, as one node sees them.
type Cluster interface {
	// Locate finds a room that this node does not run, or returns
	// store.ErrNotFound. It may Adopt the room; the zero Node means: look again.
	Locate(ctx context.Context, room string) (store.Node, error)
	// Match finds a suitable room on another node, or returns store.ErrNotFound.
	Match(ctx context.Context, search store.Search) (room string, owner store.Node, err error)
	// Claim makes this node the owner of a new room, and calls start. It returns
	// store.ErrFenced if the name is in use, or if unless finds a room.
	Claim(ctx context.Context, room string, listing store.Listing, unless *store.Search, start func(store.Claim)) error
	// Rooms lists the other nodes' public rooms.
	Rooms(ctx context.Context) ([]protocol.RoomInfo, error)
	// Forward sends a client's join to the owner, whose refusal is a
	// *protocol.Error. If there is none, the relay must be run.
	Forward(ctx context.Context, owner store.Node, c *Client, join *protocol.Join) (Relay, error)
}

// A Relay carries a session to another node until either side ends or ctx does.
// By then it has closed and released the client's socket.
type Relay func(ctx context.Context)

func (relay Relay) start(ctx context.Context, done func()) {
	go func() {
		defer done()
		relay(ctx)
	}()
}

// A redirect names the node that has the room.
type redirect struct{ owner store.Node }

func (r redirect) Error() string { return "the room is on " + r.owner.Address }

func moved() *protocol.Error {
	return protocol.Errorf(protocol.CodeRoomMoved, "This room has moved to another node. Reconnect to get your seat again.")
}

// locate says why a room is not on this node: store.ErrNotFound if it is nowhere.
func (h *Hub) locate(ctx context.Context, r *request, name string) error {
	if h.cluster == nil {
		return store.ErrNotFound
	}
	owner, err := h.cluster.Locate(ctx, name)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return err
	case err != nil:
		return h.Unavailable(err)
	case owner.ID == "":
		return errLookAgain
	case r.Forwarded:
		return moved()
	}
	return redirect{owner}
}

// betterElsewhere looks, once, for a room on another node that fits a quick match
// better than any of those that this node has for it.
func (h *Hub) betterElsewhere(ctx context.Context, r *request, wanted store.Search) (owner store.Node, found bool) {
	if h.cluster == nil || r.Forwarded || len(r.tried) > 0 {
		return store.Node{}, false
	}
	here := h.rooms.matches(&wanted)
	if len(here) == 0 || here[0].misfit == 0 {
		return store.Node{}, false
	}
	ctx, cancel := context.WithTimeout(ctx, betterWait)
	defer cancel()
	wanted.Below = here[0].misfit
	name, owner, err := h.cluster.Match(ctx, wanted)
	if err == nil {
		r.search, r.tried = &wanted, append(r.tried, name)
	}
	return owner, err == nil
}

// matchElsewhere continues a quick match that no room on this node suits. It
// returns store.ErrNotFound if a new room is called for.
func (h *Hub) matchElsewhere(ctx context.Context, r *request, wanted *store.Search) error {
	r.search = nil
	switch {
	case r.Forwarded:
		// New rooms are made where people arrive, which the balancer spreads.
		return moved()
	case h.cluster == nil || len(r.tried) >= maxDetours:
		return store.ErrNotFound
	}
	r.search = wanted
	name, owner, err := h.cluster.Match(ctx, *wanted)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return err
	case err != nil:
		return h.Unavailable(err)
	}
	r.tried = append(r.tried, name)
	return redirect{owner}
}

// forward asks the owner to take the client.
func (h *Hub) forward(ctx context.Context, r *request, owner store.Node) (placement, error) {
	relay, err := h.cluster.Forward(ctx, owner, r.Client, r.join)
	switch code := codeOf(err); {
	case err == nil:
		return relay, nil
	case code == protocol.CodeShareUsed:
		return nil, err
	case r.search != nil, code == protocol.CodeRoomMoved, code == protocol.CodeShuttingDown:
		return nil, errLookAgain
	case code == "":
		return nil, protocol.Errorf(protocol.CodeUnavailable,
			"The node that runs this room does not answer. Another takes over within 15 seconds; try again.")
	}
	return nil, err
}

// register claims a new room among the nodes, and adds it to the registry.
func (h *Hub) register(ctx context.Context, r *request, hosted *hostedRoom, core *room.Core) error {
	reserve := func(usage quota.Usage) (*quota.Reservation, *protocol.Error) {
		return h.quota.Reserve(r.account, usage)
	}
	if h.cluster == nil {
		return h.rooms.add(hosted, core, reserve)
	}
	var notAdded error
	err := h.cluster.Claim(ctx, hosted.claim.Room, archive.StoredListing(core.Listing()), r.search, func(claim store.Claim) {
		hosted.setClaim(claim)
		if notAdded = h.rooms.add(hosted, core, reserve); notAdded != nil {
			hosted.archive.Closed()
		}
	})
	switch {
	case errors.Is(err, store.ErrFenced):
		return errNameTaken
	case err != nil:
		return h.Unavailable(err)
	}
	return notAdded
}
