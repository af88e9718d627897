package hub

import (
	"cmp"
	"context"
	"math/rand/v2"
	"strconv"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// A room can fill, close or be made by someone else between looking it up and
// entering it; then the search starts again.
const (
	maxAttempts  = 20
	attemptGap   = 10 * time.Millisecond
	placeTimeout = 5 * time.Second
)

// A placement is a member of a room here, the node that has the room, or a relay
// to that node. The zero placement means: look again.
type placement struct {
	tenant *tenant
	member *room.Member
	owner  store.Node
	relay  Relay
}

// A request is a checked join.
type request struct {
	*Visitor
	join    *protocol.Join
	entrant room.Entrant
	trail
}

func (h *Hub) place(r *request) (placement, *protocol.Error) {
	ctx, cancel := context.WithTimeout(h.ctx, placeTimeout)
	defer cancel()
	for attempt := range maxAttempts {
		p, refusal := h.tryToPlace(ctx, r)
		if p.owner.ID != "" {
			p, refusal = h.forward(ctx, r, p.owner)
		}
		if refusal != nil || p.member != nil || p.relay != nil {
			return p, refusal
		}
		if h.Stopping() {
			return p, shuttingDown()
		}
		time.Sleep(time.Duration(attempt) * attemptGap)
	}
	return placement{}, protocol.Errorf(protocol.CodeUnavailable, "This room is changing hands. Try again in a moment.")
}

func (h *Hub) tryToPlace(ctx context.Context, r *request) (placement, *protocol.Error) {
	name := protocol.CleanRoom(r.Room)
	switch {
	case r.join.Resume != "":
		return h.enterNamed(ctx, r, room.OfResume(r.join.Resume))
	case r.join.Load != "":
		return h.load(ctx, r, room.PrivateName(cmp.Or(name, animal(0)), newRandom()))
	case r.join.Options.Private && !room.IsPrivateName(name):
		return h.create(ctx, r, room.PrivateName(cmp.Or(name, animal(0)), newRandom()))
	case name != "":
		return h.enterNamed(ctx, r, name)
	}
	return h.quickMatch(ctx, r)
}

func (h *Hub) enterNamed(ctx context.Context, r *request, name string) (placement, *protocol.Error) {
	if t := h.find(name); t != nil {
		return enter(r, t)
	}
	if p, found, refusal := h.locate(ctx, r, name); found {
		return p, refusal
	}
	switch t := h.find(name); {
	case t != nil:
		return enter(r, t)
	case h.Stopping():
		return placement{}, shuttingDown()
	case r.join.Resume != "":
		return placement{}, room.UnknownResume()
	}
	return h.create(ctx, r, name)
}

func enter(r *request, t *tenant) (placement, *protocol.Error) {
	r.entrant.Invite = r.Invite(t.claim.Room)
	member, refusal := t.room.Join(r.entrant)
	if member == nil {
		return placement{}, refusal
	}
	return placement{tenant: t, member: member}, nil
}

func (h *Hub) create(ctx context.Context, r *request, name string) (placement, *protocol.Error) {
	options := r.join.Options
	options.Private = room.IsPrivateName(name)
	rules, refusal := room.Resolve(r.join.Mode, r.join.Speed, options, h.Maps)
	if refusal != nil {
		return placement{}, refusal
	}
	t, env := h.newTenant(name, "")
	if opened, refusal := h.open(ctx, r, t, room.New(name, rules, env)); !opened {
		return placement{}, refusal
	}
	return enter(r, t)
}

func (h *Hub) quickMatch(ctx context.Context, r *request) (placement, *protocol.Error) {
	// Options count only for a new room, but a wrong one is refused either way.
	rules, refusal := room.Resolve(r.join.Mode, r.join.Speed, r.join.Options, h.Maps)
	if refusal != nil {
		return placement{}, refusal
	}
	select {
	case h.matching <- struct{}{}:
		defer func() { <-h.matching }()
	case <-ctx.Done():
		return placement{}, protocol.Errorf(protocol.CodeUnavailable, "Quick match is busy. Try again in a moment.")
	}
	for _, t := range h.matches(rules, r.join.Watch) {
		if p, _ := enter(r, t); p.member != nil {
			return p, nil
		}
	}
	if p, found, refusal := h.matchElsewhere(ctx, r, rules); found {
		return p, refusal
	}
	name := animal(r.clashes)
	for digits := r.clashes + 1; h.find(name) != nil; digits++ {
		name = animal(digits)
	}
	return h.create(ctx, r, name)
}

// animal makes up a name that is easy to say across a room.
// Otter is left out: examples and tests name a room of their own that.
func animal(digits int) string {
	names := []string{
		"osprey", "badger", "heron", "panda", "gecko", "koala", "lemur", "moose", "newt", "owl", "puffin", "quail", "raven", "seal", "tapir", "walrus",
		"yak", "zebra", "bison", "crane", "dingo", "egret", "ferret", "goose", "hare", "ibis", "jackal", "kiwi", "llama", "marten", "robin", "wombat",
	}
	name := names[rand.IntN(len(names))]
	for range digits {
		name += strconv.Itoa(rand.IntN(10))
	}
	return name
}
