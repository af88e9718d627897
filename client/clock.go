package client

import (
	"time"

	"snake.example/snake/protocol"
)

// docs/lag.md explains the clock. The browser client has a port of it.
const (
	maxLead = 400 * time.Millisecond
	// Below minLead, drawing twice a tick would buy nothing that a player sees.
	minLead = 8 * time.Millisecond
	// One stall must not pass for the connection's nature.
	maxRTTJump = 100 * time.Millisecond
	// A frame further than this from its expected time is a stray. Strays for
	// strayPatience on end mean that the server has moved its clock.
	strayLimit    = 100 * time.Millisecond
	strayPatience = 400 * time.Millisecond
	// A late turn adds what it lacked to the lead, up to maxPenaltyStep.
	maxPenaltyStep = 20 * time.Millisecond
	maxPenalty     = 100 * time.Millisecond

	// Averages weigh each new sample by one part in so many.
	rttWeight     = 8
	arrivalWeight = 16
	penaltyFade   = 16
	// The drawing's pace bends by at most one part in slewParts.
	slewParts = 20
	// One bite quickens a rising pace by at most one part in riseParts, and the
	// snake is drawn past the food before a frame says so.
	riseParts = 16
)

// A clock knows when each tick must be drawn for a turn made then to reach the
// server before the tick after it.
type clock struct {
	rtt, jitter, penalty, screenLag time.Duration
	rttSamples                      int

	// period is a tick's length, or 0 while ticks don't follow the time.
	period time.Duration
	rising bool
	// tick is the latest frame's. It was expected at due, and is drawn at drawAt.
	tick           int
	due, drawAt    time.Time
	arrivalSamples int
	strayingSince  time.Time
}

func (c *clock) measure(t *protocol.Timing) {
	sample := milliseconds(t.RTTMS)
	if c.rttSamples == 0 {
		c.rtt, c.jitter = sample, sample/10
		// Joining a running game leaves no time to ease into the lead.
		c.drawAt = c.due.Add(-c.lead())
	}
	c.rttSamples = min(c.rttSamples+1, rttWeight)
	surprise := min(sample-c.rtt, maxRTTJump)
	c.rtt += surprise / time.Duration(c.rttSamples)
	c.jitter += (surprise.Abs() - c.jitter) / rttWeight
	c.penalty -= c.penalty / penaltyFade
	if t.SpareMS != nil {
		c.penalty = min(c.penalty+min(milliseconds(-*t.SpareMS), maxPenaltyStep), maxPenalty)
	}
}

// milliseconds converts a server's figure, keeping it between 0 and a minute.
func milliseconds(n int) time.Duration {
	return time.Duration(min(max(n, 0), 60_000)) * time.Millisecond
}

func (c *clock) lead() time.Duration {
	lead := c.rtt + 3*c.jitter + c.penalty + c.screenLag + c.screenLag/4
	if c.rising {
		lead += lead / riseParts
	}
	return min(lead, maxLead, protocol.MaxLeadTicks*c.period)
}

func (c *clock) stop() { c.period = 0 }

// observe learns from the time at which a frame came.
func (c *clock) observe(f *protocol.Frame, now time.Time) {
	period := milliseconds(f.TickMS)
	c.rising = f.Goal.Rise != protocol.Rise{}
	switch passed := f.Tick - c.tick; {
	case f.Phase != protocol.PhasePlaying || f.Lockstep:
		c.stop()
	case c.period == 0 || period != c.period && passed == 0 || passed < 0 || passed > protocol.MaxLeadTicks:
		c.period = period
		c.set(now)
	case passed > 0:
		// A frame's tick length is that of the ticks after it.
		by := time.Duration(passed) * c.period
		c.period = period
		c.advance(by, now)
	}
	c.tick = f.Tick
}

func (c *clock) set(now time.Time) {
	c.due, c.drawAt = now, now.Add(-c.lead())
	c.arrivalSamples, c.strayingSince = 1, time.Time{}
}

func (c *clock) advance(by time.Duration, now time.Time) {
	c.due, c.drawAt = c.due.Add(by), c.drawAt.Add(by)
	switch lateness := now.Sub(c.due); {
	case lateness.Abs() <= strayLimit:
		c.arrivalSamples, c.strayingSince = min(c.arrivalSamples+1, arrivalWeight), time.Time{}
		c.due = c.due.Add(lateness / time.Duration(c.arrivalSamples))
	case lateness < 0:
		// A network delays frames, but never hurries them.
		c.set(now)
	case c.strayingSince.IsZero():
		c.strayingSince = now
	case now.Sub(c.strayingSince) >= strayPatience:
		c.set(now)
	}
	limit := c.period / slewParts
	c.drawAt = c.drawAt.Add(min(max(c.due.Add(-c.lead()).Sub(c.drawAt), -limit), limit))
}

func (c *clock) leading() bool { return c.period > 0 && c.lead() >= minLead }

// ahead returns how many ticks past the latest frame to draw at now.
func (c *clock) ahead(now time.Time) int {
	if !c.leading() {
		return 0
	}
	return min(max(int(now.Sub(c.drawAt)/c.period), 0), c.maxAhead())
}

func (c *clock) maxAhead() int { return min(int(maxLead/c.period)+1, protocol.MaxLeadTicks) }

// after returns when to draw one tick more than ahead, or zero if that takes
// another frame.
func (c *clock) after(ahead int) time.Time {
	if !c.leading() || ahead >= c.maxAhead() {
		return time.Time{}
	}
	return c.drawAt.Add(time.Duration(ahead+1) * c.period)
}
