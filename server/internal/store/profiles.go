package store

import (
	"context"
	"errors"
	"math"

	"snake.example/snake/server/internal/rating"
)

// A Profile is what a player's games add up to. It lasts until Trim drops the
// last of those games.
type Profile struct {
	// Rating is zero for someone new, and Rated counts the results behind it.
	Rating rating.Rating
	Rated  int
	Bests  map[Ranking]Best
	// DayBest is of the latest course that they have finished.
	DayBest DayBest
}

// A Best is a player's best ranked game at one speed of a mode.
type Best struct{ Merit, Millis int }

// Profile returns an empty profile for a player who has no games.
func (s *Store) Profile(ctx context.Context, player string) (Profile, error) {
	return s.read(ctx).profile(player)
}

func (q session) profile(player string) (Profile, error) {
	p := Profile{Bests: map[Ranking]Best{}}
	err := q.row(`SELECT mu, sigma, rounds FROM ratings WHERE player = $1`, player).Scan(&p.Rating.Mu, &p.Rating.Sigma, &p.Rated)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return Profile{}, err
	}
	if p.DayBest, err = q.latestDayBest(player); err != nil {
		return Profile{}, err
	}
	type row struct {
		Ranking
		Best
	}
	rows, err := list(q, func(r *row) []any { return []any{&r.Mode, &r.Speed, &r.Unit, &r.Merit, &r.Millis} },
		`SELECT mode, speed, unit, score, millis FROM bests WHERE player = $1`, player)
	for _, r := range rows {
		p.Bests[r.Ranking] = r.Best
	}
	return p, err
}

// improveBest keeps a game if it is its player's best. A best in points counts for
// nothing in a mode that is now ranked by time.
func (q session) improveBest(player string, list Ranking, game Best) error {
	_, err := q.exec(`
		INSERT INTO bests (player, mode, speed, unit, score, millis) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (player, mode, speed) DO UPDATE SET unit = excluded.unit, score = excluded.score, millis = excluded.millis
		WHERE bests.unit = '' AND excluded.unit <> '' OR bests.unit = excluded.unit AND (bests.score < excluded.score
			OR bests.score = excluded.score AND excluded.millis > 0 AND (bests.millis = 0 OR excluded.millis < bests.millis))`,
		player, list.Mode, list.Speed, list.Unit, game.Merit, game.Millis)
	return err
}

// A RatingChange is what a round did to the rating that its room knew.
type RatingChange struct{ Before, After rating.Rating }

// onto returns what the change makes of a rating that other rounds may have
// moved since Before.
func (c RatingChange) onto(stored rating.Rating) rating.Rating {
	if stored == c.Before {
		return c.After
	}
	// What each round teaches adds up as precision. Differences of Sigma itself
	// could add up to less than nothing.
	precision := func(r rating.Rating) float64 { return 1 / (r.Sigma * r.Sigma) }
	sum := precision(stored) + precision(c.After) - precision(c.Before)
	return rating.Rating{
		Mu:    stored.Mu + c.After.Mu - c.Before.Mu,
		Sigma: 1 / math.Sqrt(max(sum, min(precision(stored), precision(c.After)))),
	}
}

// rate applies a change to a player's stored rating, and returns what it did to that.
func (q session) rate(player string, c RatingChange) (applied RatingChange, err error) {
	// This locks the row against other nodes as it reads it.
	if err := q.row(`
		INSERT INTO ratings (player, mu, sigma, rounds) VALUES ($1, $2, $3, 1)
		ON CONFLICT (player) DO UPDATE SET rounds = ratings.rounds + 1 RETURNING mu, sigma`,
		player, c.Before.Mu, c.Before.Sigma).Scan(&applied.Before.Mu, &applied.Before.Sigma); err != nil {
		return applied, err
	}
	applied.After = c.onto(applied.Before)
	_, err = q.exec(`UPDATE ratings SET mu = $2, sigma = $3 WHERE player = $1`, player, applied.After.Mu, applied.After.Sigma)
	return applied, err
}

// forgetIfGone deletes the profile of a player who has no game left.
func (q session) forgetIfGone(player string) error {
	if left, err := q.number(`SELECT 1 FROM games WHERE player = $1 AND player <> '' LIMIT 1`, player); err != nil || left != 0 {
		return err
	}
	if err := q.execAll([]string{`DELETE FROM ratings WHERE player = $1`, `DELETE FROM streaks WHERE player = $1`}, player); err != nil {
		return err
	}
	return q.execAll([]string{`DELETE FROM bests WHERE player = $1`, `DELETE FROM map_bests WHERE player = $1`}, player)
}
