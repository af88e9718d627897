package room

import (
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
)

// serveLine holds each free seat for whoever has waited longest. They take it as
// anyone takes a held seat, so no connection ever changes from watching to playing.
func (c *Core) serveLine(now time.Time) {
	l := &c.lineup
	for w := l.roster.NextInLine(); w != nil && c.freeSeat(now); w = l.roster.NextInLine() {
		m, resume := c.members.withID(w.ID), NewResume(c.name, c.env.Rand)
		m.send(&protocol.Seated{Resume: resume})
		c.dismiss(w.ID, nil, now)
		s := l.seat(m.queued)
		s.ResumeHash, s.Program, s.Active = Hash(resume), m.queued.Bot, true
		l.roster.Hold(s, now)
		l.assignDriver(s, match.Absent)
	}
}

// freeSeat reports whether a person can be seated, if need be in an unused seat's place.
func (c *Core) freeSeat(now time.Time) bool {
	l := &c.lineup
	if l.roster.People() < l.rules.MaxPlayers {
		return true
	}
	unused := l.roster.Seats().Unused()
	if unused != nil {
		c.dismiss(unused.ID, nil, now)
	}
	return unused != nil
}
