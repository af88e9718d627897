// Package roster knows who is in a room: its seats and watchers, who is the
// host, who is kept out, and what those who have left will get back. It knows
// neither the game nor any connection.
package roster

import (
	"slices"
	"time"

	"snake.example/snake/protocol"
)

// maxAbsent is how many people a room remembers after they have left.
const maxAbsent = 128

// A Roster is everyone in a room. The zero Roster is empty.
type Roster struct {
	seats    Seats
	watchers watchers
	// absent holds the standings of those who have left, the latest last.
	absent []Standing
	door   door
	// Seats and watchers draw their ids from one count.
	lastID int
	// These are asked for on every turn and tick, so they are kept and not counted.
	people, away int
}

// Seats returns the seats, in a list that is the roster's own.
func (r *Roster) Seats() Seats { return r.seats }

// People counts the seats that are not built-in bots', held ones included.
func (r *Roster) People() int { return r.people }

// Present counts the seated people who are connected.
func (r *Roster) Present() int { return r.people - r.away }

// Empty reports whether there is no person left, seated or watching.
func (r *Roster) Empty() bool { return len(r.watchers.list) == 0 && r.people == 0 }

// Hold keeps a person's seat for a while without its connection.
func (r *Roster) Hold(s *Seat, now time.Time) {
	r.Occupy(s)
	s.heldUntil, s.Ready = now.Add(protocol.SeatHold), false
	r.away++
}

// Occupy says that a seat has a connection.
func (r *Roster) Occupy(s *Seat) {
	if s.Away() {
		s.heldUntil = time.Time{}
		r.away--
	}
}

// FirstToExpire returns the seat whose hold ends first and when, or nil.
func (r *Roster) FirstToExpire() (first *Seat, at time.Time) {
	if r.away == 0 {
		return nil, at
	}
	for _, s := range r.seats {
		if s.Away() && (first == nil || s.heldUntil.Before(at)) {
			first, at = s, s.heldUntil
		}
	}
	return first, at
}

// Seat gives a person a new seat, with the standing that they last had here.
func (r *Roster) Seat(who Identity) *Seat {
	s := r.add(who.Name)
	s.Seniority = s.ID
	if i := r.lastVisit(who); i >= 0 {
		s.Standing = r.absent[i]
		r.absent = slices.Delete(r.absent, i, i+1)
	}
	s.Who = who
	r.people++
	return s
}

// lastVisit prefers the same name, which tells apart those who share a token.
func (r *Roster) lastVisit(who Identity) int {
	found := -1
	for i, standing := range r.absent {
		if standing.Who == who {
			return i
		} else if standing.Who.Player == who.Player {
			found = i
		}
	}
	return found
}

// SeatBot adds a built-in bot.
func (r *Roster) SeatBot() *Seat {
	s := r.add(r.unusedBotName())
	s.BuiltIn = true
	return s
}

func (r *Roster) add(name string) *Seat {
	r.lastID++
	s := &Seat{ID: r.lastID}
	r.Rename(s, name)
	for r.seats.WithColor(s.Color) != nil {
		s.Color++
	}
	r.seats = append(r.seats, s)
	return s
}

// Remove gives up a seat. A room that has no player left is unlocked.
func (r *Roster) Remove(s *Seat) {
	r.seats = slices.DeleteFunc(r.seats, func(other *Seat) bool { return other == s })
	if r.Occupy(s); !s.BuiltIn {
		r.people--
	}
	if s.Who.Player != "" {
		r.remember(s.Standing)
	}
	if r.people == 0 {
		r.Lock(false)
	}
}

// remember makes room by forgetting whoever has the least to lose, so that no
// stream of passers-by wipes out a tally or the host's role.
func (r *Roster) remember(standing Standing) {
	if len(r.absent) >= maxAbsent {
		least := 0
		for i, other := range r.absent {
			if l := r.absent[least]; other.Wins < l.Wins || other.Wins == l.Wins && other.Seniority > l.Seniority {
				least = i
			}
		}
		r.absent = slices.Delete(r.absent, least, least+1)
	}
	r.absent = append(r.absent, standing)
}

// Promote makes s the host, also over anyone who comes back later.
func (r *Roster) Promote(s *Seat) {
	lowest := s.Seniority
	for _, other := range r.seats {
		lowest = min(lowest, other.Seniority)
	}
	for _, other := range r.absent {
		lowest = min(lowest, other.Seniority)
	}
	s.Seniority = lowest - 1
}
