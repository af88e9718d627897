package store

import (
	"fmt"
	"testing"
)

func onMap(n int, player, layout string, score int) Update {
	u := solo(n, player, "easy", score)
	u.Result.Ranked, u.Result.Unranked, u.Result.Map, u.Result.Layout = false, "options", "cross", layout
	return u
}

func bestsOnMaps(t *testing.T, s *Store, player string) map[string]int {
	bests, err := s.MapBests(t.Context(), player)
	ok(t, err)
	scores := map[string]int{}
	for _, b := range bests {
		scores[b.Layout] = b.Merit
	}
	return scores
}

func testMapBests(t *testing.T, s *Store) {
	practice, program := onMap(1, "ada", "old", 90), onMap(6, "ada", "old", 80)
	practice.Result.Attempt, program.Result.Entries[0].Bot = "from a save", true
	write(t, s, onMap(1, "ada", "old", 9), onMap(2, "ada", "old", 7), onMap(3, "ada", "new", 2), onMap(4, "ada", "", 70), onMap(5, "", "old", 60), program)
	_, err := s.Write(t.Context(), []Update{practice})
	ok(t, err)
	equal(t, bestsOnMaps(t, s, "ada"), map[string]int{"old": 9, "new": 2})
	equal(t, len(profile(t, s, "ada").Bests)+count(t, s, `SELECT count(*) FROM games WHERE ranked`), 0)

	write(t, s, onMap(7, "phone", "old", 8), onMap(8, "phone", "new", 5))
	link(t, s, "ada", "phone")
	equal(t, bestsOnMaps(t, s, "ada"), map[string]int{"old": 9, "new": 5})
	equal(t, bestsOnMaps(t, s, "phone"), map[string]int{})

	ok(t, s.DeleteGames(t.Context(), idsOf(t, s, `score IN (9, 2)`)))
	equal(t, bestsOnMaps(t, s, "ada"), map[string]int{"old": 8, "new": 5})

	// Bests outlast the games that the limit drops, until none is left.
	write(t, s, solo(9, "ada", "easy", 1))
	_, err = s.Trim(t.Context(), Limits{Games: 1})
	ok(t, err)
	equal(t, count(t, s, `SELECT count(*) FROM games WHERE map <> ''`), 0)
	equal(t, bestsOnMaps(t, s, "ada"), map[string]int{"old": 8, "new": 5})
	ok(t, s.DeleteGames(t.Context(), idsOf(t, s, `TRUE`)))
	equal(t, count(t, s, `SELECT count(*) FROM map_bests`), 0)
}

func testMapBestsAreBounded(t *testing.T, s *Store) {
	ok(t, s.transact(t.Context(), logged, func(q session) (err error) {
		for n := 0; n <= maxMapBests && err == nil; n++ {
			err = q.improveMapBest("ada", MapBest{MapRanking{Layout: fmt.Sprint(n)}, Best{Merit: 1}, at(n)})
		}
		return err
	}))
	kept := bestsOnMaps(t, s, "ada")
	equal(t, []int{len(kept), kept["0"], kept["1"]}, []int{maxMapBests, 0, 1})
}
