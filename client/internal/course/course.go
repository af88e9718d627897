// Package course works out what a client shows of the daily course, from what its
// server says.
package course

import (
	"net/netip"
	"net/url"
	"slices"

	"snake.example/snake/protocol"
)

// Mode returns a server's daily course, or the zero mode if it has none.
func Mode(info protocol.Info) protocol.ModeInfo {
	for _, mode := range slices.Concat(info.Modes, info.Unlisted) {
		if mode.Daily {
			return mode
		}
	}
	return protocol.ModeInfo{}
}

// Link opens today's course in a browser. It is empty for a server that nobody else
// can reach.
func Link(site string) string {
	address, err := url.Parse(site)
	if err != nil || address.Host == "" || address.Hostname() == "localhost" {
		return ""
	}
	if ip, err := netip.ParseAddr(address.Hostname()); err == nil && ip.IsLoopback() {
		return ""
	}
	return site + "/#today"
}

// Progress is how far a run has come.
type Progress struct {
	Tick, Foods int
	// AteAt is the tick of the latest food, or 0 if that is not known.
	AteAt int
}

// Behind returns by how many ticks a run trails a ghost, which is negative if it leads.
// They are compared at the latest food, and the gap grows from the moment that the
// ghost is known to be quicker to the next. It reports false while nothing compares.
func (p Progress) Behind(ghost protocol.Path) (ticks int, known bool) {
	if p.AteAt > 0 && p.Foods > 0 && p.Foods <= len(ghost.Meals) {
		ticks, known = p.AteAt-ghost.Meals[p.Foods-1], true
	}
	if p.Foods >= 0 && p.Foods < len(ghost.Meals) {
		if late := p.Tick - ghost.Meals[p.Foods]; late > ticks {
			return late, true
		}
	}
	return ticks, known
}
