package hub

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"strconv"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/roster"
	"snake.example/snake/server/internal/store"
)

func (h *Hub) quickMatch(ctx context.Context, r *request) (placement, error) {
	// Options count only for a new room, but a wrong one is refused either way.
	rules, refusal := h.resolve(r, false)
	if refusal != nil {
		return nil, refusal
	}
	r.entrant.Quick = true
	wanted := &store.Search{Mode: rules.Name, Speed: string(rules.Speed), Variant: rules.Variant(), Watching: r.entrant.Watch, ExceptRooms: r.tried}
	if !wanted.Watching {
		wanted.Level = levelOf(r.entrant.Profile)
	}
	if owner, found := h.betterElsewhere(ctx, r, *wanted); found {
		return nil, redirect{owner}
	}
	unlock, err := h.matching.Lock(ctx, wanted.Mode+" "+wanted.Variant)
	if err != nil {
		return nil, protocol.Errorf(protocol.CodeUnavailable, "Quick match is busy. Try again in a moment.")
	}
	defer unlock()
	for _, c := range h.rooms.matches(wanted) {
		// Whoever is past a share must not go on to fill the next room.
		if p, err := h.enter(r, c.hostedRoom, ""); err == nil || codeOf(err) == protocol.CodeShareUsed {
			return p, err
		}
	}
	if err := h.matchElsewhere(ctx, r, wanted); !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	name := animal(r.clashes)
	for digits := r.clashes + 1; h.rooms.Runs(name); digits++ {
		name = animal(digits)
	}
	return h.open(ctx, r, name, func(env room.Env) (*room.Core, *protocol.Error) { return room.New(name, rules, env), nil })
}

// levelOf takes someone without a profile for a newcomer, as their room will.
func levelOf(p *roster.Profile) int { return cmp.Or(p, &roster.Profile{}).Current().Level() }

// codeOf returns "" unless err is a refusal.
func codeOf(err error) protocol.Code {
	if refusal, refused := errors.AsType[*protocol.Error](err); refused {
		return refusal.Code
	}
	return ""
}

// animal makes up a name that is easy to say across a room.
func animal(digits int) string {
	names := []string{
		"otter", "badger", "heron", "panda", "gecko", "koala", "lemur", "moose", "newt", "owl", "puffin", "quail", "raven", "seal", "tapir", "walrus",
		"yak", "zebra", "bison", "crane", "dingo", "egret", "ferret", "goose", "hare", "ibis", "jackal", "kiwi", "llama", "marten", "robin", "wombat",
	}
	name := names[rand.IntN(len(names))]
	for range digits {
		name += strconv.Itoa(rand.IntN(10))
	}
	return name
}
