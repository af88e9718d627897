package room

import (
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/roster"
	"snake.example/snake/server/internal/series"
)

// Entrant is someone who asks to come in.
type Entrant struct {
	Peer Peer
	// Name is clean already. Player is the Hash of a token, or "" for a guest.
	Name, Player string
	// Aliases are the person's other tokens' hashes, by which the room may know them.
	Aliases []string
	// Resume is a held seat's secret.
	Resume                         string
	Watch, Steps, Extended, Timing bool
	// Bot marks a program, and Quick someone whom quick match has sent.
	Bot, Quick bool
	// Queue puts a watcher in line for a seat.
	Queue bool
	// Color, unless nil, is the one wanted.
	Color *int
	// Profile is the token's stored one. It is nil for a guest, for a resume, and if
	// the database can't be read.
	Profile *roster.Profile
	// Rules are those that the entrant would make the room with, if they named
	// any. They count only in a room that has no player, or is provisional.
	Rules *match.Rules
	// Release, unless nil, is called once, and with the room locked, when the seat
	// that this entrant got is no longer theirs: it was given up, its hold ran
	// out, another connection took it back, or the room ended. It is not called
	// after a refusal, nor for a watcher.
	Release func()
	// Invite is passed on in the answer.
	Invite protocol.Invitation
	// Order is the last of the server's orders that the entrant was checked against.
	Order int64
}

func (e *Entrant) who() roster.Identity { return roster.Identity{Player: e.Player, Name: e.Name} }

func (e *Entrant) profile() roster.Profile {
	if e.Profile == nil {
		return roster.Profile{}
	}
	return *e.Profile
}

// Join seats an entrant, gives a held seat back, or adds a watcher. Both results
// are nil for an entrant who must first be checked against a later order.
func (c *Core) Join(e Entrant, now time.Time) (*Member, *protocol.Error) {
	if e.Order < c.lineup.obeyed {
		return nil, nil
	}
	c.expireSeats(now)
	c.serveLine(now)
	c.lineup.recognize(&e)
	m := newMember(&e)
	var refusal *protocol.Error
	if e.Watch && e.Resume == "" {
		if m.watcher, refusal = c.watch(&e); e.Queue {
			m.queued = new(e)
		}
	} else if m.seat, refusal = c.findSeat(&e, now); refusal == nil {
		m.seat.SeenAt = now
		c.occupy(m.seat)
	}
	if refusal != nil {
		c.update(now)
		return nil, refusal
	}
	c.members.add(m, e.Release)
	joined := &protocol.Joined{Room: c.name, Invite: e.Invite, Requests: true}
	if m.seat != nil {
		joined.You, joined.Resume = m.seat.ID, e.Resume
	} else {
		joined.Watcher, joined.Queued = m.watcher.ID, e.Queue
	}
	c.relist()
	m.send(joined)
	c.advance(now)
	if c.showChanges(now); m.picture == stale {
		c.catchUp(m, now)
	}
	if m.seat != nil {
		c.members.greet(m, c.lineup.roster, false)
		c.reporter.changed = true // a seat must outlast a crash, whenever it is shown
	}
	c.update(now)
	return m, nil
}

// checkDoor refuses those whom the host keeps out.
func (c *Core) checkDoor(e *Entrant) *protocol.Error {
	switch people := c.lineup.roster; {
	case people.Banned(e.who()):
		return kicked(c.name)
	case people.LockedOut(e.who(), e.Watch):
		return protocol.Errorf(protocol.CodeRoomLocked, "The host has locked room %s. Ask them to open it, or pick another.", ShownName(c.name))
	}
	return nil
}

func (c *Core) watch(e *Entrant) (*roster.Watcher, *protocol.Error) {
	l := &c.lineup
	if refusal := c.checkDoor(e); refusal != nil {
		return nil, refusal
	}
	if l.roster.Watching() >= c.env.MaxWatchers {
		return nil, protocol.Errorf(protocol.CodeWatchersFull, "Room %s has its limit of %d watchers. Try another.", ShownName(c.name), c.env.MaxWatchers)
	}
	if e.Queue && l.roster.LineFull() {
		return nil, protocol.Errorf(protocol.CodeRoomFull, "Room %s is full, and so is its line of %d. Watch with --watch, or pick another room.", ShownName(c.name), protocol.MaxLine)
	}
	// A watcher who asks for options or an endless game has come to see bots play.
	if first := l.roster.Empty() && len(l.roster.Seats()) == 0 && l.round.Number == 0; first {
		l.pending = !e.Quick && !e.Queue && l.rules.Ordinary() && !l.rules.Endless
	}
	w := l.roster.Watch(e.who())
	if e.Queue {
		l.roster.Queue(w)
	}
	return w, nil
}

// findSeat returns the entrant's own seat or a new one, and leaves its secret in e.
func (c *Core) findSeat(e *Entrant, now time.Time) (s *roster.Seat, refusal *protocol.Error) {
	seats := c.lineup.roster.Seats()
	if e.Resume != "" {
		hash := Hash(e.Resume)
		if s = seats.Find(func(s *roster.Seat) bool { return s.ResumeHash == hash }); s == nil {
			return nil, UnknownResume()
		}
		return s, nil
	}
	if s = seats.HeldFor(e.who()); s == nil {
		if s, refusal = c.newSeat(e, now); refusal != nil {
			return nil, refusal
		}
	}
	e.Resume = NewResume(c.name, c.env.Rand)
	// A seat that a program has played stays marked.
	s.ResumeHash, s.Program, s.Matched = Hash(e.Resume), s.Program || e.Bot, s.Matched || e.Quick
	return s, nil
}

// UnknownResume refuses a secret that opens no seat.
func UnknownResume() *protocol.Error {
	return protocol.Errorf(protocol.CodeUnknownResume, "That seat is gone: its room has ended, or it was held for its %.0f seconds. Join again.", protocol.SeatHold.Seconds())
}

func (c *Core) newSeat(e *Entrant, now time.Time) (*roster.Seat, *protocol.Error) {
	l := &c.lineup
	if refusal := c.checkDoor(e); refusal != nil {
		return nil, refusal
	}
	takesOver := l.provisional && e.Rules != nil && e.Rules.Together()
	if takesOver || l.roster.People() == 0 && e.Rules != nil {
		rules := *e.Rules
		rules.Options.Private = l.rules.Options.Private
		if refusal := c.adopt(rules, now); refusal != nil {
			return nil, refusal
		}
		l.series, l.arranged = series.Table{}, false
	}
	l.provisional, l.pending = (l.pending || l.provisional) && l.rules.Ordinary(), false
	if !c.freeSeat(now) {
		return nil, protocol.Errorf(protocol.CodeRoomFull, "Room %s has %d of %d players. Watch with --watch, or pick another room.",
			ShownName(c.name), l.roster.People(), l.rules.MaxPlayers)
	}
	s := l.seat(e)
	if takesOver {
		l.roster.Promote(s)
	}
	return s, nil
}

// occupy frees s for a new connection, in place of any older one.
func (c *Core) occupy(s *roster.Seat) {
	old := c.members.withID(s.ID)
	if old != nil {
		c.members.close(old, protocol.Errorf(protocol.CodeReplaced, "Another connection has taken over this seat."))
	}
	driver := match.Player
	if c.phases.current == playing && (s.Away() || old != nil) {
		driver = match.Returning
	}
	c.lineup.roster.Occupy(s)
	c.lineup.assignDriver(s, driver)
}
