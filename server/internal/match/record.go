package match

import (
	"slices"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/rival"
)

// A record is what a snake has achieved, beyond what the game knows of it.
type record struct {
	ID       int `json:"id"`
	Team     int `json:"team,omitempty"`
	JoinedAt int `json:"joined_at,omitempty"`
	Score    int `json:"score,omitempty"`
	// Best is the highest score that it has had, and Peak the highest since TakePeak.
	Peak      int `json:"peak,omitempty"`
	Best      int `json:"best,omitempty"`
	Food      int `json:"food,omitempty"`
	Crashes   int `json:"crashes,omitempty"`
	KnockOuts int `json:"knock_outs,omitempty"`
	// OutAt is the tick of its last crash or, if it Withdrew, the last that it played.
	OutAt    int  `json:"out_at,omitempty"`
	Withdrew bool `json:"withdrew,omitempty"`
	// Fault is what kept its program from answering, when it was last alive.
	Fault protocol.Cause `json:"fault,omitempty"`
	// Left is its seat, once that has been given up.
	Left *protocol.Seat `json:"left,omitempty"`
	// Rival is the mind of a bot that plays like a person.
	Rival rival.Rival `json:"rival,omitzero"`
}

// noteTick adds the tick just played to r's record.
func (m *Match) noteTick(r *racer) {
	if r.snake.Score() > r.Score {
		r.Food++
		m.quicken(r.snake.Score())
	}
	if r.Score = r.snake.Score(); r.snake.Alive() {
		r.Best, r.Peak = max(r.Best, r.Score), max(r.Peak, r.Score)
		return
	}
	if !r.wasAlive {
		return
	}
	r.turns = r.turns[:0]
	r.Crashes++
	if m.out(r) {
		r.OutAt = m.Tick()
	}
	if killer := m.find(r.death().By); killer != nil && killer != r {
		killer.KnockOuts++
	}
}

// Millis returns how long that snake or its team took to win by reaching the
// target, or 0.
func (m *Match) Millis(id int) int {
	r, target := m.find(id), m.rules.Settings.Target
	if r == nil || target == 0 || m.sideScore(r) < target || !slices.Contains(m.Winners(), id) {
		return 0
	}
	return m.playedMS()
}

// TakePeak returns that snake's highest score since the last call.
func (m *Match) TakePeak(id int) (peak int) {
	if r := m.find(id); r != nil {
		peak, r.Peak = r.Peak, 0
	}
	return peak
}

// Played returns for how many ticks that snake has taken part.
func (m *Match) Played(id int) int {
	if r := m.find(id); r != nil {
		return m.Tick() - r.JoinedAt
	}
	return 0
}

// Merit returns what the score lists rank that snake by, in the rules' Unit.
func (m *Match) Merit(id int) int {
	r := m.find(id)
	switch {
	case r == nil:
		return 0
	case m.rules.Endless: // its best life, since every life ends in a crash
		return r.Best
	case m.rules.Unit() == protocol.UnitPoints:
		return r.Score
	}
	lasted := m.Tick()
	if r.Withdrew || m.out(r) {
		lasted = r.OutAt
	}
	if m.rules.Unit() == protocol.UnitTicks {
		return lasted
	}
	return m.rules.seconds(lasted)
}

// Score returns that snake's points, or 0 if it takes no part.
func (m *Match) Score(id int) int {
	if r := m.find(id); r != nil {
		return r.Score
	}
	return 0
}

// TopScore returns the most points that a snake has.
func (m *Match) TopScore() (top int) {
	for _, r := range m.racers {
		top = max(top, r.Score)
	}
	return top
}

// OutAt returns the tick on which that snake went out for good, or 0.
func (m *Match) OutAt(id int) int {
	if r := m.find(id); r != nil {
		return r.OutAt
	}
	return 0
}
