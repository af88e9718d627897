package match

import (
	"slices"

	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
	"snake.example/snake/server/internal/rival"
)

// MakeRival has a BuiltIn snake play like a person of that level. One that is a
// rival already stays as strong as it is.
func (m *Match) MakeRival(id, level int) {
	if r := m.find(id); r != nil && r.Rival.Level == 0 && !m.Over() {
		// By its place in the line, so that a seed gives the same rounds in any room.
		r.Rival = rival.New(level, m.seed+uint64(slices.Index(m.racers, r))<<32+uint64(m.Tick())<<40)
	}
}

// quickMove thinks within the tick. It stands in for a hard bot that is late.
func (m *Match) quickMove(r *racer) engine.Dir {
	if r.Rival.Level > 0 {
		return r.Rival.Move(m.game, r.ID, &m.scratch)
	}
	if m.quickBot == nil {
		m.quickBot = bot.New(min(m.rules.BotLevel, bot.Normal))
	}
	return m.quickBot.Move(m.game, r.ID)
}

// A Question asks for the hard bots' next moves, which take too long to find
// within a tick.
type Question struct {
	// Game is a copy, for the asker to read at leisure.
	Game *engine.Game
	IDs  []int
	of   *Match
}

// Question returns the question about the next tick, once, or nil.
func (m *Match) Question() *Question {
	if m.rules.BotLevel != bot.Hard || m.askedFor == m.Tick()+1 {
		return nil
	}
	m.askedFor = m.Tick() + 1
	q := &Question{of: m}
	for _, r := range m.racers {
		if r.driver == BuiltIn && r.alive() {
			q.IDs = append(q.IDs, r.ID)
		}
	}
	if len(q.IDs) == 0 {
		return nil
	}
	q.Game = m.game.Clone()
	return q
}

// Open reports whether an answer would still be in time.
func (q *Question) Open() bool { return !q.of.Over() && q.Game.Tick() == q.of.Tick() }

// Answer gives a hard bot its move, unless the tick has passed.
func (q *Question) Answer(id int, dir engine.Dir) {
	if r := q.of.find(id); r != nil && q.Open() {
		r.turns = append(r.turns[:0], queuedTurn{dir: dir})
	}
}
