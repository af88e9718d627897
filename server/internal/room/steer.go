package room

import (
	"slices"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
	"snake.example/snake/protocol"
)

// A lockstep room that waits for nobody is paced: so that a round left to bots
// can be watched, and so that an empty board does not spin.
const (
	botPace   = 100 * time.Millisecond
	emptyPace = time.Millisecond
)

type queuedTurn struct {
	dir  engine.Dir
	tick int // the first tick that may use it
}

func (c *Core) turn(s *seat, turn *protocol.Turn, now time.Time) *protocol.Error {
	dir, ok := engineDir(turn.Dir)
	next := c.tick() + 1
	switch {
	case !ok:
		return protocol.Errorf(protocol.CodeBadMessage, `A turn's "dir" must be up, down, left or right, not %q.`, protocol.CleanName(string(turn.Dir)))
	case !c.running() || c.snake(s) == nil:
		return nil // keys still in flight
	case turn.Tick > next+protocol.MaxLeadTicks:
		return protocol.Errorf(protocol.CodeTurnTooEarly, "This turn is for tick %d, but the next is %d. Tag at most %d ticks ahead.",
			turn.Tick, next, protocol.MaxLeadTicks)
	}
	if c.phase == protocol.PhaseWaiting {
		c.play(now)
		c.nextTick = now
	}
	switch {
	case !c.alive(s):
	case c.rules.Lockstep:
		c.queueAnswer(s, dir, turn.Tick)
	case c.queueTurn(s, dir, turn.Tick) && turn.Tick > 0 && c.phase == protocol.PhasePlaying:
		due := c.nextTick.Add(time.Duration(turn.Tick-next) * c.rules.period())
		s.member.noteTurn(turn.Tick, due.Sub(now), turn.Tick < next)
	}
	return nil
}

// queueTurn reports whether the turn took a slot.
func (c *Core) queueTurn(s *seat, dir engine.Dir, tag int) bool {
	heading := c.snake(s).Heading()
	if n := len(s.turns); n > 0 {
		heading = s.turns[n-1].dir
	}
	if len(s.turns) == protocol.MaxQueuedTurns || !c.round.game.CanTurn(s.id, heading, dir) {
		return false
	}
	s.turns = append(s.turns, queuedTurn{dir, tag})
	return true
}

// queueAnswer is queueTurn in lockstep, where straight ahead is an answer too
// and a late one must not be taken for the next.
func (c *Core) queueAnswer(s *seat, dir engine.Dir, tag int) {
	n := len(s.turns)
	switch {
	case tag != 0 && tag <= c.tick():
	case n > 0 && tag != 0 && tag == s.turns[n-1].tick:
		s.turns[n-1].dir = dir
	case n == 0 || n < protocol.MaxQueuedTurns && tag > s.turns[n-1].tick:
		s.turns = append(s.turns, queuedTurn{dir, tag})
	default:
		c.queueTurn(s, dir, tag)
	}
}

func (c *Core) hasTurn(s *seat) bool { return len(s.turns) > 0 && s.turns[0].tick <= c.tick()+1 }

func (c *Core) applyTurns() {
	for _, s := range c.seats {
		if c.hasTurn(s) {
			c.round.game.Steer(s.id, s.turns[0].dir)
			s.turns = slices.Delete(s.turns, 0, 1)
		}
	}
}

// waitsFor reports whether a lockstep tick is held up for s.
func (c *Core) waitsFor(s *seat) bool {
	thinks := s.member != nil || s.bot && c.rules.botLevel == bot.Hard
	return c.rules.Lockstep && c.phase == protocol.PhasePlaying && thinks && c.alive(s) && !c.hasTurn(s)
}

// hurryLockstep brings the tick forward once every answer is in.
func (c *Core) hurryLockstep(now time.Time) {
	if !c.rules.Lockstep || slices.ContainsFunc(c.seats, c.waitsFor) {
		return
	}
	due := now
	if paced := c.lastTick.Add(c.lockstepPace()); paced.After(now) {
		due = paced
	}
	c.nextTick = earlier(c.nextTick, due)
}

// lockstepPace is the shortest tick.
func (c *Core) lockstepPace() time.Duration {
	switch {
	case slices.ContainsFunc(c.seats, func(s *seat) bool { return s.member != nil && c.alive(s) }):
		return 0
	case slices.ContainsFunc(c.seats, c.alive):
		return botPace
	}
	return emptyPace
}

func (c *Core) tickDue(now time.Time) bool {
	if c.phase != protocol.PhasePlaying {
		return false
	}
	c.hurryLockstep(now)
	return !now.Before(c.nextTick)
}
