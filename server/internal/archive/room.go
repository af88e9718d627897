package archive

import (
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

// A Room is one room's room.Archive.
type Room struct {
	archive *Archive
	config  RoomConfig
	listing room.Listing
}

// Room returns the archive of a room.
func (a *Archive) Room(config RoomConfig) *Room { return &Room{archive: a, config: config} }

// SetClaim gives a new room the claim that the cluster has made for it. It must
// come before anyone joins.
func (r *Room) SetClaim(claim store.Claim) { r.config.Claim = claim }

// Checkpointed queues the room's state, in place of one that still waits.
func (r *Room) Checkpointed(state *room.State, listing room.Listing) {
	r.listing = listing
	r.archive.outbox.Checkpoint(r.config.Claim, listing, state, r.config.Fenced)
}

// Finished queues a result.
func (r *Room) Finished(result room.Result) {
	r.archive.config.Log.Info("round finished", "room", room.LogName(r.config.Claim.Room), "mode", result.Mode, "players", len(result.Entries))
	r.archive.outbox.Result(r.config.Claim, r.listing, result)
}

// Recorded queues a replay.
func (r *Room) Recorded(recording room.Recording) {
	r.archive.outbox.Recording(r.config.Claim, r.listing, recording)
}

// Rescued queues a save that nobody waits for.
func (r *Room) Rescued(save *room.Save) { r.archive.outbox.Rescue(r.config.Claim, r.listing, save) }

// Closed queues the removal of the room's checkpoint and claim.
func (r *Room) Closed() {
	if r.archive.keepsRooms {
		r.archive.outbox.Closed(r.config.Claim)
	}
}

// Failed queues the setting aside of the room's checkpoint.
func (r *Room) Failed(string) { r.Closed() }

// Available reports whether things are being stored just now.
func (r *Room) Available() bool { return r.archive.Available() }

// StoredListing is a listing as the database holds it.
func StoredListing(l room.Listing) store.Listing {
	return store.Listing{
		Mode: l.Mode, Speed: string(l.Speed), Phase: string(l.Phase), Variant: l.Variant,
		Players: l.Players, MaxPlayers: l.MaxPlayers, Private: l.Private, Locked: l.Locked, Pending: l.Pending, Open: l.Open,
	}
}
