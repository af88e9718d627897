package room

import (
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/roster"
)

// Handle takes a member's message. Its refusal, if any, is for that member.
// Saving takes a disk, so it has its own method.
func (c *Core) Handle(m *Member, message protocol.Message, now time.Time) *protocol.Error {
	if !c.withinRate(m, message, now) {
		return nil
	}
	// The end of a round vouches for all who were in it.
	if m.seat != nil && c.phases.current != playing {
		m.seat.SeenAt = now
	}
	c.followDay(now)
	refusal := c.dispatch(m, message, now)
	c.update(now)
	switch request := protocol.RequestOf(message); {
	case request == nil || *request == 0:
	case refusal != nil:
		refusal.Request = *request
	case !m.gone:
		m.send(&protocol.Done{Request: *request})
	}
	return refusal
}

// withinRate charges a message to its sender's rate limit.
func (c *Core) withinRate(m *Member, message protocol.Message, now time.Time) bool {
	if m.gone {
		return false
	}
	// A lockstep room can outrun any fixed rate, so the turn it waits for is free.
	if _, turning := message.(*protocol.Turn); turning && m.seat != nil && c.phases.current == playing {
		if game := c.lineup.round.match; game.Awaits(m.seat.ID) && m.freeTurn != game.Tick()+1 {
			m.freeTurn = game.Tick() + 1
			return true
		}
	}
	if m.messages.AllowN(now, 1) {
		return true
	}
	c.drop(m, protocol.Errorf(protocol.CodeTooFast, "This connection sent more than %d messages a second. Send fewer.", messagesPerSecond), now)
	c.update(now)
	return false
}

func (c *Core) dispatch(m *Member, message protocol.Message, now time.Time) *protocol.Error {
	switch message := message.(type) {
	case *protocol.Error: // stands for a message that could not be read
		return message
	case *protocol.Leave:
		c.dismiss(m.id(), nil, now)
		return nil
	case *protocol.Chat:
		return c.chat(m, message.Text, now)
	case *protocol.Turn, *protocol.Ready, *protocol.Pause, *protocol.Step, *protocol.End, *protocol.Color,
		*protocol.Kick, *protocol.Unban, *protocol.Promote, *protocol.Lock, *protocol.Setup, *protocol.Start, *protocol.Team:
		if m.seat == nil {
			return notAllowed("You are watching. Join as a player to do that.")
		}
		return c.command(m, message, now)
	}
	return protocol.Errorf(protocol.CodeBadMessage, "You are in a room already; only its own messages can follow a join.")
}

func (c *Core) command(m *Member, message protocol.Message, now time.Time) *protocol.Error {
	switch message := message.(type) {
	case *protocol.Turn:
		return c.turn(m, message, now)
	case *protocol.Pause:
		return c.pause(m.seat, message.Paused, now)
	case *protocol.Step:
		return c.stepOnce(m, message.Dir, now)
	case *protocol.End:
		return c.endRound(m.seat, now)
	case *protocol.Ready:
		return c.lineup.setReady(m.seat, message.Ready == nil || *message.Ready)
	case *protocol.Color:
		return c.lineup.paint(m.seat, message.Color)
	}
	return c.hostCommand(m.seat, message, now)
}

func (c *Core) turn(m *Member, turn *protocol.Turn, now time.Time) *protocol.Error {
	round := &c.lineup.round
	next := round.tick() + 1
	switch {
	case !turn.Dir.Valid():
		return protocol.Errorf(protocol.CodeBadMessage, `A turn's "dir" must be up, down, left or right, not %q.`, protocol.CleanName(string(turn.Dir)))
	case !round.plays(m.seat):
		return nil // keys still in flight
	case turn.Tick > next+protocol.MaxLeadTicks:
		return protocol.Errorf(protocol.CodeTurnTooEarly, "This turn is for tick %d, but the next is %d. Tag at most %d ticks ahead.",
			turn.Tick, next, protocol.MaxLeadTicks)
	}
	m.seat.Active, round.PlayedAt = true, max(round.PlayedAt, now.UnixMilli())
	if c.phases.current == waiting {
		c.enter(playing, now)
		c.ticker.next = now
	}
	if m.seat.Program {
		round.match.NoteFault(m.seat.ID, turn.Fault)
	}
	if round.match.Turn(m.seat.ID, turn.Dir, turn.Tick) && turn.Tick > 0 && c.phases.current == playing {
		due := c.ticker.next.Add(time.Duration(turn.Tick-next) * round.match.Period())
		m.noteTurn(turn.Tick, due.Sub(now), turn.Tick < next)
	}
	return nil
}

func (c *Core) endRound(s *roster.Seat, now time.Time) *protocol.Error {
	l := &c.lineup
	seats := l.roster.Seats()
	switch {
	case l.betweenRounds():
		return l.endSeries(s)
	case !l.round.running():
		return notAllowed("There is no round to end.")
	case l.roster.People() > 1 && (!openEnded(&l.rules) || s != seats.Host()):
		return notAllowed("With other people in the room, only the host can end a round, and only one that has no end of its own.")
	}
	l.round.match.Stop(s.ID)
	l.round.EndedBy = s.ID
	c.finish(now)
	return nil
}

// openEnded reports whether a round may go on for as long as anyone likes.
func openEnded(rules *match.Rules) bool {
	return rules.Endless || rules.LateEntry && rules.Settings.TimeLimit == 0
}

func notAllowed(format string, args ...any) *protocol.Error {
	return protocol.Errorf(protocol.CodeNotAllowed, format, args...)
}
