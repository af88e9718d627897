package room

import (
	"slices"
	"strconv"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

// A round is the game being played, or the one whose results are on show.
type round struct {
	number int
	// id stays the same through saves and restarts, so a result is stored once.
	id       string
	game     *engine.Game
	imported bool
	// winners and replay are set at the end.
	winners []int
	replay  string
}

// A Result is how a round ended for the people in it.
type Result struct {
	Round, Mode, Replay string
	Speed               protocol.Speed
	// Attempt is "" for the game as first played, and new for each go from a save.
	Attempt  string
	Ranked   bool
	Unranked protocol.Unranked
	// Unit is what each entry's Merit counts.
	Unit    protocol.Unit
	At      time.Time
	Entries []Entry
}

// An Entry is one person's line in a Result.
type Entry struct {
	Player, Name string
	// Merit is what the score lists rank by.
	Score, Merit, Place int
	Won                 bool
	// Bot marks a program, which stays off the score lists.
	Bot bool
	// Obsolete names a save that was made unasked, for a player who then came back.
	Obsolete string
}

func (c *Core) ranked() bool { return c.rules.untouched() && !c.round.imported }

func (c *Core) tick() int {
	if c.round.game == nil {
		return 0
	}
	return c.round.game.Tick()
}

func (c *Core) clearRound() {
	c.setPhase(protocol.PhaseLobby)
	c.round = round{number: c.round.number}
	c.fillWithBots()
}

func (c *Core) startRound(now time.Time) {
	c.clearRound()
	var ids []int
	for _, s := range c.seats {
		if s.bot || s.ready || c.rules.Endless {
			ids = append(ids, s.id)
		}
		s.ready, s.best, s.turns = false, 0, s.turns[:0]
	}
	seed := c.env.Rand.Uint64()
	if fixed := c.rules.Options.Seed; fixed != nil {
		seed = uint64(*fixed) + uint64(c.round.number)
	}
	game, err := engine.New(c.rules.Settings, seed, ids)
	if err != nil {
		panic(err) // Resolve has checked that the board seats a full room
	}
	c.round = round{number: c.round.number + 1, id: NewSecret(c.env.Rand), game: game}
	c.asked = false
	for _, s := range c.seats {
		c.markAway(s, s.away())
	}
	switch {
	case c.rules.Endless:
		c.play(now)
	case c.rules.WaitsForKey && len(ids) == 1:
		c.setPhase(protocol.PhaseWaiting)
	default:
		c.countIn(now)
	}
}

// step plays one tick and shows it.
func (c *Core) step(now time.Time) {
	c.env.Keeper.Ticked(now.Sub(c.nextTick))
	game := c.round.game
	c.planMoves()
	c.applyTurns()
	game.Step()
	c.asked = false
	c.scheduleTick(now)
	for _, s := range c.seats {
		if c.alive(s) {
			s.best = max(s.best, c.snake(s).Score())
		} else {
			s.turns = s.turns[:0]
		}
	}
	if game.Over() {
		c.finishRound(now)
		return
	}
	c.publish(now)
	c.hurryLockstep(now)
}

// scheduleTick keeps to absolute deadlines. After a stall it moves the clock
// instead, since catching up would kill players unseen.
func (c *Core) scheduleTick(now time.Time) {
	period := c.rules.period()
	c.lastTick, c.nextTick = now, c.nextTick.Add(period)
	if c.rules.Lockstep || c.nextTick.Sub(now) < period/4 {
		c.nextTick = now.Add(period)
	}
}

func (c *Core) finishRound(now time.Time) {
	c.setPhase(protocol.PhaseOver)
	c.round.winners, c.round.replay = slices.Clone(c.round.game.Winners()), c.replayID()
	result := c.result(c.round.id, now)
	for _, s := range c.seats {
		won := slices.Contains(c.round.winners, s.id)
		if won {
			s.wins++
		}
		if snake := c.snake(s); snake != nil && !s.bot {
			result.Entries = append(result.Entries, Entry{Player: s.identity.player, Name: s.identity.name, Score: snake.Score(), Merit: snake.Score(), Won: won})
		}
	}
	// Hand over the result and replay before anyone can see the end and ask for them.
	c.draw(now)
	c.record(now)
	c.cutRecording(now)
	if len(result.Entries) > 0 {
		c.env.Archive.Finished(result)
	}
	c.broadcast(now)
	c.gather(now)
	c.publish(now)
}

// finishEndlessRun stores the best life of someone who leaves a round that has
// no end of its own.
func (c *Core) finishEndlessRun(s *seat, now time.Time) {
	if !c.rules.Endless || !c.running() || s.best == 0 {
		return
	}
	result := c.result(c.round.id+"/"+strconv.Itoa(s.id), now)
	result.Entries = []Entry{{Player: s.identity.player, Name: s.identity.name, Score: s.best, Merit: s.best}}
	c.env.Archive.Finished(result)
}

func (c *Core) result(id string, now time.Time) Result {
	return Result{Round: id, Mode: c.rules.Name, Speed: c.rules.Speed, Replay: c.round.replay, Ranked: c.ranked(), At: now}
}
