package roster

import (
	"slices"
	"strings"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/orders"
)

// A Role says whose seat had an id.
type Role struct {
	ID  int      `json:"id"`
	Who Identity `json:"who"`
}

// Amend is Order.Amend. Someone who is forgotten becomes the zero Identity.
func (who *Identity) Amend(o *orders.Order) bool { return o.Amend(&who.Player, &who.Name) }

// Covered returns the ids of the seats and watchers that an order is about.
func (r *Roster) Covered(o *orders.Order) (ids []int) {
	for _, s := range r.seats {
		if o.Covers(s.Who.Player, s.Who.Name) {
			ids = append(ids, s.ID)
		}
	}
	for _, w := range r.watchers.list {
		if o.Covers(w.Who.Player, w.Who.Name) {
			ids = append(ids, w.ID)
		}
	}
	return ids
}

// Amend renames or erases a person wherever the roster has them, and reports whether
// it has. It calls amended for each of their seats, which are the caller's to remove.
func (r *Roster) Amend(o *orders.Order, amended func(id int) (shown string)) (found bool) {
	amend := func(who *Identity) bool {
		covered := who.Amend(o)
		found = found || covered
		return covered
	}
	for _, s := range r.seats {
		if !amend(&s.Who) {
			continue
		}
		if r.Rename(s, o.Shown()); o.Action == orders.Forget {
			s.Profile = Profile{}
		}
		amended(s.ID)
	}
	for _, w := range r.watchers.list {
		if amend(&w.Who) {
			delete(r.watchers.byName, w.Name)
			r.watchers.rename(w, r.watcherName(w))
		}
	}
	for i := range r.absent {
		amend(&r.absent[i].Who)
	}
	bans, lockedIn := slices.Clone(r.door.Bans), slices.DeleteFunc(slices.Clone(r.door.LockedIn), o.Erases)
	for i := range bans {
		if amend(&bans[i].Who) {
			bans[i].Name = o.Shown()
		}
	}
	if !found && len(lockedIn) == len(r.door.LockedIn) {
		return false
	}
	r.absent = slices.DeleteFunc(r.absent, func(s Standing) bool { return s.Who == Identity{} })
	r.door.Bans, r.door.LockedIn = slices.DeleteFunc(bans, func(b ban) bool { return b.Who == Identity{} }), lockedIn
	return true
}

// LatestWatchers lists the watchers who came or spoke last.
func (r *Roster) LatestWatchers() (watchers []Identity) {
	list := r.watchers.list
	for _, w := range list[max(len(list)-protocol.MaxListedWatchers, 0):] {
		watchers = append(watchers, w.Who)
	}
	return watchers
}

// Remembered lists those who have no seat, but a standing or a ban.
func (s *State) Remembered() (people []Identity) {
	for _, standing := range s.Absent {
		people = append(people, standing.Who)
	}
	for _, b := range s.Bans {
		people = append(people, b.Who)
	}
	return people
}

// Bears reports whether a seat's name is the wanted one, with or without a number.
func Bears(shown, wanted string) bool {
	base := strings.TrimRight(shown, "0123456789")
	stem, isNumbered := strings.CutSuffix(base, " ")
	return shown == wanted || isNumbered && stem == protocol.CleanText(wanted, protocol.MaxNameRunes-len(shown[len(stem):]))
}

// FreeName returns the wanted name, numbered if it is taken.
func FreeName(wanted string, taken func(string) bool) string { return numbered(wanted, 2, taken) }
