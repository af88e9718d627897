package roster

import (
	"slices"
	"time"

	"snake.example/snake/protocol"
)

// State is a roster as it is stored. It shares no memory that the roster changes.
// Watchers are left out, since they simply join again.
type State struct {
	LastID int        `json:"last_id"`
	Seats  []Seat     `json:"seats"`
	Absent []Standing `json:"absent,omitempty"`
	door
}

// State returns the roster's stored form.
func (r *Roster) State() State {
	// The door's lists are replaced when they change, never edited.
	state := State{LastID: r.lastID, Seats: make([]Seat, len(r.seats)), Absent: slices.Clone(r.absent), door: r.door}
	for i, s := range r.seats {
		state.Seats[i] = *s
	}
	return state
}

// Restore returns the roster with every person's seat held from now. It reports
// false if the state contradicts itself.
func Restore(state State, now time.Time) (*Roster, bool) {
	r := &Roster{lastID: state.LastID, absent: slices.Clone(state.Absent), door: state.door}
	if slices.ContainsFunc(r.absent, func(s Standing) bool { return s.Team < 0 }) {
		return nil, false
	}
	for _, s := range state.Seats {
		if s.ID < 1 || s.ID > r.lastID || s.Color < 0 || s.Team < 0 || s.Team > protocol.MaxTeams || r.seats.WithID(s.ID) != nil {
			return nil, false
		}
		if s.Name = protocol.CleanName(s.Name); !s.BuiltIn {
			s.heldUntil = time.Time{}
			r.Hold(&s, now)
			r.people++
		}
		r.seats = append(r.seats, &s)
	}
	return r, true
}

// ForgetOthers leaves only the seats, for a game that moves to a room of its own.
func (r *Roster) ForgetOthers() { r.absent, r.door = nil, door{} }
