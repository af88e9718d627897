package hub

import (
	cryptorand "crypto/rand"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/archive"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/quota"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// A hostedRoom is a room's entry in the registry, and that room's Keeper.
type hostedRoom struct {
	registry    *Registry
	claim       store.Claim
	room        *room.Room
	archive     *archive.Room
	reservation *quota.Reservation
	// joining lets in one at a time, so that only one is a pending room's first player.
	joining sync.Mutex
	// obeyed is the last order that has been passed to the room.
	obeyed atomic.Int64
	// sockets holds each *socket.Conn in the room, to reach them if it is stuck.
	sockets sync.Map
	// The registry's lock guards listing.
	listing room.Listing
}

// newRoom prepares a room for Registry.add.
func (g *Registry) newRoom(name, owner string) (*hostedRoom, room.Env) {
	c := &g.config
	r := &hostedRoom{registry: g, claim: store.Claim{Room: name}}
	r.archive = c.Archive.Room(archive.RoomConfig{
		Claim: r.claim, Owner: owner,
		Stored: func(round string, outcome room.Outcome) { r.room.Stored(round, outcome) },
		Fenced: func() { g.Drop(r.claim) },
	})
	r.obeyed.Store(c.Archive.Orders().Latest)
	return r, room.Env{
		Keeper: r, Archive: r.archive, Rand: newRandom(), Maps: c.Maps, MaxWatchers: c.Quota.Limits().Watchers, Checkpoints: c.Archive.KeepsRooms(),
		NoChat: c.NoChat, Order: r.obeyed.Load(),
	}
}

// newRandom returns a generator that is fit for secrets.
func newRandom() *rand.Rand {
	var seed [32]byte
	cryptorand.Read(seed[:])
	return rand.New(rand.NewChaCha8(seed))
}

func (r *hostedRoom) setClaim(claim store.Claim) {
	r.claim = claim
	r.archive.SetClaim(claim)
}

func (r *hostedRoom) listed() room.Listing {
	r.registry.mu.Lock()
	defer r.registry.mu.Unlock()
	return r.listing
}

func usageOf(size match.Size) quota.Usage {
	return quota.Usage{Rooms: 1, Bots: size.Bots, Cells: size.Cells}
}

func (r *hostedRoom) Resize(size match.Size) *protocol.Error {
	return r.reservation.Resize(usageOf(size))
}

func (r *hostedRoom) Listed(listing room.Listing) {
	r.registry.mu.Lock()
	defer r.registry.mu.Unlock()
	r.listing = listing
}

func (r *hostedRoom) Ticked(lateness time.Duration) {
	if m := r.registry.config.Metrics; r.room.Postponed() {
		m.TicksPostponed.Inc()
	} else {
		m.TickLateness.Observe(lateness.Seconds())
	}
}

func (r *hostedRoom) Sent(traffic room.Traffic) {
	m := r.registry.config.Metrics
	m.FramesSent.Add(float64(traffic.Frames))
	m.BytesSent.Add(float64(traffic.Bytes))
	m.FramesSkipped.Add(float64(traffic.Skipped))
}

func (r *hostedRoom) Abandoned() { r.registry.remove(r) }
