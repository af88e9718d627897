package room

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

const stateVersion = 1

var errDamaged = errors.New("its data is damaged")

// State is a whole room as it is stored: a save or a checkpoint. It shares no
// memory that the room changes, so it can be encoded at leisure.
type State struct {
	Version int              `json:"version"`
	Mode    string           `json:"mode"`
	Speed   protocol.Speed   `json:"speed"`
	Options protocol.Options `json:"options"`
	// TickMS is kept so that a stored game goes on at its pace if a preset changes.
	TickMS   int            `json:"tick_ms"`
	Phase    protocol.Phase `json:"phase"`
	Locked   bool           `json:"locked,omitempty"`
	LastID   int            `json:"last_id"`
	Seats    []seatState    `json:"seats"`
	Round    int            `json:"round"`
	RoundID  string         `json:"round_id,omitempty"`
	Imported bool           `json:"imported,omitempty"`
	Winners  []int          `json:"winners,omitempty"`
	Replay   string         `json:"replay,omitempty"`
	// Game is the engine's snapshot, which has its own version.
	Game []byte `json:"game,omitempty"`
}

type seatState struct {
	ID         int    `json:"id"`
	Color      int    `json:"color"`
	Name       string `json:"name"`
	Bot        bool   `json:"bot,omitempty"`
	Wins       int    `json:"wins,omitempty"`
	Best       int    `json:"best,omitempty"`
	Player     string `json:"player,omitempty"`
	JoinedAs   string `json:"joined_as,omitempty"`
	ResumeHash string `json:"resume_hash,omitempty"`
}

// ResultRound is the Round of the Result that the stored game would have.
func (s *State) ResultRound() string { return s.RoundID }

// Encode returns the bytes to store.
func (s *State) Encode() []byte {
	data, _ := json.Marshal(s) // strings, integers and lists always marshal
	return data
}

// DecodeState reads stored bytes. Its error completes "can't be opened: ".
func DecodeState(data []byte) (*State, error) {
	var s State
	// A newer format may not fit these fields, but its version still comes through.
	err := json.Unmarshal(data, &s)
	if s.Version > stateVersion {
		return nil, fmt.Errorf("it is from a newer version of snake (format %d; this one reads %d)", s.Version, stateVersion)
	}
	if err != nil || s.Version < 1 {
		return nil, errDamaged
	}
	return &s, nil
}

func (c *Core) state() *State {
	r := &c.round
	state := &State{
		Version: stateVersion, Mode: c.rules.Name, Speed: c.rules.Speed, Options: c.rules.Options, TickMS: c.rules.TickMS,
		Phase: c.phase, Locked: c.locked, LastID: c.lastID, Seats: make([]seatState, len(c.seats)),
		Round: r.number, RoundID: r.id, Imported: r.imported, Winners: r.winners, Replay: r.replay,
	}
	if c.awaiting {
		state.Phase = protocol.PhasePlaying // nobody asked for this pause
	}
	for i, s := range c.seats {
		state.Seats[i] = seatState{s.id, s.color, s.name, s.bot, s.wins, s.best, s.identity.player, s.identity.name, s.resumeHash}
	}
	if r.game != nil {
		state.Game = r.game.Snapshot()
	}
	return state
}

// Restore rebuilds a room with every person's seat held. A round that was being
// played goes on, after a countdown, once someone is back.
func Restore(name string, state *State, env Env, now time.Time) (*Core, error) {
	game, rules, err := state.gameAndRules(env.Maps)
	if err != nil {
		return nil, err
	}
	c := New(name, rules, env)
	c.locked, c.lastID, c.phase = state.Locked, state.LastID, state.Phase
	c.round = round{state.Round, state.RoundID, game, state.Imported, state.Winners, state.Replay}
	if c.phase == protocol.PhasePlaying || c.phase == protocol.PhaseCountdown {
		c.phase, c.awaiting = protocol.PhasePaused, true
	}
	for _, stored := range state.Seats {
		if stored.ID < 1 || stored.ID > c.lastID || stored.Color < 0 || c.seatWithID(stored.ID) != nil {
			return nil, errDamaged
		}
		s := &seat{
			id: stored.ID, color: stored.Color, name: protocol.CleanName(stored.Name), bot: stored.Bot, wins: stored.Wins, best: stored.Best,
			identity: identity{stored.Player, stored.JoinedAs}, resumeHash: stored.ResumeHash, heldUntil: now.Add(protocol.SeatHold),
		}
		c.seats = append(c.seats, s)
		c.markAway(s, s.away())
	}
	if !c.whole() {
		return nil, errDamaged
	}
	return c, nil
}

func (s *State) gameAndRules(maps []engine.Map) (*engine.Game, Rules, error) {
	var game *engine.Game
	if len(s.Game) > 0 {
		var err error
		if game, err = engine.Restore(s.Game); err != nil {
			return nil, Rules{}, err
		}
	}
	rules, refusal := resolve(s.Mode, s.Speed, s.Options, func(r *Rules) *protocol.Error {
		if game == nil {
			return r.shapeBoard(maps)
		}
		r.Settings = game.Settings() // even if its map has since gone
		return nil
	})
	if refusal != nil {
		return nil, Rules{}, refusal
	}
	rules.TickMS = s.TickMS
	return game, rules, nil
}

// whole checks what the rest of the room takes for granted.
func (c *Core) whole() bool {
	if len(c.seats) > c.rules.MaxPlayers || c.rules.TickMS < protocol.MinTickMS || c.rules.TickMS > protocol.MaxTickMS {
		return false
	}
	game := c.round.game
	if game == nil {
		return c.phase == protocol.PhaseLobby
	}
	ownerless := slices.ContainsFunc(game.Snakes(), func(s *engine.Snake) bool { return c.seatWithID(s.ID()) == nil })
	return !ownerless && (c.phase == protocol.PhasePaused || c.phase == protocol.PhaseWaiting || c.phase == protocol.PhaseOver)
}

// Size returns the room's share of the server.
func (c *Core) Size() Size { return c.rules.Size() }
