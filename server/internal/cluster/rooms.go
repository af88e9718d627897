package cluster

import (
	"context"
	"errors"
	"sync"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/store"
)

const (
	maxListedRooms = 10_000
	listTimeout    = 2 * time.Second
	// A room list is reused for this many times as long as it took to read, so
	// a short one is always fresh and a long one can't swamp the database.
	listReuse    = 20
	maxListReuse = 2 * time.Second
)

// Locate finds a room that this node does not run, and adopts it if nobody does.
func (n *Node) Locate(ctx context.Context, room string) (store.Node, error) {
	if err := n.Ready(ctx); err != nil {
		return store.Node{}, err
	}
	owner, err := n.Store.Owner(ctx, room)
	if err != nil || owner.ID != "" && owner != n.self {
		return owner, err
	}
	return store.Node{}, n.adopt(ctx, room)
}

// adopt opens a room from its checkpoint, unless some node runs it.
func (n *Node) adopt(ctx context.Context, room string) error {
	unlock, err := n.locks.Lock(ctx, room)
	if err != nil {
		return err
	}
	defer unlock()
	if n.Registry.Runs(room) || n.Registry.Stopping() {
		return nil
	}
	// It may have closed here a moment ago, and a new epoch would fence off its
	// last results.
	if err := n.Archive.FlushRoom(ctx, room); err != nil {
		return err
	}
	checkpoint, err := n.Store.Take(ctx, n.self.ID, room)
	switch {
	case errors.Is(err, store.ErrFenced):
		return nil
	case err != nil:
		n.needsAudit.Store(true)
	case checkpoint.Data == nil:
		err = n.Store.CloseRoom(ctx, checkpoint.Claim)
	default:
		n.Registry.Adopt(ctx, checkpoint)
	}
	return err
}

// Claim makes this node the owner of a new room.
func (n *Node) Claim(ctx context.Context, room string, listing store.Listing, unless *store.Search, start func(store.Claim)) error {
	if err := n.Ready(ctx); err != nil {
		return err
	}
	// Until it has started, the room would look like one to adopt.
	unlock, err := n.locks.Lock(ctx, room)
	if err != nil {
		return err
	}
	defer unlock()
	if unless != nil {
		unless = n.elsewhere(*unless)
	}
	claim, err := n.Store.Found(ctx, n.self.ID, room, listing, unless)
	if err == nil {
		start(claim)
	}
	return err
}

// Match finds another node with a room for a quick match.
func (n *Node) Match(ctx context.Context, search store.Search) (room string, owner store.Node, err error) {
	if err := n.Ready(ctx); err != nil {
		return "", store.Node{}, err
	}
	if narrowed := n.elsewhere(search); narrowed != nil {
		return n.Store.Match(ctx, *narrowed)
	}
	return "", store.Node{}, store.ErrNotFound
}

// elsewhere narrows a search to the other nodes that seem well. It returns nil
// if this node forwards nobody.
func (n *Node) elsewhere(search store.Search) *store.Search {
	if n.Address == "" {
		return nil
	}
	search.ExceptNodes, search.Margin = append(n.peers.suspects(), n.self.ID), margin
	return &search
}

type roomList struct {
	mu         sync.Mutex
	rooms      []protocol.RoomInfo
	err        error
	validUntil time.Time
}

// Rooms lists the other nodes' public rooms. The list must not be changed.
func (n *Node) Rooms(ctx context.Context) ([]protocol.RoomInfo, error) {
	if err := n.Ready(ctx); err != nil {
		return nil, err
	}
	l := &n.list
	l.mu.Lock()
	defer l.mu.Unlock()
	if start := time.Now(); start.After(l.validUntil) {
		// Others will use the answer, even if this caller gives up.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), listTimeout)
		defer cancel()
		listed, err := n.Store.Rooms(ctx, n.self.ID, maxListedRooms)
		l.rooms, l.err = make([]protocol.RoomInfo, len(listed)), err
		for i, r := range listed {
			l.rooms[i] = protocol.RoomInfo{
				Name: r.Room, Mode: r.Mode, Speed: protocol.Speed(r.Speed), Phase: protocol.Phase(r.Phase),
				Players: r.Players, MaxPlayers: r.MaxPlayers, Locked: r.Locked,
			}
		}
		l.validUntil = time.Now().Add(min(listReuse*time.Since(start), maxListReuse))
	}
	return l.rooms, l.err
}
