package store

import (
	"errors"
	"fmt"
	"testing"
	"time"
)

// expectSoundTotals compares the running sums with the rows themselves.
func expectSoundTotals(t *testing.T, s *Store) {
	t.Helper()
	for name, rows := range map[string]string{
		totalGames:       `count(*) AS amount FROM games`,
		totalSaveBytes:   fmt.Sprintf(`sum(length(data) + %d) AS amount FROM saves`, rowBytes),
		totalReplayBytes: fmt.Sprintf(`sum(length(data) + %d) AS amount FROM replays`, rowBytes),
	} {
		equal(t, count(t, s, `SELECT amount FROM totals WHERE name = '`+name+`'`), count(t, s, `SELECT `+rows))
		actual, recorded := `SELECT owner, `+rows+` GROUP BY owner`, `SELECT owner, amount FROM holdings WHERE name = '`+name+`'`
		for _, difference := range []string{actual + ` EXCEPT ` + recorded, recorded + ` EXCEPT ` + actual} {
			equal(t, count(t, s, `SELECT count(*) FROM (`+difference+`) AS wrong`), 0)
		}
	}
}

func testSaveShares(t *testing.T, s *Store) {
	const size = 1 << 10
	s.maxSaveBytes = 256 * size
	made := 0
	// hoard saves under ever new tokens until it is refused.
	hoard := func(owner string, most int) (stored int, err error) {
		for ; stored < most; stored++ {
			made++
			if _, err := s.PutSave(t.Context(), Claim{}, owner, Save{ID: "a", Player: fmt.Sprint(made), Data: make([]byte, size-rowBytes)}); err != nil {
				return stored, err
			}
		}
		return stored, nil
	}
	for i, want := range []int{64, 64, 64, 1, 1} {
		stored, err := hoard(fmt.Sprint("heavy", i), 999)
		is(t, err, ErrShareUsed)
		equal(t, stored, want)
	}
	_, err := hoard("newcomer", 1)
	ok(t, err)
	// Past its share, an owner can still replace a save, and its rescues fail alone.
	_, err = s.PutSave(t.Context(), Claim{}, "heavy0", Save{ID: "a", Player: "1", Tick: 1, Data: make([]byte, size-rowBytes)})
	ok(t, err)
	receipts, err := s.Write(t.Context(), []Update{{Owner: "heavy0", Rescue: &Save{ID: "b", Player: "1"}}, solo(1, "ada", "easy", 1)})
	ok(t, err)
	equal(t, []bool{errors.Is(receipts[0].Refusal, ErrShareUsed), receipts[1].Refusal == nil}, []bool{true, true})

	stored, err := hoard("", 999)
	is(t, err, ErrFull)
	equal(t, stored, 61)
	equal(t, count(t, s, `SELECT count(*) FROM saves`), 256)
	expectSoundTotals(t, s)
}

func TestASchoolsSavesAreWithinItsShare(t *testing.T) {
	// Sixty people who each keep as many saves as they may, of a long game.
	const school = 60 * MaxSaves * (32<<10 + rowBytes)
	if share := saveShare(MaxSaveBytes, MaxSaveBytes/2); school > share {
		t.Errorf("%d bytes are past the share of %d", school, share)
	}
}

func testTheBiggestUserGoesFirst(t *testing.T, s *Store) {
	const rows = 100
	limits, n := Limits{Games: rows, ReplayBytes: rows * rowBytes}, 0
	play := func(owner string, rounds int) {
		for range rounds {
			n++
			u := solo(n, owner, "easy", 0)
			u.Owner, u.Result.Ranked = owner, false
			write(t, s, u, Update{Owner: owner, Replay: &Replay{ID: fmt.Sprint(n), At: at(n)}})
			trim(t, s, limits)
		}
	}
	held := func(owner string) []int {
		where := ` WHERE owner = '` + owner + `'`
		return []int{count(t, s, `SELECT count(*) FROM games`+where), count(t, s, `SELECT count(*) FROM replays`+where)}
	}
	play("", 40)
	play("home", 10)
	play("flood", 50)
	equal(t, held("flood"), []int{50, 50})
	play("flood", 60)
	play("home", 10)
	equal(t, [][]int{held(""), held("home"), held("flood")}, [][]int{{40, 40}, {20, 20}, {40, 40}})
	equal(t, count(t, s, `SELECT min(number) FROM games WHERE owner = 'flood'`), 71)
	expectSoundTotals(t, s)
}

func testAmongSmallUsersTheOldestGoesFirst(t *testing.T, s *Store) {
	const rows = 4 * safeShare
	var updates []Update
	for n := range rows + 2 {
		// The newest owner has the most, but no more than is safe.
		updates = append(updates, Update{Owner: fmt.Sprint(min(n, rows-2)), Replay: &Replay{ID: fmt.Sprint(n), At: at(n)}})
	}
	write(t, s, updates...)
	trim(t, s, Limits{ReplayBytes: rows * rowBytes})
	equal(t, count(t, s, `SELECT count(*) FROM replays WHERE id IN ('0', '1')`), 0)
	equal(t, count(t, s, `SELECT count(*) FROM replays`), rows)
	expectSoundTotals(t, s)
}

func testListings(t *testing.T, s *Store) {
	ctx, node := t.Context(), enroll(t, s, "node", time.Minute)
	listings := map[string]Listing{
		"plain":   {Mode: "race", Players: 1, Open: true},
		"odd":     {Mode: "race", Players: 2, Open: true, Variant: "slow"},
		"locked":  {Mode: "race", Players: 3, Locked: true},
		"pending": {Mode: "race", Players: 4, Pending: true},
	}
	for name, l := range listings {
		claim, err := s.Found(ctx, node.ID, name, Listing{}, nil)
		ok(t, err)
		write(t, s, Update{Claim: claim, Owner: "home", Listing: l, Checkpoint: []byte("state")})
	}
	listed, err := s.Rooms(ctx, "", 10)
	ok(t, err)
	equal(t, listed, []Listed{{"locked", listings["locked"]}, {"odd", listings["odd"]}, {"plain", listings["plain"]}})
	for variant, want := range map[string]string{"": "plain", "fast": "plain", "slow": "odd"} {
		for _, watching := range []bool{false, true} {
			room, _, err := s.Match(ctx, Search{Mode: "race", Variant: variant, Watching: watching})
			ok(t, err)
			equal(t, room, want)
		}
	}
	taken, err := s.Take(ctx, node.ID, "plain")
	ok(t, err)
	equal(t, taken.Owner, "home")
}
