package room

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/roster"
	"snake.example/snake/server/internal/series"
)

const stateVersion = 2

// State is a whole room as it is stored: a save or a checkpoint. Each part gives
// its own stored form. It shares no memory that the room changes, so it can be
// encoded at leisure.
type State struct {
	Version int `json:"version"`
	match.StoredRules
	// Phase is "playing" for a round that goes on as soon as someone is back.
	Phase    protocol.Phase `json:"phase"`
	Chosen   bool           `json:"chosen,omitempty"`
	Arranged bool           `json:"arranged,omitempty"`
	Series   series.Table   `json:"series,omitzero"`
	Roster   roster.State   `json:"roster"`
	Round    roundFacts     `json:"round"`
	Match    *match.State   `json:"match,omitempty"`
	Tape     *match.Tape    `json:"tape,omitempty"`
	// Order is the last that the room had obeyed.
	Order int64 `json:"order,omitempty"`
	// Watchers are in a checkpoint for the server's host to find, and are not restored.
	Watchers []roster.Identity `json:"watchers,omitempty"`
}

// ResultRound is the Round of the Result that the stored game would have.
func (s *State) ResultRound() string {
	if mode, _ := engine.ModeNamed(s.Mode); mode.Endless {
		if i := slices.IndexFunc(s.Roster.Seats, func(s roster.Seat) bool { return !s.BuiltIn }); i >= 0 {
			return runID(s.Round.ID, s.Roster.Seats[i].ID)
		}
	}
	return s.Round.ID
}

// Encode returns the bytes to store. It may compress a recording, which is no
// work for a tick.
func (s *State) Encode() []byte {
	data, _ := json.Marshal(s) // strings, integers and lists always marshal
	return data
}

// DecodeState reads stored bytes. Its error completes "can't be opened: ".
func DecodeState(data []byte) (*State, error) {
	var s State
	// Another format may not fit these fields, but its version still comes through.
	err := json.Unmarshal(data, &s)
	switch {
	case s.Version > stateVersion:
		return nil, fmt.Errorf("it is from a newer version of snake (format %d; this one reads %d)", s.Version, stateVersion)
	case s.Version == 1:
		return decodeState1(data)
	case err != nil || s.Version < 1:
		return nil, match.ErrDamaged
	}
	return &s, nil
}

func (l *lineup) state(current phase, withTape bool) *State {
	state := &State{
		Version: stateVersion, StoredRules: l.rules.Stored(), Phase: current.shown(), Chosen: l.chosen,
		Roster: l.roster.State(), Round: l.round.roundFacts, Series: l.series, Arranged: l.arranged, Order: l.obeyed,
	}
	if current == deserted {
		state.Phase = protocol.PhasePlaying
	}
	if l.round.match != nil {
		state.Match = l.round.match.State()
	}
	if withTape && l.round.tape.Len() > 0 {
		state.Tape = new(l.round.tape)
	}
	return state
}

// Restore rebuilds a room from a decoded state, which it uses up, with
// every person's seat held. A round that was being played goes on, after a
// countdown, once someone is back.
func Restore(name string, state *State, env Env, now time.Time) (*Core, error) {
	l := lineup{round: round{roundFacts: state.Round}, series: state.Series, chosen: state.Chosen, arranged: state.Arranged, obeyed: state.Order, changed: true}
	var err error
	if state.Match == nil {
		l.rules, err = state.Restore(env.Maps)
	} else {
		l.round.match, l.rules, err = match.Restore(state.StoredRules, state.Match)
	}
	if err != nil {
		return nil, err
	}
	// This round's board and target were fitted to its players, and the next won't be.
	if state.Match != nil && (l.rules.Options.Fit || l.rules.Teams > 0) {
		if unfitted, err := state.Restore(env.Maps); err == nil {
			l.rules = unfitted
		}
	}
	var sound bool
	if l.roster, sound = roster.Restore(state.Roster, now); !sound {
		return nil, match.ErrDamaged
	}
	current, known := restoredPhase(state.Phase)
	if !known || !l.sound(current) {
		return nil, match.ErrDamaged
	}
	if state.Tape != nil {
		l.round.tape = *state.Tape
	}
	if current == over && l.round.Results == nil { // format 1 has none
		l.round.Results = l.round.results(l.roster)
	}
	l.assignDrivers()
	return &Core{name: name, env: env, lineup: l, phases: phases{current: current}}, nil
}

func restoredPhase(stored protocol.Phase) (p phase, known bool) {
	p, known = map[protocol.Phase]phase{
		protocol.PhaseLobby: lobby, protocol.PhaseWaiting: waiting, protocol.PhasePaused: paused, protocol.PhaseOver: over,
		protocol.PhaseCountdown: deserted, protocol.PhasePlaying: deserted,
	}[stored]
	return p, known
}

// sound checks what the rest of the room takes for granted.
func (l *lineup) sound(current phase) bool {
	seats, m := l.roster.Seats(), l.round.match
	if !l.series.Sound(l.rules.Rounds) || l.series.Decided && current.running() || len(seats) > l.rules.MaxPlayers || len(l.round.Results) > protocol.MaxPlayers ||
		slices.ContainsFunc(l.round.Results, func(r protocol.Result) bool { return r.Color < 0 || r.Team < 0 || r.Team > protocol.MaxTeams }) {
		return false
	}
	if m == nil || current == lobby {
		return m == nil && current == lobby
	}
	if m.Over() {
		return current == over
	}
	for _, s := range seats {
		if m.Has(s.ID) && !slices.Contains(m.Seated(), s.ID) {
			return false
		}
	}
	ownerless := slices.ContainsFunc(m.Seated(), func(id int) bool { return seats.WithID(id) == nil })
	return !ownerless && current != over
}
