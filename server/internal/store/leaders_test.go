package store

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

// round is the nth, which the first of the players wins. Each is named as their token.
func round(n int, v Venue, players ...string) Update {
	r := &Result{Round: fmt.Sprint("round", n), Mode: "race", Speed: "normal", Unranked: "options", At: at(n), Venue: v}
	for i, player := range players {
		r.Entries = append(r.Entries, Entry{Player: player, Name: player, Won: i == 0})
	}
	return Update{Result: r}
}

func table(t *testing.T, s *Store, p Period, v Venue, reader string) string {
	t.Helper()
	leaders, err := s.Leaders(t.Context(), p, v, reader, 100)
	ok(t, err)
	var rows []string
	for _, l := range leaders {
		rows = append(rows, fmt.Sprintf("%s %d/%d", l.Name, l.Wins, l.Games))
	}
	return strings.Join(rows, ", ")
}

// expectLeaders adds the tables up from the games themselves.
func expectLeaders(t *testing.T, s *Store) {
	t.Helper()
	type game struct {
		person, name, room, unranked string
		won                          bool
		at                           time.Time
	}
	games, err := list(s.read(t.Context()), func(g *game) []any { return []any{&g.person, &g.name, &g.room, &g.unranked, &g.won, millis{&g.at}} },
		`SELECT `+gamePerson+`, name, room, unranked, won, at FROM games WHERE unranked NOT IN ('bot', 'practice', 'imported') ORDER BY at, id`)
	ok(t, err)
	for period, hours := range map[Period]float64{Day: 24, Week: 168, AllTime: 1e9} {
		for _, room := range []string{"", "otter"} {
			names, sums := map[string]string{}, map[string]Leader{}
			for _, g := range games {
				if names[g.person] = g.name; s.now().Sub(g.at).Hours() < hours && (room == "" || room == g.room) {
					l := sums[g.person]
					if l.Games++; g.won {
						l.Wins++
					}
					sums[g.person] = l
				}
			}
			want := []Leader{}
			for person, l := range sums {
				if l.Name = names[person]; person[0] != ' ' {
					l.Rating = 1400
				}
				want = append(want, l)
			}
			slices.SortFunc(want, func(a, b Leader) int {
				return cmp.Or(b.Wins-a.Wins, a.Games-b.Games, b.Rating-a.Rating, strings.Compare(a.Name, b.Name))
			})
			got, err := s.Leaders(t.Context(), period, Venue{Room: room}, "", 100)
			ok(t, err)
			equal(t, got, want)
		}
	}
}

func anyRound(random *rand.Rand, n int, now time.Time) Update {
	players := []string{"a", "b", "c", "d", "e", "f", "", ""}
	random.Shuffle(len(players), func(i, j int) { players[i], players[j] = players[j], players[i] })
	u := round(n, Venue{Room: []string{"otter", "mink"}[random.IntN(2)]}, players[:1+random.IntN(3)]...)
	u.Result.At, u.Result.Unranked = now, []string{"options", "options", "options", "kick", "imported", "practice"}[random.IntN(6)]
	for i := range u.Result.Entries {
		e := &u.Result.Entries[i]
		e.Name, e.Bot = fmt.Sprint(e.Name, "#", random.IntN(2)), random.IntN(8) == 0
	}
	return u
}

func testLeadersAgainstAModel(t *testing.T, s *Store) {
	random, now := rand.New(rand.NewPCG(1, 6)), at(0)
	s.now = func() time.Time { return now }
	for n := range 60 {
		// Whole hours put some games at the very edge of a period.
		now = now.Add(time.Duration(1+random.IntN(3)) * 4 * time.Hour)
		write(t, s, anyRound(random, n, now))
		switch n {
		case 20:
			link(t, s, "a", "b")
		case 35:
			trim(t, s, Limits{Games: 40})
		case 45:
			link(t, s, "c", "b")
		}
		if n%5 == 0 {
			expectLeaders(t, s)
		}
	}
	now = now.Add(weekLength)
	equal(t, table(t, s, Week, Venue{}, ""), "")
	expectLeaders(t, s)
	trim(t, s, Limits{Games: 1})
	equal(t, count(t, s, `SELECT count(*) FROM leaders`) <= 2, true)
}

func testMigratedLeaders(t *testing.T, url string) {
	old, random, now := open(t, url), rand.New(rand.NewPCG(2, 6)), time.Now()
	for n := range 30 {
		write(t, old, anyRound(random, n, now.Add(time.Duration(n-30)*7*time.Hour)))
	}
	undoVersion4(t, old)
	s := open(t, url)
	expectLeaders(t, s)
	equal(t, table(t, s, AllTime, Venue{Room: "otter"}, ""), "")

	// A node of the release goes on writing during an upgrade.
	execute(t, s, fmt.Sprintf(`INSERT INTO games (round, seat, player, number, name, mode, speed, score, won, ranked, replay, at)
		VALUES ('late', 0, 'z', 1, 'zoe', 'race', 'normal', 1, TRUE, FALSE, '', %d)`, now.UnixMilli()))
	equal(t, strings.Contains(table(t, s, Day, Venue{}, ""), "zoe 1/1"), true)
	expectLeaders(t, s)
}

func testClubs(t *testing.T, s *Store) {
	friday := func(link string) Venue { return Venue{Room: "friday", Link: link} }
	write(t, s, round(1, friday("first week"), "ada", "bo", "cy"), round(2, friday("first week"), "bo", "ada"),
		round(3, friday("strangers"), "xi", "yo", "cy"), round(4, friday("alone"), "sol"), round(5, friday(""), "pat", "bo"))
	ours, public := "ada 1/2, bo 1/2, cy 0/1", "pat 1/1, bo 0/1"
	for _, c := range []struct{ link, reader, want string }{
		{"first week", "", ours},
		{"strangers", "ada", "xi 1/1, cy 0/1, yo 0/1"},
		{"", "", public},
		{"", "ada", ours},
		{"", "pat", public},
		{"", "sol", public},
		{"next week", "ada", ours},
		{"guessed", "", ""},
		{"guessed", "pat", ""},
	} {
		if got := table(t, s, AllTime, friday(c.link), c.reader); got != c.want {
			t.Errorf("%q reads %q at the link %q, want %q", c.reader, got, c.link, c.want)
		}
	}
	write(t, s, round(6, friday("next week"), "dee", "ada", "cy"))
	for _, link := range []string{"first week", "next week"} {
		equal(t, table(t, s, AllTime, friday(link), ""), "dee 1/1, bo 1/2, ada 1/3, cy 0/2")
	}
}
