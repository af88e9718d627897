package room

import (
	"slices"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/roster"
)

// Banned refuses someone whom the server's host keeps out.
func Banned() *protocol.Error {
	return protocol.Errorf(protocol.CodeBanned, "Whoever runs this server has banned you from it. Ask them to let you back in.")
}

// Forgotten ends the visit of someone whose data is being erased.
func Forgotten() *protocol.Error {
	return protocol.Errorf(protocol.CodeForgotten, "Whoever runs this server has erased all that it held about you. You can join again as a newcomer.")
}

// Closed tells of a room that the server's host has closed.
func Closed(name string) *protocol.Error {
	return protocol.Errorf(protocol.CodeRoomClosed, "Whoever runs this server has closed room %s. Pick another room.", ShownName(name))
}

// Obey is Core.Obey. It does not wait for a room that is busy or stuck.
func (r *Room) Obey(book *orders.Book) {
	obey := func(now time.Time) { r.core.Obey(book, now) }
	if !r.mu.TryLock() {
		go r.do(r.meter, obey)
		return
	}
	defer r.mu.Unlock()
	r.run(r.meter, obey)
}

// Obey carries out the orders that are new to the room.
func (c *Core) Obey(book *orders.Book, now time.Time) {
	l := &c.lineup
	if book.Closes(c.name, l.obeyed) {
		c.close(now)
		return
	}
	concerned := false
	for _, o := range book.Since(l.obeyed) {
		concerned = c.obey(&o, now) || concerned
		l.obeyed = o.Number
	}
	if concerned {
		// Urgent, or the last frame's names could be recorded once more.
		l.changed, c.publisher.urgent, c.members.audienceChanged = true, true, true
		c.update(now)
	}
}

func (c *Core) obey(o *orders.Order, now time.Time) (concerned bool) {
	l := &c.lineup
	present := l.roster.Covered(o)
	renamed, found := l.round.amend(o, l.roster, &l.series, &l.round.tape)
	if l.round.match != nil {
		l.round.match.RenameLeavers(renamed)
	}
	for _, id := range present {
		switch o.Action {
		case orders.Ban:
			c.dismiss(id, Banned(), now)
			l.series.Remove(id)
		case orders.Forget:
			c.dismiss(id, Forgotten(), now)
		default:
			if m := c.members.withID(id); m != nil && m.queued != nil {
				m.queued.Name = o.Shown()
			}
		}
	}
	return found || len(present) > 0
}

// close ends the room as if everyone had left.
func (c *Core) close(now time.Time) {
	c.end(Closed(c.name))
	for _, s := range slices.Clone(c.lineup.roster.Seats()) {
		if !s.BuiltIn {
			c.dismiss(s.ID, nil, now)
		}
	}
	c.abandon(now)
}

// Obey carries out the orders about people that are new to a decoded room. The
// seat of someone who is banned or forgotten stays until its hold runs out, but
// nobody can take it back.
func (s *State) Obey(book *orders.Book) error {
	news := book.Since(s.Order)
	if len(news) == 0 {
		return nil
	}
	people, sound := roster.Restore(s.Roster, time.Time{})
	if !sound {
		return match.ErrDamaged
	}
	tape := s.Tape
	if tape == nil {
		tape = &match.Tape{}
	}
	for _, o := range news {
		for _, id := range people.Covered(&o) {
			if o.Action != orders.Rename {
				people.Seats().WithID(id).ResumeHash = ""
			}
		}
		if renamed, _ := s.Round.amend(&o, people, &s.Series, tape); s.Match != nil {
			s.Match.RenameLeavers(renamed)
		}
		for i := range s.Watchers {
			s.Watchers[i].Amend(&o)
		}
	}
	s.Roster, s.Order = people.State(), book.Latest
	return nil
}

// People lists those who are in a stored room, and those whom it only remembers.
func (s *State) People() (present, remembered []roster.Identity) {
	for _, seat := range s.Roster.Seats {
		present = append(present, seat.Who)
	}
	remembered = s.Roster.Remembered()
	for _, role := range slices.Concat(s.Round.Cast, s.Series.Roles()) {
		remembered = append(remembered, role.Who)
	}
	nobody := func(who roster.Identity) bool { return who == roster.Identity{} }
	return slices.DeleteFunc(append(present, s.Watchers...), nobody), slices.DeleteFunc(remembered, nobody)
}
