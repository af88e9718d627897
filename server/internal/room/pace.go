package room

import (
	"slices"
	"time"

	"snake.example/snake/server/internal/roster"
)

// watchedPace is the least that a tick takes while a person looks on, and else 0.
// Programs in lockstep would play a whole round in the blink of an eye.
func (c *Core) watchedPace() time.Duration {
	if l := &c.lineup; l.rules.Lockstep && slices.ContainsFunc(c.members.list, l.looksOn) {
		return l.rules.WatchedPace()
	}
	return 0
}

// looksOn guesses whether a connection is a person with no snake to steer.
func (l *lineup) looksOn(m *Member) bool {
	switch options := &l.rules.Options; {
	case m.program:
		return false
	case m.seat != nil:
		steers := func(s *roster.Seat) bool { return l.round.match.Alive(s.ID) }
		return m.timing && !steers(m.seat) && l.roster.Seats().Find(func(s *roster.Seat) bool { return s.Program && steers(s) }) != nil
	case options.Lockstep != nil || options.TickMS != nil:
		// Programs make such rooms to be quick, and watch them for the results. Every
		// client that draws asks for timing.
		return m.timing
	}
	return true
}
