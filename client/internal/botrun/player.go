// Package botrun lets a bot play a seat in a room. The bot is a program that
// reads frames, or a Battlesnake web server. Package bots is the way in.
package botrun

import (
	"context"
	"time"

	"snake.example/snake/protocol"
)

// A Player decides one snake's moves. Its errors are *Faults.
type Player interface {
	// Begin says that the snake has been put on the board.
	Begin(ctx context.Context, q Question) error
	// Move returns the next heading, or gives up at the question's deadline.
	Move(ctx context.Context, q Question) (protocol.Dir, error)
	// End says that the round is over or, where snakes return, that this one is out.
	End(ctx context.Context, q Question)
	// Notes returns what the bot has written for people to read since the last call.
	Notes() string
	// Close frees all that the player holds, processes included.
	Close()
}

// A Question is a frame as it is put to a player.
type Question struct {
	// Game names the round, and is the same for all its bots.
	Game  string
	Frame *protocol.Frame
	You   int
	// Deadline is when the answer is due.
	Deadline time.Time
	// Grace is a later deadline, if the room can wait, for a program that has
	// only just been started.
	Grace time.Time
}
