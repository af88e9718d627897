package quota

import (
	"sync/atomic"
	"time"
)

// An address's debt is how long its share would take to earn the processor time
// that it has spent.
const (
	// The wall clock is quick to read, but also counts the time that a busy machine
	// gave to others. So it can only raise suspicion: past suspectDebt, work is
	// timed by its thread's own clock, and only that takes a debt past maxWallDebt.
	suspectDebt = 500 * time.Millisecond
	maxWallDebt = 750 * time.Millisecond
	// From freeDebt to maxDebt, the rest that follows work grows to maxRestFactor
	// times that work. The costliest rooms are thus slowed first, and one that
	// needs under half a percent of a processor never is.
	freeDebt      = time.Second
	maxDebt       = 5 * time.Second
	maxRestFactor = 200
	// A few lockstep games take all the time that they can get, and are merely
	// paced. It takes dozens to reach this.
	overdrawnRestFactor = 64
	// An address stays overdrawn for this long after one of its rooms lost ticks.
	overdrawnFor = 2 * time.Second

	// The runtime ends a process that has 10,000 threads.
	maxPinnedThreads = 256
)

// A timeAccount is on the path of every turn, and so takes no lock.
type timeAccount struct {
	// These are durations since the quota's epoch.
	paidAt, overdrawnUntil atomic.Int64
	// lanes has one element for each Lane that is taken.
	lanes chan struct{}
}

func (a *Account) debt(now time.Duration) time.Duration {
	return time.Duration(a.time.paidAt.Load()) - now
}

// spend charges work, but takes the debt no further than most.
func (a *Account) spend(work, now, most time.Duration) {
	price := time.Duration(float64(work) / a.quota.shares.processors)
	for {
		before := a.time.paidAt.Load()
		after := min(max(time.Duration(before), now)+price, now+most)
		if int64(after) <= before || a.time.paidAt.CompareAndSwap(before, int64(after)) {
			return
		}
	}
}

func (a *Account) restFactor(now time.Duration) float64 {
	return maxRestFactor * float64(max(a.debt(now)-freeDebt, 0)) / float64(maxDebt-freeDebt)
}

// Overdrawn reports whether the address asks for more time than its share.
func (a *Account) Overdrawn() bool {
	if !a.hasShares() {
		return false
	}
	now := time.Since(a.quota.epoch)
	return a.restFactor(now) >= overdrawnRestFactor || now < time.Duration(a.time.overdrawnUntil.Load())
}

// Measure charges work that is done outside any room, and then takes the rest
// that it calls for. The work may wait, as for a disk, which costs nothing.
func (a *Account) Measure(work func()) {
	var meter Meter
	if meter.bill(a); meter.account.Load() == nil {
		work()
		return
	}
	func() {
		select {
		case a.quota.pinned <- struct{}{}:
			defer func() { <-a.quota.pinned }()
			defer meter.Stop(meter.Start(time.Now()))
		default:
		}
		work()
	}()
	time.Sleep(meter.lastRest)
}
