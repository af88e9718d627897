// Package quota counts what rooms use against the host's limits, and keeps each
// address to a share of them, so that none can spoil the server for the others.
package quota

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// By then an address that has done nothing has its whole allowance back.
const forgetAfter = 2 * time.Minute

// Limits are what the host has set.
type Limits struct {
	// PerAddress bounds one address's connections; 0 lifts every limit and share
	// of an address.
	PerAddress int
	// NoShares leaves an address only its limits on connections, new rooms and
	// requests.
	NoShares bool
	// Watchers is for each room, the others for the whole server.
	Rooms, Bots, Cells, Watchers int
	// Processors is the time that the server has to share out.
	Processors float64
	// Secret keys each Account.Owner, so that trying every address does not find it.
	Secret string
}

// Quota is safe for concurrent use. It calls nothing while it holds its lock.
type Quota struct {
	limits Limits
	shares shares
	// Meters keep their times as durations since epoch, which fit in an atomic.
	epoch time.Time
	// threadTime is the processor time of the calling thread.
	threadTime func() time.Duration
	// pinned has one element for each thread that Account.Measure holds.
	pinned  chan struct{}
	guesses *rate.Limiter

	mu       sync.Mutex
	used     Usage
	accounts map[string]*Account
	sweptAt  time.Time
}

// New returns a quota of which nothing is used.
func New(limits Limits) *Quota {
	return &Quota{
		limits: limits, shares: sharesOf(limits), epoch: time.Now(), threadTime: threadTime,
		pinned: make(chan struct{}, maxPinnedThreads), accounts: map[string]*Account{},
		guesses: rate.NewLimiter(guessesPerSecond, guessesPerSecond),
	}
}

// Limits returns what New was given.
func (q *Quota) Limits() Limits { return q.limits }

// Account returns an address's account. The zero netip.Addr stands for this
// process, which has none.
func (q *Quota) Account(addr netip.Addr) *Account {
	if q.limits.PerAddress == 0 || !addr.IsValid() {
		return nil
	}
	// One household has all of an IPv6 /64.
	addr = addr.Unmap().WithZone("")
	network := netip.PrefixFrom(addr, min(addr.BitLen(), 64)).Masked()
	mac := hmac.New(sha256.New, []byte(q.limits.Secret))
	mac.Write([]byte(network.String()))
	return q.AccountOf(hex.EncodeToString(mac.Sum(nil)[:8]))
}

// AccountOf returns the account that has this Owner.
func (q *Quota) AccountOf(owner string) *Account {
	if q.limits.PerAddress == 0 || owner == "" {
		return nil
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	now := time.Now()
	if now.Sub(q.sweptAt) > forgetAfter {
		q.sweptAt = now
		maps.DeleteFunc(q.accounts, func(_ string, a *Account) bool { return a.idle() && now.Sub(a.seenAt) > forgetAfter })
	}
	a := q.accounts[owner]
	if a == nil {
		a = newAccount(q, owner)
		q.accounts[owner] = a
	}
	a.seenAt = now
	return a
}

// Used returns what all rooms use together.
func (q *Quota) Used() Usage {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.used
}
