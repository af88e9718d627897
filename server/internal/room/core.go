// Package room runs one room: its seats, phases, clock and frames. It knows
// neither sockets nor SQL, and never waits on either.
//
// Core is the room as plain synchronous code: an event and the time go in, and
// packets come out. Room adds a lock, a timer and the thinking of hard bots.
package room

import (
	"time"

	"snake.example/snake/engine/bot"
	"snake.example/snake/protocol"
)

// Core is a room without a clock or a lock of its own.
type Core struct {
	name    string
	env     Env
	rules   Rules
	locked  bool
	ended   bool
	seats   []*seat
	lastID  int
	kicked  []identity
	members []*Member

	phase protocol.Phase
	round round
	// phaseEnds is when the lobby's clock, the countdown or a pause runs out.
	phaseEnds time.Time
	// awaiting marks a pause that ends as soon as a person is back.
	awaiting           bool
	lastTick, nextTick time.Time
	bots               [bot.Hard]*bot.Bot
	asked              bool // the hard bots' question about the next tick is out

	broadcaster
	listing        Listing
	changed        bool // something besides a tick happened since the last frame
	nextPing       time.Time
	checkpointAt   time.Time
	checkpointTick int
}

// New returns an empty room, which waits for its first Join.
func New(name string, rules Rules, env Env) *Core {
	c := &Core{name: name, env: env, rules: rules, phase: protocol.PhaseLobby, changed: true}
	c.shown, c.spare = &protocol.Frame{}, &protocol.Frame{}
	return c
}

// Handle takes a member's message. Its refusal, if any, is for that member.
// Saving takes a disk, so it has its own method.
func (c *Core) Handle(m *Member, message protocol.Message, now time.Time) *protocol.Error {
	if !c.admit(m, message, now) {
		return nil
	}
	refusal := c.dispatch(m, message, now)
	c.settle(now)
	return refusal
}

// admit charges a message to its sender's rate limit.
func (c *Core) admit(m *Member, message protocol.Message, now time.Time) bool {
	if m.gone {
		return false
	}
	// A lockstep room can outrun any fixed rate, so the turn it waits for is free.
	if _, turning := message.(*protocol.Turn); turning && m.seat != nil && c.waitsFor(m.seat) && m.freeTurn != c.tick()+1 {
		m.freeTurn = c.tick() + 1
		return true
	}
	if m.messages.AllowN(now, 1) {
		return true
	}
	c.disconnect(m, protocol.Errorf(protocol.CodeTooFast, "This connection sent more than %d messages a second. Send fewer.", messagesPerSecond), now)
	c.settle(now)
	return false
}

func (c *Core) dispatch(m *Member, message protocol.Message, now time.Time) *protocol.Error {
	switch message := message.(type) {
	case *protocol.Error: // stands for a message that could not be read
		return message
	case *protocol.Leave:
		c.leave(m, now)
		return nil
	case *protocol.Chat:
		return c.chat(m, message.Text, now)
	case *protocol.Turn, *protocol.Ready, *protocol.Pause, *protocol.Kick, *protocol.Lock, *protocol.Setup:
		if m.seat == nil {
			return protocol.Errorf(protocol.CodeNotAllowed, "You are watching. Join as a player to do that.")
		}
		return c.command(m.seat, message, now)
	}
	return protocol.Errorf(protocol.CodeBadMessage, "You are in a room already; only its own messages can follow a join.")
}

func (c *Core) command(s *seat, message protocol.Message, now time.Time) *protocol.Error {
	switch message := message.(type) {
	case *protocol.Turn:
		return c.turn(s, message, now)
	case *protocol.Pause:
		return c.pause(s, message.Paused, now)
	case *protocol.Ready:
		c.ready(s)
		return nil
	}
	return c.hostCommand(s, message, now)
}

// Wake lets time pass. It does no harm before the Deadline.
func (c *Core) Wake(now time.Time) {
	if c.ended {
		return
	}
	c.expireSeats(now)
	c.dropSilent(now)
	c.settle(now)
	if c.phase != protocol.PhasePlaying && c.pingDue(now) {
		c.heartbeat(now)
	}
}

// Deadline is when Wake has work to do next.
func (c *Core) Deadline() time.Time {
	deadline := c.nextPing
	if c.phase == protocol.PhasePlaying {
		deadline = c.nextTick
	} else if !c.phaseEnds.IsZero() {
		deadline = earlier(deadline, c.nextCount())
	}
	for _, s := range c.seats {
		if s.away() {
			deadline = earlier(deadline, s.heldUntil)
		}
	}
	return deadline
}

// settle follows every event: it draws the consequences and tells everyone.
func (c *Core) settle(now time.Time) {
	if c.ended {
		return
	}
	if len(c.members) == 0 && c.people() == 0 {
		c.ended = true
		c.cutRecording(now)
		c.env.Archive.Closed()
		c.env.Keeper.Abandoned()
		return
	}
	c.advancePhase(now)
	if c.changed || c.shown.Countdown != c.countdown(now) {
		c.publish(now)
	}
	if c.tickDue(now) {
		c.step(now)
	}
	c.report(now)
}

// Stop closes the room to be restored elsewhere or later, and tells its
// members why.
func (c *Core) Stop(reason *protocol.Error, now time.Time) {
	if c.ended {
		return
	}
	c.cutRecording(now)
	c.checkpoint(now)
	c.end(reason)
}

func (c *Core) end(reason *protocol.Error) {
	c.ended = true
	for _, m := range c.members {
		m.gone = true
		m.peer.Close(reason)
	}
	c.members = nil
}

// Ended reports whether the room was abandoned or stopped.
func (c *Core) Ended() bool { return c.ended }

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}
