package outbox

import (
	"time"

	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// What a batch may hold, which matters only while the database is down. Past
// these, further results or replays are dropped and logged.
const (
	maxQueuedResults     = 100_000
	maxQueuedReplayBytes = 128 << 20
)

// A batch is one transaction.
type batch struct {
	entries []*entry
	latest  map[string]*entry // by room
	rescues []rescue

	results, replayBytes int
	openedAt             time.Time
	// troubled is closed when the first attempt fails, written when one succeeds.
	troubled, written chan struct{}
}

// An entry is an update whose costly parts are not encoded yet.
type entry struct {
	store.Update
	state      *room.State
	fenced     func()
	recordings []room.Recording
}

type rescue struct {
	claim store.Claim
	save  *room.Save
}

// add applies change to the room's entry in the open batch.
func (o *Outbox) add(claim store.Claim, listing room.Listing, change func(*batch, *entry)) {
	if o.Config.Store == nil {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.open == nil {
		o.open = &batch{latest: map[string]*entry{}, openedAt: time.Now(), troubled: make(chan struct{}), written: make(chan struct{})}
		signal(o.wake)
	}
	b := o.open
	e := b.latest[claim.Room]
	if e == nil || e.Claim != claim || e.Closed && len(e.Results)+len(e.recordings) > 0 {
		e = &entry{Update: store.Update{Claim: claim}}
		b.entries, b.latest[claim.Room] = append(b.entries, e), e
	}
	e.Listing, e.Closed = StoredListing(listing), false
	change(b, e)
}

// Checkpoint queues a room's state, in place of an earlier one that still waits.
func (o *Outbox) Checkpoint(claim store.Claim, listing room.Listing, state *room.State, fenced func()) {
	o.add(claim, listing, func(_ *batch, e *entry) { e.state, e.fenced = state, fenced })
}

// Closed queues the removal of a room's checkpoint.
func (o *Outbox) Closed(claim store.Claim) {
	o.add(claim, room.Listing{}, func(_ *batch, e *entry) { e.state, e.Closed = nil, true })
}

// Result queues a finished round.
func (o *Outbox) Result(claim store.Claim, listing room.Listing, r room.Result) {
	result := store.Result{Round: r.Round, Mode: r.Mode, Speed: string(r.Speed), Replay: r.Replay, Ranked: r.Ranked, At: r.At}
	for _, e := range r.Entries {
		result.Entries = append(result.Entries, store.Entry{Player: e.Player, Name: e.Name, Score: e.Score, Won: e.Won})
	}
	o.add(claim, listing, func(b *batch, e *entry) {
		if o.fits("result", b.results < maxQueuedResults) {
			e.Results, b.results = append(e.Results, result), b.results+1
		}
	})
	// Its players are about to look it up, perhaps on a node that can't wait for it.
	signal(o.hurry)
}

// Rescue queues a save that nobody is waiting for.
func (o *Outbox) Rescue(claim store.Claim, listing room.Listing, save *room.Save) {
	o.add(claim, listing, func(b *batch, _ *entry) {
		if o.fits("save", b.results < maxQueuedResults) {
			b.rescues, b.results = append(b.rescues, rescue{claim, save}), b.results+1
		}
	})
}

// Recording queues a replay.
func (o *Outbox) Recording(claim store.Claim, listing room.Listing, r room.Recording) {
	o.add(claim, listing, func(b *batch, e *entry) {
		if o.fits("replay", b.replayBytes < maxQueuedReplayBytes) {
			e.recordings, b.replayBytes = append(e.recordings, r), b.replayBytes+r.Recorder.Len()
		}
	})
}

func (o *Outbox) fits(what string, room bool) bool {
	if !room {
		o.Metrics.StoreErrors.Inc()
		o.Log.Error("too much is waiting for the database", "dropped", what)
	}
	return room
}

func (b *batch) encode() []store.Update {
	updates := make([]store.Update, len(b.entries))
	for i, e := range b.entries {
		u := e.Update
		if e.state != nil {
			u.Checkpoint = e.state.Encode()
		}
		for _, r := range e.recordings {
			u.Replays = append(u.Replays, store.Replay{
				ID: r.ID, Mode: r.Mode, Private: r.Private, At: r.At, Ticks: r.Ticks,
				Names: r.Names, Players: r.Players, Data: r.Recorder.File(),
			})
		}
		updates[i] = u
	}
	return updates
}

// StoredListing is a listing as the database holds it.
func StoredListing(l room.Listing) store.Listing {
	return store.Listing{
		Mode: l.Mode, Speed: string(l.Speed), Phase: string(l.Phase),
		Players: l.Players, MaxPlayers: l.MaxPlayers, Private: l.Private, Open: l.Open,
	}
}

// StoredSave is a save as the database holds it.
func StoredSave(s *room.Save) store.Save {
	return store.Save{
		ID: s.ID, Player: s.Player, Mode: s.State.Mode, Speed: string(s.State.Speed),
		Score: s.Score, Length: s.Length, At: s.At, Data: s.State.Encode(),
	}
}
