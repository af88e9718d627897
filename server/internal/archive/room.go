package archive

import (
	"sync"

	"snake.example/snake/server/internal/outbox"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// RoomConfig is what a Room needs. Its functions are never called from inside a
// call by the room, so they may take the room's lock, and may come after its end.
type RoomConfig struct {
	Claim store.Claim
	Owner string
	// Stored is told what became of each result.
	Stored func(round string, outcome room.Outcome)
	// Fenced is told that another node has taken the room.
	Fenced func()
}

// A Sink takes a room's jobs. It is an outbox, or a simulator's outbox.Queue.
type Sink interface {
	Add(*outbox.Job)
	Available() bool
}

// A Feed is a room.Archive that turns what a room hands over into jobs.
type Feed struct {
	sink   Sink
	mu     sync.Mutex
	config RoomConfig
}

// NewFeed returns a room's feed into sink.
func NewFeed(sink Sink, config RoomConfig) *Feed {
	return &Feed{sink: sink, config: config}
}

// SetClaim gives a new room the claim that the cluster has made for it. It must
// come before anyone joins.
func (f *Feed) SetClaim(claim store.Claim) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.config.Claim = claim
}

// SetOwner passes what the room stores from now on to another owner.
func (f *Feed) SetOwner(owner string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.config.Owner = owner
}

func (f *Feed) source() outbox.Source {
	f.mu.Lock()
	defer f.mu.Unlock()
	return outbox.Source{Claim: f.config.Claim, Owner: f.config.Owner, Fenced: f.config.Fenced}
}

// sourceAfter is the source of something that has obeyed that order.
func (f *Feed) sourceAfter(order int64) outbox.Source {
	from := f.source()
	from.Order = order
	return from
}

// Checkpointed queues the room's state, in place of one that still waits.
func (f *Feed) Checkpointed(state *room.State, listing room.Listing) {
	f.sink.Add(outbox.Checkpoint(f.sourceAfter(state.Order), StoredListing(listing), state.Encode))
}

// Finished queues a result.
func (f *Feed) Finished(result room.Result) {
	round, stored, from := result.Round, f.config.Stored, f.sourceAfter(result.Order)
	f.sink.Add(outbox.Result(from, storedResult(result, from.Room), func(outcome outbox.Outcome) {
		stored(round, [...]room.Outcome{
			outbox.Stored: room.Stored, outbox.StoredAsPractice: room.StoredAsPractice, outbox.Delayed: room.Delayed, outbox.Dropped: room.Dropped,
		}[outcome])
	}))
}

// Recorded queues a replay.
func (f *Feed) Recorded(r room.Recording) {
	f.sink.Add(outbox.Replay(f.sourceAfter(r.Order), storedReplay(r), r.Recorder.Len(), r.Recorder.File))
}

// Rescued queues a save that nobody waits for.
func (f *Feed) Rescued(save *room.Save) {
	f.sink.Add(outbox.Rescue(f.sourceAfter(save.State.Order), StoredSave(save), save.State.Encode))
}

// Closed queues the removal of the room's checkpoint and claim.
func (f *Feed) Closed() { f.sink.Add(outbox.Closed(f.source())) }

// Failed queues the setting aside of the room's checkpoint.
func (f *Feed) Failed(reason string) { f.sink.Add(outbox.Failed(f.source(), reason)) }

// Available reports whether things are being stored just now.
func (f *Feed) Available() bool { return f.sink.Available() }

// A Room is one room's Feed into an Archive, and its way to save a game.
type Room struct {
	*Feed
	archive *Archive
}

// Room returns the archive of a room.
func (a *Archive) Room(config RoomConfig) *Room {
	return &Room{Feed: NewFeed(sink{a}, config), archive: a}
}

// Finished logs a result and queues it.
func (r *Room) Finished(result room.Result) {
	r.archive.config.Log.Info("round finished", "room", room.LogName(r.source().Room), "mode", result.Mode, "players", len(result.Entries))
	r.Feed.Finished(result)
}

type sink struct{ *Archive }

func (s sink) Add(job *outbox.Job) { s.outbox.Add(job) }
