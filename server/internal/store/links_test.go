package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"
)

func showCode(t *testing.T, s *Store, player string) (hash string) {
	t.Helper()
	hash = rand.Text()
	ok(t, s.PutLinkCode(t.Context(), LinkCode{Hash: hash, Player: player, Life: 5 * time.Minute}))
	return hash
}

func link(t *testing.T, s *Store, shows, enters string) Link {
	t.Helper()
	l, err := s.Link(t.Context(), showCode(t, s, shows), enters)
	ok(t, err)
	return l
}

func testMerge(t *testing.T, s *Store) {
	ctx := t.Context()
	private := func(id string, players ...string) Update {
		return Update{Replay: &Replay{ID: id, Private: true, At: at(1), Players: players}}
	}
	write(t, s, rated(solo(1, "phone", "easy", 5), 4, 8), rated(solo(2, "laptop", "easy", 9), 4, 6), solo(3, "phone", "hard", 7),
		solo(4, "laptop", "hard", 2), solo(5, "key", "easy", 1), private("both", "phone", "laptop"), private("one", "laptop"))
	execute(t, s, fmt.Sprintf(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
		INSERT INTO saves (player, id, mode, speed, score, length, at, data) SELECT 'phone', 's' || i, '', '', 0, 0, 0, '' FROM n`, MaxSaves))
	ok(t, put(t, s, Save{Player: "laptop", ID: "s1"}))

	equal(t, link(t, s, "laptop", "key"), Link{Name: "game4", Games: 3})
	equal(t, link(t, s, "phone", "key"), Link{Name: "game3", Games: 5})
	person, err := s.Person(ctx, "key")
	ok(t, err)
	slices.Sort(person.Aliases)
	equal(t, person, Person{"phone", []string{"key", "laptop"}})
	merged := profile(t, s, "phone")
	equal(t, []int{merged.Rating.Shown(), merged.Rated, best(t, s, "phone", "easy"), best(t, s, "phone", "hard")}, []int{1700, 2, 9, 7})
	equal(t, [][]string{scoreNames(t, s, ""), scoreNames(t, s, "hard")}, [][]string{{"game2"}, {"game3"}})

	// A room that is still running knows the old identities.
	write(t, s, rated(solo(6, "laptop", "easy", 3), 6, 7), private("late", "key"))
	ok(t, put(t, s, Save{Player: "key", ID: "s2", Tick: 9}))
	is(t, put(t, s, Save{Player: "key", ID: "new"}), ErrTooManySaves)
	saves, err := s.Saves(ctx, "phone")
	ok(t, err)
	equal(t, len(saves), MaxSaves+1)
	equal(t, profile(t, s, "phone").Rating.Shown(), 1800)
	equal(t, replayIDs(t, s, "phone"), []string{"one", "late", "both"})
	equal(t, walk(t, func(g Game) string { return fmt.Sprint(g.Number, g.Name) }, func(p Page) ([]Game, string, error) {
		games, _, next, err := s.History(ctx, "phone", p)
		return games, next, err
	}), []string{"6game6", "5game5", "4game4", "3game3", "2game2", "1game1"})
	equal(t, table(t, s, AllTime, Venue{}, ""), "game6 0/6")
	for _, name := range []string{"games", "bests", "ratings", "saves", "replay_players", "link_codes", "aliases"} {
		equal(t, count(t, s, `SELECT count(*) FROM `+name+` WHERE player <> 'phone'`), 0)
	}
}

func testCodeRefusals(t *testing.T, s *Store) {
	now := at(0)
	s.now = func() time.Time { return now }
	enter := func(code, player string) error {
		_, err := s.Link(t.Context(), code, player)
		return err
	}
	replaced, code, late := showCode(t, s, "ada"), showCode(t, s, "ada"), showCode(t, s, "cy")
	is(t, enter("wrong", "bo"), ErrNotFound)
	is(t, enter(replaced, "bo"), ErrCodeExpired)
	is(t, enter(code, "ada"), ErrSamePerson)
	now = now.Add(5*time.Minute - time.Millisecond)
	ok(t, enter(code, "bo"))
	is(t, enter(code, "dee"), ErrCodeUsed)
	is(t, enter(showCode(t, s, "bo"), "ada"), ErrSamePerson)
	now = now.Add(time.Millisecond)
	is(t, enter(late, "dee"), ErrCodeExpired)

	now = now.Add(2 * codeMemory)
	code = showCode(t, s, "ada")
	equal(t, count(t, s, `SELECT count(*) FROM link_codes`), 1)
	execute(t, s, fmt.Sprintf(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
		INSERT INTO aliases SELECT 't' || i, 'ada' FROM n`, MaxTokens-2))
	is(t, enter(code, "dee"), ErrTooManyTokens)
}

func testRacingLinks(t *testing.T, s *Store) {
	const devices, rounds = 4, 6
	code, back := showCode(t, s, "ada"), showCode(t, s, "device0")
	var linked atomic.Int32
	together(t, 2*devices+1, func(i int) (err error) {
		device := fmt.Sprint("device", i%devices)
		switch {
		case i < devices:
			for n := 0; n < rounds && err == nil; n++ {
				_, err = s.Write(t.Context(), []Update{solo(i*rounds+n, device, "easy", n)})
			}
			return err
		case i == 2*devices:
			_, err = s.Link(t.Context(), back, "ada")
		default:
			if _, err = s.Link(t.Context(), code, device); err == nil {
				linked.Add(1)
			}
		}
		if errors.Is(err, ErrCodeUsed) || errors.Is(err, ErrSamePerson) {
			return nil
		}
		return err
	})
	equal(t, linked.Load(), 1)
	equal(t, count(t, s, `SELECT sum(all_games) FROM leaders`), devices*rounds)
	for _, stored := range []string{`player FROM games`, `player FROM aliases`, `person FROM leaders`} {
		equal(t, count(t, s, `SELECT count(*) FROM aliases WHERE alias IN (SELECT `+stored+`)`), 0)
	}
}
