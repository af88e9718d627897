package hub

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/archive"
	"snake.example/snake/server/internal/metrics"
	"snake.example/snake/server/internal/quota"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
	"snake.example/snake/server/internal/words"
)

// Config is what a node's rooms need.
type Config struct {
	Archive *archive.Archive
	Quota   *quota.Quota
	Maps    []engine.Map
	Metrics *metrics.Metrics
	Log     *slog.Logger
	NoChat  bool
	// Words may be nil.
	Words *words.List
}

// A Registry holds the rooms that this node runs. Rooms call it with their own
// lock held, so it never calls a room while it holds mu.
type Registry struct {
	config   Config
	thinkers room.Thinkers

	mu      sync.Mutex
	byName  map[string]*hostedRoom
	stopped bool
}

// NewRegistry returns a registry with no rooms.
func NewRegistry(config Config) *Registry {
	return &Registry{config: config, thinkers: room.NewThinkers(), byName: map[string]*hostedRoom{}}
}

func (g *Registry) find(name string) *hostedRoom {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.byName[name]
}

// Runs reports whether a room is on this node.
func (g *Registry) Runs(name string) bool { return g.find(name) != nil }

// Stopping reports whether the registry has stopped taking rooms.
func (g *Registry) Stopping() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.stopped
}

// Claims lists the rooms that this node runs.
func (g *Registry) Claims() []store.Claim {
	g.mu.Lock()
	defer g.mu.Unlock()
	claims := make([]store.Claim, 0, len(g.byName))
	for _, r := range g.byName {
		claims = append(claims, r.claim)
	}
	return claims
}

func (g *Registry) public() (list []protocol.RoomInfo) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for name, r := range g.byName {
		if l := &r.listing; !l.Private && !l.Pending {
			list = append(list, protocol.RoomInfo{
				Name: name, Mode: l.Mode, Speed: l.Speed, Phase: l.Phase, Players: l.Players, MaxPlayers: l.MaxPlayers, Locked: l.Locked,
			})
		}
	}
	return list
}

// A candidate is a room that a quick match may enter.
type candidate struct {
	*hostedRoom
	misfit, players int
}

// matches lists the rooms that suit a quick match, in the order of store.Match:
// the best fit first, and among equals the fullest, so that people meet.
func (g *Registry) matches(wanted *store.Search) (found []candidate) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, r := range g.byName {
		l := &r.listing
		familiar := l.Mode == wanted.Mode && (l.Variant == "" || l.Variant == wanted.Variant)
		if familiar && !l.Private && !l.Pending && (l.Open || wanted.Watching) {
			found = append(found, candidate{r, wanted.Misfit(archive.StoredListing(*l)), l.Players})
		}
	}
	slices.SortFunc(found, func(a, b candidate) int {
		return cmp.Or(a.misfit-b.misfit, b.players-a.players, cmp.Compare(a.claim.Room, b.claim.Room))
	})
	return found
}

var errNameTaken = errors.New("someone else was first to make that room")

// add starts a room with what reserve gives it.
func (g *Registry) add(r *hostedRoom, core *room.Core, reserve func(quota.Usage) (*quota.Reservation, *protocol.Error)) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case g.stopped:
		return shuttingDown()
	case g.byName[r.claim.Room] != nil:
		return errNameTaken
	}
	reservation, refusal := reserve(usageOf(core.Size()))
	if refusal != nil {
		return refusal
	}
	r.reservation, r.listing = reservation, core.Listing()
	r.room = room.Run(core, g.thinkers, &reservation.Meter, g.config.Log)
	g.byName[r.claim.Room] = r
	g.config.Metrics.Rooms.Inc()
	g.config.Log.Debug("room opened", "room", room.LogName(r.claim.Room), "mode", r.listing.Mode)
	return nil
}

func (g *Registry) remove(r *hostedRoom) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.byName[r.claim.Room] == r {
		delete(g.byName, r.claim.Room)
		r.reservation.Release()
		g.config.Metrics.Rooms.Dec()
		g.config.Log.Debug("room closed", "room", room.LogName(r.claim.Room))
	}
}

// Adopt opens a room from its checkpoint, with its seats held, and charges it to
// its owner again. One that can't be restored is set aside and logged.
func (g *Registry) Adopt(ctx context.Context, checkpoint store.Checkpoint) {
	r, env := g.newRoom(checkpoint.Room, checkpoint.Owner)
	r.setClaim(checkpoint.Claim)
	core := g.config.Archive.Restore(ctx, checkpoint, func(state *room.State) (*room.Core, error) {
		return room.Restore(checkpoint.Room, state, env, time.Now())
	})
	reserve := func(usage quota.Usage) (*quota.Reservation, *protocol.Error) {
		return g.config.Quota.Restore(g.config.Quota.AccountOf(checkpoint.Owner), usage), nil
	}
	if core != nil && g.add(r, core, reserve) == nil {
		r.obey()
		r.room.Wake()
	}
}

// Drop closes a room that now belongs to another node, and sends its players on.
func (g *Registry) Drop(claim store.Claim) {
	if r := g.find(claim.Room); r != nil && r.claim == claim {
		g.config.Log.Warn("another node has taken over a room", "room", room.LogName(claim.Room))
		r.room.Stop(moved())
		g.remove(r)
	}
}

func (g *Registry) stop() {
	g.mu.Lock()
	g.stopped = true
	rooms := slices.Collect(maps.Values(g.byName))
	g.mu.Unlock()
	for _, r := range rooms {
		r.room.Stop(shuttingDown())
		g.remove(r)
	}
}
