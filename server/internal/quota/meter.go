package quota

import (
	"runtime"
	"sync/atomic"
	"time"
)

const (
	// Each connection brings a thousandth of a processor along. That pays for its
	// frames and turns, so that an audience costs a room's owner nothing.
	allowancePerSecond = time.Millisecond
	// Rest is owed on average over this long, so that one dear tick slows nothing.
	restWindow = time.Second
	// A timer can't keep a shorter rest, and players would give up on a longer one.
	minRest = time.Millisecond
	maxRest = 5 * time.Second
)

// A Meter charges the time of one room or connection to an account, and says how
// long it must rest. Start, Stop and Rest are for one goroutine at a time.
type Meter struct {
	account     atomic.Pointer[Account]
	connections atomic.Int32
	// longTicks is how many more ticks need a Lane.
	longTicks atomic.Int32
	large     atomic.Bool

	allowance, lastRest time.Duration
	// These count from the quota's epoch. A restUntil of 0 is long ago.
	stoppedAt, restUntil time.Duration
}

// Connect makes m the meter of one connection from an address.
func (m *Meter) Connect(a *Account) {
	m.bill(a)
	m.connections.Store(1)
}

// AddConnections changes the number of connections that m's room serves.
func (m *Meter) AddConnections(change int) { m.connections.Add(int32(change)) }

func (m *Meter) bill(a *Account) {
	if !a.hasShares() {
		a = nil
	}
	m.account.Store(a)
}

// Account returns whom m charges, or nil.
func (m *Meter) Account() *Account { return m.account.Load() }

// A Span is work that is being timed.
type Span struct {
	account *Account
	// start is by the thread's clock if exact, and otherwise since the epoch.
	start time.Duration
	exact bool
}

// Start begins a span, which the same goroutine must Stop.
func (m *Meter) Start(now time.Time) Span {
	a := m.account.Load()
	if a == nil {
		return Span{}
	}
	if start := now.Sub(a.quota.epoch); a.debt(start) < suspectDebt {
		return Span{account: a, start: start}
	}
	runtime.LockOSThread()
	return Span{account: a, start: a.quota.threadTime(), exact: true}
}

// Stop charges a span.
func (m *Meter) Stop(s Span) {
	a := s.account
	if a == nil {
		return
	}
	now := time.Since(a.quota.epoch)
	if !s.exact {
		if work := m.beyondAllowance(now-s.start, now); work > 0 {
			a.spend(work, now, maxWallDebt)
		}
		return
	}
	work := m.beyondAllowance(a.quota.threadTime()-s.start, now)
	runtime.UnlockOSThread()
	a.spend(work, now, maxDebt)
	if m.lastRest = min(time.Duration(float64(work)*a.restFactor(now)), maxRest); m.lastRest > 0 {
		m.restUntil = min(max(m.restUntil, now-restWindow)+m.lastRest, now+maxRest)
	}
}

func (m *Meter) beyondAllowance(work, now time.Duration) time.Duration {
	perSecond := time.Duration(m.connections.Load()) * allowancePerSecond
	m.allowance = min(m.allowance+perSecond*min(now-m.stoppedAt, time.Second)/time.Second, perSecond)
	free := min(work, m.allowance)
	m.allowance, m.stoppedAt = m.allowance-free, now
	return work - free
}

// Rest returns how long m must wait before its next work.
func (m *Meter) Rest() time.Duration {
	a := m.account.Load()
	if a == nil || m.restUntil <= m.stoppedAt {
		return 0
	}
	if rest := m.restUntil - time.Since(a.quota.epoch); rest >= minRest {
		return rest
	}
	return 0
}

// LostTicks says that the rest has kept m's room from the pace of its clock.
func (m *Meter) LostTicks() {
	if a := m.account.Load(); a != nil {
		until := int64(m.restUntil + overdrawnFor)
		a.time.overdrawnUntil.Store(max(until, a.time.overdrawnUntil.Load()))
	}
}
