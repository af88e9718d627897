package room

import (
	"slices"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
)

// A change between ticks costs every member a whole frame. Past this allowance,
// changes wait and share one.
const (
	changeBytesPerSecond = 8 << 10
	changeBurst          = 4 * time.Second
	maxChangeDelay       = 500 * time.Millisecond
)

// A publisher holds the room's last frame, and paces the whole ones.
type publisher struct {
	feed match.Feed
	// paidUntil is when the allowance covers the next whole frame.
	paidUntil time.Time
	// urgent marks a change of phase, which never waits.
	urgent bool
}

func (p *publisher) mayChange(now time.Time) bool { return p.urgent || !now.Before(p.paidUntil) }

func (p *publisher) charge(now time.Time) {
	if full := now.Add(-changeBurst); p.paidUntil.Before(full) {
		p.paidUntil = full
	}
	cost := time.Duration(len(p.feed.Text())) * time.Second / changeBytesPerSecond
	p.paidUntil = earlier(p.paidUntil.Add(cost), now.Add(maxChangeDelay))
}

// showChanges publishes what has happened between ticks, if it is time to.
func (c *Core) showChanges(now time.Time) {
	if c.publisher.feed.Frame().Countdown != c.phases.count(now) {
		c.lineup.changed, c.publisher.urgent = true, true
	}
	if !c.lineup.changed {
		return
	}
	if c.relist(); c.publisher.mayChange(now) {
		c.publish(now)
	}
}

// publish shows the room as it is now to everyone, if it looks any different.
func (c *Core) publish(now time.Time) {
	if c.draw(now) {
		c.broadcast(now)
		return
	}
	// Someone may have been shown a change that has since been undone.
	for _, m := range c.members.list {
		if m.picture == ahead {
			c.catchUp(m, now)
		}
	}
}

// draw brings the feed up to date, and reports whether its frame changed. Of a
// change that must wait, it shows only what it can't leave out.
func (c *Core) draw(now time.Time) bool {
	p, l := &c.publisher, &c.lineup
	shown, draft := p.feed.Frame(), p.feed.Draft()
	if !l.changed || !p.mayChange(now) && l.sameSeats(shown) {
		draft.Status, draft.Results, draft.Snakes = shown.Status, shown.Results, resize(draft.Snakes, len(shown.Snakes))
		draft.Series = shown.Series
		for i := range draft.Snakes {
			draft.Snakes[i].Seat = shown.Snakes[i].Seat
		}
		l.drawBoard(draft)
		return p.feed.Show()
	}
	c.picture(draft, now)
	l.changed, p.urgent, c.reporter.changed = false, false, true
	// A new host gets the list of bans, and a new seat may have taken a watcher's name.
	if draft.Host != shown.Host && l.roster.Banning() || l.roster.Watching() > 0 && !l.sameSeats(shown) {
		c.members.audienceChanged = true
	}
	different := p.feed.Show()
	if different {
		p.charge(now)
	}
	return different
}

// picture writes the room as it is now into f, reusing f's memory.
func (c *Core) picture(f *protocol.Frame, now time.Time) {
	l := &c.lineup
	seats := l.roster.Seats()
	f.Status, f.Results, f.Snakes = l.shownRules().Status(), l.round.Results, resize(f.Snakes, len(seats))
	f.Phase, f.Countdown = c.phases.current.shown(), c.phases.count(now)
	f.Round, f.Replay, f.Unranked = l.round.Number, l.round.Replay, l.round.whyUnranked(&l.rules)
	f.Game, f.Layout = l.round.publicID(), l.round.layout()
	f.Ranked, f.Locked, f.Pending = f.Unranked == "", l.roster.Locked(), l.pending
	f.Series, f.Arranged, f.TooFew = l.shownSeries(c.phases.current), l.arranged, l.tooFew() != nil
	f.StorageDown, f.NoChat = c.env.Archive != nil && !c.env.Archive.Available(), c.env.NoChat
	if host := seats.Host(); host != nil {
		f.Host = host.ID
	}
	for i, s := range seats {
		f.Snakes[i].Seat = s.Shown()
		f.Snakes[i].Points = l.series.Points(s.ID)
	}
	l.drawBoard(f)
}

func (l *lineup) drawBoard(f *protocol.Frame) {
	if l.round.match == nil {
		l.rules.DrawEmpty(f)
	} else {
		l.round.match.Draw(f)
	}
}

func (l *lineup) sameSeats(f *protocol.Frame) bool {
	for i, s := range l.roster.Seats() {
		if i >= len(f.Snakes) || f.Snakes[i].ID != s.ID {
			return false
		}
	}
	return len(f.Snakes) == len(l.roster.Seats())
}

func resize(snakes []protocol.Snake, n int) []protocol.Snake { return slices.Grow(snakes[:0], n)[:n] }

func (c *Core) broadcast(now time.Time) {
	if c.reporter.changed {
		c.relist()
	}
	c.env.Keeper.Sent(c.members.broadcast(&c.publisher.feed, c.phases.current == playing, now))
}

// catchUp brings one member, new or back from a stall, to the present.
func (c *Core) catchUp(m *Member, now time.Time) {
	feed, waits := &c.publisher.feed, c.lineup.changed && m.seat != nil
	if waits {
		// The last frame may lack this very seat, so its player gets one of their own.
		feed = &match.Feed{}
		c.picture(feed.Draft(), now)
		feed.Show()
	}
	c.env.Keeper.Sent(Traffic{Frames: 1, Bytes: m.sendFrame(feed, true, now)})
	if waits {
		m.picture = ahead
	}
}
