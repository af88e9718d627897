package store

import (
	"crypto/rand"
	"database/sql"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"snake.example/snake/server/internal/pgtest"
)

// fill stores n games and a tenth as many replays. The player p1 has a tenth of
// the games, and so have four more. The rest are all on the lists, where every
// score is tied with many.
func fill(t testing.TB, s *Store, n int) {
	numbers := func(n int) string {
		return fmt.Sprintf(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d) `, n)
	}
	execute(t, s, numbers(n)+`
		INSERT INTO games (round, seat, player, number, name, mode, speed, score, won, ranked, replay, at, tallied, beaten)
		SELECT 'r' || i, 0, 'p' || CASE WHEN i % 10 < 5 THEN i % 10 ELSE i END, i / 10 + 1, 'Ada', 'classic',
			CASE i % 3 WHEN 0 THEN 'easy' WHEN 1 THEN 'normal' ELSE 'hard' END, i % 100, FALSE, TRUE, '', i, 1 + i % 3,
			CASE WHEN i % 10 < 5 THEN 2 ELSE 0 END FROM n`)
	execute(t, s, numbers(n/10)+`INSERT INTO replays (id, mode, private, at, ticks, names, data) SELECT 'r' || i, 'race', i % 2 = 0, i, 9, '["Ada"]', '' FROM n`)
	execute(t, s, `INSERT INTO replay_players SELECT id, 'p' || (at % 4), at FROM replays WHERE private`)
	execute(t, s, fmt.Sprintf(`UPDATE totals SET amount = %d WHERE name = 'games'`, n))
	execute(t, s, `INSERT INTO leaders SELECT player, '', '', sum(score % 2), count(*), sum(score % 2), count(*), sum(score % 2), count(*) FROM games GROUP BY player`)
	s.now = func() time.Time { return time.UnixMilli(int64(n)) }
	if s.postgres {
		execute(t, s, `INSERT INTO ratings SELECT person, 4, 2, 1 FROM leaders`)
		execute(t, s, `ANALYZE`)
	}
}

func testPlans(t *testing.T, s *Store) {
	// SQLite plans without statistics; PostgreSQL needs enough rows to care.
	explain, scan := `EXPLAIN QUERY PLAN `, `SCAN (games|replays|leaders|p|r)\b`
	if s.postgres {
		explain, scan = `EXPLAIN `, `Seq Scan on (games|replay|leaders|ratings)`
		fill(t, s, 20_000)
		fillDay(t, s, 5000)
	}
	for _, c := range []struct {
		query string
		args  []any
		index string
	}{
		{scoresQuery(bestInMode), []any{50, 9000, 3, "classic", ""}, "games_by_mode"},
		{scoresQuery(bestAtSpeed + ` AND speed = $6`), []any{50, 9000, 3, "classic", "", "easy"}, "games_by_speed"},
		{relistQuery, []any{"p1", "classic"}, "games_by_person"},
		{runnerUpQuery, []any{"p1", "classic", "easy"}, "games_by_person"},
		{leadersQuery(AllTime), []any{"", "", 3}, "leaders_of_all"},
		{leadersQuery(Week), []any{"", "", 3}, "leaders_of_week"},
		{leadersQuery(Day), []any{"", "", 3}, "leaders_of_day"},
		{overdueQuery, []any{5, 9, 3}, "games_to_retally"},
		{bestRunQuery, []any{"runner7", int(someDay)}, "games_by_runner"},
		{relistDayQuery, []any{"runner7", int(someDay), 1}, "games_by_runner"},
		{triesQuery, []any{"runner7", int(someDay)}, "games_by_runner"},
		{quickerQuery, []any{int(someDay), 400}, "games_by_runner"},
		{topRunsQuery, []any{int(someDay), 3}, "games_of_day"},
		{runAheadQuery, []any{int(someDay), 400}, "games_of_day"},
		{dayScoresQuery(), []any{int(someDay), 400, 9, 3}, "games_of_day"},
		{historyQuery(), []any{"p1", 900, 3}, "games_by_player"},
		{replaysQuery, []any{900, "r", 3, "p2"}, "replays_public"},
		{replaysQuery, []any{900, "r", 3, "p2"}, "replay_players_by_player"},
	} {
		var plan strings.Builder
		ok(t, s.read(t.Context()).each(func(rows *sql.Rows) error {
			var id, line string
			columns := []any{&id, &id, &id, &line}
			if s.postgres {
				columns = columns[3:]
			}
			err := rows.Scan(columns...)
			plan.WriteString(line + "\n")
			return err
		}, explain+c.query, c.args...))
		if !strings.Contains(plan.String(), c.index) || regexp.MustCompile(scan).MatchString(plan.String()) {
			t.Errorf("want %s and no scan of a table for %s\ngot:\n%s", c.index, c.query, &plan)
		}
	}
}

func benchmarkBoth(b *testing.B, run func(b *testing.B, newDatabase func(testing.TB) string)) {
	b.Run("sqlite", func(b *testing.B) { run(b, newSQLite) })
	b.Run("postgres", func(b *testing.B) { run(b, pgtest.Start(b, "fsync=on").NewDatabase) })
}

// BenchmarkLists reads a page of 50 from a small and a large store.
func BenchmarkLists(b *testing.B) {
	benchmarkBoth(b, func(b *testing.B, newDatabase func(testing.TB) string) {
		for _, n := range []int{10_000, 1_000_000} {
			s, ctx := open(b, newDatabase(b)), b.Context()
			fill(b, s, n)
			measure := func(name string, page func() (int, error)) {
				b.Run(fmt.Sprintf("%s/games=%d", name, n), func(b *testing.B) {
					for b.Loop() {
						items, err := page()
						ok(b, err)
						equal(b, items, DefaultPageSize)
					}
				})
			}
			scores := func(speed string, p Page) func() (int, error) {
				return func() (int, error) {
					games, _, err := s.Scores(ctx, Ranking{Mode: "classic", Speed: speed}, p)
					return len(games), err
				}
			}
			measure("top scores", scores("", Page{}))
			measure("deep scores", scores("hard", Page{After: cursor{List: "ranking", Key: 15<<32 + 1, Row: int64(n) * 9 / 10}.String()}))
			b.Run(fmt.Sprintf("a regular's result/games=%d", n), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					write(b, s, rated(solo(i, "p1", "easy", i%100), 4, 5))
				}
			})
			measure("history", func() (int, error) {
				games, _, _, err := s.History(ctx, "p1", Page{})
				return len(games), err
			})
			measure("leaders of the week", func() (int, error) {
				leaders, err := s.Leaders(ctx, Week, Venue{}, "", DefaultPageSize)
				return len(leaders), err
			})
			measure("replays", func() (int, error) {
				replays, _, err := s.Replays(ctx, "p2", Page{})
				return len(replays), err
			})
		}
	})
}

// BenchmarkCheckpoints writes one second's checkpoints for 625 rooms: 125 of
// 1 KB, in batches of 25.
func BenchmarkCheckpoints(b *testing.B) {
	benchmarkBoth(b, func(b *testing.B, newDatabase func(testing.TB) string) {
		s, room := open(b, newDatabase(b)), 0
		updates := make([]Update, 25)
		for b.Loop() {
			for range 5 {
				for i := range updates {
					room = (room + 7) % 625
					updates[i] = Update{Claim: Claim{Room: fmt.Sprint("room", room)}, Checkpoint: make([]byte, 1000)}
					_, _ = rand.Read(updates[i].Checkpoint)
				}
				write(b, s, updates...)
			}
		}
	})
}
