// Package room runs one room: its phases, its clock and its broadcasting, over a
// roster of people and the match that they play. It knows neither sockets nor
// SQL, and never waits on either.
//
// Core is the room as plain synchronous code: an event and the time go in, and
// packets come out. Room adds a lock, a timer and the thinking of hard bots.
package room

import (
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/roster"
)

// Core is a room without a clock or a lock of its own.
type Core struct {
	name  string
	env   Env
	ended bool

	lineup    lineup
	phases    phases
	ticker    ticker
	publisher publisher
	members   members
	reporter  reporter
}

// New returns an empty room, which waits for its first Join.
func New(name string, rules match.Rules, env Env) *Core {
	return &Core{name: name, env: env, lineup: lineup{rules: rules, roster: &roster.Roster{}, changed: true, obeyed: env.Order}}
}

// Wake lets time pass. It does no harm before the Deadline.
func (c *Core) Wake(now time.Time) {
	if c.ended {
		return
	}
	c.expireSeats(now)
	playing := c.phases.current == playing
	for _, m := range c.members.silent(playing, now) {
		c.drop(m, m.tooSlow(now), now)
	}
	if c.publisher.feed.Frame().StorageDown == c.env.Archive.Available() {
		c.lineup.changed = true
	}
	c.update(now)
	if !playing {
		c.members.heartbeat(now)
	}
}

// Deadline is when Wake has work to do next.
func (c *Core) Deadline() time.Time {
	deadline := c.members.nextPing
	if c.phases.current == playing {
		deadline = c.ticker.next
	} else if !c.phases.ends.IsZero() {
		deadline = earlier(deadline, c.phases.nextCount(c.publisher.feed.Frame().Countdown))
	}
	if s, at := c.lineup.roster.FirstToExpire(); s != nil {
		deadline = earlier(deadline, at)
	}
	if c.lineup.changed {
		deadline = earlier(deadline, c.publisher.paidUntil)
	}
	if c.awaitsCourse() {
		deadline = earlier(deadline, c.lineup.rules.Day.End())
	}
	if c.members.audienceChanged {
		deadline = earlier(deadline, c.members.nextAudience)
	}
	return deadline
}

// update follows every event: it draws the consequences and tells everyone.
func (c *Core) update(now time.Time) {
	if c.ended {
		return
	}
	if c.lineup.roster.Empty() {
		c.abandon(now)
		return
	}
	c.serveLine(now)
	c.advance(now)
	c.showChanges(now)
	if c.phases.current == playing && c.ticker.due(c.lineup.round.match, c.watchedPace(), now) {
		c.step(now)
	}
	if c.members.announceAudience(c.lineup.roster, now) {
		c.reporter.changed = true // the checkpoint lists watchers
	}
	c.noteIdleness(now)
	if c.reporter.checkpointDue(&c.lineup, now) {
		c.checkpoint(c.lineup.round.smallTape(c.lineup.roster), now)
	}
}

func (c *Core) abandon(now time.Time) {
	c.ended = true
	c.lineup.round.abandon(c.scribe(now))
	c.env.Archive.Closed()
	c.env.Keeper.Abandoned()
}

// step plays one tick and shows it.
func (c *Core) step(now time.Time) {
	c.env.Keeper.Ticked(now.Sub(c.ticker.next))
	round, feed := &c.lineup.round, &c.publisher.feed
	if round.tape.Len() == 0 {
		round.record(feed, c.lineup.roster)
	}
	round.match.Step()
	c.ticker.advance(round.match, now)
	if round.match.Over() {
		c.finish(now)
		return
	}
	if c.lineup.rules.Endless {
		c.lineup.tendEndless()
	}
	c.publish(now)
	if round.record(feed, c.lineup.roster); round.pieceFull(&c.lineup.rules, c.lineup.roster) {
		round.cutRecording(NewSecret(c.env.Rand), c.scribe(now))
	}
	if c.phases.oneTick {
		c.enter(paused, now)
		c.showChanges(now)
		return
	}
	c.ticker.hurry(round.match, c.watchedPace(), now)
}

// finish announces the end of the match.
func (c *Core) finish(now time.Time) {
	round := &c.lineup.round
	c.enter(over, now)
	round.Replay = NewSecret(c.env.Rand)
	results := round.conclude(c.scribe(now))
	c.lineup.scoreSeries()
	round.cast(c.lineup.series.Roles()...)
	// Hand over the result and replay before anyone can see the end and ask for them.
	c.draw(now)
	round.record(&c.publisher.feed, c.lineup.roster)
	round.cutRecording(round.Replay, c.scribe(now))
	for _, result := range results {
		c.env.Archive.Finished(result)
	}
	c.broadcast(now)
	c.advance(now)
	c.showChanges(now)
}

// Stop closes the room to be restored elsewhere or later, and tells its
// members why.
func (c *Core) Stop(reason *protocol.Error, now time.Time) {
	if c.ended {
		return
	}
	if c.env.Checkpoints {
		c.checkpoint(true, now)
	} else {
		c.lineup.round.abandon(c.scribe(now))
	}
	c.end(reason)
}

func (c *Core) end(reason *protocol.Error) {
	c.ended = true
	c.members.closeAll(reason)
}

// Ended reports whether the room was abandoned or stopped.
func (c *Core) Ended() bool { return c.ended }

// Size returns the room's share of the server.
func (c *Core) Size() match.Size {
	size := c.lineup.rules.Size()
	if round := &c.lineup.round; round.match != nil {
		// A save can bring along more than its board accounts for.
		const bytesPerCell = 64
		size.Cells += round.match.Overflow() + round.tape.Len()/bytesPerCell
	}
	return size
}

// Question returns the hard bots' question about the next tick, once, or nil.
func (c *Core) Question() *match.Question {
	if c.ended || c.phases.current != playing {
		return nil
	}
	return c.lineup.round.match.Question()
}

// Open reports whether an answer to q would still be in time.
func (c *Core) Open(q *match.Question) bool { return !c.ended && q.Open() }

// Answer gives a hard bot its move, unless the tick has passed.
func (*Core) Answer(q *match.Question, id int, dir engine.Dir) { q.Answer(id, dir) }

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}
