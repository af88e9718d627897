package room

import (
	"math/rand/v2"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
)

// Env is what a room needs from the server around it. A room calls its Keeper
// and Archive in the order that things happen, and their methods must not block
// or call back into it.
type Env struct {
	Keeper  Keeper
	Archive Archive
	// Rand makes seeds and secrets, so outside tests it must be unpredictable.
	Rand        *rand.Rand
	Maps        []engine.Map
	MaxWatchers int
	// Checkpoints is false where no room is ever restored.
	Checkpoints bool
	// NoChat is only shown. Lines are refused before they reach the room.
	NoChat bool
	// Order is the number of the last of the server's orders, which a new room has no need of.
	Order int64
}

// A Keeper lists a room and accounts for what it uses.
type Keeper interface {
	// Resize asks for the room's share of the server to become size.
	Resize(size match.Size) *protocol.Error
	Listed(Listing)
	// Ticked reports how long after its deadline a tick ran.
	Ticked(lateness time.Duration)
	Sent(Traffic)
	// Abandoned says that the room has ended, empty or after a fault.
	Abandoned()
}

// An Archive takes what must outlast a room.
type Archive interface {
	Checkpointed(*State, Listing)
	Finished(Result)
	Recorded(Recording)
	// Rescued stores a game whose only player has lost the connection.
	Rescued(*Save)
	// Closed removes the checkpoint of a room that everyone has left.
	Closed()
	// Failed sets aside the checkpoint of a room that hit a fault.
	Failed(reason string)
	// Available reports whether things are being stored just now. It is asked
	// for every frame.
	Available() bool
}
