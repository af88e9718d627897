package hub

import (
	"context"
	"errors"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/quota"
	"snake.example/snake/server/internal/room"
)

func (h *Hub) create(ctx context.Context, r *request, name string) (placement, error) {
	return h.open(ctx, r, name, func(env room.Env) (*room.Core, *protocol.Error) {
		rules, refusal := h.resolve(r, room.IsPrivateName(name))
		if refusal != nil {
			return nil, refusal
		}
		return room.New(name, rules, env), nil
	})
}

func (h *Hub) load(ctx context.Context, r *request, name string) (placement, error) {
	return h.open(ctx, r, name, func(env room.Env) (core *room.Core, refusal *protocol.Error) {
		r.account.Measure(func() {
			core, refusal = h.archive.Load(ctx, r.entrant.Player, r.join.Load, func(saved room.Loaded) (*room.Core, error) {
				return room.JoinSaved(name, saved, env, &r.entrant, time.Now())
			})
		})
		return core, refusal
	})
}

// open builds a room, charges it to the client's address, and seats the client.
func (h *Hub) open(ctx context.Context, r *request, name string, build func(room.Env) (*room.Core, *protocol.Error)) (placement, error) {
	if refusal := h.checkRoomName(r, name); refusal != nil {
		return nil, refusal
	}
	// Building can be dear, so whoever can have no room at all hears it first.
	if err := h.checkQuota(r, name, quota.Usage{Rooms: 1}); err != nil {
		return nil, err
	}
	hosted, env := h.rooms.newRoom(name, r.account.Owner())
	core, refusal := build(env)
	if refusal != nil {
		return nil, refusal
	}
	if err := h.checkQuota(r, name, usageOf(core.Size())); err != nil {
		return nil, err
	}
	if r.clashes == 0 {
		if refusal := r.account.NewRoom(); refusal != nil {
			return nil, refusal
		}
	}
	if err := h.register(ctx, r, hosted, core); err != nil {
		if errors.Is(err, errNameTaken) {
			r.clashes++
		}
		return nil, err
	}
	hosted.obey()
	p, err := h.enter(r, hosted, "")
	if err != nil {
		hosted.room.Wake() // which ends a room that nobody has entered
	}
	return p, err
}

func (h *Hub) checkQuota(r *request, name string, usage quota.Usage) error {
	refusal := h.quota.Check(r.account, usage)
	switch {
	case refusal == nil:
		return nil
	case h.rooms.Runs(name): // a friend has just taken the last place, for this very room
		return errNameTaken
	}
	return refusal
}
