package store

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"
)

func enroll(t testing.TB, s *Store, id string, lease time.Duration) Node {
	t.Helper()
	n := Node{ID: id, Address: "http://" + id}
	ok(t, s.Enroll(t.Context(), n, lease))
	return n
}

func testLapsedClaim(t *testing.T, s *Store) {
	ctx := t.Context()
	frozen := enroll(t, s, "frozen", -time.Second)
	old, err := s.Found(ctx, frozen.ID, "otter", Listing{}, nil)
	ok(t, err)
	write(t, s, Update{Claim: old, Checkpoint: []byte("last")})
	heir := enroll(t, s, "heir", time.Minute)
	_, err = s.Take(ctx, heir.ID, "otter")
	is(t, err, ErrFenced)

	writesNothing := func() {
		late := solo(1, "ada", "easy", 1)
		late.Claim = old
		receipts, err := s.Write(ctx, []Update{
			late, {Claim: old, Checkpoint: []byte("late")}, {Claim: old, Replay: &Replay{ID: "r"}},
			{Claim: old, Rescue: &Save{ID: "a", Player: "ada"}}, {Claim: old, Fault: "why"}, {Claim: old, Closed: true},
		})
		ok(t, err)
		equal(t, receipts, slices.Repeat([]Receipt{{Fenced: true}}, 6))
		_, err = s.PutSave(ctx, old, "", Save{ID: "a", Player: "ada"})
		is(t, err, ErrFenced)
		is(t, s.SetAside(ctx, old, "why"), ErrFenced)
		equal(t, count(t, s, `SELECT sum(amount) FROM totals`), 0)
		equal(t, checkpoints(t, s), []Checkpoint{{Claim{Room: "otter"}, "", []byte("last")}})
	}
	// A node whose own lease is nearly out ends nobody's.
	expired, err := s.Expire(ctx, heir.ID, time.Hour)
	ok(t, err)
	equal(t, expired, nil)
	expired, err = s.Expire(ctx, heir.ID, time.Second)
	ok(t, err)
	equal(t, expired, []Node{frozen})
	writesNothing()

	had, err := s.Renew(ctx, frozen, time.Minute)
	ok(t, err)
	equal(t, had, false)
	checkpoint, err := s.Take(ctx, heir.ID, "otter")
	ok(t, err)
	equal(t, string(checkpoint.Data), "last")
	writesNothing()
}

func testOneOwner(t *testing.T, s *Store) {
	const nodes = 6
	for i := range nodes {
		enroll(t, s, fmt.Sprint(i), time.Minute)
	}
	write(t, s, checkpoint("orphan", "state"))
	for name, try := range map[string]func(node string) (Claim, error){
		"a name": func(node string) (Claim, error) { return s.Found(t.Context(), node, "otter", Listing{}, nil) },
		"a quick match": func(node string) (Claim, error) {
			return s.Found(t.Context(), node, "room"+node, Listing{Mode: "race", Open: true}, &Search{Mode: "race"})
		},
		"an orphan": func(node string) (Claim, error) {
			c, err := s.Take(t.Context(), node, "orphan")
			return c.Claim, err
		},
	} {
		var winners atomic.Int32
		together(t, nodes, func(i int) error {
			_, err := try(fmt.Sprint(i))
			if err == nil {
				winners.Add(1)
			} else if errors.Is(err, ErrFenced) {
				return nil
			}
			return err
		})
		if winners.Load() != 1 {
			t.Errorf("%d nodes got %s", winners.Load(), name)
		}
	}
}

func testFrozenTransaction(t *testing.T, s *Store) {
	ctx := t.Context()
	claim, err := s.Found(ctx, enroll(t, s, "frozen", -time.Second).ID, "otter", Listing{}, nil)
	ok(t, err)
	heir := enroll(t, s, "heir", time.Minute)
	err = s.transact(ctx, logged, func(q session) error {
		ok(t, q.hold(claim))
		expired, err := s.Expire(ctx, heir.ID, 0)
		equal(t, len(expired), 1)
		return err
	})
	if err == nil {
		t.Error("the frozen node's transaction was committed")
	}
}
