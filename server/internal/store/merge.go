package store

import (
	"snake.example/snake/server/internal/rating"
)

// merge gives all that is stored of one player to another, whose alias they
// become. The people must be locked.
func (q session) merge(from, into string) error {
	for _, step := range []func(from, into string) error{q.mergeGames, q.mergeRuns, q.mergeProfiles, q.mergeMapBests, q.mergeRows} {
		if err := step(from, into); err != nil {
			return err
		}
	}
	return nil
}

// mergeGames makes one history of two, in the order of playing.
func (q session) mergeGames(from, into string) error {
	modes, err := list(q, func(mode *string) []any { return []any{mode} },
		`SELECT DISTINCT mode FROM games WHERE player = $1 AND player <> ''`, from)
	if err != nil || len(modes) == 0 {
		return err
	}
	// A history's total goes on counting the games that Trim has dropped.
	dropped, err := q.number(`
		SELECT CAST(sum(dropped) AS BIGINT) FROM (
			SELECT max(number) - count(*) AS dropped FROM games WHERE player IN ($1, $2) AND player <> '' GROUP BY player) AS histories`, from, into)
	if err != nil {
		return err
	}
	// The numbers are negative at first, since no two may be the same at any moment.
	if _, err := q.exec(`
		UPDATE games SET player = $2, number = -merged.number FROM (
			SELECT id, $3 + row_number() OVER (ORDER BY at, id) AS number FROM games WHERE player IN ($1, $2) AND player <> ''
		) AS merged WHERE games.id = merged.id AND (games.player = $1 OR games.number <> merged.number)`, from, into, dropped); err != nil {
		return err
	}
	if _, err := q.exec(`UPDATE games SET number = -number WHERE player = $1 AND player <> '' AND number < 0`, into); err != nil {
		return err
	}
	for _, mode := range modes {
		if err := q.relist(contender{into, mode}); err != nil {
			return err
		}
	}
	return nil
}

func (q session) mergeProfiles(from, into string) error {
	brought, err := q.profile(from)
	if err != nil {
		return err
	}
	for list, best := range brought.Bests {
		if err := q.improveBest(into, list, best); err != nil {
			return err
		}
	}
	kept, err := q.profile(into)
	if err != nil || brought.Rated == 0 {
		return err
	}
	merged := rating.Merge(kept.Rating, brought.Rating)
	_, err = q.exec(`
		INSERT INTO ratings (player, mu, sigma, rounds) VALUES ($1, $2, $3, $4)
		ON CONFLICT (player) DO UPDATE SET mu = $2, sigma = $3, rounds = $4`, into, merged.Mu, merged.Sigma, kept.Rated+brought.Rated)
	return err
}

// mergeRows moves what needs no judgement. Saves move even past MaxSaves.
func (q session) mergeRows(from, into string) error {
	for _, move := range []string{
		`UPDATE saves SET id = id || '-' || substr($1, 1, 8) WHERE player = $1 AND id IN (SELECT id FROM saves WHERE player = $2)`,
		`UPDATE saves SET player = $2 WHERE player = $1`,
		`INSERT INTO replay_players (replay, player, at) SELECT replay, $2, at FROM replay_players WHERE player = $1 ON CONFLICT DO NOTHING`,
		`INSERT INTO leaders SELECT $2, room, club, all_wins, all_games, week_wins, week_games, day_wins, day_games
			FROM leaders WHERE person = $1` + addToLeaders,
		`UPDATE link_codes SET player = $2 WHERE player = $1`,
		`UPDATE replay_seats SET player = $2 WHERE player = $1`,
		`UPDATE orders SET person = $2 WHERE person = $1`,
		`UPDATE aliases SET player = $2 WHERE player = $1`,
		`INSERT INTO aliases (alias, player) VALUES ($1, $2)`,
	} {
		if _, err := q.exec(move, from, into); err != nil {
			return err
		}
	}
	for _, rows := range []string{`bests WHERE player`, `ratings WHERE player`, `replay_players WHERE player`, `leaders WHERE person`} {
		if _, err := q.exec(`DELETE FROM `+rows+` = $1`, from); err != nil {
			return err
		}
	}
	return nil
}
