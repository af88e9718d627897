package room

import (
	"time"

	"snake.example/snake/protocol"
)

const (
	// lobbyWait is how long half of the room waits for the rest to be ready.
	lobbyWait = 10 * time.Second
	// maxSharedPause keeps one person from holding the others up for ever.
	maxSharedPause = 5 * time.Minute
)

// running reports whether a round has begun and is not over.
func (c *Core) running() bool {
	return c.phase != protocol.PhaseLobby && c.phase != protocol.PhaseOver
}

func (c *Core) setPhase(phase protocol.Phase) {
	c.phase, c.phaseEnds, c.awaiting, c.changed = phase, time.Time{}, false, true
}

// advancePhase moves on wherever the clock or the people in the room call for it.
func (c *Core) advancePhase(now time.Time) {
	switch c.phase {
	case protocol.PhaseLobby, protocol.PhaseOver:
		c.gather(now)
	case protocol.PhaseWaiting:
		// Only someone who plays alone may take for ever over the first key.
		if c.people() != 1 || c.snake(c.host()) == nil {
			c.countIn(now)
		}
	case protocol.PhasePaused:
		c.watchPause(now)
	case protocol.PhaseCountdown, protocol.PhasePlaying:
		if c.present() == 0 && c.people() > 0 {
			c.setPhase(protocol.PhasePaused)
			c.awaiting = true
		} else if c.phase == protocol.PhaseCountdown && !now.Before(c.phaseEnds) {
			c.play(now)
		}
	}
}

// gather starts a round once everyone is ready, or half have waited long enough.
func (c *Core) gather(now time.Time) {
	c.fillWithBots()
	ready, present := c.count(func(s *seat) bool { return s.ready }), c.present()
	switch {
	case c.rules.Endless && c.phase == protocol.PhaseLobby:
		c.startRound(now)
	case ready == 0 || 2*ready < present:
		c.phaseEnds = time.Time{}
	case ready == present || !c.phaseEnds.IsZero() && !now.Before(c.phaseEnds):
		c.startRound(now)
	case c.phaseEnds.IsZero():
		c.phaseEnds = now.Add(lobbyWait)
	}
}

func (c *Core) ready(s *seat) {
	if s.ready || c.running() && c.snake(s) != nil {
		return
	}
	s.ready, c.changed = !c.enterLate(s), true
}

func (c *Core) countIn(now time.Time) {
	if c.rules.countdown == 0 {
		c.play(now)
		return
	}
	c.setPhase(protocol.PhaseCountdown)
	c.phaseEnds = now.Add(c.rules.countdown)
}

func (c *Core) play(now time.Time) {
	c.setPhase(protocol.PhasePlaying)
	c.lastTick, c.nextTick = now, now.Add(c.rules.period())
	for _, m := range c.members {
		m.excuseSilence(now)
	}
}

// countdown returns the whole seconds left on the clock that players see.
func (c *Core) countdown(now time.Time) int {
	if c.phaseEnds.IsZero() || c.phase == protocol.PhasePaused {
		return 0
	}
	return int((c.phaseEnds.Sub(now) + time.Second - 1) / time.Second)
}

// nextCount is when the number on that clock changes.
func (c *Core) nextCount() time.Time {
	return c.phaseEnds.Add(-time.Duration(max(c.shown.Countdown-1, 0)) * time.Second)
}

func (c *Core) pause(s *seat, wanted *bool, now time.Time) *protocol.Error {
	paused, alone := c.phase == protocol.PhasePaused, c.people() == 1
	private := c.rules.Options.Private
	switch {
	case !c.running():
		return protocol.Errorf(protocol.CodeNotAllowed, "There is no round to pause.")
	case c.phase == protocol.PhaseWaiting || valueOr(wanted, !paused) == paused:
	// A public room was paused by someone alone, which need not bind a newcomer.
	case !alone && (private && s != c.host() || !private && !paused):
		return protocol.Errorf(protocol.CodeNotAllowed, "With other people in the room, only the host of a private room can pause and resume.")
	case !paused:
		c.setPhase(protocol.PhasePaused)
	case alone:
		c.play(now)
	default:
		c.countIn(now)
	}
	return nil
}

func (c *Core) watchPause(now time.Time) {
	switch people := c.people(); {
	case people == 0 || c.awaiting && c.present() > 0:
		c.countIn(now)
	case people == 1 || c.awaiting:
		c.phaseEnds = time.Time{}
	case c.phaseEnds.IsZero():
		c.phaseEnds = now.Add(maxSharedPause)
	case !now.Before(c.phaseEnds):
		c.countIn(now)
	}
}
