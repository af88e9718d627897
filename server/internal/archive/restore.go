package archive

import (
	"context"
	"fmt"

	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// AdoptRooms calls adopt for each room of a lone server's last run: now, or when
// a database that can't be opened yet has been.
func (a *Archive) AdoptRooms(ctx context.Context, adopt func(context.Context, store.Checkpoint)) {
	checkpoints, err := a.db.Checkpoints(ctx)
	if err != nil {
		a.config.Log.Error("the rooms of the last run can't be read", "error", err)
	}
	for _, checkpoint := range checkpoints {
		adopt(ctx, checkpoint)
	}
	if len(checkpoints) > 0 {
		a.config.Log.Info("rooms restored", "rooms", len(checkpoints))
	}
}

// Restore builds a room from its checkpoint. One that can't be restored is set
// aside and logged, and gives nil.
func (a *Archive) Restore(ctx context.Context, checkpoint store.Checkpoint, build func(*room.State) (*room.Core, error)) *room.Core {
	core, err := decode(checkpoint.Data, build)
	if err == nil {
		return core
	}
	log := a.config.Log.With("room", room.LogName(checkpoint.Room))
	log.Error("a room can't be restored, and is set aside", "error", err)
	if err := a.db.SetAside(ctx, checkpoint.Claim, err.Error()); err != nil {
		log.Error("the room could not be set aside", "error", err)
	}
	return nil
}

// decode builds something from a stored state, of which no fault may stop the server.
func decode[T any](data []byte, build func(*room.State) (T, error)) (built T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it caused a fault: %v", cause)
		}
	}()
	state, err := room.DecodeState(data)
	if err != nil {
		return built, err
	}
	return build(state)
}
