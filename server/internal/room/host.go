package room

import (
	"cmp"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/roster"
	"snake.example/snake/server/internal/series"
)

func (c *Core) hostCommand(s *roster.Seat, message protocol.Message, now time.Time) *protocol.Error {
	people := c.lineup.roster
	if refusal := c.lineup.checkHost(s); refusal != nil {
		return refusal
	}
	c.lineup.provisional = false // it has a host who acts as one
	c.relist()                   // even if the command is refused
	switch message := message.(type) {
	case *protocol.Setup:
		return c.setup(message, now)
	case *protocol.Start:
		return c.lineup.readyAll()
	case *protocol.Team:
		if refusal := c.lineup.moveToTeam(message); refusal != nil {
			return refusal
		}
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

func (l *lineup) checkHost(s *roster.Seat) *protocol.Error {
	if host := l.roster.Seats().Host(); s != host {
		return protocol.Errorf(protocol.CodeNotHost, "Only the host, %s, can do that.", host.Name)
	}
	return nil
}

// readyAll starts a round, as it would if everyone there had asked.
func (l *lineup) readyAll() *protocol.Error {
	if l.round.running() {
		return notAllowed("The round has begun already.")
	}
	if refusal := l.tooFew(); refusal != nil {
		return refusal
	}
	for _, s := range l.roster.Seats() {
		s.Ready = !s.BuiltIn && !s.Away()
	}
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
		l.series.Remove(id)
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
		if rules.Options.Map != "" && rules.MaxPlayers < l.rules.MaxPlayers {
			return protocol.Errorf(protocol.CodeBadOption, "The map %s is too small: it seats %d, and %d people are here.", rules.Options.Map, rules.MaxPlayers, people)
		}
		return protocol.Errorf(protocol.CodeBadOption, "The mode %s seats %d, and %d people are here.", rules.Name, rules.MaxPlayers, people)
	}
	if refusal := c.env.Keeper.Resize(rules.Size()); refusal != nil {
		return refusal
	}
	l.unready() // they agreed to something else
	if l.round.running() {
		l.round.match.Stop()
		c.finish(now)
	}
	if rules.Teams != l.rules.Teams || rules.Rounds <= l.series.Played || l.series.Decided {
		l.series = series.Table{}
	}
	l.rules, l.arranged = rules, l.arranged && rules.Teams == l.rules.Teams
	c.enter(lobby, now)
	return nil
}
