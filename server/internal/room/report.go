package room

import (
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/roster"
)

// A crash may cost five seconds of play, and writing takes some of them.
const checkpointEvery = 4500 * time.Millisecond

// A Listing is what the room list, quick match and the metrics know of a room.
type Listing struct {
	Mode                string
	Speed               protocol.Speed
	Phase               protocol.Phase
	Players, MaxPlayers int
	Private, Locked     bool
	// Variant is "" for a mode's own rules, and otherwise stands for the options.
	// Quick match seats people only under the rules that they would have made.
	Variant string
	// Pending says that only watchers have come, so the name is still free.
	Pending bool
	// Provisional says that whoever comes with a series or teams may still set it up.
	Provisional bool
	// Level is that of a rival as strong as the people here are on average, or 0.
	Level int
	// Idle says that there are people, and that each is away or has done nothing lately.
	Idle bool
	// Open says that quick match may seat someone here.
	Open bool
}

// Listing describes the room as it is now.
func (c *Core) Listing() Listing {
	l, phase := &c.lineup, c.phases.current
	seats := l.roster.Seats()
	listing := Listing{
		Mode: l.rules.Name, Speed: l.rules.Speed, Phase: phase.shown(), Players: l.roster.People(), MaxPlayers: l.rules.MaxPlayers,
		Private: l.rules.Options.Private, Locked: l.roster.Locked(), Variant: l.rules.Variant(), Pending: l.pending,
		Level: meanLevel(l.roster), Idle: c.reporter.idle, Provisional: l.provisional,
	}
	hasSeat := listing.Players < listing.MaxPlayers || seats.Unused() != nil
	stopped := phase == paused || listing.Players > 0 && l.roster.Present() == 0
	// A classic game under way is somebody's own.
	underWay := l.rules.Solo && phase != lobby
	listing.Open = hasSeat && !listing.Private && !listing.Locked && !listing.Pending && !stopped && !underWay
	return listing
}

// A reporter remembers what the server has been told of a room.
type reporter struct {
	listing Listing
	idle    bool
	// changed says that something besides a tick has yet to reach a checkpoint.
	changed        bool
	checkpointAt   time.Time
	checkpointTick int
}

// relist must come before members hear of a change, so that the room list is
// never behind what they know.
func (c *Core) relist() {
	if listing := c.Listing(); listing != c.reporter.listing {
		c.reporter.listing = listing
		c.env.Keeper.Listed(listing)
	}
}

// noteIdleness reports when the last person falls idle, or the first stirs.
func (c *Core) noteIdleness(now time.Time) {
	if idle := c.lineup.idle(now); idle != c.reporter.idle {
		c.reporter.idle, c.reporter.changed = idle, true
		c.relist()
	}
}

func (l *lineup) idle(now time.Time) bool {
	if l.roster.People() == 0 || l.roster.Present() > 0 && now.UnixMilli()-l.round.PlayedAt < idleAfter.Milliseconds() {
		return false
	}
	return l.roster.Seats().Find(func(s *roster.Seat) bool { return !s.BuiltIn && !s.Away() && now.Sub(s.SeenAt) < idleAfter }) == nil
}

// checkpointDue is true at once for a change, and for mere ticks now and then.
func (r *reporter) checkpointDue(l *lineup, now time.Time) bool {
	return r.changed || l.round.tick() != r.checkpointTick && now.Sub(r.checkpointAt)+l.rules.Period() > checkpointEvery
}

func (c *Core) checkpoint(withTape bool, now time.Time) {
	r := &c.reporter
	r.changed, r.checkpointAt, r.checkpointTick = false, now, c.lineup.round.tick()
	if c.env.Checkpoints {
		state := c.lineup.state(c.phases.current, withTape)
		state.Watchers = c.lineup.roster.LatestWatchers()
		c.env.Archive.Checkpointed(state, r.listing)
	}
}
