package room

import (
	"slices"
	"time"

	"snake.example/snake/protocol"
)

// Entrant is someone who asks to come in.
type Entrant struct {
	Peer Peer
	// Name is clean already. Player is the Hash of a token, or "" for a guest.
	Name, Player string
	// Resume is a held seat's secret.
	Resume                         string
	Watch, Steps, Extended, Timing bool
	// Bot marks a program, and Quick someone whom quick match has sent.
	Bot, Quick bool
	// Rules are those that the entrant would make the room with, if they named
	// any. They count for the first player of a room that is pending.
	Rules *Rules
	// Release, unless nil, is called once, and with the room locked, when the seat
	// that this entrant got is no longer theirs: it was given up, its hold ran
	// out, another connection took it back, or the room ended. It is not called
	// after a refusal, nor for a watcher.
	Release func()
	// Invite is passed on in the answer.
	Invite protocol.Invitation
}

// Join seats an entrant, gives a held seat back, or adds a watcher.
func (c *Core) Join(e Entrant, now time.Time) (*Member, *protocol.Error) {
	c.expireSeats(now)
	m, refusal := c.enter(e, now)
	c.settle(now)
	if refusal == nil && m.stale {
		c.catchUp(m, now)
	}
	return m, refusal
}

func (c *Core) enter(e Entrant, now time.Time) (*Member, *protocol.Error) {
	var s *seat
	var refusal *protocol.Error
	switch {
	case e.Resume != "":
		s, refusal = c.heldSeat(e.Resume)
	case c.locked:
		refusal = protocol.Errorf(protocol.CodeRoomLocked, "The host has locked room %s. Ask them to open it, or pick another.", c.name)
	case slices.Contains(c.kicked, identity{e.Player, e.Name}):
		refusal = c.kickNotice()
	case e.Watch:
		refusal = c.roomToWatch()
	default:
		e.Resume = NewResume(c.name, c.env.Rand)
		s, refusal = c.newSeat(e)
	}
	if refusal != nil {
		return nil, refusal
	}
	m := newMember(e, s)
	joined := &protocol.Joined{Room: c.name, Invite: e.Invite}
	if s == nil {
		c.members = append(c.members, m)
	} else {
		// Players come first, so that no crowd of watchers delays their frames.
		c.members = slices.Insert(c.members, 0, m)
		c.occupy(s, m, now)
		joined.You, joined.Resume = s.id, e.Resume
	}
	c.relist()
	m.peer.Send(Packet{Text: protocol.Encode(joined)})
	return m, nil
}

func (c *Core) heldSeat(resume string) (*seat, *protocol.Error) {
	hash := Hash(resume)
	for _, s := range c.seats {
		if s.resumeHash == hash {
			return s, nil
		}
	}
	return nil, UnknownResume()
}

// UnknownResume refuses a secret that opens no seat.
func UnknownResume() *protocol.Error {
	return protocol.Errorf(protocol.CodeUnknownResume, "That seat is gone: seats are held for %.0f seconds. Join again.", protocol.SeatHold.Seconds())
}

func (c *Core) roomToWatch() *protocol.Error {
	if len(c.members)-c.present() < c.env.MaxWatchers {
		return nil
	}
	return protocol.Errorf(protocol.CodeWatchersFull, "Room %s has its limit of %d watchers. Try another.", c.name, c.env.MaxWatchers)
}

func (c *Core) newSeat(e Entrant) (*seat, *protocol.Error) {
	if people := c.people(); people >= c.rules.MaxPlayers {
		return nil, protocol.Errorf(protocol.CodeRoomFull, "Room %s has %d of %d players. Watch with --watch, or pick another room.",
			c.name, people, c.rules.MaxPlayers)
	}
	c.makeWayForPerson()
	s := c.addSeat(e.Name)
	s.identity, s.resumeHash = identity{e.Player, e.Name}, Hash(e.Resume)
	c.enterLate(s)
	return s, nil
}

// occupy connects m to s, in place of any older connection.
func (c *Core) occupy(s *seat, m *Member, now time.Time) {
	if s.member != nil {
		c.disconnect(s.member, protocol.Errorf(protocol.CodeReplaced, "Another connection has taken over this seat."), now)
	}
	s.member = m
	c.markAway(s, false)
}

// Disconnect says that m's connection is gone. Its seat is held.
func (c *Core) Disconnect(m *Member, now time.Time) {
	if !m.gone {
		c.disconnect(m, nil, now)
		c.settle(now)
	}
}

func (c *Core) disconnect(m *Member, reason *protocol.Error, now time.Time) {
	m.gone = true
	m.peer.Close(reason)
	c.members = slices.DeleteFunc(c.members, func(other *Member) bool { return other == m })
	if s := m.seat; s != nil {
		s.member, s.heldUntil, s.ready, s.turns = nil, now.Add(protocol.SeatHold), false, s.turns[:0]
		c.markAway(s, true)
	}
}

func (c *Core) markAway(s *seat, away bool) {
	if c.snake(s) != nil {
		c.round.game.SetAway(s.id, away)
	}
	c.changed = true
}

func (c *Core) leave(m *Member, now time.Time) {
	c.disconnect(m, nil, now)
	if m.seat != nil {
		c.vacate(m.seat, now)
	}
}

func (c *Core) expireSeats(now time.Time) {
	for {
		i := slices.IndexFunc(c.seats, func(s *seat) bool { return s.away() && !now.Before(s.heldUntil) })
		if i < 0 {
			return
		}
		s := c.seats[i]
		// A closed tab or a dead battery must not cost anyone their solo game.
		if save, refusal := c.save(s, now); refusal == nil && c.rules.Solo {
			c.env.Archive.Rescued(save)
		}
		c.vacate(s, now)
	}
}

// vacate takes a person's seat away for good.
func (c *Core) vacate(s *seat, now time.Time) {
	c.finishEndlessRun(s, now)
	c.removeSeat(s)
	c.fillWithBots()
}

// A Loaded is a save as it comes back from the store.
type Loaded struct {
	ID    string
	State *State
	// Finished says that the round has a result already, so this go is practice.
	Finished bool
}

// JoinSaved makes a private room from a save, with the entrant in its seat.
func JoinSaved(name string, saved Loaded, env Env, e *Entrant, now time.Time) (*Core, error) {
	c, err := Restore(name, saved.State, env, now)
	if err != nil {
		return nil, err
	}
	s := c.host()
	if s == nil || !c.running() {
		return nil, errDamaged
	}
	c.rules.Options.Private, c.locked = true, false
	c.phase, c.awaiting = protocol.PhaseWaiting, false
	e.Resume, e.Watch = NewResume(name, env.Rand), false
	s.identity, s.resumeHash = identity{e.Player, e.Name}, Hash(e.Resume)
	if e.Name != "" && e.Name != s.name {
		s.name = c.unusedName(e.Name)
	}
	return c, nil
}
