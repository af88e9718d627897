package room

import (
	"math/rand/v2"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/roster"
)

// A Save is a round that one player can take up again.
type Save struct {
	// ID is the same for every save of one round by one player. SpareID is this
	// room's own, for when that one holds progress which this save lacks.
	ID, SpareID, Player string
	// Round is that of the game's Result.
	Round         string
	Score, Length int
	// Tick and PlayedAt, the time of the player's last turn, tell which of two
	// saves is the newer.
	Tick         int
	PlayedAt, At time.Time
	State        *State
}

// A lastSave is what a round knows of its own save.
type lastSave struct {
	ID     string `json:"id"`
	Player string `json:"player"`
	Tick   int    `json:"tick"`
	// Asked says that the player has asked for it in this room.
	Asked bool `json:"asked,omitempty"`
}

// Saving does not pause, so a few ticks may pass between it and leaving.
const saveLasts = 3 * time.Second

// fresh reports whether the save holds, in effect, the game as it is now.
func (s lastSave) fresh(tick int, rules *match.Rules) bool {
	return s.ID != "" && time.Duration(tick-s.Tick)*rules.Period() <= saveLasts
}

// savedBy reports whether s's game has been put by rather than given up.
func (r *round) savedBy(s *roster.Seat, rules *match.Rules) bool {
	last := r.LastSave
	// A crash since then is an ending all the same.
	return last.Player == s.Who.Player && last.fresh(r.tick(), rules) && r.match.OutAt(s.ID) <= last.Tick
}

// Save answers a member's save message with what is to be stored. It returns
// neither a save nor a refusal if the member has been dismissed.
func (c *Core) Save(m *Member, now time.Time) (*Save, *protocol.Error) {
	if !c.withinRate(m, &protocol.Save{}, now) {
		return nil, nil
	}
	if refusal := c.lineup.checkSave(m.seat); refusal != nil {
		return nil, refusal
	}
	save := c.lineup.save(m.seat, now)
	c.lineup.round.LastSave.Asked = true
	c.checkpoint(c.lineup.round.smallTape(c.lineup.roster), now)
	return save, nil
}

func (l *lineup) checkSave(s *roster.Seat) *protocol.Error {
	switch {
	case s != nil && s.Who.Player == "":
		return protocol.Errorf(protocol.CodeBadToken, "Guests can't save. Join with a token of %d characters or more.", protocol.MinTokenBytes)
	case s == nil || !l.round.plays(s):
		return notAllowed("You are not in a round, so there is nothing to save.")
	case l.roster.People() > 1:
		return notAllowed("A game can be saved only while no other person is seated.")
	}
	return nil
}

func (l *lineup) save(s *roster.Seat, now time.Time) *Save {
	r, player := &l.round, s.Who.Player
	if r.LastSave.Player != player {
		r.LastSave = lastSave{ID: Hash(r.ID + player)[:secretLength], Player: player}
	}
	r.LastSave.Tick = r.tick()
	snake, state := r.match.Game().Snake(s.ID), l.state(paused, true)
	return &Save{
		ID: r.LastSave.ID, SpareID: Hash(r.LastSave.ID + "/" + r.Attempt)[:secretLength], Player: player, Round: state.ResultRound(),
		Score: snake.Score(), Length: snake.Len(), Tick: r.tick(), PlayedAt: time.UnixMilli(r.PlayedAt), At: now, State: state,
	}
}

// decidedFor reports whether a person in a running round is out for good, with no
// team that might still win it for them.
func (l *lineup) decidedFor(s *roster.Seat) bool {
	return !s.Program && l.rules.Teams == 0 && l.round.match.Out(s.ID)
}

// rescue saves the game of someone alone who is gone, since a closed tab or a
// dead battery must not cost it. A public arena goes on without them, and stores
// their score instead.
func (l *lineup) rescue(s *roster.Seat, w scribe) {
	r := &l.round
	if l.checkSave(s) != nil || s.Program || l.decidedFor(s) || l.rules.Endless && !l.rules.Options.Private {
		return
	}
	if unsaved := r.LastSave.Player != s.Who.Player || r.LastSave.Tick != r.tick(); unsaved && r.tick() > 0 {
		w.Archive.Rescued(l.save(s, w.now))
	}
}

// A Loaded is a save as it comes back from the store.
type Loaded struct {
	ID    string
	State *State
	// Finished says that the round has a result already, so this go is practice.
	Finished bool
}

// JoinSaved makes a private room from a save, with the entrant in its seat.
func JoinSaved(name string, saved Loaded, env Env, e *Entrant, now time.Time) (*Core, error) {
	state := *saved.State
	state.Options.Private, state.Phase = true, protocol.PhaseWaiting
	c, err := Restore(name, &state, env, now)
	if err != nil {
		return nil, err
	}
	l, r := &c.lineup, &c.lineup.round
	s := l.roster.Seats().Host()
	if s == nil || !r.plays(s) {
		return nil, match.ErrDamaged
	}
	l.roster.ForgetOthers()
	e.Resume, e.Watch = NewResume(name, env.Rand), false
	s.Who, s.ResumeHash, s.Program, s.Matched = e.who(), Hash(e.Resume), s.Program || e.Bot, false
	s.Profile = e.profile()
	if e.Name != "" {
		l.roster.Rename(s, e.Name)
	}
	r.Attempt, r.Leavers, r.Shared = NewSecret(env.Rand), nil, false
	r.LastSave = lastSave{ID: saved.ID, Player: e.Player, Tick: r.tick()}
	if l.interrupt(); saved.Finished {
		r.unrank(protocol.UnrankedPractice)
	}
	return c, nil
}

// Picture shows a stored room as it would look once loaded.
func Picture(state *State, maps []engine.Map) (*protocol.Frame, error) {
	c, err := Restore("", state, Env{Maps: maps}, time.Time{})
	if err != nil {
		return nil, err
	}
	frame := &protocol.Frame{}
	c.picture(frame, time.Time{})
	for i := range frame.Snakes {
		frame.Snakes[i].Away = false
	}
	return frame, nil
}

// Import makes an unranked save from the picture of a solo game.
func Import(f *protocol.Frame, player string, random *rand.Rand, now time.Time) (*Save, *protocol.Error) {
	who := roster.Identity{Player: player}
	if len(f.Snakes) > 0 {
		who.Name = protocol.CleanName(f.Snakes[0].Name)
	}
	people := &roster.Roster{}
	s := people.Seat(who)
	m, rules, refusal := match.Import(f, s.ID, random.Uint64())
	if refusal != nil {
		return nil, refusal
	}
	l := lineup{rules: rules, roster: people, round: round{match: m, roundFacts: roundFacts{
		Number: 1, ID: NewSecret(random), Unranked: protocol.UnrankedImported, PlayedAt: now.UnixMilli(),
	}}}
	if refusal := l.checkSave(s); refusal != nil {
		return nil, refusal
	}
	return l.save(s, now), nil
}
