// Package match plays one round. Turns go in, and frames, places, a recording
// and results come out. It has no clock and knows no people: a room or a
// tournament says who plays, and when to step.
package match

import (
	"slices"

	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/rival"
)

// A Match is a round from its first tick to its results.
type Match struct {
	rules   Rules
	game    *engine.Game
	seed    uint64
	racers  []*racer
	pace    pace
	stopped bool  // before the game was over
	winners []int // of a match that was stopped
	// path is the way of a course's snake so far, and otherwise nil.
	path *protocol.Path

	quickBot *bot.Bot
	scratch  rival.Scratch
	askedFor int // the tick whose Question is out
}

// A racer is one snake's part in a match.
type racer struct {
	record
	snake *engine.Snake // nil once it has been taken out of the game
	steering
	rank     rank
	place    int
	wasAlive bool // before the tick in progress
}

// New starts a match with a snake for each id, steered by Turn.
func New(rules Rules, seed uint64, ids []int) (*Match, error) {
	return NewInTeams(rules, seed, ids, nil)
}

// NewInTeams is New with ids[i] in the team teams[i], counted from 1. Nil means
// that there are no teams.
func NewInTeams(rules Rules, seed uint64, ids, teams []int) (*Match, error) {
	game, err := engine.NewInTeams(rules.Settings, seed, ids, teams)
	if err != nil {
		return nil, err
	}
	m := Of(rules, game)
	m.seed = seed
	m.startPath()
	return m, nil
}

// Of returns a match that goes on from a game.
func Of(rules Rules, game *engine.Game) *Match {
	m := &Match{rules: rules, game: game}
	// Every tick visits them all, which is quicker if they lie together.
	racers := make([]racer, len(game.Snakes()))
	for i, snake := range game.Snakes() {
		racers[i] = racer{record: record{ID: snake.ID(), Team: snake.Team(), Score: snake.Score()}, snake: snake}
		m.racers = append(m.racers, &racers[i])
		m.quicken(snake.Score())
	}
	m.updatePlaces()
	return m
}

// Game returns the game, to be read only.
func (m *Match) Game() *engine.Game { return m.game }

// Tick counts the steps played.
func (m *Match) Tick() int { return m.game.Tick() }

// Over reports whether the match has ended. Nothing changes it after that.
func (m *Match) Over() bool { return m.stopped || m.game.Over() }

func (m *Match) find(id int) *racer {
	for _, r := range m.racers {
		if r.ID == id {
			return r
		}
	}
	return nil
}

// Has reports whether that snake takes part.
func (m *Match) Has(id int) bool { return m.find(id) != nil }

// Alive reports whether that snake is on the board.
func (m *Match) Alive(id int) bool { return m.find(id).alive() }

func (r *racer) alive() bool { return r != nil && r.snake != nil && r.snake.Alive() }

// Out reports whether that snake has crashed, and won't be back.
func (m *Match) Out(id int) bool { return m.out(m.find(id)) }

func (m *Match) out(r *racer) bool {
	if r == nil || r.snake == nil || m.rules.Settings.ReturnAfter > 0 {
		return false
	}
	_, crashed := r.snake.Death()
	return crashed
}

// Join adds a snake of no team, which enters once there is a safe place.
func (m *Match) Join(id int) {
	if m.Over() || m.Has(id) {
		return
	}
	m.game.Join(id)
	m.racers = append(m.racers, &racer{record: record{ID: id, JoinedAt: m.Tick()}, snake: m.game.Snake(id)})
	m.updatePlaces()
}

// Leave takes a seat's snake off the board, and reports whether it keeps a place
// in the results. It does where the field is closed and what it did still
// stands: after its last crash, or where lasting is what counts.
func (m *Match) Leave(seat protocol.Seat) (placed bool) {
	r := m.find(seat.ID)
	if r == nil || m.Over() {
		return r != nil
	}
	placed = !m.rules.LateEntry && (m.out(r) || m.rules.Settings.LastAlive)
	if !placed || !m.out(r) {
		m.withdraw(r)
		m.game.Leave(r.ID)
		r.snake = nil
	}
	if placed {
		r.Left = &seat
	} else {
		m.racers = slices.DeleteFunc(m.racers, func(other *racer) bool { return other == r })
	}
	m.updatePlaces()
	return placed
}

func (m *Match) withdraw(r *racer) {
	if r.alive() {
		r.OutAt, r.Withdrew = m.Tick(), true
	}
}

// Step plays one tick.
func (m *Match) Step() {
	if m.Over() {
		return
	}
	m.planMoves()
	m.applyTurns()
	for _, r := range m.racers {
		r.wasAlive = r.alive()
	}
	m.game.Step()
	for _, r := range m.racers {
		if r.snake != nil {
			m.noteTick(r)
		}
	}
	m.extendPath()
	m.updatePlaces()
}

// Stop ends the match as it stands, with no winner. Where lasting is what
// counts, the snakes named give up, and so come after the others that live.
func (m *Match) Stop(givingUp ...int) {
	if m.Over() {
		return
	}
	for _, id := range givingUp {
		m.withdraw(m.find(id))
	}
	m.stopped = true
	m.updatePlaces()
}

// Judge ends a match that has run out of time. The best score wins, which must
// be a survivor's, or a surviving team's, where lasting is what counts.
func (m *Match) Judge() {
	if m.Over() {
		return
	}
	best := 0
	for _, r := range m.racers {
		score := m.sideScore(r)
		if r.place > 1 || score < best {
			continue
		}
		if score > best {
			best, m.winners = score, nil
		}
		m.winners = append(m.winners, r.ID)
	}
	m.Stop()
}

// Winners returns the ids of those who won, once the match is over. Nobody wins
// if a lone snake crashed, or the last ones died together.
func (m *Match) Winners() []int {
	if m.game.Over() {
		return m.gameWinners()
	}
	return m.winners
}

// Rules returns those that the match is played by, to be read only.
func (m *Match) Rules() *Rules { return &m.rules }
