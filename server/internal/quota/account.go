package quota

import (
	"sync"
	"time"

	"golang.org/x/time/rate"

	"snake.example/snake/protocol"
)

// An Account is what one address uses. A nil Account has no limits.
type Account struct {
	quota                            *Quota
	owner                            string
	newRooms, joins, requests, links *rate.Limiter
	time                             timeAccount
	thinking                         thinkingAccount

	// The quota's lock guards the rest.
	connections int
	used        Usage
	// passes counts seats and watchers, and heldSeats the seats with no connection.
	passes, heldSeats int
	seenAt            time.Time
}

func newAccount(q *Quota, owner string) *Account {
	a := &Account{
		quota: q, owner: owner,
		newRooms: rate.NewLimiter(rate.Limit(q.shares.roomsPerMinute)/60, q.shares.roomsPerMinute),
		joins:    rate.NewLimiter(rate.Limit(q.shares.joinsPerMinute)/60, q.shares.joinsAtOnce),
		requests: rate.NewLimiter(requestsPerSecond, requestBurst),
		links:    rate.NewLimiter(linksPerMinute/60.0, linksAtOnce),
	}
	// More lanes than the share, or whoever asks for too much would never show it.
	a.time.lanes = make(chan struct{}, int(q.shares.processors)+1)
	return a
}

func (a *Account) idle() bool { return a.connections == 0 && a.passes == 0 && a.used == Usage{} }

func (a *Account) hasShares() bool { return a != nil && !a.quota.limits.NoShares }

// Owner stands for the address in stored data, on every node and after a
// restart. It is "" for an account that has no shares.
func (a *Account) Owner() string {
	if !a.hasShares() {
		return ""
	}
	return a.owner
}

// Connect counts a connection until release is called.
func (a *Account) Connect() (release func(), refusal *protocol.Error) {
	if a == nil {
		return func() {}, nil
	}
	q := a.quota
	q.mu.Lock()
	defer q.mu.Unlock()
	if a.connections >= q.limits.PerAddress {
		return nil, protocol.Errorf(protocol.CodeTooManyConnections,
			"Your address has its limit of %d connections here. Close one, or ask the host to raise --max-per-address.", q.limits.PerAddress)
	}
	a.connections++
	return sync.OnceFunc(func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		a.connections--
		a.seenAt = time.Now()
	}), nil
}

// Join counts an attempt to enter a room.
func (a *Account) Join() *protocol.Error {
	if !a.hasShares() || a.joins.Allow() {
		return nil
	}
	return shareUsed(a.quota.shares.joinsPerMinute, "joins a minute", "Wait a moment.")
}

// NewRoom counts a room being made.
func (a *Account) NewRoom() *protocol.Error {
	if a == nil || a.newRooms.Allow() {
		return nil
	}
	return protocol.Errorf(protocol.CodeTooManyRooms,
		"Your address has made its limit of %d new rooms a minute. Join one, or wait a moment.", a.quota.shares.roomsPerMinute)
}

// Request counts a request to the API.
func (a *Account) Request() *protocol.Error {
	if a == nil || a.requests.Allow() {
		return nil
	}
	return protocol.Errorf(protocol.CodeTooManyRequests, "Your address has made more than %d requests a second. Wait a moment.", requestsPerSecond)
}
