package room

import (
	"cmp"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/roster"
)

func (c *Core) hostCommand(s *roster.Seat, message protocol.Message, now time.Time) *protocol.Error {
	people := c.lineup.roster
	if host := people.Seats().Host(); s != host {
		return protocol.Errorf(protocol.CodeNotHost, "Only the host, %s, can do that.", host.Name)
	}
	switch message := message.(type) {
	case *protocol.Setup:
		return c.setup(message, now)
	case *protocol.Kick:
		return c.kick(cmp.Or(message.ID, message.Watcher), now)
	case *protocol.Unban:
		if !people.Unban(message.ID) {
			return notAllowed("Nobody with the id %d is kept out of this room.", message.ID)
		}
		c.members.audienceChanged = true
	case *protocol.Promote:
		heir := people.Seats().WithID(message.ID)
		if heir == nil || heir.BuiltIn || heir.Program {
			return notAllowed("Snake %d is not a person in this room.", message.ID)
		}
		people.Promote(heir)
	case *protocol.Lock:
		people.Lock(message.Locked)
	}
	c.lineup.changed = true
	return nil
}

func (c *Core) kick(id int, now time.Time) *protocol.Error {
	l := &c.lineup
	ids := l.roster.Ban(id)
	if len(ids) == 0 {
		return notAllowed("There is no other person with the id %d in this room.", id)
	}
	for _, id := range ids {
		// In an endless round, nobody's score depends on who else is there.
		if s := l.roster.Seats().WithID(id); s != nil && l.round.plays(s) && !l.rules.Endless {
			l.round.unrank(protocol.UnrankedKick)
		}
		c.dismiss(id, kicked(c.name), now)
	}
	l.changed, c.members.audienceChanged = true, true
	return nil
}

func kicked(room string) *protocol.Error {
	return protocol.Errorf(protocol.CodeKicked, "The host has removed you from room %s. Pick another room.", ShownName(room))
}

func (c *Core) setup(change *protocol.Setup, now time.Time) *protocol.Error {
	l := &c.lineup
	if l.round.running() && !l.rules.Endless {
		return notAllowed("The game can be changed only between rounds.")
	}
	rules, refusal := l.rules.With(change, c.env.Maps)
	if refusal != nil || l.rules.Same(&rules) {
		return refusal
	}
	refusal = c.adopt(rules, now)
	if refusal == nil {
		l.chosen = true
	}
	return refusal
}

// adopt takes the room to a lobby with other rules, unless they don't fit.
func (c *Core) adopt(rules match.Rules, now time.Time) *protocol.Error {
	l := &c.lineup
	if people := l.roster.People(); people > rules.MaxPlayers {
		return protocol.Errorf(protocol.CodeBadOption, "The mode %s seats %d, and %d people are here.", rules.Name, rules.MaxPlayers, people)
	}
	if refusal := c.env.Keeper.Resize(rules.Size()); refusal != nil {
		return refusal
	}
	for _, s := range l.roster.Seats() {
		s.Ready = false // they agreed to something else
	}
	if l.round.running() {
		l.round.match.Stop()
		c.finish(now)
	}
	l.rules = rules
	c.enter(lobby, now)
	return nil
}
