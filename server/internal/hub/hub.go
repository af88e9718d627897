// Package hub keeps a server's rooms. It leads each new socket to its room,
// making the room if need be, and then passes its messages on.
package hub

import (
	"cmp"
	"context"
	cryptorand "crypto/rand"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/archive"
	"snake.example/snake/server/internal/metrics"
	"snake.example/snake/server/internal/quota"
	"snake.example/snake/server/internal/room"
)

// Config is what a Hub needs.
type Config struct {
	Archive *archive.Archive
	Quota   *quota.Quota
	// Cluster is nil on a lone server.
	Cluster Cluster
	Maps    []engine.Map
	// MaxWatchers is for each room, the others for the whole server.
	MaxRooms, MaxBots, MaxCells, MaxWatchers int
	Metrics                                  *metrics.Metrics
	Log                                      *slog.Logger
}

// Hub is safe for concurrent use. Rooms call it with their own lock held, so it
// never calls a room while it holds mu.
type Hub struct {
	Config
	thinkers room.Thinkers
	// ctx ends when the hub stops.
	ctx    context.Context
	cancel context.CancelFunc
	visits sync.WaitGroup
	// matching makes quick matches take turns, so that people who arrive
	// together share a room. It is a channel so that the wait can be given up.
	matching chan struct{}

	mu    sync.Mutex
	rooms map[string]*tenant
	used  room.Size
}

// New returns a hub with no rooms.
func New(config Config) *Hub {
	h := &Hub{Config: config, thinkers: room.NewThinkers(), rooms: map[string]*tenant{}, matching: make(chan struct{}, 1)}
	h.ctx, h.cancel = context.WithCancel(context.Background())
	return h
}

// newRandom returns a generator that is fit for secrets.
func newRandom() *rand.Rand {
	var seed [32]byte
	cryptorand.Read(seed[:])
	return rand.New(rand.NewChaCha8(seed))
}

func (h *Hub) find(name string) *tenant {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.rooms[name]
}

// Rooms lists the public rooms, the fullest first.
func (h *Hub) Rooms(ctx context.Context) []protocol.RoomInfo {
	byName := map[string]protocol.RoomInfo{}
	if h.Cluster != nil {
		// Without the database, this node's own rooms are still worth listing.
		everywhere, _ := h.Cluster.Rooms(ctx)
		for _, info := range everywhere {
			byName[info.Name] = info
		}
	}
	h.mu.Lock()
	for name, t := range h.rooms {
		if l := t.listing; !l.Private {
			byName[name] = protocol.RoomInfo{Name: name, Mode: l.Mode, Speed: l.Speed, Phase: l.Phase, Players: l.Players, MaxPlayers: l.MaxPlayers}
		}
	}
	h.mu.Unlock()
	list := slices.AppendSeq([]protocol.RoomInfo{}, maps.Values(byName))
	slices.SortFunc(list, func(a, b protocol.RoomInfo) int { return cmp.Or(b.Players-a.Players, cmp.Compare(a.Name, b.Name)) })
	return list
}

// Stopping reports whether the hub has stopped taking players.
func (h *Hub) Stopping() bool { return h.ctx.Err() != nil }

func shuttingDown() *protocol.Error {
	return protocol.Errorf(protocol.CodeShuttingDown, "The server is shutting down. Reconnect once it is back to get your seat again.")
}

// Stop checkpoints every room and tells everyone.
func (h *Hub) Stop() {
	h.mu.Lock()
	h.cancel()
	tenants := slices.Collect(maps.Values(h.rooms))
	h.mu.Unlock()
	for _, t := range tenants {
		t.room.Stop(shuttingDown())
		h.evict(t)
	}
}

// Wait returns once every socket of a stopped hub is closed, or ctx ends.
func (h *Hub) Wait(ctx context.Context) error {
	done := make(chan struct{})
	go func() {
		h.visits.Wait()
		close(done)
	}()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
