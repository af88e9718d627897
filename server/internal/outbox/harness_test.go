package outbox

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"snake.example/snake/server/internal/metrics"
	"snake.example/snake/server/internal/store"
)

var errOutage = errors.New("connection refused")

// A ledger is a Store that notes what it is given, by name.
type ledger struct {
	batches [][]string
	// fault may fail a batch that holds the named update.
	fault  func(name string) error
	lapsed store.Claim
	trims  int
}

func nameOf(u store.Update) string {
	switch {
	case u.Rejection != "":
		u.Rejection = ""
		return "aside:" + nameOf(u)
	case u.Result != nil:
		return u.Result.Round
	case u.Replay != nil:
		return string(u.Replay.Data)
	case u.Rescue != nil:
		return string(u.Rescue.Data)
	case u.Checkpoint != nil:
		return string(u.Checkpoint)
	case u.Fault != "":
		return "failed:" + u.Room
	case u.Closed:
		return "closed:" + u.Room
	}
	return "probe"
}

func (l *ledger) Write(_ context.Context, updates []store.Update) ([]store.Receipt, error) {
	var names []string
	receipts := make([]store.Receipt, len(updates))
	for i, u := range updates {
		if l.fault != nil {
			if err := l.fault(nameOf(u)); err != nil {
				return nil, err
			}
		}
		if receipts[i].Fenced = u.Epoch != 0 && u.Claim == l.lapsed; !receipts[i].Fenced {
			names = append(names, nameOf(u))
		}
	}
	l.batches = append(l.batches, names)
	return receipts, nil
}

func (l *ledger) Trim(context.Context, store.Limits) (bool, error) {
	l.trims++
	return false, nil
}

func (l *ledger) stored() string { return strings.Join(slices.Concat(l.batches...), " ") }

// A bench is a queue on a clock that moves only when told to.
type bench struct {
	*Queue
	t        *testing.T
	db       *ledger
	now      time.Time
	outcomes map[string][]Outcome
}

func quiet() Config { return Config{Metrics: metrics.New(), Log: slog.New(slog.DiscardHandler)} }

func newBench(t *testing.T) *bench {
	return &bench{Queue: NewQueue(quiet()), t: t, db: &ledger{}, now: time.Unix(1_800_000_000, 0), outcomes: map[string][]Outcome{}}
}

func from(owner, room string) Source { return Source{Claim: store.Claim{Room: room}, Owner: owner} }

func text(s string) func() []byte { return func() []byte { return []byte(s) } }

func (b *bench) result(from Source, round string) {
	b.Add(Result(from, store.Result{Round: round}, func(o Outcome) { b.outcomes[round] = append(b.outcomes[round], o) }), b.now)
}

func (b *bench) results(from Source, n int) {
	for i := range n {
		b.result(from, fmt.Sprint(from.Room, i))
	}
}

func (b *bench) checkpoint(from Source, name string) {
	b.Add(Checkpoint(from, store.Listing{}, text(name)), b.now)
}

func (b *bench) replay(from Source, name string, rawBytes int) {
	b.Add(Replay(from, store.Replay{ID: name}, rawBytes, text(name)), b.now)
}

// pass lets time go by, and works only when the queue has asked to be woken.
func (b *bench) pass(d time.Duration) {
	end := b.now.Add(d)
	for {
		b.Work(b.t.Context(), b.db, b.now)
		deadline := b.Deadline(b.now)
		if deadline.IsZero() || deadline.After(end) {
			b.now = end
			return
		}
		b.now = deadline
	}
}

func (b *bench) expectEmpty() {
	b.t.Helper()
	left := len(b.rooms) + len(b.topics.queued) + len(b.topics.waiters) + b.writer.stalled
	for _, budget := range b.budgets {
		left += budget.used + len(budget.byOwner)
	}
	equal(b.t, left, 0)
	equal(b.t, b.Available(), true)
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}
