package archive

import (
	"context"
	cryptorand "crypto/rand"
	"errors"
	"math/rand/v2"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/outbox"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

const saveTimeout = 8 * time.Second

// Save returns once the game is on disk, with the id under which it stands. Not
// even a shutdown cuts it short. The room's lock must not be held.
func (r *Room) Save(owner string, save *room.Save) (id string, refusal *protocol.Error) {
	return r.archive.putSave(r.config, owner, save)
}

func (a *Archive) putSave(from RoomConfig, _ string, save *room.Save) (id string, refusal *protocol.Error) {
	ctx, cancel := context.WithTimeout(context.Background(), saveTimeout)
	defer cancel()
	db, err := a.Store(ctx)
	if err == nil {
		err = db.PutSave(ctx, from.Claim, outbox.StoredSave(save))
	}
	switch {
	case err == nil:
		return save.ID, nil
	case errors.Is(err, store.ErrTooManySaves):
		return "", protocol.Errorf(protocol.CodeTooManySaves, "The game was not saved: %v. Delete a save first.", err)
	case errors.Is(err, store.ErrFull):
		return "", protocol.Errorf(protocol.CodeSaveFailed, "The game was not saved: %v.", err)
	case errors.Is(err, store.ErrFenced):
		from.Fenced()
	}
	return "", protocol.Errorf(protocol.CodeSaveFailed, "The game was not saved: %s.", a.explain(err))
}

// Import stores the picture of a solo game as a player's save.
func (a *Archive) Import(owner, player string, frame *protocol.Frame) (id string, refusal *protocol.Error) {
	var seed [32]byte
	cryptorand.Read(seed[:])
	save, refusal := room.Import(frame, player, rand.New(rand.NewChaCha8(seed)), time.Now())
	if refusal != nil {
		return "", refusal
	}
	return a.putSave(RoomConfig{}, owner, save)
}

// Export shows a player's save.
func (a *Archive) Export(ctx context.Context, player, id string) (frame *protocol.Frame, refusal *protocol.Error) {
	_, refusal = a.Load(ctx, player, id, func(saved room.Loaded) (_ *room.Core, err error) {
		frame, err = room.Picture(saved.State, a.config.Maps)
		return nil, err
	})
	return frame, refusal
}

// Load builds a room from one of a player's saves.
func (a *Archive) Load(ctx context.Context, player, id string, build func(room.Loaded) (*room.Core, error)) (*room.Core, *protocol.Error) {
	db, err := a.Store(ctx)
	var save store.Save
	if err == nil {
		save, err = db.Save(ctx, player, protocol.CleanText(id, protocol.MaxRoomRunes))
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil, protocol.Errorf(protocol.CodeUnknownSave, "You have no such save here. A save opens only with the token that made it.")
	} else if err != nil {
		return nil, a.Refusal(err)
	}
	core, err := decode(save.Data, func(state *room.State) (*room.Core, error) { return build(room.Loaded{ID: save.ID, State: state}) })
	if err != nil {
		return nil, protocol.Errorf(protocol.CodeBadSave, "This save can't be opened, and was left as it is: %v.", err)
	}
	return core, nil
}
