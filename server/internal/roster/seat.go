package roster

import (
	"slices"
	"time"

	"snake.example/snake/protocol"
)

// An Identity is a person as they joined. Player is the hash of their token, and
// is the same on every visit; a guest has none. One person may hold several seats.
type Identity struct {
	Player string `json:"player,omitempty"`
	Name   string `json:"name,omitempty"`
}

// A Standing is what a person has in a room, and keeps while they are gone.
type Standing struct {
	Who  Identity `json:"who,omitzero"`
	Wins int      `json:"wins,omitempty"`
	// Seniority is lowest for the host.
	Seniority int `json:"seniority,omitempty"`
	// Team counts from 1.
	Team int `json:"team,omitempty"`
}

// A Seat belongs to a built-in bot or to a person, and outlives their connection.
type Seat struct {
	ID    int `json:"id"`
	Color int `json:"color"`
	// Name is the one shown, which nobody else in the room has.
	Name string `json:"name"`
	Standing
	BuiltIn bool `json:"built_in,omitempty"`
	// Level is a built-in bot's, if it is a rival.
	Level   int     `json:"level,omitempty"`
	Profile Profile `json:"profile,omitzero"`
	// Program marks a person's seat that a program plays.
	Program bool `json:"program,omitempty"`
	// Matched says that quick match chose this room, and Active that the person has
	// since been ready or steered.
	Matched    bool   `json:"matched,omitempty"`
	Active     bool   `json:"active,omitempty"`
	ResumeHash string `json:"resume_hash,omitempty"`

	Ready bool `json:"-"`
	// SeenAt is when the person last did something.
	SeenAt time.Time `json:"-"`
	// heldUntil is zero while the person is connected.
	heldUntil time.Time
}

// Away reports whether the seat is held for someone who lost the connection.
func (s *Seat) Away() bool { return !s.heldUntil.IsZero() }

// Shown returns the seat as a frame shows it.
func (s *Seat) Shown() protocol.Seat {
	color := s.Color
	if s.Team > 0 {
		color = TeamColor(s.Team)
	}
	return protocol.Seat{
		ID: s.ID, Name: s.Name, Color: color, Wins: s.Wins, Team: s.Team,
		Bot: s.BuiltIn || s.Program, Program: s.Program, Ready: s.Ready, Away: s.Away(),
		Level: s.Level, Rating: s.Profile.shownRating(),
	}
}

// Seats are in the order that they were taken.
type Seats []*Seat

// Find returns the first seat that matches, or nil.
func (seats Seats) Find(matches func(*Seat) bool) *Seat {
	if i := slices.IndexFunc(seats, matches); i >= 0 {
		return seats[i]
	}
	return nil
}

// Count returns how many seats match.
func (seats Seats) Count(matches func(*Seat) bool) (n int) {
	for _, s := range seats {
		if matches(s) {
			n++
		}
	}
	return n
}

// WithID returns that seat, or nil.
func (seats Seats) WithID(id int) *Seat { return seats.Find(func(s *Seat) bool { return s.ID == id }) }

// WithColor returns the seat whose own colour that is, or nil.
func (seats Seats) WithColor(color int) *Seat {
	return seats.Find(func(s *Seat) bool { return s.Color == color })
}

// Paint gives s a colour, and reports false if another person has it. A bot swaps.
func (seats Seats) Paint(s *Seat, color int) bool {
	if other := seats.WithColor(color); other != nil && other != s {
		if !other.BuiltIn {
			return false
		}
		other.Color = s.Color
	}
	s.Color = color
	return true
}

// Host returns the most senior person, a program only if there is nobody else,
// or nil.
func (seats Seats) Host() (host *Seat) {
	for _, s := range seats {
		switch {
		case s.BuiltIn:
		case host == nil, host.Program && !s.Program, host.Program == s.Program && s.Seniority < host.Seniority:
			host = s
		}
	}
	return host
}

// HeldFor returns the seat that waits for that token and name, or nil.
func (seats Seats) HeldFor(who Identity) *Seat {
	return seats.Find(func(s *Seat) bool { return s.Away() && who.Player != "" && s.Who == who })
}

// One or two seats that were dropped before any play are ordinary bad luck. More
// look like someone who comes and goes to keep others out.
const toleratedUnused = 2

// Unused returns a held seat that may go to a newcomer in a full room, or nil.
func (seats Seats) Unused() *Seat {
	unused := func(s *Seat) bool { return s.Away() && !s.Active }
	if seats.Count(unused) <= toleratedUnused {
		return nil
	}
	return seats.Find(unused)
}
