package outbox

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"snake.example/snake/server/internal/store"
)

func finished(room, player string) *Job {
	return Result(from("", room), store.Result{Round: room, Entries: []store.Entry{{Player: player}}}, nil)
}

func TestAReaderWaitsOnlyForItsOwnTopic(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db, start := &ledger{}, time.Now()
		o := New(db, quiet())
		o.Add(Replay(from("", "giant"), store.Replay{ID: "giant"}, 1, func() []byte { time.Sleep(time.Second); return []byte("film") }))
		o.Add(finished("otter", "ada"))
		equal(t, o.Await(t.Context(), AboutPlayer("ada")), nil)
		synctest.Wait()
		equal(t, []any{db.stored(), time.Since(start)}, []any{"otter", time.Duration(0)})
		equal(t, o.Await(t.Context(), AboutReplay("giant")), nil)
		equal(t, o.Close(t.Context()), nil)
		equal(t, db.stored(), "otter film")
	})
}

func TestClosingDoesNotWaitLongForReplays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db, start := &ledger{}, time.Now()
		o := New(db, quiet())
		for range 100 {
			o.Add(Replay(from("", "giant"), store.Replay{}, 1, func() []byte { time.Sleep(time.Second); return nil }))
		}
		o.Add(Checkpoint(from("", "giant"), store.Listing{}, text("state")))
		equal(t, o.Close(t.Context()), nil)
		equal(t, []any{db.batches[0], time.Since(start)}, []any{[]string{"state"}, 3 * time.Second})
	})
}

func TestClosingGivesADatabaseThatIsDownALastChance(t *testing.T) {
	for outage, want := range map[time.Duration]error{2 * time.Second: nil, time.Hour: ErrBehind} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			o := New(&ledger{fault: func(string) error { return map[bool]error{true: errOutage}[time.Since(start) < outage] }}, quiet())
			o.Add(finished("otter", "ada"))
			equal(t, o.Await(t.Context(), Everything()), ErrBehind)
			synctest.Wait() // the waiter is woken a moment before the outage is published
			equal(t, o.Available(), false)
			if err := o.Close(context.Background()); !errors.Is(err, want) || time.Since(start) > 3*time.Second {
				t.Errorf("after %v got %v, want %v", time.Since(start), err, want)
			}
		})
	}
}
