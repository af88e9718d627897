package roster

import "slices"

const (
	// maxBans is how many people a room keeps out; it forgets the oldest.
	maxBans = 256
	// maxLockedIn is how many watchers may come back to a locked room.
	maxLockedIn = 128
)

// A door says who may come in.
type door struct {
	Locked bool `json:"locked,omitempty"`
	// LockedIn holds the players of those who were watching when it was locked.
	LockedIn []string `json:"locked_in,omitempty"`
	Bans     []ban    `json:"bans,omitempty"`
}

type ban struct {
	// ID and Name are those that the person had in the room.
	ID   int      `json:"id"`
	Name string   `json:"name"`
	Who  Identity `json:"who"`
	// AnyName is false where the token can't tell the person from others: for a
	// guest, and for someone who shares the host's.
	AnyName bool `json:"any_name,omitempty"`
}

func (b *ban) covers(who Identity) bool {
	if b.AnyName && who.Player == b.Who.Player {
		return true
	}
	return who.Name == b.Who.Name && (who.Player == b.Who.Player || who.Player == "")
}

// Banned reports whether the host keeps that person out.
func (r *Roster) Banned(who Identity) bool {
	return slices.ContainsFunc(r.door.Bans, func(b ban) bool { return b.covers(who) })
}

// Ban keeps out the person with that seat or watcher's id, and returns the ids of
// all their seats and watchers, for the caller to remove. It returns none for a
// built-in bot, the host or an unknown id.
func (r *Roster) Ban(id int) (ids []int) {
	host, b := r.seats.Host(), ban{ID: id}
	if s := r.seats.WithID(id); s != nil && !s.BuiltIn && s != host {
		b.Name, b.Who = s.Name, s.Who
	} else if i := slices.IndexFunc(r.watchers.list, func(w *Watcher) bool { return w.ID == id }); i >= 0 {
		b.Name, b.Who = r.watchers.list[i].Name, r.watchers.list[i].Who
	} else {
		return nil
	}
	b.AnyName = b.Who.Player != "" && (host == nil || b.Who.Player != host.Who.Player)
	if ownWindow := host != nil && b.Who == host.Who && b.Who.Player != ""; !ownWindow {
		r.door.Bans = append(slices.Clone(r.door.Bans[max(len(r.door.Bans)-maxBans+1, 0):]), b)
	}
	if !b.AnyName {
		return []int{id}
	}
	return r.idsOf(b.Who.Player)
}

func (r *Roster) idsOf(player string) (ids []int) {
	for _, s := range r.seats {
		if s.Who.Player == player {
			ids = append(ids, s.ID)
		}
	}
	for _, w := range r.watchers.list {
		if w.Who.Player == player {
			ids = append(ids, w.ID)
		}
	}
	return ids
}

// Unban lifts the ban with that id, and reports false if there is none.
func (r *Roster) Unban(id int) bool {
	before := len(r.door.Bans)
	r.door.Bans = slices.DeleteFunc(slices.Clone(r.door.Bans), func(b ban) bool { return b.ID == id })
	return len(r.door.Bans) < before
}

// Locked reports whether the room is closed to newcomers.
func (r *Roster) Locked() bool { return r.door.Locked }

// Lock closes the room to newcomers, or opens it.
func (r *Roster) Lock(locked bool) {
	if locked == r.door.Locked {
		return
	}
	r.door.Locked, r.door.LockedIn = locked, nil
	for _, w := range r.watchers.list {
		if locked && w.Who.Player != "" && len(r.door.LockedIn) < maxLockedIn {
			r.door.LockedIn = append(r.door.LockedIn, w.Who.Player)
		}
	}
}

// LockedOut reports whether the lock keeps that person from a seat, or from
// watching. Whoever has had a seat here may do either.
func (r *Roster) LockedOut(who Identity, watching bool) bool {
	if !r.door.Locked || who.Player == "" {
		return r.door.Locked
	}
	seated := r.seats.Find(func(s *Seat) bool { return s.Who.Player == who.Player }) != nil
	return !seated && r.lastVisit(who) < 0 && (!watching || !slices.Contains(r.door.LockedIn, who.Player))
}

// Banning reports whether anyone is kept out.
func (r *Roster) Banning() bool { return len(r.door.Bans) > 0 }
