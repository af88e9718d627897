package quota

import "snake.example/snake/protocol"

// An Entrant is someone who asks for a Pass.
type Entrant struct {
	// Player and Name take back a held seat that has both, unless Player is "".
	Player, Name       string
	Watching, Resuming bool
}

// A Pass charges one seat or watcher to an address. A nil Pass charges nothing.
type Pass struct {
	group   *group
	entrant Entrant
	held    bool
}

// A group is one address's people in one room.
type group struct {
	room    *Reservation
	account *Account
	passes  map[*Pass]struct{}
	// mostPlayers is the most that have been connected at once.
	watchers, players, mostPlayers, heldSeats int
}

// Admit returns a pass for the room, unless that passes one of a's shares.
func (r *Reservation) Admit(a *Account, e Entrant) (*Pass, *protocol.Error) {
	if !a.hasShares() {
		return nil, nil
	}
	r.quota.mu.Lock()
	defer r.quota.mu.Unlock()
	if r.released {
		return nil, nil // the room will turn them away
	}
	g := r.groups[a]
	if g == nil {
		g = &group{room: r, account: a, passes: map[*Pass]struct{}{}}
	}
	if refusal := g.check(e); refusal != nil {
		return nil, refusal
	}
	if r.groups == nil {
		r.groups = map[*Account]*group{}
	}
	pass := &Pass{group: g, entrant: e}
	r.groups[a], g.passes[pass] = g, struct{}{}
	pass.count(1)
	g.mostPlayers = max(g.mostPlayers, g.players)
	return pass, nil
}

func (g *group) check(e Entrant) *protocol.Error {
	q := g.room.quota
	// Everyone who was here together may lose their connections and come back as
	// newcomers, but one person can't fill the room by coming and going.
	heldShare := max(g.mostPlayers*2, leastHeldSeatsInOneRoom)
	switch {
	case e.Watching && g.watchers >= q.shares.watchers && q.shares.watchers < q.limits.Watchers:
		return shareUsed(q.shares.watchers, "watchers in one room", "Close one of them.")
	case e.Watching || g.returns(e):
		return nil
	case g.heldSeats >= heldShare:
		return tooManyHeld(heldShare, "held seats in one room")
	}
	return g.account.checkHeldSeats()
}

// returns reports whether e takes a seat that is charged to the group already.
func (g *group) returns(e Entrant) bool {
	for pass := range g.passes {
		was := pass.entrant
		if e.Resuming && !was.Watching || pass.held && e.Player != "" && e.Player == was.Player && e.Name == was.Name {
			return true
		}
	}
	return false
}

func (a *Account) checkHeldSeats() *protocol.Error {
	if a.hasShares() && a.heldSeats >= a.quota.shares.heldSeats {
		return tooManyHeld(a.quota.shares.heldSeats, "held seats")
	}
	return nil
}

func tooManyHeld(share int, what string) *protocol.Error {
	return shareUsed(share, what, "Take one of them back, or wait until they are given up, half a minute after their connections ended.")
}

func (p *Pass) count(change int) {
	g := p.group
	g.account.passes += change
	switch {
	case p.entrant.Watching:
		g.watchers += change
	case p.held:
		g.heldSeats += change
		g.account.heldSeats += change
	default:
		g.players += change
	}
}

// Disconnect gives a watcher's pass back, and counts a seat as held.
func (p *Pass) Disconnect() {
	if p == nil {
		return
	}
	mu := &p.group.room.quota.mu
	mu.Lock()
	defer mu.Unlock()
	if p.entrant.Watching {
		p.release()
	} else if p.valid() {
		p.count(-1)
		p.held = true
		p.count(1)
	}
}

// Release gives the pass back. Doing so again does nothing.
func (p *Pass) Release() {
	if p == nil {
		return
	}
	mu := &p.group.room.quota.mu
	mu.Lock()
	defer mu.Unlock()
	p.release()
}

func (p *Pass) valid() bool {
	_, valid := p.group.passes[p]
	return valid
}

func (p *Pass) release() {
	if !p.valid() {
		return
	}
	g := p.group
	p.count(-1)
	if delete(g.passes, p); len(g.passes) == 0 {
		delete(g.room.groups, g.account)
	}
}
