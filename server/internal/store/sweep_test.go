package store

import (
	"math/rand/v2"
	"testing"
	"time"

	"snake.example/snake/server/internal/orders"
)

func idsOf(t *testing.T, s *Store, condition string) []int64 {
	ids, err := list(s.read(t.Context()), column[int64], `SELECT id FROM games WHERE `+condition)
	ok(t, err)
	return ids
}

func testSweptLists(t *testing.T, s *Store) {
	ctx, random := t.Context(), rand.New(rand.NewPCG(5, 5))
	for n := range 80 {
		write(t, s, anyGame(random, n))
	}
	ok(t, s.DeleteGames(ctx, append(idsOf(t, s, `ranked AND beaten = 0 OR id % 7 = 0`), 9999)))
	expectLists(t, s)
	ok(t, s.RenameGames(ctx, idsOf(t, s, `player = ''`), "one guest"))
	expectLists(t, s)
	expectSoundTotals(t, s)
	equal(t, count(t, s, `SELECT count(*) FROM leaders WHERE person LIKE ' %'`), 1)
}

func testRetention(t *testing.T, s *Store) {
	ctx := t.Context()
	s.now = func() time.Time { return at(100) }
	write(t, s, solo(1, "ada", "normal", 50), solo(2, "bo", "normal", 40), solo(60, "ada", "normal", 30))
	for _, second := range []int{1, 60} {
		id := at(second).String()
		write(t, s, Update{Replay: &Replay{ID: id, At: at(second), Seats: []ReplaySeat{{1, "ada", "ada"}}, Data: []byte("file")}})
		ok(t, put(t, s, Save{ID: id, Player: "ada", At: at(second), Data: []byte("game")}))
	}
	execute(t, s, `INSERT INTO aliases VALUES ('phone', 'ada'), ('tablet', 'bo')`)
	rows := func() (counts []int) {
		for _, table := range []string{"games", "replays", "replay_seats", "saves", "aliases", "bests", "leaders", "orders"} {
			counts = append(counts, count(t, s, `SELECT count(*) FROM `+table))
		}
		return counts
	}
	for _, action := range []orders.Action{orders.Ban, orders.Export, orders.Export} {
		_, err := s.Order(ctx, orders.Order{Action: action, Person: "cy"})
		ok(t, err)
	}
	ok(t, s.Tidy(ctx, 0))
	equal(t, rows(), []int{3, 2, 2, 2, 2, 2, 2, 3})
	ok(t, s.Tidy(ctx, 50*time.Second))
	equal(t, rows(), []int{1, 1, 1, 1, 1, 1, 1, 3})
	equal(t, best(t, s, "ada", "normal"), 30)
	expectLists(t, s)
	expectSoundTotals(t, s)

	s.now = func() time.Time { return at(1000) }
	ok(t, s.Tidy(ctx, 50*time.Second))
	equal(t, rows(), []int{0, 0, 0, 0, 0, 0, 0, 2})
	expectSoundTotals(t, s)
}

func testMissedOrders(t *testing.T, s *Store) {
	o, err := s.Order(t.Context(), orders.Order{Action: orders.Forget, Person: "ada"})
	ok(t, err)
	game := solo(1, "bo", "normal", 5)
	_, err = s.Write(t.Context(), []Update{game})
	is(t, err, ErrOrdersMissed)
	is(t, put(t, s, Save{ID: "one", Player: "bo"}), ErrOrdersMissed)
	game.Order = o.Number
	write(t, s, game, Update{Closed: true})

	ok(t, s.FinishForgetting(t.Context(), "ada", nil))
	for _, c := range []struct{ days, applying int }{{6, 1}, {8, 0}} {
		s.now = func() time.Time { return o.At.Add(time.Duration(c.days) * 24 * time.Hour) }
		ok(t, s.Tidy(t.Context(), 0))
		equal(t, count(t, s, `SELECT count(*) FROM orders WHERE subject <> ''`), c.applying)
	}
}
