package room

import (
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
)

// Disconnect says that m's connection is gone. Its seat is held.
func (c *Core) Disconnect(m *Member, now time.Time) {
	if !m.gone {
		// Someone alone and out has nothing to come back for but their result.
		if c.drop(m, nil, now); m.seat != nil && c.lineup.checkSave(m.seat) == nil && c.lineup.decidedFor(m.seat) {
			c.lineup.round.match.Stop()
			c.finish(now)
		}
		c.update(now)
	}
}

// drop closes a connection whose person may well be back.
func (c *Core) drop(m *Member, reason *protocol.Error, now time.Time) {
	if m.seat == nil {
		c.dismiss(m.watcher.ID, reason, now)
		return
	}
	c.members.close(m, reason)
	c.lineup.roster.Hold(m.seat, now)
	c.lineup.assignDriver(m.seat, match.Absent)
	if c.lineup.roster.Present() == 0 && c.phases.current == playing {
		c.enter(deserted, now) // first, so that the save counts this break
	}
	c.lineup.rescue(m.seat, c.scribe(now))
}

// expireSeats gives up the seats whose hold has run out. Before that it saves a
// game that nobody saw being dropped, because the server was restarted.
func (c *Core) expireSeats(now time.Time) {
	l := &c.lineup
	for {
		s, at := l.roster.FirstToExpire()
		if s == nil {
			return
		}
		// Whoever merely outlasts the others' holds has no game of their own to lose.
		own, held := l.rules.Solo || !l.round.Shared, now.Before(at)
		// A restart leaves a save that was just asked for as it is, while they may be back.
		if own && (!held || !l.round.LastSave.Asked) {
			l.rescue(s, c.scribe(now))
		}
		if held {
			return
		}
		c.dismiss(s.ID, nil, now)
	}
}

// dismiss takes a seat or a watcher out of the room for good.
func (c *Core) dismiss(id int, reason *protocol.Error, now time.Time) {
	l := &c.lineup
	if m := c.members.withID(id); m != nil {
		if c.members.close(m, reason); m.watcher != nil {
			l.roster.Unwatch(m.watcher)
			return
		}
	}
	s := l.roster.Seats().WithID(id)
	if l.rules.Endless && l.round.plays(s) {
		l.round.endRun(s, c.scribe(now))
	}
	l.remove(s)
	c.members.release(id)
}
