package members

import (
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// A whole class may mistype three times, and then still one pupil every 3 s.
	addressBurst, addressEvery = 100, 3 * time.Second
	// This holds guessers with many addresses, and bounds how many are remembered.
	serverBurst, serverEvery = 1000, 200 * time.Millisecond
	// A program that keeps trying last term's password makes only one guess.
	rememberedGuesses = 8
)

// guesses limits wrong passwords, for each address and for all together.
type guesses struct {
	mu        sync.Mutex
	all       *rate.Limiter
	byNetwork map[netip.Prefix]*guesser
	sweptAt   time.Time
}

type guesser struct {
	*rate.Limiter
	// recent holds digests, since a wrong password may be right elsewhere.
	recent []string
}

func newGuesses() *guesses {
	return &guesses{all: rate.NewLimiter(rate.Every(serverEvery), serverBurst), byNetwork: map[netip.Prefix]*guesser{}}
}

// allow reports whether a guess may be answered, and counts it if it is wrong.
func (g *guesses) allow(from netip.Addr, digest string, right bool) bool {
	// One household has all of an IPv6 /64.
	network, _ := from.Unmap().Prefix(min(from.Unmap().BitLen(), 64))
	g.mu.Lock()
	defer g.mu.Unlock()
	g.sweep()
	who := g.byNetwork[network]
	if who == nil {
		who = &guesser{Limiter: rate.NewLimiter(rate.Every(addressEvery), addressBurst)}
	}
	if who.Tokens() < 1 || g.all.Tokens() < 1 {
		return false
	}
	if !right && !slices.Contains(who.recent, digest) {
		who.Allow()
		g.all.Allow()
		who.recent = append(who.recent[max(0, len(who.recent)+1-rememberedGuesses):], digest)
		g.byNetwork[network] = who
	}
	return true
}

// sweep forgets the addresses that have their whole allowance back.
func (g *guesses) sweep() {
	if time.Since(g.sweptAt) > time.Minute {
		g.sweptAt = time.Now()
		maps.DeleteFunc(g.byNetwork, func(_ netip.Prefix, who *guesser) bool { return who.Tokens() >= addressBurst })
	}
}
