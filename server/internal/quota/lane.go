package quota

import (
	"runtime"
	"time"
)

const (
	// Work that takes longer than this makes the neighbours' ticks late.
	longWork = time.Millisecond
	// After a long tick, this many more are expected to be long.
	longTicksRemembered = 4
	// On a board that is larger than any mode's own, just starting a round is long.
	largeBoardCells = 10_000
)

// A Lane is the right to do work in a room. An address's long work takes turns
// for its lanes, and lets everyone's short work go first. So it never holds every
// processor, nor one for several ticks on end.
type Lane struct {
	// taken is the account whose lane this is, or nil if none was needed.
	taken *Account
	// A tick is timed, so that its meter knows whether the next needs a lane.
	timed *Meter
	epoch time.Time
	start time.Duration
}

func (a *Account) takeLane() {
	a.time.lanes <- struct{}{}
	runtime.Gosched()
}

// TickLane waits until m's room may tick.
func (m *Meter) TickLane() Lane {
	a := m.account.Load()
	if a == nil {
		return Lane{}
	}
	l := Lane{timed: m, epoch: a.quota.epoch}
	if m.longTicks.Load() > 0 || m.large.Load() {
		a.takeLane()
		l.taken = a
	}
	l.start = time.Since(l.epoch)
	return l
}

// Large reports whether anything but a turn may be long work in m's room.
func (m *Meter) Large() bool { return m.large.Load() }

// Lane waits until the account may have long work done.
func (a *Account) Lane() Lane {
	if !a.hasShares() {
		return Lane{}
	}
	a.takeLane()
	return Lane{taken: a}
}

// Leave lets the next work begin.
func (l Lane) Leave() {
	switch m := l.timed; {
	case m == nil:
	case time.Since(l.epoch)-l.start > longWork:
		m.longTicks.Store(longTicksRemembered)
	case m.longTicks.Load() > 0:
		m.longTicks.Add(-1)
	}
	if l.taken != nil {
		<-l.taken.time.lanes
	}
}
