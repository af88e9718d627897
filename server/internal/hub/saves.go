package hub

import (
	"context"
	"errors"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/outbox"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/socket"
	"snake.example/snake/server/internal/store"
)

const saveTimeout = 8 * time.Second

func (h *Hub) answerSave(conn *socket.Conn, claim store.Claim, save *room.Save) {
	if refusal := h.putSave(claim, save); refusal != nil {
		conn.Refuse(refusal)
		return
	}
	conn.Send(room.Packet{Text: protocol.Encode(&protocol.Saved{ID: save.ID})})
}

// putSave returns once the save is on disk. Not even a shutdown cuts it short.
func (h *Hub) putSave(claim store.Claim, save *room.Save) *protocol.Error {
	ctx, cancel := context.WithTimeout(context.Background(), saveTimeout)
	defer cancel()
	db, err := h.Outbox.Store(ctx)
	if err == nil {
		err = db.PutSave(ctx, claim, outbox.StoredSave(save))
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, store.ErrTooManySaves):
		return protocol.Errorf(protocol.CodeTooManySaves, "The game was not saved: %v. Delete a save first.", err)
	case errors.Is(err, store.ErrFull):
		return protocol.Errorf(protocol.CodeSaveFailed, "The game was not saved: %v.", err)
	case errors.Is(err, store.ErrFenced):
		h.Drop(claim)
	}
	return protocol.Errorf(protocol.CodeSaveFailed, "The game was not saved: %s.", h.explain(err))
}

// Import stores the picture of a solo game as a player's save.
func (h *Hub) Import(player string, frame *protocol.Frame) (id string, refusal *protocol.Error) {
	save, refusal := room.Import(frame, player, newRandom(), time.Now())
	if refusal != nil {
		return "", refusal
	}
	return save.ID, h.putSave(store.Claim{}, save)
}

// Export shows a player's save.
func (h *Hub) Export(ctx context.Context, player, id string) (frame *protocol.Frame, refusal *protocol.Error) {
	_, refusal = h.openSave(ctx, player, id, func(state *room.State) (_ *room.Core, err error) {
		frame, err = room.Picture(state, h.Maps)
		return nil, err
	})
	return frame, refusal
}

func (h *Hub) load(ctx context.Context, r *request, name string) (placement, *protocol.Error) {
	t, env := h.newTenant(name)
	core, refusal := h.openSave(ctx, r.entrant.Player, r.join.Load, func(state *room.State) (*room.Core, error) {
		return room.JoinSaved(name, room.Loaded{ID: r.join.Load, State: state}, env, &r.entrant, time.Now())
	})
	if refusal != nil {
		return placement{}, refusal
	}
	if opened, refusal := h.open(ctx, r, t, core); !opened {
		return placement{}, refusal
	}
	return enter(r, t)
}

func (h *Hub) openSave(ctx context.Context, player, id string, build func(*room.State) (*room.Core, error)) (*room.Core, *protocol.Error) {
	db, err := h.Outbox.Store(ctx)
	var save store.Save
	if err == nil {
		save, err = db.Save(ctx, player, protocol.CleanText(id, protocol.MaxRoomRunes))
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil, protocol.Errorf(protocol.CodeUnknownSave, "You have no such save here. A save opens only with the token that made it.")
	} else if err != nil {
		return nil, h.Unavailable(err)
	}
	core, err := restore(save.Data, build)
	if err != nil {
		return nil, protocol.Errorf(protocol.CodeBadSave, "This save can't be opened, and was left as it is: %v.", err)
	}
	return core, nil
}

// Unavailable refuses what needed the database when that failed with err.
func (h *Hub) Unavailable(err error) *protocol.Error {
	if h.Stopping() {
		return shuttingDown()
	}
	return protocol.Errorf(protocol.CodeUnavailable, "That can't be done now: %s. Running games go on; try again later.", h.explain(err))
}

// explain logs a failure of the database, and says what a player may know of it.
func (h *Hub) explain(err error) string {
	h.Metrics.StoreErrors.Inc()
	h.Log.Error("the database failed", "error", err)
	if h.Candid {
		return err.Error()
	}
	return "the server's database is unreachable, full or damaged"
}
