package match

import (
	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
)

// quickMove thinks within the tick. It stands in for a hard bot that is late.
func (m *Match) quickMove(id int) engine.Dir {
	if m.quickBot == nil {
		m.quickBot = bot.New(min(m.rules.BotLevel, bot.Normal))
	}
	return m.quickBot.Move(m.game, id)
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
