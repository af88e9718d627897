package room

import (
	"time"

	"snake.example/snake/protocol"
)

const (
	// lobbyWait is how long half of the room waits for the rest to be ready, and how
	// long a series rests between rounds.
	lobbyWait = 10 * time.Second
	// Quick match does not wait even that long for someone idle for idleAfter.
	idleAfter = 30 * time.Second
	// maxSharedPause keeps one person from holding the others up for ever.
	maxSharedPause = 5 * time.Minute
)

// A phase is what a room is doing. Only Core.enter changes it.
type phase int

const (
	lobby   phase = iota
	waiting       // every round begins here, and a lone player's stays until the first key
	countdown
	playing
	paused
	deserted // a pause that nobody asked for, and that ends as soon as someone is back
	over
)

func (p phase) running() bool { return p != lobby && p != over }

// shown returns the phase as frames name it.
func (p phase) shown() protocol.Phase {
	return [...]protocol.Phase{
		lobby: protocol.PhaseLobby, waiting: protocol.PhaseWaiting, countdown: protocol.PhaseCountdown, playing: protocol.PhasePlaying,
		paused: protocol.PhasePaused, deserted: protocol.PhasePaused, over: protocol.PhaseOver,
	}[p]
}

// A situation is all that decides whether a room moves on by itself.
type situation struct {
	people, present, ready int
	// idle counts those who are present, and have done nothing for some time.
	idle int
	// strangers says that quick match has sent someone, who can't ask the idle to
	// get ready.
	strangers bool
	// selfStarting is an endless round that nobody has to be ready for.
	selfStarting bool
	awaitsKey    bool
	// between says that a series waits for its next round, which comes by itself unless
	// it is held.
	between, held bool
	// stuck says that the teams can't play, or that a series awaits its host to begin.
	stuck bool
	// sparring says that a pause keeps only programs waiting.
	sparring bool
}

type phases struct {
	current phase
	// ends is when the lobby's clock, the countdown or a pause runs out.
	ends time.Time
	// oneTick says that play pauses after its next tick.
	oneTick bool
}

// next returns the phase that the situation calls for, and starts or stops the
// present one's clock.
func (p *phases) next(s situation, now time.Time) phase {
	switch p.current {
	case lobby, over:
		enough := s.ready > 0 && (2*s.ready >= s.present || s.strangers)
		awaited := s.present - s.ready
		if s.between {
			enough = s.present > 0 && (!s.held || awaited == 0)
		} else if s.strangers {
			awaited -= s.idle
		}
		enough = enough && !s.stuck
		if s.selfStarting || enough && awaited == 0 || p.runsOut(enough, lobbyWait, now) {
			return waiting
		}
	case waiting:
		if s.awaitsKey {
			return waiting
		} else if s.selfStarting {
			return playing
		}
		return countdown
	case paused:
		if s.people == 0 || p.runsOut(s.people > 1 && !s.sparring, maxSharedPause, now) {
			return countdown
		}
	case deserted:
		if s.people == 0 || s.present > 0 {
			return countdown
		}
	case countdown, playing:
		if s.people > 0 && s.present == 0 {
			return deserted
		} else if !now.Before(p.ends) {
			return playing
		}
	}
	return p.current
}

// runsOut keeps a clock of that length for as long as it should run.
func (p *phases) runsOut(runs bool, length time.Duration, now time.Time) bool {
	if !runs {
		p.ends = time.Time{}
	} else if p.ends.IsZero() {
		p.ends = now.Add(length)
	}
	return runs && !now.Before(p.ends)
}

// count returns the whole seconds left on the clock that players see.
func (p *phases) count(now time.Time) int {
	if p.ends.IsZero() || p.current == paused {
		return 0
	}
	return int((p.ends.Sub(now) + time.Second - 1) / time.Second)
}

// nextCount is when that clock, which now shows count, changes.
func (p *phases) nextCount(count int) time.Time {
	return p.ends.Add(-time.Duration(max(count-1, 0)) * time.Second)
}

// advance moves on for as long as the clock or the people in the room call for it.
func (c *Core) advance(now time.Time) {
	for {
		c.followDay(now)
		c.lineup.dealTeams()
		c.lineup.fillWithBots()
		next := c.phases.next(c.lineup.situation(c.phases.current, now), now)
		if next == c.phases.current {
			return
		}
		c.enter(next, now)
	}
}

// enter changes the phase, and does what the new one begins with.
func (c *Core) enter(next phase, now time.Time) {
	l, previous := &c.lineup, c.phases.current
	c.phases, l.changed, c.publisher.urgent = phases{current: next}, true, true
	switch next {
	case lobby:
		l.clearRound()
	case waiting:
		if previous == over {
			c.rotateMode()
		}
		if !previous.running() {
			l.startRound(c.env.Rand, now)
		}
	case countdown:
		c.phases.ends = now.Add(l.rules.Countdown)
	case playing:
		c.ticker.start(l.round.match.Period(), now)
		c.members.excuseSilence(now)
	case paused, deserted:
		l.interrupt()
	case over:
	}
}
