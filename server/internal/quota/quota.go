// Package quota keeps any one address from using up the server.
package quota

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"snake.example/snake/protocol"
)

const (
	// A class of thirty starts a few games each within its first minute.
	leastRoomsPerMinute = 120
	requestsPerSecond   = 100
	requestBurst        = 1000
	// By then an address that has done nothing has its whole allowance back.
	forgetAfter = time.Minute
)

// Quota counts connections, new rooms and API requests for each address. The
// zero netip.Addr, which stands for this process, has no limits.
type Quota struct {
	connections, roomsPerMinute int

	mu      sync.Mutex
	used    map[netip.Prefix]*usage
	sweptAt time.Time
}

type usage struct {
	connections     int
	rooms, requests *rate.Limiter
	seenAt          time.Time
}

// New allows that many connections for each address; 0 lifts every limit.
func New(connections int) *Quota {
	return &Quota{connections: connections, roomsPerMinute: max(leastRoomsPerMinute, 2*connections), used: map[netip.Prefix]*usage{}}
}

// Connect counts a connection until release is called.
func (q *Quota) Connect(addr netip.Addr) (release func(), refusal *protocol.Error) {
	if !q.allow(addr, func(u *usage) bool {
		if u.connections >= q.connections {
			return false
		}
		u.connections++
		return true
	}) {
		return nil, protocol.Errorf(protocol.CodeTooManyConnections,
			"Your address has its limit of %d connections here. Close one, or ask the host to raise --max-per-address.", q.connections)
	}
	return sync.OnceFunc(func() {
		q.allow(addr, func(u *usage) bool {
			u.connections--
			return true
		})
	}), nil
}

// NewRoom counts a room being made.
func (q *Quota) NewRoom(addr netip.Addr) *protocol.Error {
	if q.allow(addr, func(u *usage) bool { return u.rooms.Allow() }) {
		return nil
	}
	return protocol.Errorf(protocol.CodeTooManyRooms, "Your address has made its limit of %d new rooms a minute. Join one, or wait a moment.", q.roomsPerMinute)
}

// Request counts a request to the API.
func (q *Quota) Request(addr netip.Addr) *protocol.Error {
	if q.allow(addr, func(u *usage) bool { return u.requests.Allow() }) {
		return nil
	}
	return protocol.Errorf(protocol.CodeTooManyRequests, "Your address has made more than %d requests a second. Wait a moment.", requestsPerSecond)
}

func (q *Quota) allow(addr netip.Addr, charge func(*usage) bool) bool {
	if q.connections == 0 || !addr.IsValid() {
		return true
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	now := time.Now()
	if now.Sub(q.sweptAt) > forgetAfter {
		q.sweptAt = now
		maps.DeleteFunc(q.used, func(_ netip.Prefix, u *usage) bool { return u.connections == 0 && now.Sub(u.seenAt) > forgetAfter })
	}
	key := network(addr)
	u := q.used[key]
	if u == nil {
		u = &usage{
			rooms:    rate.NewLimiter(rate.Limit(q.roomsPerMinute)/60, q.roomsPerMinute),
			requests: rate.NewLimiter(requestsPerSecond, requestBurst),
		}
		q.used[key] = u
	}
	u.seenAt = now
	return charge(u)
}

// network treats an IPv6 /64 as one address, since one household has all of it.
func network(addr netip.Addr) netip.Prefix {
	addr = addr.Unmap().WithZone("")
	return netip.PrefixFrom(addr, min(addr.BitLen(), 64)).Masked()
}
