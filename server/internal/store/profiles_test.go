package store

import (
	"fmt"
	"math"
	"testing"

	"snake.example/snake/server/internal/rating"
)

// rated makes a round move its player's rating, and halve its Sigma from 4.
func rated(u Update, before, after float64) Update {
	u.Result.Entries[0].Rating = &RatingChange{rating.Rating{Mu: before, Sigma: 4}, rating.Rating{Mu: after, Sigma: 2}}
	return u
}

func ratingHistory(t *testing.T, s *Store, player string) []string {
	return walk(t, func(g Game) string { return fmt.Sprintf("%d%+d", g.Rating, g.RatingChange) }, func(p Page) ([]Game, string, error) {
		games, _, next, err := s.History(t.Context(), player, p)
		return games, next, err
	})
}

func testRatedOnce(t *testing.T, s *Store) {
	equal(t, profile(t, s, "ada"), Profile{Bests: map[Ranking]Best{}})
	first, again, practice := rated(solo(1, "ada", "easy", 20), 4, 5.5), rated(solo(1, "ada", "easy", 30), 4, 9), rated(solo(2, "ada", "easy", 30), 4, 9)
	first.Result.Entries[0].Millis = 61_000
	again.Result.Attempt = "from a save"
	practice.Result.Ranked, practice.Result.Unranked = false, "practice"
	write(t, s, first, first, practice, rated(solo(3, "", "easy", 1), 4, 9))
	_, err := s.Write(t.Context(), []Update{again, first, again})
	ok(t, err)
	// A transaction that fails takes its rating with it.
	_, err = s.Write(t.Context(), []Update{rated(solo(4, "ada", "easy", 1), 4, 9), {Rescue: &Save{}}})
	is(t, err, ErrRejected)

	equal(t, profile(t, s, "ada"), Profile{rating.Rating{Mu: 5.5, Sigma: 2}, 1, map[Ranking]Best{{Mode: "classic", Speed: "easy"}: {20, 61_000}}, DayBest{}})
	equal(t, ratingHistory(t, s, "ada"), []string{"0+0", "0+0", "1550+150"})
	equal(t, count(t, s, `SELECT count(*) FROM ratings`), 1)
}

func testOverlappingRounds(t *testing.T, s *Store) {
	// Options unrank a score, but the rating still counts.
	custom := rated(solo(2, "ada", "easy", 1), 4, 3.5)
	custom.Result.Ranked, custom.Result.Unranked = false, "options"
	write(t, s, rated(solo(1, "ada", "easy", 1), 4, 6), custom)
	got := profile(t, s, "ada")
	equal(t, fmt.Sprintf("%.3f %.3f %d", got.Rating.Mu, got.Rating.Sigma, got.Rated), fmt.Sprintf("5.500 %.3f 2", 4/math.Sqrt(7)))
	equal(t, ratingHistory(t, s, "ada"), []string{"1550-50", "1600+200"})
}

func TestAChangeThatAddsDoubtLeavesASoundRating(t *testing.T) {
	change := RatingChange{rating.Rating{Mu: 7, Sigma: 0.5}, rating.Rating{Mu: 7, Sigma: 0.6}}
	equal(t, change.onto(rating.Rating{Mu: 4, Sigma: 4}), rating.Rating{Mu: 4, Sigma: 4})
}

func testRacingRatings(t *testing.T, s *Store) {
	const rounds = 12
	together(t, 4, func(writer int) error {
		for n := range rounds {
			// Two writers repeat each of two attempts at every round.
			u := rated(solo((n+writer/3*5)%rounds, "ada", "easy", 1), 4, 4.25)
			u.Result.Attempt = fmt.Sprint(writer % 2)
			if _, err := s.Write(t.Context(), []Update{u}); err != nil {
				return err
			}
		}
		return nil
	})
	got := profile(t, s, "ada")
	equal(t, got.Rating.Mu, 4+rounds*0.25)
	equal(t, []int{got.Rated, count(t, s, `SELECT sum(rating_change) FROM games`)}, []int{rounds, rounds * 25})
}

func testTrimProfiles(t *testing.T, s *Store) {
	write(t, s, rated(solo(1, "visitor", "easy", 1), 4, 5), rated(solo(2, "regular", "easy", 2), 4, 6), solo(3, "regular", "easy", 3))
	trim(t, s, Limits{Games: 1})
	equal(t, profile(t, s, "visitor"), Profile{Bests: map[Ranking]Best{}})
	equal(t, profile(t, s, "regular").Rating.Mu, 6)
}

func testOwnerSecret(t *testing.T, s *Store) {
	secrets := make([]string, 4)
	together(t, len(secrets), func(i int) (err error) {
		secrets[i], err = s.OwnerSecret(t.Context(), fmt.Sprint("node", i))
		return err
	})
	equal(t, secrets[1:], secrets[:3])
	equal(t, secrets[0][:4], "node")
}
