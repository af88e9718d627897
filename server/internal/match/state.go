package match

import (
	"errors"
	"slices"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/calendar"
	"snake.example/snake/server/internal/rival"
)

// ErrDamaged says that stored data contradicts itself.
var ErrDamaged = errors.New("its data is damaged")

// StoredRules are Rules as they are stored.
type StoredRules struct {
	Mode    string           `json:"mode"`
	Speed   protocol.Speed   `json:"speed"`
	Options protocol.Options `json:"options"`
	// TickMS is kept so that a stored game goes on at its pace if a preset changes.
	TickMS int          `json:"tick_ms"`
	Day    calendar.Day `json:"day,omitempty"`
}

// Stored returns the rules' stored form.
func (r *Rules) Stored() StoredRules { return StoredRules{r.Name, r.Speed, r.Options, r.TickMS, r.Day} }

// Restore returns the rules for a match that has yet to begin.
func (s StoredRules) Restore(maps []engine.Map) (Rules, error) {
	return s.restore(func(r *Rules) *protocol.Error {
		r.Deal(s.Day)
		return r.shapeBoard(maps)
	})
}

func (s StoredRules) restore(shapeBoard func(*Rules) *protocol.Error) (Rules, error) {
	rules, refusal := resolve(s.Mode, s.Speed, s.Options, shapeBoard)
	if refusal != nil {
		return Rules{}, refusal
	}
	if s.TickMS < protocol.MinTickMS || s.TickMS > protocol.MaxTickMS {
		return Rules{}, ErrDamaged
	}
	rules.TickMS = s.TickMS
	return rules, nil
}

// State is a match as it is stored. It shares no memory that the match changes.
// Drivers and queued turns belong to connections, and are left out.
type State struct {
	// Game is the engine's snapshot, which has its own version.
	Game    []byte         `json:"game"`
	Seed    uint64         `json:"seed,omitempty"`
	Records []record       `json:"records,omitempty"`
	Pace    pace           `json:"pace,omitzero"`
	Stopped bool           `json:"stopped,omitempty"`
	Winners []int          `json:"winners,omitempty"`
	Path    *protocol.Path `json:"path,omitempty"`
}

// State returns the match's stored form.
func (m *Match) State() *State {
	state := &State{Game: m.game.Snapshot(), Seed: m.seed, Records: make([]record, len(m.racers)), Stopped: m.stopped, Winners: m.winners}
	state.Pace, state.Path = m.pace, m.path
	for i, r := range m.racers {
		state.Records[i] = r.record
	}
	return state
}

// SetBest gives a snake its highest score, in a State that has only a Game.
func (s *State) SetBest(id, best int) { s.Records = append(s.Records, record{ID: id, Best: best}) }

// Restore returns the match that a state was taken of, and its rules. It plays by
// the game's own settings, even if the preset has changed or the map has gone.
func Restore(stored StoredRules, state *State) (*Match, Rules, error) {
	game, err := engine.Restore(state.Game)
	if err != nil {
		return nil, Rules{}, err
	}
	rules, err := stored.restore(func(r *Rules) *protocol.Error {
		r.Settings, r.Day = game.Settings(), stored.Day
		return nil
	})
	if err != nil {
		return nil, Rules{}, err
	}
	m := &Match{rules: rules, game: game, seed: state.Seed, stopped: state.Stopped, winners: slices.Clone(state.Winners), path: state.Path}
	for _, record := range state.Records {
		if record.Rival.Level < 0 || record.Rival.Level > rival.Levels {
			return nil, Rules{}, ErrDamaged
		}
		if snake := game.Snake(record.ID); !m.Has(record.ID) && (snake != nil || record.Left != nil) {
			m.racers = append(m.racers, &racer{record: record, snake: snake})
		}
	}
	for _, snake := range game.Snakes() {
		if !m.Has(snake.ID()) {
			m.racers = append(m.racers, &racer{record: record{ID: snake.ID()}, snake: snake})
		}
		r := m.find(snake.ID())
		r.Score, r.Team = snake.Score(), snake.Team()
	}
	if m.pace = state.Pace; len(m.racers) > protocol.MaxPlayers || !m.pace.possible(m.Tick()) {
		return nil, Rules{}, ErrDamaged
	}
	m.updatePlaces()
	return m, rules, nil
}

// Seated lists the snakes whose seats have not been given up.
func (m *Match) Seated() (ids []int) {
	for _, r := range m.racers {
		if r.Left == nil {
			ids = append(ids, r.ID)
		}
	}
	return ids
}
