package room

import (
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/roster"
)

func (c *Core) pause(s *roster.Seat, wanted *bool, now time.Time) *protocol.Error {
	stopped := c.phases.current == paused
	switch {
	case c.lineup.betweenRounds():
		return c.lineup.holdSeries(s, wanted)
	case !c.phases.current.running():
		return notAllowed("There is no round to pause.")
	case c.phases.current == waiting || wanted != nil && *wanted == stopped:
	// A public room was paused by someone alone, which need not bind a newcomer.
	case !c.lineup.mayPause(s) && (c.lineup.rules.Options.Private || !stopped):
		return mayNotPause()
	case !stopped:
		c.enter(paused, now)
	case c.lineup.roster.People() == 1:
		c.enter(playing, now)
	default:
		c.enter(countdown, now)
	}
	return nil
}

// stepOnce lets the room play until its next tick. That is an ordinary one, so
// programs read the same frames and get the same time as ever.
func (c *Core) stepOnce(m *Member, dir protocol.Dir, now time.Time) *protocol.Error {
	round := &c.lineup.round
	switch {
	case !c.phases.current.running():
		return notAllowed("There is no round to step through.")
	case !c.lineup.mayPause(m.seat):
		return mayNotPause()
	case dir == "" && round.plays(m.seat) && round.match.Awaits(m.seat.ID):
		// Lockstep would wait for the very person who asks it to go on.
		dir = match.WireDir(round.match.Game().Snake(m.seat.ID).Heading())
	}
	if dir != "" {
		if refusal := c.turn(m, &protocol.Turn{Dir: dir}, now); refusal != nil {
			return refusal
		}
	}
	if c.phases.current != playing {
		c.enter(playing, now)
	}
	c.phases.oneTick = true
	return nil
}

func (l *lineup) mayPause(s *roster.Seat) bool {
	return l.roster.People() == 1 || l.rules.Options.Private && s == l.roster.Seats().Host()
}

func mayNotPause() *protocol.Error {
	return notAllowed("With other people in the room, only the host of a private room can pause and resume.")
}

// sparring reports whether a private room holds one person and their programs,
// which don't mind waiting.
func (l *lineup) sparring() bool {
	return l.rules.Options.Private && l.roster.Seats().Count(func(s *roster.Seat) bool { return !s.BuiltIn && !s.Program }) == 1
}
