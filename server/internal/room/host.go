package room

import (
	"cmp"
	"time"

	"snake.example/snake/protocol"
)

// maxKicked is how many kicked people a room keeps out; it forgets the oldest.
const maxKicked = 64

func (c *Core) hostCommand(s *seat, message protocol.Message, now time.Time) *protocol.Error {
	if host := c.host(); s != host {
		return protocol.Errorf(protocol.CodeNotHost, "Only the host, %s, can do that.", host.name)
	}
	switch message := message.(type) {
	case *protocol.Kick:
		return c.kick(message.ID, now)
	case *protocol.Setup:
		return c.setup(message)
	case *protocol.Lock:
		c.locked, c.changed = message.Locked, true
	}
	return nil
}

func (c *Core) kick(id int, now time.Time) *protocol.Error {
	s := c.seatWithID(id)
	if s == nil || s.bot || s == c.host() {
		return protocol.Errorf(protocol.CodeNotAllowed, "Snake %d is not another person in this room.", id)
	}
	if s.member != nil {
		c.disconnect(s.member, c.kickNotice(), now)
	}
	c.kicked = append(c.kicked[max(len(c.kicked)-maxKicked+1, 0):], s.identity)
	c.vacate(s, now)
	return nil
}

func (c *Core) kickNotice() *protocol.Error {
	return protocol.Errorf(protocol.CodeKicked, "The host has removed you from room %s. Pick another room.", c.name)
}

func (c *Core) setup(change *protocol.Setup) *protocol.Error {
	if c.running() {
		return protocol.Errorf(protocol.CodeNotAllowed, "Mode and speed can change only between rounds.")
	}
	old := &c.rules
	mode, speed, options := cmp.Or(change.Mode, old.Name), cmp.Or(change.Speed, old.Speed), old.Options
	if mode == old.Name && speed == old.Speed {
		return nil
	}
	// Options that would hide the change go; those about the people stay.
	options.TickMS = nil
	if mode != old.Name {
		options.Width, options.Height, options.Wrap, options.Target, options.Lockstep = nil, nil, nil, nil, nil
	}
	rules, refusal := Resolve(mode, speed, options, c.env.Maps)
	if refusal != nil {
		return refusal
	}
	if people := c.people(); people > rules.MaxPlayers {
		return badOption("The mode %s seats %d, and %d people are here.", mode, rules.MaxPlayers, people)
	}
	if refusal := c.env.Keeper.Resize(rules.Size()); refusal != nil {
		return refusal
	}
	c.rules = rules
	for _, s := range c.seats {
		s.ready = false // they agreed to something else
	}
	c.clearRound()
	return nil
}
