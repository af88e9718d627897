// Package hub keeps a server's rooms. A Registry holds those of this node, and a
// Hub leads each new socket to its room, making the room if need be, and then
// passes its messages on.
package hub

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/archive"
	"snake.example/snake/server/internal/metrics"
	"snake.example/snake/server/internal/quota"
)

// Hub is safe for concurrent use.
type Hub struct {
	rooms   *Registry
	cluster Cluster
	archive *archive.Archive
	quota   *quota.Quota
	maps    []engine.Map
	metrics *metrics.Metrics
	// matching makes quick matches for the same rules take turns, so that people
	// who arrive together share a room.
	matching Locks

	// ctx ends when the hub stops.
	ctx    context.Context
	cancel context.CancelFunc
	// mu keeps a connection from being accepted while Wait waits for the last.
	mu          sync.Mutex
	connections sync.WaitGroup
}

// New returns the hub in front of a node's rooms. A lone server has a nil cluster.
func New(rooms *Registry, cluster Cluster) *Hub {
	c := rooms.config
	h := &Hub{rooms: rooms, cluster: cluster, archive: c.Archive, quota: c.Quota, maps: c.Maps, metrics: c.Metrics}
	h.ctx, h.cancel = context.WithCancel(context.Background())
	return h
}

// Rooms lists the public rooms of all nodes, the fullest first.
func (h *Hub) Rooms(ctx context.Context) []protocol.RoomInfo {
	byName := map[string]protocol.RoomInfo{}
	if h.cluster != nil {
		// Without the database, this node's own rooms are still worth listing.
		elsewhere, _ := h.cluster.Rooms(ctx)
		for _, info := range elsewhere {
			byName[info.Name] = info
		}
	}
	for _, info := range h.rooms.public() {
		byName[info.Name] = info
	}
	list := slices.AppendSeq([]protocol.RoomInfo{}, maps.Values(byName))
	slices.SortFunc(list, func(a, b protocol.RoomInfo) int { return cmp.Or(b.Players-a.Players, cmp.Compare(a.Name, b.Name)) })
	return list
}

// Stopping reports whether the hub has stopped taking players.
func (h *Hub) Stopping() bool { return h.ctx.Err() != nil }

func shuttingDown() *protocol.Error {
	return protocol.Errorf(protocol.CodeShuttingDown, "The server is shutting down. Reconnect once it is back to get your seat again.")
}

// Unavailable refuses what needed the database when that failed with err.
func (h *Hub) Unavailable(err error) *protocol.Error {
	if h.Stopping() {
		return shuttingDown()
	}
	return h.archive.Refusal(err)
}

// Stop checkpoints every room and tells everyone.
func (h *Hub) Stop() {
	h.mu.Lock()
	h.cancel()
	h.mu.Unlock()
	h.rooms.stop()
}

// Wait returns once every socket of a stopped hub is closed, or ctx ends.
func (h *Hub) Wait(ctx context.Context) error {
	done := make(chan struct{})
	go func() {
		h.connections.Wait()
		close(done)
	}()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
