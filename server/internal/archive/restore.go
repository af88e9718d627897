package archive

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/outbox"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// AdoptRooms calls adopt for each room of a lone server's last run: now, or when
// a database that can't be opened yet has been.
func (a *Archive) AdoptRooms(ctx context.Context, adopt func(context.Context, store.Checkpoint)) {
	a.adoption.Lock()
	defer a.adoption.Unlock()
	a.adopt = adopt
	if d := a.database.Load(); d.err == nil {
		a.adoptAll(ctx, a.storedRooms(ctx, d))
	}
}

// takeOver starts to use a database that has been opened late. A stored room
// whose name has been taken meanwhile is set aside before it can be overwritten.
func (a *Archive) takeOver(ctx context.Context, d *database) {
	a.adoption.Lock()
	defer a.adoption.Unlock()
	free := slices.DeleteFunc(a.storedRooms(ctx, d), func(c store.Checkpoint) bool {
		taken := a.outbox.Holds(outbox.AboutRoom(c.Room))
		if taken {
			a.setAside(ctx, d, c.Claim, errors.New("its name was taken while the database could not be opened"))
		}
		return taken
	})
	a.database.Store(d)
	if a.adopt != nil {
		a.adoptAll(ctx, free)
	}
}

func (a *Archive) storedRooms(ctx context.Context, d *database) []store.Checkpoint {
	if !d.keepsRooms {
		return nil
	}
	checkpoints, err := d.store.Checkpoints(ctx)
	if err != nil {
		a.config.Log.Error("the rooms of the last run can't be read", "error", err)
	}
	return checkpoints
}

func (a *Archive) adoptAll(ctx context.Context, checkpoints []store.Checkpoint) {
	for _, checkpoint := range checkpoints {
		a.adopt(ctx, checkpoint)
	}
	if len(checkpoints) > 0 {
		a.config.Log.Info("rooms restored", "rooms", len(checkpoints))
	}
}

// Restore builds a room from its checkpoint. One that can't be restored is set
// aside and logged, and gives nil, as does one that the host has closed.
func (a *Archive) Restore(ctx context.Context, checkpoint store.Checkpoint, build func(*room.State) (*room.Core, error)) *room.Core {
	core, err := decode(checkpoint.Room, checkpoint.Data, a.Orders(), build)
	if errors.Is(err, errClosed) {
		a.outbox.Add(outbox.Closed(outbox.Source{Claim: checkpoint.Claim, Owner: checkpoint.Owner}))
		return nil
	} else if err != nil {
		a.setAside(ctx, a.database.Load(), checkpoint.Claim, err)
		return nil
	}
	return core
}

func (a *Archive) setAside(ctx context.Context, d *database, claim store.Claim, why error) {
	log := a.config.Log.With("room", room.LogName(claim.Room))
	log.Error("a room can't be restored, and is set aside", "error", why)
	if err := d.store.SetAside(ctx, claim, why.Error()); err != nil {
		log.Error("the room could not be set aside", "error", err)
	}
}

// decode builds something from a stored state, of which no fault may stop the server. The
// state first obeys the orders that it has missed. A save has no name.
func decode[T any](name string, data []byte, book *orders.Book, build func(*room.State) (T, error)) (built T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it caused a fault: %v", cause)
		}
	}()
	state, err := room.DecodeState(data)
	if err != nil {
		return built, err
	}
	if book.Closes(name, state.Order) {
		return built, errClosed
	}
	if err := state.Obey(book); err != nil {
		return built, err
	}
	return build(state)
}
