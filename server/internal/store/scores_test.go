package store

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// expectLists works the lists out from all the stored games.
func expectLists(t *testing.T, s *Store) {
	t.Helper()
	type game struct {
		player, name, speed, replay string
		merit, millis               int
	}
	games, err := list(s.read(t.Context()), func(g *game) []any { return []any{&g.player, &g.name, &g.speed, &g.replay, &g.merit, &g.millis} },
		`SELECT player, name, speed, replay, merit, millis FROM games WHERE ranked AND mode = 'classic' ORDER BY id`)
	ok(t, err)
	slices.SortStableFunc(games, func(a, b game) int { return cmp.Or(b.merit-a.merit, cmp.Or(a.millis, 1e9)-cmp.Or(b.millis, 1e9)) })
	for _, speed := range []string{"", "easy", "hard"} {
		var want []string
		seen := map[string]bool{}
		for _, g := range games {
			if person := cmp.Or(g.player, "the guest "+g.name); !seen[person] && cmp.Or(speed, g.speed) == g.speed {
				seen[person], want = true, append(want, g.replay)
			}
		}
		equal(t, walk(t, func(g Game) string { return g.Replay }, func(p Page) ([]Game, string, error) {
			return s.Scores(t.Context(), Ranking{Mode: "classic", Speed: speed}, p)
		}), want)
	}
}

// anyGame has its number as its Replay.
func anyGame(random *rand.Rand, n int) Update {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	u := solo(n, pick("", "", "ada", "bo", "cy"), pick("easy", "hard"), random.IntN(4))
	u.Result.Replay, u.Result.Mode, u.Result.Ranked = fmt.Sprint(n), pick("classic", "classic", "pond"), random.IntN(8) > 0
	u.Result.Entries[0].Name, u.Result.Entries[0].Millis = pick("ada", "小明"), random.IntN(3)*1000
	return u
}

func testListsAgainstAModel(t *testing.T, s *Store) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := 0; n < 120; n += 3 {
		write(t, s, anyGame(random, n), anyGame(random, n+1), anyGame(random, n+2))
		trim(t, s, Limits{Games: 30})
		expectLists(t, s)
	}
	expectSoundTotals(t, s)

	for i, millis := range []int{0, 900, 700, 800, 0} {
		u := solo(200+i, "di", "easy", 20)
		u.Result.Entries[0].Millis = millis
		write(t, s, u)
	}
	equal(t, profile(t, s, "di").Bests[Ranking{Mode: "classic", Speed: "easy"}], Best{20, 700})
}

func testRacingGuests(t *testing.T, s *Store) {
	together(t, 3, func(writer int) error {
		for n := range 10 {
			u := solo(3*n+writer, "", "easy", writer)
			u.Result.Entries[0].Name = fmt.Sprint("guest", n)
			if _, err := s.Write(t.Context(), []Update{u}); err != nil {
				return err
			}
		}
		return nil
	})
	equal(t, len(scoreNames(t, s, "")), 10)
}

func testMigratedLists(t *testing.T, url string) {
	old, random := open(t, url), rand.New(rand.NewPCG(3, 4))
	for n := range 60 {
		write(t, old, anyGame(random, n))
	}
	// This leaves what version 2 would have stored.
	undoVersion4(t, old)
	for _, undo := range []string{
		`DROP INDEX games_by_mode`, `DROP INDEX games_by_speed`, `DROP INDEX games_by_person`, `DROP TABLE ratings`, `DROP TABLE secrets`,
		`ALTER TABLE games DROP beaten`, `ALTER TABLE games DROP millis`, `ALTER TABLE games DROP rating`, `ALTER TABLE games DROP rating_change`,
		`ALTER TABLE bests DROP millis`, `ALTER TABLE rooms DROP level`, `ALTER TABLE rooms DROP idle`,
		`CREATE INDEX games_by_mode ON games (mode)`, `CREATE INDEX games_by_speed ON games (speed)`, `DELETE FROM snake_version WHERE version_id = 3`,
	} {
		execute(t, old, undo)
	}
	s := open(t, url)
	equal(t, count(t, s, `SELECT count(*) FROM games`), 60)
	expectLists(t, s)
}

// undoVersion4 leaves what version 3 would have stored.
func undoVersion4(t *testing.T, s *Store) {
	for _, undo := range []string{
		`DROP TABLE map_bests`, `ALTER TABLE games DROP map`, `ALTER TABLE games DROP layout`, `ALTER TABLE replays DROP score`, `ALTER TABLE replays DROP millis`,
		`DROP TABLE day_times`, `DROP TABLE streaks`, `DROP INDEX games_of_day`, `DROP INDEX games_by_runner`,
		`ALTER TABLE games DROP day`, `ALTER TABLE games DROP ticks`, `ALTER TABLE games DROP path`, `ALTER TABLE games DROP day_best`,
		`DROP TABLE orders`, `DROP TABLE unlisted`, `DROP TABLE replay_seats`,
		`DROP INDEX games_by_guest`, `DROP INDEX games_by_age`, `DROP INDEX saves_by_age`,
		`DROP TABLE leaders`, `DROP TABLE aliases`, `DROP TABLE link_codes`, `DROP INDEX games_by_link`, `DROP INDEX games_to_retally`,
		`ALTER TABLE games DROP room`, `ALTER TABLE games DROP link`, `ALTER TABLE games DROP club`, `ALTER TABLE games DROP tallied`,
		`DELETE FROM snake_version WHERE version_id >= 4`,
	} {
		execute(t, s, undo)
	}
}

func testMisfit(t *testing.T, s *Store) {
	ctx, node := t.Context(), enroll(t, s, "node", time.Minute)
	bestFirst := []Listing{
		{Speed: "easy", Level: 7, Players: 2},
		{Speed: "easy", Level: 8, Players: 1},
		{Speed: "easy", Level: 11, Players: 3},
		{Speed: "easy", Level: 2, Players: 4},
		{Speed: "hard", Level: 8, Players: 5},
		{Speed: "easy", Level: 8, Players: 6, Idle: true},
		{Speed: "easy"},
	}
	for i, l := range bestFirst {
		l.Mode, l.Open = "race", true
		_, err := s.Found(ctx, node.ID, fmt.Sprint(9-i), l, nil)
		ok(t, err)
	}
	watched, _, err := s.Match(ctx, Search{Mode: "race", Speed: "easy", Watching: true})
	ok(t, err)
	equal(t, watched, "6")

	search := Search{Mode: "race", Speed: "easy", Level: 8}
	for i, l := range bestFirst {
		search.Below = search.Misfit(l) + 1
		room, _, err := s.Match(ctx, search)
		ok(t, err)
		equal(t, room, fmt.Sprint(9-i))
		if search.Below--; search.Below > 0 {
			_, _, err = s.Match(ctx, search)
			is(t, err, ErrNotFound)
		}
		search.ExceptRooms = append(search.ExceptRooms, room)
	}
}
