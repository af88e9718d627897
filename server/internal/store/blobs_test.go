package store

import (
	"errors"
	"fmt"
	"slices"
	"testing"
)

func testSaves(t *testing.T, s *Store) {
	ctx := t.Context()
	old := Save{ID: "a", Player: "ada", Mode: "traps", Speed: "easy", Score: 3, Length: 6, At: at(1), Data: []byte{0, 255, 1}}
	recent := Save{ID: "b", Player: "ada", Mode: "pond", At: at(2), Data: []byte("b")}
	ok(t, put(t, s, old))
	ok(t, put(t, s, recent))

	_, err := s.Save(ctx, "bo", "a")
	is(t, err, ErrNotFound)
	is(t, s.DeleteSave(ctx, "bo", "a"), ErrNotFound)
	ok(t, put(t, s, Save{ID: "a", Player: "bo", At: at(3)}))
	if put(t, s, Save{ID: "g"}) == nil {
		t.Fatal("a guest saved")
	}

	got, err := s.Save(ctx, "ada", "a")
	ok(t, err)
	equal(t, got, old)
	listed, err := s.Saves(ctx, "ada")
	ok(t, err)
	old.Data, recent.Data = nil, nil
	equal(t, listed, []Save{recent, old})

	old.Score, old.At, old.Data = 4, at(5), []byte("later")
	ok(t, put(t, s, old))
	got, err = s.Save(ctx, "ada", "a")
	ok(t, err)
	equal(t, got, old)

	ok(t, errors.Join(s.DeleteSave(ctx, "ada", "a"), s.DeleteSave(ctx, "ada", "b"), s.DeleteSave(ctx, "bo", "a")))
	is(t, s.DeleteSave(ctx, "ada", "a"), ErrNotFound)
	equal(t, count(t, s, `SELECT amount FROM totals WHERE name = 'save_bytes'`), 0)
}

func testSaveLimits(t *testing.T, s *Store) {
	save := func(player string, id, size int) error {
		return put(t, s, Save{ID: fmt.Sprint(id), Player: player, At: at(id), Data: make([]byte, size)})
	}
	together(t, MaxSaves+4, func(id int) error {
		if err := save("ada", id, 0); !errors.Is(err, ErrTooManySaves) {
			return err
		}
		return nil
	})
	saves, err := s.Saves(t.Context(), "ada")
	ok(t, err)
	equal(t, len(saves), MaxSaves)
	ok(t, put(t, s, saves[0]))
	is(t, save("ada", 999, 0), ErrTooManySaves)

	s.maxSaveBytes = (MaxSaves+1)*rowBytes + 1000
	ok(t, save("bo", 1, 1000))
	is(t, save("bo", 2, 0), ErrFull)
	is(t, save("bo", 1, 1001), ErrFull)
	kept, err := s.Save(t.Context(), "bo", "1")
	ok(t, err)
	equal(t, len(kept.Data), 1000)
}

func testReplays(t *testing.T, s *Store) {
	for _, r := range slices.Repeat([]Replay{
		{ID: "a", At: at(1), Players: []string{"ada"}},
		{ID: "b", At: at(2), Private: true, Players: []string{"ada", "ada", ""}, Data: []byte("secret")},
		{ID: "c", At: at(2)},
		{ID: "d", At: at(2), Private: true, Players: []string{"bo"}},
		{ID: "e", At: at(3), Mode: "race", Ticks: 70, Names: []string{`A "d", a`, "小蛇"}, Data: []byte("e")},
		{ID: "b", At: at(9), Data: []byte("second")},
	}, 2) {
		write(t, s, Update{Replay: &r})
	}
	equal(t, replayIDs(t, s, "ada"), []string{"e", "c", "b", "a"})
	equal(t, replayIDs(t, s, "bo"), []string{"e", "d", "c", "a"})
	equal(t, replayIDs(t, s, ""), []string{"e", "c", "a"})

	newest, _, err := s.Replays(t.Context(), "", Page{Limit: 1})
	ok(t, err)
	equal(t, newest, []Replay{{ID: "e", At: at(3), Mode: "race", Ticks: 70, Names: []string{`A "d", a`, "小蛇"}}})
	data, err := s.Replay(t.Context(), "b")
	ok(t, err)
	equal(t, string(data), "secret")
}

func testTrimReplays(t *testing.T, s *Store) {
	for n := range 5 {
		u := Update{Replay: &Replay{ID: fmt.Sprint(n), At: at(n), Private: true, Players: []string{"ada"}, Data: make([]byte, 1000)}}
		write(t, s, u, u)
	}
	trim(t, s, Limits{ReplayBytes: 3 * (1000 + rowBytes)})
	equal(t, replayIDs(t, s, "ada"), []string{"4", "3", "2"})
	equal(t, count(t, s, `SELECT count(*) FROM replay_players`), 3)
	_, err := s.Replay(t.Context(), "1")
	is(t, err, ErrNotFound)
}

func checkpoints(t testing.TB, s *Store) []Checkpoint {
	t.Helper()
	all, err := s.Checkpoints(t.Context())
	ok(t, err)
	return all
}

func checkpoint(room, data string) Update {
	return Update{Claim: Claim{Room: room}, Checkpoint: []byte(data)}
}

func testCheckpoints(t *testing.T, s *Store) {
	closing := Update{Claim: Claim{Room: "lynx"}, Closed: true}
	write(t, s, checkpoint("otter", "1"), checkpoint("lynx", "1"), checkpoint("otter", "2"),
		Update{Claim: Claim{Room: "otter"}}, Update{Claim: Claim{Room: "never stored"}}, solo(1, "ada", "easy", 1), closing,
		Update{Claim: Claim{Room: "reopened"}, Closed: true}, checkpoint("reopened", "3"))
	equal(t, checkpoints(t, s), []Checkpoint{{Claim{Room: "otter"}, "", []byte("2")}, {Claim{Room: "reopened"}, "", []byte("3")}})
	equal(t, scoreNames(t, s, ""), []string{"game1"})
}

func testFailedBatch(t *testing.T, s *Store) {
	execute(t, s, `DROP TABLE bests`)
	if _, err := s.Write(t.Context(), []Update{checkpoint("otter", "1"), solo(1, "ada", "easy", 1)}); err == nil {
		t.Fatal("the write succeeded")
	}
	equal(t, checkpoints(t, s), nil)
	equal(t, scoreNames(t, s, ""), nil)
}

func testSetAside(t *testing.T, s *Store) {
	for n := range maxSetAside + 1 {
		write(t, s, checkpoint(fmt.Sprint(n), "odd"))
		ok(t, s.SetAside(t.Context(), Claim{Room: fmt.Sprint(n)}, "too new"))
	}
	equal(t, checkpoints(t, s), nil)
	equal(t, count(t, s, `SELECT count(*) FROM set_aside WHERE reason = 'too new' AND length(checkpoint) = 3`), maxSetAside)
	equal(t, count(t, s, `SELECT count(*) FROM set_aside WHERE room = '0'`), 0)
}
