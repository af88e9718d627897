package store

import (
	"fmt"
	"testing"
)

func testFirstResultStands(t *testing.T, s *Store) {
	first := Result{Round: "r", Mode: "race", Speed: "hard", Replay: "film", Ranked: true, At: at(1),
		Entries: []Entry{{Player: "ada", Name: "Ada", Score: 20, Merit: 20, Place: 1, Won: true}, {Name: "Guest", Score: 7, Merit: 7, Place: 2}}}
	second := first
	second.Entries = []Entry{{Player: "ada", Merit: 99}, {Won: true}, {Player: "bo", Merit: 50}}
	write(t, s, Update{Result: &first}, Update{Result: &second})
	write(t, s, Update{Result: &second})

	games, next, err := s.Scores(t.Context(), Ranking{Mode: "race"}, Page{})
	ok(t, err)
	equal(t, next, "")
	equal(t, games, []Game{
		{Number: 1, Name: "Ada", Mode: "race", Speed: "hard", Replay: "film", Score: 20, Merit: 20, Place: 1, Won: true, Ranked: true, At: at(1)},
		{Name: "Guest", Mode: "race", Speed: "hard", Replay: "film", Score: 7, Merit: 7, Place: 2, Ranked: true, At: at(1)},
	})
	equal(t, count(t, s, `SELECT amount FROM totals WHERE name = 'games'`), 2)
}

func testScores(t *testing.T, s *Store) {
	unranked, pond := solo(7, "ada", "easy", 100), solo(8, "ada", "easy", 100)
	unranked.Result.Ranked = false
	pond.Result.Mode = "pond"
	write(t, s, solo(1, "ada", "easy", 5), solo(2, "ada", "hard", 9), solo(3, "bo", "easy", 5),
		solo(4, "", "hard", 5), solo(5, "ada", "easy", 0), solo(6, "cy", "easy", 5), unranked, pond)

	equal(t, scoreNames(t, s, ""), []string{"game2", "game3", "game4", "game6"})
	equal(t, scoreNames(t, s, "easy"), []string{"game1", "game3", "game6"})
	equal(t, scoreNames(t, s, "normal"), nil)
	equal(t, []int{best(t, s, "ada", "easy"), best(t, s, "ada", "hard"), best(t, s, "bo", "hard"), best(t, s, "", "hard")}, []int{5, 9, 0, 0})
}

func testHistory(t *testing.T, s *Store) {
	twoSeats := solo(4, "ada", "easy", 1)
	twoSeats.Result.Ranked = false
	twoSeats.Result.Entries = append(twoSeats.Result.Entries, Entry{Player: "ada", Name: "twin"})
	write(t, s, solo(1, "ada", "easy", 3), solo(2, "bo", "easy", 4), solo(3, "", "easy", 5), twoSeats)

	for player, want := range map[string][]string{"ada": {"3 twin", "2 game4", "1 game1"}, "bo": {"1 game2"}, "": nil, "cy": nil} {
		equal(t, walk(t, func(g Game) string { return fmt.Sprint(g.Number, " ", g.Name) }, func(p Page) ([]Game, string, error) {
			games, total, next, err := s.History(t.Context(), player, p)
			equal(t, total, len(want))
			return games, next, err
		}), want)
	}
}

func testBadCursor(t *testing.T, s *Store) {
	for _, after := range []string{"!", "bm9uc2Vuc2U", cursor{List: "another"}.String()} {
		_, _, err := s.Scores(t.Context(), Ranking{Mode: "classic"}, Page{After: after})
		is(t, err, ErrBadCursor)
		_, _, _, err = s.History(t.Context(), "ada", Page{After: after})
		is(t, err, ErrBadCursor)
		_, _, err = s.Replays(t.Context(), "ada", Page{After: after})
		is(t, err, ErrBadCursor)
	}
}

func FuzzCursor(f *testing.F) {
	f.Add(cursor{List: "scores", Key: 7, Row: 9, ID: "a"}.String())
	f.Fuzz(func(t *testing.T, after string) {
		c, err := Page{After: after}.start("scores")
		if err != nil {
			is(t, err, ErrBadCursor)
			return
		}
		again, err := Page{After: c.String()}.start("scores")
		ok(t, err)
		equal(t, again, c)
	})
}

func testOddText(t *testing.T, s *Store) {
	for i, name := range []string{`'); DROP TABLE games; --`, "小蛇 🐍", "007", "a\x00b\xff"} {
		u := solo(i, "", "easy", 9-i)
		u.Result.Entries[0].Name = name
		write(t, s, u)
	}
	equal(t, scoreNames(t, s, ""), []string{`'); DROP TABLE games; --`, "小蛇 🐍", "007", "a\uFFFDb\uFFFD"})
	_, err := s.Replay(t.Context(), "\x00\xff")
	is(t, err, ErrNotFound)
}

func testRacingWriters(t *testing.T, s *Store) {
	const rounds = 12
	together(t, 3, func(writer int) error {
		for n := range rounds {
			if _, err := s.Write(t.Context(), []Update{solo((n+writer/2*5)%rounds, "ada", "easy", n)}); err != nil {
				return err
			}
		}
		return nil
	})
	games, total, _, err := s.History(t.Context(), "ada", Page{})
	ok(t, err)
	equal(t, []int{len(games), total, count(t, s, `SELECT amount FROM totals WHERE name = 'games'`)}, []int{rounds, rounds, rounds})
}

func testTrimGames(t *testing.T, s *Store) {
	updates := []Update{solo(0, "champion", "easy", 900), solo(1, "regular", "easy", 500), solo(2, "visitor", "easy", 400)}
	for n := 3; n < 30; n++ {
		updates = append(updates, solo(n, "regular", "easy", 1))
	}
	write(t, s, updates...)
	trim(t, s, Limits{})
	equal(t, count(t, s, `SELECT count(*) FROM games`), 30)

	trim(t, s, Limits{Games: 4})
	equal(t, scoreNames(t, s, ""), []string{"game0", "game27"})
	equal(t, []int{best(t, s, "champion", "easy"), best(t, s, "regular", "easy"), best(t, s, "visitor", "easy")}, []int{900, 500, 0})
	_, total, _, err := s.History(t.Context(), "regular", Page{})
	ok(t, err)
	equal(t, total, 28)

	// A kept game goes once it is beaten.
	write(t, s, solo(30, "regular", "easy", 901))
	trim(t, s, Limits{Games: 4})
	equal(t, scoreNames(t, s, ""), []string{"game30"})
	equal(t, count(t, s, `SELECT count(*) FROM games`), 4)
}
