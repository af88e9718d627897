package store

import (
	"fmt"
	"testing"
)

func testWhichSaveStands(t *testing.T, s *Store) {
	for i, c := range []struct {
		name           string
		tick, playedAt int
		id             string
		stored         string // the ticks under a, spare and spare-2
	}{
		{"the first", 10, 10, "a", "10 0 0"},
		{"further on", 18, 20, "a", "18 0 0"},
		{"the same again", 18, 20, "a", "18 0 0"},
		{"behind in both", 6, 10, "a", "18 0 0"},
		{"ran on unsteered", 40, 10, "spare", "18 40 0"},
		{"behind the spare", 30, 10, "spare", "18 40 0"},
		{"unlike either", 12, 30, "spare-2", "18 40 12"},
	} {
		v := Save{ID: "a", SpareID: "spare", Player: "ada", Tick: c.tick, PlayedAt: at(c.playedAt), At: at(i)}
		id, err := s.PutSave(t.Context(), Claim{}, "home", v)
		ok(t, err)
		tick := func(id string) int { return count(t, s, `SELECT sum(tick) FROM saves WHERE id = '`+id+`'`) }
		equal(t, []string{c.name, id, fmt.Sprint(tick("a"), tick("spare"), tick("spare-2"))}, []string{c.name, c.id, c.stored})
	}
	expectSoundTotals(t, s)
}

func testObsoleteSaves(t *testing.T, s *Store) {
	save := func(id string, tick int) *Save { return &Save{ID: id, Player: "ada", Round: "round1", Tick: tick} }
	write(t, s, Update{Rescue: save("rescued", 1)}, Update{Rescue: save("rescued", 2)})
	ok(t, put(t, s, *save("asked first", 1)))
	write(t, s, Update{Rescue: save("asked first", 2)}, Update{Rescue: save("asked later", 2)})
	ok(t, put(t, s, *save("asked later", 1)))

	ending := solo(1, "ada", "easy", 1)
	ending.Result.Entries = []Entry{{Player: "ada", Obsolete: "rescued"}, {Player: "ada", Obsolete: "asked first"}, {Player: "ada", Obsolete: "asked later"}}
	write(t, s, ending)
	saves, err := s.Saves(t.Context(), "ada")
	ok(t, err)
	equal(t, saves, []Save{
		{ID: "asked first", Player: "ada", Round: "round1", Tick: 2, Finished: true},
		{ID: "asked later", Player: "ada", Round: "round1", Tick: 2, Finished: true},
	})
	expectSoundTotals(t, s)
}

func testLaterAttempts(t *testing.T, s *Store) {
	first, later := solo(1, "ada", "easy", 2), solo(1, "ada", "easy", 3)
	first.Result.Attempt, later.Result.Attempt = "z", "a"
	receipts, err := s.Write(t.Context(), []Update{first, later, later, first})
	ok(t, err)
	equal(t, receipts, []Receipt{{}, {Practice: true}, {Practice: true}, {}})
	equal(t, history(t, s, "ada"), []string{"3 unranked practice", "2 ranked "})
	equal(t, best(t, s, "ada", "easy"), 2)
}

func testBotsStayOffTheLists(t *testing.T, s *Store) {
	u := solo(1, "ada", "easy", 2)
	u.Result.Entries = append(u.Result.Entries, Entry{Player: "robot", Name: "robot", Score: 9, Merit: 9, Bot: true})
	write(t, s, u)
	equal(t, scoreNames(t, s, ""), []string{"game1"})
	equal(t, best(t, s, "robot", "easy"), 0)
	equal(t, history(t, s, "robot"), []string{"9 unranked bot"})
}

func testUnits(t *testing.T, s *Store) {
	// As the first release writes them.
	for n, player := range []string{"ada", "bo", "cy"} {
		execute(t, s, fmt.Sprintf(`INSERT INTO games (round, seat, player, number, name, mode, speed, score, won, ranked, replay, at)
			VALUES ('old%s', 0, '%[1]s', 1, '%[1]s', 'tron', 'easy', %d, FALSE, TRUE, '', 0)`, player, 90-45*n))
	}
	execute(t, s, `INSERT INTO bests (player, mode, speed, score) VALUES ('ada', 'tron', 'easy', 90)`)
	bestTime := func() int { return profile(t, s, "ada").Bests[Ranking{"tron", "easy", "seconds"}].Merit }
	equal(t, bestTime(), 0)
	for n, seconds := range []int{7, 12, 0, 3} {
		u := solo(n, []string{"ada", "ada", "di", "ed"}[n], "easy", 50-seconds)
		u.Result.Mode, u.Result.Unit, u.Result.Entries[0].Merit = "tron", "seconds", seconds
		write(t, s, u)
	}
	equal(t, bestTime(), 12)
	equal(t, walk(t, func(g Game) string { return fmt.Sprint(g.Merit, g.Unit) }, func(p Page) ([]Game, string, error) {
		return s.Scores(t.Context(), Ranking{Mode: "tron", Unit: "seconds"}, p)
	}), []string{"12seconds", "3seconds", "0seconds", "45", "0"})
}

func history(t *testing.T, s *Store, player string) []string {
	return walk(t, func(g Game) string {
		return fmt.Sprint(g.Score, " ", map[bool]string{true: "ranked", false: "unranked"}[g.Ranked], " ", g.Unranked)
	}, func(p Page) ([]Game, string, error) {
		games, _, next, err := s.History(t.Context(), player, p)
		return games, next, err
	})
}
