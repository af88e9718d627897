package archive

import (
	"context"
	cryptorand "crypto/rand"
	"errors"
	"math/rand/v2"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/outbox"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

const saveTimeout = 8 * time.Second

var errForgotten = errors.New("the player has been forgotten")

// Save returns once the game is on disk, with the id under which it stands. Not
// even a shutdown cuts it short. The room's lock must not be held.
func (r *Room) Save(owner string, save *room.Save) (id string, refusal *protocol.Error) {
	return r.archive.save(r.source(), owner, save)
}

func (a *Archive) save(from outbox.Source, owner string, save *room.Save) (id string, refusal *protocol.Error) {
	id, err := a.putSave(from.Claim, owner, save)
	switch {
	case err == nil:
		return id, nil
	case errors.Is(err, errForgotten):
		return "", room.Forgotten()
	case errors.Is(err, store.ErrTooManySaves):
		return "", protocol.Errorf(protocol.CodeTooManySaves, "The game was not saved: %v. Delete a save first.", err)
	case errors.Is(err, store.ErrShareUsed):
		return "", protocol.Errorf(protocol.CodeSaveFailed, "The game was not saved: %v. Delete some saves first.", err)
	case errors.Is(err, store.ErrFull):
		return "", protocol.Errorf(protocol.CodeSaveFailed, "The game was not saved: %v.", err)
	case errors.Is(err, store.ErrFenced):
		from.Fenced()
	default:
		a.outbox.Add(outbox.Probe())
	}
	return "", protocol.Errorf(protocol.CodeSaveFailed, "The game was not saved: %s.", a.explain(err))
}

func (a *Archive) putSave(claim store.Claim, owner string, save *room.Save) (id string, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), saveTimeout)
	defer cancel()
	db, err := a.Store(ctx)
	if err != nil {
		return "", err
	}
	done, err := a.saving.take(ctx, owner)
	if err != nil {
		return "", err
	}
	defer done()
	stored := StoredSave(save)
	stored.Data = save.State.Encode()
	err = a.obeying(ctx, func(book *orders.Book) error {
		amended := amendSave(stored, book)
		if amended == nil {
			return errForgotten
		}
		id, err = db.PutSave(ctx, claim, owner, *amended)
		return err
	})
	return id, err
}

// Import stores the picture of a solo game as a player's save.
func (a *Archive) Import(owner, player string, frame *protocol.Frame) (id string, refusal *protocol.Error) {
	var seed [32]byte
	cryptorand.Read(seed[:])
	save, refusal := room.Import(frame, player, rand.New(rand.NewChaCha8(seed)), time.Now())
	if refusal != nil {
		return "", refusal
	}
	save.State.Order = a.Orders().Latest
	return a.save(outbox.Source{}, owner, save)
}

// Export shows a player's save.
func (a *Archive) Export(ctx context.Context, player, id string) (frame *protocol.Frame, refusal *protocol.Error) {
	_, refusal = a.Load(ctx, player, id, func(saved room.Loaded) (_ *room.Core, err error) {
		frame, err = room.Picture(saved.State, a.config.Maps)
		return nil, err
	})
	return frame, refusal
}

// Saves lists a player's saves, newest first, without their data.
func (a *Archive) Saves(ctx context.Context, player string) ([]store.Save, error) {
	db, err := a.Store(ctx, outbox.AboutPlayer(player))
	if err != nil {
		return nil, err
	}
	saves, err := db.Saves(ctx, player)
	for i := 0; err == nil && i < len(saves); i++ {
		if saves[i].Round == "" {
			saves[i].Finished, err = finishedByData(ctx, db, saves[i])
		}
	}
	return saves, err
}

// finishedByData is for a save of database 1, whose round is only in its data.
// One that can't be opened, or has just been deleted, is not finished.
func finishedByData(ctx context.Context, db *store.Store, listed store.Save) (finished bool, err error) {
	save, err := db.Save(ctx, listed.Player, listed.ID)
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	_, _ = decode("", save.Data, &orders.Book{}, func(state *room.State) (*room.Core, error) {
		finished, err = db.Finished(ctx, state.ResultRound())
		return nil, nil
	})
	return finished, err
}

// Load builds a room from one of a player's saves.
func (a *Archive) Load(ctx context.Context, player, id string, build func(room.Loaded) (*room.Core, error)) (*room.Core, *protocol.Error) {
	// A join goes on without knowing its person if the database is slow.
	player, err := a.Identify(ctx, player)
	if err != nil {
		return nil, a.Refusal(err)
	}
	db, err := a.Store(ctx, outbox.AboutPlayer(player))
	var save store.Save
	if err == nil {
		save, err = db.Save(ctx, player, protocol.CleanText(id, protocol.MaxRoomRunes))
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil, protocol.Errorf(protocol.CodeUnknownSave, "You have no such save here. A save opens only with the token that made it, or one linked to that.")
	} else if err != nil {
		return nil, a.Refusal(err)
	}
	var readErr error
	core, err := decode("", save.Data, a.Orders(), func(state *room.State) (*room.Core, error) {
		saved := room.Loaded{ID: save.ID, State: state}
		if saved.Finished, readErr = db.Finished(ctx, state.ResultRound()); readErr != nil {
			return nil, readErr
		}
		return build(saved)
	})
	if readErr != nil {
		return nil, a.Refusal(readErr)
	} else if err != nil {
		return nil, protocol.Errorf(protocol.CodeBadSave, "This save can't be opened, and was left as it is: %v.", err)
	}
	return core, nil
}
