package quota

import (
	"runtime"
	"time"
)

const (
	// A tick that is longer than this makes its neighbours' ticks late.
	longTick = time.Millisecond
	// After a long tick, this many more are expected to be long.
	longTicksRemembered = 4
)

// A Lane is the right to run a tick.
type Lane struct {
	meter   *Meter
	account *Account
	start   time.Duration
	queued  bool
}

// Queue makes an address's long ticks take turns, and lets everyone's short ones
// go first. So they never hold every processor, nor one for several ticks on end.
func (m *Meter) Queue() Lane {
	l := Lane{meter: m, account: m.account.Load()}
	if l.account == nil {
		return l
	}
	if l.queued = m.longTicks.Load() > 0; l.queued {
		l.account.time.lanes <- struct{}{}
		runtime.Gosched()
	}
	l.start = time.Since(l.account.quota.epoch)
	return l
}

// Leave lets the next tick run.
func (l Lane) Leave() {
	if l.account == nil {
		return
	}
	if time.Since(l.account.quota.epoch)-l.start > longTick {
		l.meter.longTicks.Store(longTicksRemembered)
	} else if l.queued {
		l.meter.longTicks.Add(-1)
	}
	if l.queued {
		<-l.account.time.lanes
	}
}
