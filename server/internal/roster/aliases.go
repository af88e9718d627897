package roster

import "slices"

// Merge lets merge replace each player whom the roster knows.
func (r *Roster) Merge(merge func(player *string)) {
	for _, s := range r.seats {
		merge(&s.Who.Player)
	}
	for _, w := range r.watchers.list {
		merge(&w.Who.Player)
	}
	for i := range r.absent {
		merge(&r.absent[i].Who.Player)
	}
	// A state that is being stored may share these.
	r.door.Bans, r.door.LockedIn = slices.Clone(r.door.Bans), slices.Clone(r.door.LockedIn)
	for i := range r.door.Bans {
		merge(&r.door.Bans[i].Who.Player)
	}
	for i := range r.door.LockedIn {
		merge(&r.door.LockedIn[i])
	}
}
