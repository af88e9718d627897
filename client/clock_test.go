package client

import (
	"testing"
	"time"

	"snake.example/snake/protocol"
)

const (
	ms   = time.Millisecond
	tick = 100 * ms
)

// at is a moment of a test, counted from the arrival of tick 0.
func at(since time.Duration) time.Time { return time.Unix(1_000_000, 0).Add(since) }

func playing(n int) *protocol.Frame {
	return &protocol.Frame{Tick: n, Status: protocol.Status{Phase: protocol.PhasePlaying, TickMS: 100, Width: 20, Height: 20, Round: 1}}
}

// settled has seen 20 ticks come on time, over a link with that round trip.
func settled(rttMS int) *clock {
	c := &clock{}
	c.measure(&protocol.Timing{RTTMS: rttMS})
	for n := range 21 {
		c.observe(playing(n), at(time.Duration(n)*tick))
	}
	return c
}

func TestTheLeadIsTheRoundTripAndAMarginUpToALimit(t *testing.T) {
	for rttMS, want := range map[int]time.Duration{0: 0, 100: 126250 * time.Microsecond, 5000: maxLead, -5: 0, 1 << 30: maxLead} {
		if got := settled(rttMS).lead(); got != want {
			t.Errorf("%d ms: the lead is %v, want %v", rttMS, got, want)
		}
	}
	fast := settled(5000)
	fast.period = 20 * ms
	if got := fast.lead(); got != 160*ms {
		t.Errorf("with short ticks the lead is %v, want 8 of them", got)
	}
}

func TestOneStallBarelyMovesTheRoundTrip(t *testing.T) {
	c := settled(50)
	for range 20 {
		c.measure(&protocol.Timing{RTTMS: 50})
	}
	c.measure(&protocol.Timing{RTTMS: 1900})
	if c.rtt > 65*ms {
		t.Errorf("the round trip is %v", c.rtt)
	}
}

func TestALateTurnLengthensTheLeadForAWhile(t *testing.T) {
	c, unharmed := settled(100), settled(100)
	c.measure(&protocol.Timing{RTTMS: 100, SpareMS: new(-15)})
	unharmed.measure(&protocol.Timing{RTTMS: 100, SpareMS: new(40)})
	if got := c.lead() - unharmed.lead(); got != 15*ms {
		t.Errorf("the lead grew by %v", got)
	}
	for range 60 {
		c.measure(&protocol.Timing{RTTMS: 100})
	}
	if c.penalty > ms {
		t.Errorf("a minute later %v is left", c.penalty)
	}
}

func TestFramesThatComeInABurstLeaveThePaceAlone(t *testing.T) {
	c := settled(100)
	before := c.drawAt
	for n := 21; n <= 23; n++ {
		c.observe(playing(n), at(23*tick))
	}
	if moved := c.drawAt.Sub(before) - 3*tick; moved.Abs() > 3*tick/slewParts {
		t.Errorf("the drawing moved by %v", moved)
	}
}

func TestFollowsAServerThatHasMovedItsClock(t *testing.T) {
	c := settled(100)
	for n := 21; n <= 26; n++ {
		c.observe(playing(n), at(time.Duration(n)*tick+time.Second))
	}
	if ahead := c.ahead(at(26*tick + time.Second)); ahead != 1 {
		t.Errorf("it draws %d ticks ahead, want 1", ahead)
	}
}

func TestTheDrawingStopsWhenFramesDo(t *testing.T) {
	c := settled(100)
	if ahead := c.ahead(at(time.Hour)); ahead != 5 || !c.after(ahead).IsZero() {
		t.Errorf("it draws %d ticks ahead, and moves on at %v", ahead, c.after(ahead))
	}
}

func TestNoLeadWhereTicksDoNotFollowTheTime(t *testing.T) {
	paused, lockstep := playing(21), playing(21)
	paused.Phase, lockstep.Lockstep = protocol.PhasePaused, true
	for _, f := range []*protocol.Frame{paused, lockstep} {
		c := settled(100)
		c.observe(f, at(21*tick))
		if ahead := c.ahead(at(23 * tick)); ahead != 0 {
			t.Errorf("%+v: %d ticks ahead", f.Status, ahead)
		}
	}
}

func TestAQuickerPaceTakesOverWithoutAJumpAndInTimeForEveryTurn(t *testing.T) {
	const rtt, quicker = 300 * ms, 95 * ms
	c, f := &clock{}, playing(0)
	f.Goal.Rise = protocol.Rise{StartMS: 100, FloorMS: 50, Points: 20}
	for range 100 {
		c.measure(&protocol.Timing{RTTMS: 300})
	}
	for ; f.Tick < 20; f.Tick++ {
		c.observe(f, at(time.Duration(f.Tick)*tick))
	}
	// The snake eats on tick 20, and is drawn past it before the frame comes.
	for ahead := range 3 {
		if last, due := c.after(ahead+1), at(20*tick+time.Duration(ahead+1)*quicker); last.Add(rtt).After(due) {
			t.Errorf("a turn for tick %d may be %v late", 21+ahead, last.Add(rtt).Sub(due))
		}
	}
	drawAt := c.drawAt.Add(tick)
	f.TickMS = 95
	if c.observe(f, at(20*tick+30*ms)); c.period != quicker || c.drawAt.Sub(drawAt).Abs() > 2*ms {
		t.Errorf("one late frame has moved the drawing by %v, and a tick takes %v", c.drawAt.Sub(drawAt), c.period)
	}
}
