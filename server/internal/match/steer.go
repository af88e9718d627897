package match

import (
	"runtime"
	"slices"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
	"snake.example/snake/protocol"
)

// Someone who is back in a running round needs a moment to find their snake.
const returnGrace = 2 * time.Second

// A Driver is what steers a snake.
type Driver int

const (
	// Player steers by Turn.
	Player Driver = iota
	// BuiltIn is a bot of the rules' level.
	BuiltIn
	// Absent dodges what lies ahead, and scores nothing.
	Absent
	// Returning is a Player whose snake dodges until the first turn, or for a moment.
	Returning
)

type steering struct {
	driver     Driver
	dodgeUntil int // the last tick that a Returning snake dodges on
	turns      []queuedTurn
}

type queuedTurn struct {
	dir  engine.Dir
	tick int // the first tick that may use it
}

// SetDriver says what steers that snake from now on, and forgets its turns.
func (m *Match) SetDriver(id int, driver Driver) {
	r := m.find(id)
	if r == nil || m.Over() {
		return
	}
	r.steering = steering{driver: driver, turns: r.turns[:0]}
	if driver == Returning {
		r.dodgeUntil = m.Tick() + int(returnGrace/m.Period())
	}
	m.game.SetAway(id, driver == Absent)
}

// Turn queues a heading for the tick tagged, or for the next free one if tag is
// 0 or has passed. It reports whether that was a change of course in real time,
// whose timing is worth telling the player.
func (m *Match) Turn(id int, heading protocol.Dir, tag int) bool {
	r := m.find(id)
	dir, valid := EngineDir(heading)
	if !valid || !r.alive() || m.Over() {
		return false
	}
	r.dodgeUntil = 0
	if m.rules.Lockstep {
		m.queueAnswer(r, dir, tag)
		return false
	}
	return m.queueTurn(r, dir, tag)
}

// queueTurn reports whether the turn took a slot.
func (m *Match) queueTurn(r *racer, dir engine.Dir, tag int) bool {
	heading := r.snake.Heading()
	if n := len(r.turns); n > 0 {
		heading = r.turns[n-1].dir
	}
	if len(r.turns) == protocol.MaxQueuedTurns || !m.game.CanTurn(r.ID, heading, dir) {
		return false
	}
	r.turns = append(r.turns, queuedTurn{dir, tag})
	return true
}

// queueAnswer is queueTurn in lockstep, where straight ahead is an answer too
// and a late one must not be taken for the next.
func (m *Match) queueAnswer(r *racer, dir engine.Dir, tag int) {
	n := len(r.turns)
	switch {
	case tag != 0 && tag <= m.Tick():
	case n > 0 && tag != 0 && tag == r.turns[n-1].tick:
		r.turns[n-1].dir = dir
	case n == 0 || n < protocol.MaxQueuedTurns && tag > r.turns[n-1].tick:
		r.turns = append(r.turns, queuedTurn{dir, tag})
	default:
		m.queueTurn(r, dir, tag)
	}
}

func (m *Match) hasTurn(r *racer) bool { return len(r.turns) > 0 && r.turns[0].tick <= m.Tick()+1 }

// planMoves queues a turn for each snake that no player steers. It runs before
// any turn is applied, so a bot knows no more than a player does.
func (m *Match) planMoves() {
	// A bot's move takes time in proportion to the board. After about a millisecond
	// of them, other rooms' ticks go first.
	const cellsAtOnce = 1 << 16
	cells := 0
	for _, r := range m.racers {
		if cells >= cellsAtOnce {
			cells = 0
			runtime.Gosched()
		}
		switch {
		case r.driver == Player || len(r.turns) > 0 || !r.alive():
		case r.driver == BuiltIn:
			r.turns = append(r.turns, queuedTurn{dir: m.quickMove(r)})
			cells += len(m.game.Cells())
		case r.driver == Absent || m.Tick() < r.dodgeUntil:
			r.turns = append(r.turns, queuedTurn{dir: bot.Dodge(m.game, r.ID)})
		}
	}
}

func (m *Match) applyTurns() {
	for _, r := range m.racers {
		if m.hasTurn(r) {
			m.game.Steer(r.ID, r.turns[0].dir)
			r.turns = slices.Delete(r.turns, 0, 1)
		}
	}
}

// Awaits reports whether a lockstep tick is held up for that snake.
func (m *Match) Awaits(id int) bool { return m.rules.Lockstep && m.awaits(m.find(id)) }

func (m *Match) awaits(r *racer) bool {
	return r.alive() && !m.hasTurn(r) && (r.steered() || r.driver == BuiltIn && m.rules.BotLevel == bot.Hard)
}

func (s *steering) steered() bool { return s.driver == Player || s.driver == Returning }

// A lockstep match that waits for nobody is paced: so that a round left to bots
// can be watched, and so that an empty board does not spin.
const (
	botPace   = 100 * time.Millisecond
	emptyPace = time.Millisecond
)

// Pace returns the shortest that the next tick of a lockstep match may be, once
// every answer is in. Until then, and in real time, it reports false.
func (m *Match) Pace() (shortest time.Duration, ready bool) {
	switch {
	case !m.rules.Lockstep || slices.ContainsFunc(m.racers, m.awaits):
		return 0, false
	case slices.ContainsFunc(m.racers, func(r *racer) bool { return r.steered() && r.alive() }):
		return 0, true
	case slices.ContainsFunc(m.racers, (*racer).alive):
		return botPace, true
	}
	return emptyPace, true
}

// WireDir returns the protocol's name for a heading.
func WireDir(d engine.Dir) protocol.Dir { return headings()[d] }

// EngineDir undoes WireDir.
func EngineDir(d protocol.Dir) (dir engine.Dir, valid bool) {
	all := headings()
	i := slices.Index(all[:], d)
	return engine.Dir(i), i >= 0
}

func headings() [4]protocol.Dir {
	return [...]protocol.Dir{engine.Up: protocol.Up, engine.Right: protocol.Right, engine.Down: protocol.Down, engine.Left: protocol.Left}
}
