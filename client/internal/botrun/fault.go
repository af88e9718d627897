package botrun

import (
	"fmt"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

// A Kind is a sort of Fault.
type Kind int

// The ways in which a bot can fail a turn.
const (
	Timeout  Kind = iota // it was late or silent
	Crash                // it exited, or can't be started or reached
	Nonsense             // it sent something other than one direction
	kinds
)

// Cause is what a snake dies of when this kind of fault costs it the fatal turn.
func (k Kind) Cause() protocol.Cause {
	return [kinds]protocol.Cause{protocol.CauseBotTimeout, protocol.CauseBotCrash, protocol.CauseBotAnswer}[k]
}

// A Fault is why a bot's snake kept its heading.
type Fault struct {
	Kind Kind
	// Reason continues a sentence that begins with the bot's name. It is safe to print.
	Reason text.Phrase
	// Lasting says that the bot is out of action until its snake's next life.
	Lasting bool
}

func newFault(kind Kind, reason text.Phrase) *Fault { return &Fault{Kind: kind, Reason: reason} }

func (f *Fault) Error() string { return f.Reason.Error() }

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

func late(q Question) *Fault {
	return newFault(Timeout, text.NewPhrase("bot.late", "ms", q.Frame.TickMS))
}

// parseDir reads a direction in any letter case.
func parseDir(answer string) (protocol.Dir, error) {
	if dir := protocol.Dir(strings.ToLower(strings.TrimSpace(answer))); dir.Valid() {
		return dir, nil
	}
	return "", newFault(Nonsense, text.NewPhrase("bot.no_direction", "answer", quoted(answer)))
}

func quoted(answer string) string { return fmt.Sprintf("%.40q", answer) }

func printable(err error) string {
	const maxRunes = 300
	return protocol.CleanText(err.Error(), maxRunes)
}
