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
	// Version, which is optional, stands for the bot's code. A stopped tournament
	// goes on only with the same one.
	Version string
}

// A Seat is an entrant's part in one game.
type Seat struct {
	// Game tells the game from all others, also of other tournaments, and You is
	// the snake's id.
	Game string
	You  int
	// Number is the game's place in the schedule, from 1.
	Number int
	// Report logs the end of a sentence that begins with the entrant's name.
	Report func(tick int, fault string)
	// Log logs a line as it is.
	Log func(line string)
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

// A Witness is a Player that can say what its faults have cost it.
type Witness interface {
	// LatestFault names what went wrong on its latest move, if anything did. Should
	// the snake die of that move, this is the cause.
	LatestFault() protocol.Cause
	// Failure says why it has not made one move in this game, or else is empty.
	Failure() string
}
