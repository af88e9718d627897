package quota

import "snake.example/snake/protocol"

// Usage is an amount of what rooms take up for as long as they exist.
type Usage struct{ Rooms, Bots, Cells int }

func (u Usage) plus(v Usage) Usage {
	return Usage{u.Rooms + v.Rooms, u.Bots + v.Bots, u.Cells + v.Cells}
}
func (u Usage) minus(v Usage) Usage {
	return Usage{u.Rooms - v.Rooms, u.Bots - v.Bots, u.Cells - v.Cells}
}

// passed returns the first of the limits that more would take u past, or "".
// Whatever does not grow may stay past its limit.
func (u Usage) passed(more, limits Usage) (limit int, what string) {
	switch {
	case more.Rooms > 0 && u.Rooms+more.Rooms > limits.Rooms:
		return limits.Rooms, "rooms"
	case more.Bots > 0 && u.Bots+more.Bots > limits.Bots:
		return limits.Bots, "bots"
	case more.Cells > 0 && u.Cells+more.Cells > limits.Cells:
		return limits.Cells, "board cells"
	}
	return 0, ""
}

// A Reservation is what one room uses. It is charged to the room's owner until
// the room ends, whoever is in it.
type Reservation struct {
	// Meter measures what the room does by itself.
	Meter Meter

	quota *Quota
	// The quota's lock guards the rest.
	owner    *Account
	usage    Usage
	groups   map[*Account]*group
	released bool
}

// Check says why an account can't have a new room just now.
func (q *Quota) Check(owner *Account, usage Usage) *protocol.Error {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.checkNew(owner, usage)
}

func (q *Quota) checkNew(owner *Account, usage Usage) *protocol.Error {
	if refusal := q.checkGrowth(owner, usage); refusal != nil {
		return refusal
	}
	return owner.checkHeldSeats()
}

// checkGrowth names the server's limit first, since no share can help with that.
func (q *Quota) checkGrowth(owner *Account, more Usage) *protocol.Error {
	if limit, what := q.used.passed(more, Usage{q.limits.Rooms, q.limits.Bots, q.limits.Cells}); what != "" {
		return protocol.Errorf(protocol.CodeServerFull, "This would pass the server's limit of %d %s. Join a room that exists, or try later.", limit, what)
	}
	return owner.checkGrowth(more)
}

func (a *Account) checkGrowth(more Usage) *protocol.Error {
	if !a.hasShares() {
		return nil
	}
	if share, what := a.used.passed(more, a.quota.shares.Usage); what != "" {
		return shareUsed(share, what, "Leave a room that you made, or join one that exists.")
	}
	if more.Rooms > 0 && a.Overdrawn() {
		return protocol.Errorf(protocol.CodeShareUsed,
			"Your address's rooms use all of its share of the server's time, %.2g of a processor. Leave the largest or fastest of them, or join a room that exists.",
			a.quota.shares.processors)
	}
	return nil
}

// Reserve charges a new room to its owner, unless Check refuses it.
func (q *Quota) Reserve(owner *Account, usage Usage) (*Reservation, *protocol.Error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if refusal := q.checkNew(owner, usage); refusal != nil {
		return nil, refusal
	}
	return q.reserve(owner, usage), nil
}

// Restore is Reserve even past the limits, for a room that people are waiting for.
func (q *Quota) Restore(owner *Account, usage Usage) *Reservation {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.reserve(owner, usage)
}

func (q *Quota) reserve(owner *Account, usage Usage) *Reservation {
	r := &Reservation{quota: q}
	r.charge(owner, usage)
	return r
}

// charge replaces what the room was charged before.
func (r *Reservation) charge(owner *Account, usage Usage) {
	if r.released {
		return
	}
	r.quota.used = r.quota.used.minus(r.usage).plus(usage)
	if r.owner != nil {
		r.owner.used = r.owner.used.minus(r.usage)
	}
	if owner != nil {
		owner.used = owner.used.plus(usage)
	}
	r.owner, r.usage = owner, usage
	r.Meter.bill(owner)
	r.Meter.large.Store(usage.Cells > largeBoardCells)
}

// Account returns the account that the room is charged to.
func (r *Reservation) Account() *Account {
	r.quota.mu.Lock()
	defer r.quota.mu.Unlock()
	return r.owner
}

// Resize changes what the room uses, unless that passes a limit or a share.
func (r *Reservation) Resize(usage Usage) *protocol.Error {
	r.quota.mu.Lock()
	defer r.quota.mu.Unlock()
	refusal := r.quota.checkGrowth(r.owner, usage.minus(r.usage))
	if refusal == nil {
		r.charge(r.owner, usage)
	}
	return refusal
}

// Transfer charges the room to another owner, unless that passes a share.
func (r *Reservation) Transfer(owner *Account) (undo func(), refusal *protocol.Error) {
	r.quota.mu.Lock()
	defer r.quota.mu.Unlock()
	former := r.owner
	if owner != former {
		if refusal := owner.checkGrowth(r.usage); refusal != nil {
			return nil, refusal
		}
	}
	r.charge(owner, r.usage)
	return func() {
		r.quota.mu.Lock()
		defer r.quota.mu.Unlock()
		r.charge(former, r.usage)
	}, nil
}

// Release gives back all that an ended room used, its passes too.
func (r *Reservation) Release() {
	r.quota.mu.Lock()
	defer r.quota.mu.Unlock()
	r.charge(nil, Usage{})
	r.released = true
	for _, g := range r.groups {
		for pass := range g.passes {
			pass.release()
		}
	}
}
