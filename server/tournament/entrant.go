package tournament

import (
	"context"

	"snake.example/snake/engine/bot"
	"snake.example/snake/protocol"
)

// An Entrant is a named bot.
type Entrant struct {
	Name string
	// Start makes a player for one game, so that no game depends on another. It is
	// called from several goroutines at once, and its error ends the tournament.
	// Without it the entrant is the built-in bot of that Level.
	Start func(context.Context, Seat) (Player, error)
	Level bot.Level
}

// A Seat is an entrant's part in one game.
type Seat struct {
	// Game tells the game from the tournament's others, and You is the snake's id.
	Game string
	You  int
	// Report logs the end of a sentence that begins with the entrant's name.
	Report func(tick int, fault string)
}

// A Player is a bot from outside, in one game. The game waits for it, so it
// keeps its own time.
type Player interface {
	// Move gets each frame in turn, the last one too, to be read only and only
	// during the call. It returns the next heading, or "" to keep the present one.
	Move(context.Context, *protocol.Frame) protocol.Dir
	// Faults counts, for the table, what it has done wrong.
	Faults() (timeouts, crashes, badAnswers int)
	Close()
}
