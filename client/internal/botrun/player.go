// Package botrun lets a bot play a seat in a room. The bot is a program that
// reads frames, or a Battlesnake web server. Package bots is the way in.
package botrun

import (
	"context"
	"fmt"
	"strings"
	"time"

	"golang.org/x/time/rate"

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
	// Close frees all that the player holds, processes included.
	Close()
}

// A Question is a frame as it is put to a player.
type Question struct {
	// Game names the snake's present life, and no other.
	Game  string
	Frame *protocol.Frame
	You   int
	// Deadline is when the answer is due.
	Deadline time.Time
	// Grace is a later deadline, if the room can wait, for a program that has
	// only just been started.
	Grace time.Time
}

// A Kind is a sort of Fault.
type Kind int

// The ways in which a bot can fail a turn.
const (
	Timeout  Kind = iota // it was late or silent
	Crash                // it exited, or can't be reached
	Nonsense             // it sent something other than one direction
	kinds
)

// A Fault is why a bot's snake kept its heading.
type Fault struct {
	Kind Kind
	// Reason continues a sentence that begins with the bot's name. It is safe to print.
	Reason string
	// Lasting says that the bot is out of action until its snake's next life.
	Lasting bool
}

func (f *Fault) Error() string { return f.Reason }

// A Sieve thins out one bot's faults to what is worth printing: of each kind
// the first three, and then one every ten seconds. Any goroutine may use it.
type Sieve struct{ byKind [kinds]rate.Sometimes }

// NewSieve returns a sieve that has seen no fault.
func NewSieve() *Sieve {
	s := &Sieve{}
	for i := range s.byKind {
		s.byKind[i].First, s.byKind[i].Interval = 3, 10*time.Second
	}
	return s
}

// Pass calls show if the fault is worth it.
func (s *Sieve) Pass(fault *Fault, show func()) { s.byKind[fault.Kind].Do(show) }

func faultf(kind Kind, format string, args ...any) *Fault {
	const maxReasonRunes = 300
	return &Fault{Kind: kind, Reason: protocol.CleanText(fmt.Sprintf(format, args...), maxReasonRunes)}
}

func late(q Question) *Fault {
	return faultf(Timeout, "did not answer within the turn's %d ms", q.Frame.TickMS)
}

// parseDir reads a direction in any letter case.
func parseDir(answer string) (protocol.Dir, error) {
	if dir := protocol.Dir(strings.ToLower(strings.TrimSpace(answer))); dir.Valid() {
		return dir, nil
	}
	return "", faultf(Nonsense, "answered %.40q instead of up, down, left or right", answer)
}
