package store

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/calendar"
	"snake.example/snake/server/internal/orders"
)

var someDay = calendar.DayOf(at(0))

func pathOf(ticks int) protocol.Path {
	return protocol.Path{Start: []protocol.Cell{{X: 29, Y: 19}, {X: 28, Y: 19}}, Moves: strings.Repeat("uldrr", ticks)[:ticks], Meals: []int{1, ticks}}
}

// finish is the nth round, a ranked run of a day's course, or with no ticks a crash. A
// person is a player, or a space and a guest's name.
func finish(n int, person string, day calendar.Day, ticks int) Update {
	e := Entry{Player: person, Name: strings.TrimSpace(person), Score: 3, Merit: 3}
	if isGuest(person) {
		e.Player = ""
	}
	if ticks > 0 {
		e.Score, e.Merit, e.Millis, e.Won, e.Finish = 20, 20, 150*ticks, true, new(pathOf(ticks))
	}
	return Update{Result: &Result{
		Round: fmt.Sprint("round", n), Mode: "daily", Speed: "normal", Ranked: true, At: day.End().Add(-time.Hour), Day: day, Entries: []Entry{e},
	}}
}

func dayTable(t testing.TB, s *Store, day calendar.Day, reader string) DayTable {
	t.Helper()
	table, err := s.DayTable(t.Context(), day, reader, protocol.MaxDailyRows)
	ok(t, err)
	return table
}

func streakDays(t *testing.T, s *Store, player string) []calendar.Day {
	t.Helper()
	record, err := s.FinishedDays(t.Context(), player)
	ok(t, err)
	return record.Days()
}

func order(t *testing.T, s *Store, action orders.Action, person string) int64 {
	t.Helper()
	o, err := s.Order(t.Context(), orders.Order{Action: action, Person: person})
	ok(t, err)
	return o.Number
}

type modelRun struct {
	id           int64
	person, name string
	ticks        int
}

// expectDay works a day's table out from the games alone.
func expectDay(t *testing.T, s *Store, day calendar.Day, reader string) {
	t.Helper()
	q := s.read(t.Context())
	runs, err := list(q, func(r *modelRun) []any { return []any{&r.id, &r.person, &r.name, &r.ticks} },
		`SELECT id, `+gamePerson+`, name, millis / 150 FROM games WHERE ranked AND day = $1 ORDER BY millis, id`, int(day))
	ok(t, err)
	banned, err := list(q, column[string], `SELECT person FROM unlisted`)
	ok(t, err)
	want, seen, names := DayTable{Rows: []protocol.DailyRow{}}, map[string]bool{}, []string(nil)
	for _, r := range runs {
		if r.person == reader {
			want.You.Tries++
		}
		if r.ticks == 0 || seen[r.person] {
			continue
		}
		seen[r.person] = true
		row := protocol.DailyRow{Name: r.name, Ticks: r.ticks, Millis: 150 * r.ticks, You: r.person == reader}
		if !slices.Contains(banned, r.person) {
			want.Rows, names = append(want.Rows, row), append(names, r.name)
			row.Place = 1 + slices.IndexFunc(want.Rows, func(other protocol.DailyRow) bool { return other.Ticks == r.ticks })
			want.Rows[want.Players].Place = row.Place
			want.Players++
		}
		if row.You {
			want.You.Place, want.You.Ticks, want.You.Millis = row.Place, row.Ticks, row.Millis
		}
	}
	got := dayTable(t, s, day, reader)
	got.Ghosts = nil
	equal(t, got, want)
	equal(t, walk(t, func(g Game) string { return g.Name }, func(p Page) ([]Game, string, error) { return s.DayScores(t.Context(), day, p) }), names)
	if finished := slices.Contains(streakDays(t, s, reader), day); want.You.Ticks > 0 && !finished {
		t.Fatalf("%s has finished on %s, and the streak lacks it", reader, day)
	}
}

func testDaysAgainstAModel(t *testing.T, s *Store) {
	ctx, random, obeyed := t.Context(), rand.New(rand.NewPCG(6, 19)), int64(0)
	people := []string{"ada", "bo", "cy", "di", " eve", " fay", " ada"}
	anyone := func() string { return people[random.IntN(len(people))] }
	for n := range 90 {
		day := someDay + calendar.Day(random.IntN(2))
		u := finish(n, anyone(), day, []int{0, 350, 351, 352, 353}[random.IntN(5)])
		u.Order, u.Result.Ranked, u.Result.Entries[0].Bot = obeyed, random.IntN(9) > 0, random.IntN(9) == 0
		write(t, s, u, u)
		switch n {
		case 20, 70:
			order(t, s, orders.Ban, people[n%3])
			obeyed = order(t, s, orders.Ban, " fay")
		case 30:
			obeyed = order(t, s, orders.Unban, "cy")
			link(t, s, "ada", "di")
		case 40:
			ok(t, s.RenameGames(ctx, idsOf(t, s, `player = '' AND name = 'eve'`), "ada"))
		case 50:
			ok(t, s.DeleteGames(ctx, idsOf(t, s, `day_best AND id % 3 > 0`)))
		case 80:
			trim(t, s, Limits{Games: 25})
		default:
			continue
		}
		for _, reader := range []string{"", "ada", "bo", "cy"} {
			expectDay(t, s, someDay, reader)
			expectDay(t, s, someDay+1, reader)
		}
	}
	equal(t, count(t, s, `SELECT sum(all_wins) FROM leaders`), 0)
	equal(t, count(t, s, `SELECT count(*) FROM bests`), 0)
	equal(t, count(t, s, `SELECT count(*) FROM games WHERE `+bestAtSpeed), 0)
	ok(t, s.DeleteGames(ctx, idsOf(t, s, `TRUE`)))
	for _, table := range []string{"day_times", "streaks", "leaders"} {
		equal(t, count(t, s, `SELECT count(*) FROM `+table), 0)
	}
}

func testGhosts(t *testing.T, s *Store) {
	ghosts := func(reader string) (shown []string) {
		for _, g := range dayTable(t, s, someDay, reader).Ghosts {
			equal(t, g.Path, pathOf(g.Ticks))
			shown = append(shown, fmt.Sprint(g.Role, " ", g.Name, " ", g.Ticks))
		}
		return shown
	}
	equal(t, ghosts("ada"), nil)
	write(t, s, finish(1, "ada", someDay, 350))
	equal(t, ghosts("ada"), []string{"best ada 350"})
	equal(t, ghosts("bo"), []string{"leader ada 350"})
	write(t, s, finish(2, "bo", someDay, 361), finish(3, "cy", someDay, 361), finish(4, "di", someDay, 2000), finish(5, "di", someDay, 402),
		finish(6, "new", someDay, 0), finish(7, "new", someDay+1, 300))
	equal(t, ghosts("cy"), []string{"leader ada 350", "best cy 361"})
	equal(t, ghosts("di"), []string{"leader ada 350", "ahead cy 361", "best di 402"})
	equal(t, ghosts("new"), []string{"leader ada 350", "ahead di 402"})
	equal(t, ghosts(""), ghosts("new"))

	order(t, s, orders.Ban, "ada")
	ok(t, s.DeleteGames(t.Context(), idsOf(t, s, `ticks = 402`)))
	equal(t, ghosts("di"), []string{"leader bo 361", "ahead cy 361", "best di 2000"})
	execute(t, s, `UPDATE games SET path = substr(path, 1, 20) WHERE name = 'cy'`)
	equal(t, ghosts("di"), []string{"leader bo 361", "best di 2000"})
}

func testStreakAndOldGames(t *testing.T, s *Store) {
	ctx := t.Context()
	days := func(player string) (after []int) {
		for _, day := range streakDays(t, s, player) {
			after = append(after, int(day-someDay))
		}
		return after
	}
	for n, day := range []calendar.Day{0, 1, 4, 3, 4, 5} {
		write(t, s, finish(n, []string{"phone", "laptop"}[n%2], someDay+day, 400+n))
	}
	write(t, s, finish(6, "phone", someDay+6, 0), finish(7, " guest", someDay+6, 400))
	link(t, s, "phone", "laptop")
	equal(t, days("phone"), []int{0, 1, 3, 4, 5})
	equal(t, count(t, s, `SELECT count(*) FROM streaks`), 1)
	equal(t, profile(t, s, "phone").DayBest, DayBest{someDay + 5, 405})

	ok(t, s.DeleteGames(ctx, idsOf(t, s, `ticks IN (402, 403)`)))
	equal(t, days("phone"), []int{0, 1, 4, 5})
	trim(t, s, Limits{Games: 5})
	equal(t, dayTable(t, s, someDay, "").Players, 0)
	equal(t, days("phone"), []int{0, 1, 4, 5})

	s.now = (someDay + 6).End
	ok(t, s.Tidy(ctx, 3*24*time.Hour))
	equal(t, days("phone"), []int{4, 5})
	trim(t, s, Limits{Games: 1})
	equal(t, days("phone"), nil)
}

func testRacingRunners(t *testing.T, s *Store) {
	together(t, 8, func(n int) error {
		_, err := s.Write(t.Context(), []Update{finish(n, "ada", someDay+calendar.Day(n%2), 400-n), finish(n+8, " bo", someDay, 400+n)})
		return err
	})
	expectDay(t, s, someDay, "ada")
	expectDay(t, s, someDay+1, "ada")
}

func TestAStoredPathKeepsItsCrashes(t *testing.T) {
	path := protocol.Path{Start: []protocol.Cell{{X: 1}}, Moves: "--s-s" + strings.Repeat("urdl", 40) + "---sd", Meals: []int{7, 170}}
	data := packPath(&path)
	if got, sound := unpackPath(data, len(path.Moves)); !sound || !reflect.DeepEqual(got, path) {
		t.Errorf("it comes back as %+v", got)
	}
	for _, damaged := range [][]byte{data[:len(data)-1], data[:len(data)-2], append(slices.Clip(data), 1, 2), append(slices.Clip(data), 170, 1, 171, 1)} {
		if got, sound := unpackPath(damaged, len(path.Moves)); sound {
			t.Errorf("%v is read as %+v", damaged, got)
		}
	}
}

func FuzzUnpackPath(f *testing.F) {
	f.Add(packPath(&protocol.Path{Moves: "r--sd"}), 5)
	f.Add(packPath(new(pathOf(9))), 9)
	f.Add([]byte{1, 0, 0, 255, 255, 255, 255, 15}, -1)
	f.Fuzz(func(t *testing.T, data []byte, ticks int) {
		if path, sound := unpackPath(data, ticks); sound {
			if again, _ := unpackPath(packPath(&path), ticks); !reflect.DeepEqual(again, path) {
				t.Errorf("%+v comes back as %+v", path, again)
			}
		}
	})
}

// fillDay has n people finish someDay's course, in 600 different times.
func fillDay(t testing.TB, s *Store, n int) {
	execute(t, s, fmt.Sprintf(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
		INSERT INTO games (round, seat, player, number, name, mode, speed, score, won, ranked, replay, at, tallied, beaten, day, ticks, day_best)
		SELECT 'run' || i, 0, 'runner' || i, 1, 'Ada', 'daily', 'normal', 20, TRUE, TRUE, '', i, 1, 2, %d, 350 + i %% 600, TRUE FROM n`, n, someDay))
	execute(t, s, `INSERT INTO day_times SELECT day, ticks, count(*) FROM games WHERE day_best GROUP BY day, ticks`)
	execute(t, s, `INSERT INTO unlisted SELECT player FROM games WHERE day_best ORDER BY id LIMIT 20`)
	if s.postgres {
		execute(t, s, `ANALYZE`)
	}
}

// BenchmarkDay reads the table for one of the slowest, and stores a finish, on a quiet day and a crowded one.
func BenchmarkDay(b *testing.B) {
	benchmarkBoth(b, func(b *testing.B, newDatabase func(testing.TB) string) {
		for _, n := range []int{1000, 100_000} {
			s := open(b, newDatabase(b))
			fillDay(b, s, n)
			b.Run(fmt.Sprint("table/finishers=", n), func(b *testing.B) {
				for b.Loop() {
					table, err := s.DayTable(b.Context(), someDay, "runner599", protocol.DailyRows)
					ok(b, err)
					equal(b, cmp.Compare(table.You.Place, n*9/10), 1)
				}
			})
			b.Run(fmt.Sprint("finish/finishers=", n), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					write(b, s, finish(i, fmt.Sprint("runner", 100+i%900), someDay, 340))
				}
			})
		}
	})
}
