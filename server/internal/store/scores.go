package store

import (
	"context"
	"errors"
	"math"
)

// These are spelled as in the indexes.
const (
	// gameWorth is the merit and then the quicker time, as one number.
	gameWorth = `(coalesce(merit, score) * 4294967296 - coalesce(nullif(millis, 0), 4294967295))`
	// gamePerson is the player, or a guest's name.
	gamePerson = `(CASE player WHEN '' THEN ' ' || name ELSE player END)`

	// The column beaten says which of these a ranked game is for its person.
	bestInMode  = `ranked AND beaten = 0`
	bestAtSpeed = `ranked AND beaten < 2`
	outdone     = `ranked AND beaten = 2`
)

// bestFirst orders one person's games in a mode. A game in the mode's own unit
// beats any from when the mode was ranked by points.
const bestFirst = `ORDER BY unit DESC, ` + gameWorth + ` DESC, id`

// isListed follows a person, and rules out those who are banned.
const isListed = ` NOT IN (SELECT person FROM unlisted)`

// A Ranking is a list of best games.
type Ranking struct {
	// An empty Speed means all speeds. Unit is what the mode is ranked by.
	Mode, Speed, Unit string
}

// A place is a position in a list.
type place struct{ key, id int64 }

func (p place) below(o place) bool { return p.key < o.key || p.key == o.key && p.id > o.id }

// Scores lists each person's best ranked game: by merit, then by the quicker
// Millis, and then in the order of storing. Games from when the mode was ranked
// by points follow all those in its own unit. Next is "" on the last page.
func (s *Store) Scores(ctx context.Context, r Ranking, p Page) (games []Game, next string, err error) {
	from, err := p.start("ranking")
	if err != nil {
		return nil, "", err
	}
	if p.After == "" {
		from.Unit = r.Unit
	}
	rows, err := s.read(ctx).scores(r, from, p.size()+1)
	if err == nil && from.Unit != "" && len(rows) <= p.size() {
		var inPoints []gameRow
		inPoints, err = s.read(ctx).scores(r, cursor{Key: math.MaxInt64}, p.size()+1-len(rows))
		rows = append(rows, inPoints...)
	}
	rows, next = cut(p, rows, func(g gameRow) cursor { return cursor{List: from.List, Key: g.key, Row: g.id, Unit: g.Unit} })
	return withoutPlaces(rows), next, err
}

func (q session) scores(r Ranking, from cursor, limit int) ([]gameRow, error) {
	filter, args := bestInMode, []any{from.Key, from.Row, limit, r.Mode, from.Unit}
	if r.Speed != "" {
		filter, args = bestAtSpeed+` AND speed = $6`, append(args, r.Speed)
	}
	return list(q, (*gameRow).columns, scoresQuery(filter), args...)
}

// scoresQuery reads the rest of the cursor's tie and then the lesser games.
// As two index ranges it stays quick however many games are tied.
func scoresQuery(filter string) string {
	listed := selectGames(gameWorth) + `WHERE ` + filter + ` AND ` + gamePerson + isListed + ` AND mode = $4 AND unit = $5 AND ` + gameWorth
	return `
		SELECT * FROM (` + listed + ` = $1 AND id > $2 ORDER BY id LIMIT $3) AS tied
		UNION ALL
		SELECT * FROM (` + listed + ` < $1 ORDER BY ` + gameWorth + ` DESC, id LIMIT $3) AS lower
		ORDER BY sort_key DESC, id LIMIT $3`
}

// nthPlace returns the lowest place there can be if the list is shorter than n.
func (q session) nthPlace(l Ranking, n int64) (p place, err error) {
	err = q.row(`
		SELECT `+gameWorth+`, id FROM games WHERE `+bestAtSpeed+` AND mode = $1 AND speed = $2 AND unit = $3
		ORDER BY `+gameWorth+` DESC, id LIMIT 1 OFFSET $4`, l.Mode, l.Speed, l.Unit, n-1).Scan(&p.key, &p.id)
	if errors.Is(err, ErrNotFound) {
		return place{math.MinInt64, math.MaxInt64}, nil
	}
	return p, err
}

// A contender is a person on the lists of one mode.
type contender struct{ person, mode string }

func contenderOf(player, name, mode string) contender {
	if player == "" {
		return contender{" " + name, mode}
	}
	return contender{player, mode}
}

const (
	ofContender = gamePerson + ` = $1 AND mode = $2`

	relistQuery = `
		UPDATE games SET beaten = judged.beaten FROM (
			SELECT id, CASE
				WHEN row_number() OVER (` + bestFirst + `) = 1 THEN 0
				WHEN row_number() OVER (PARTITION BY speed ` + bestFirst + `) = 1 THEN 1
				ELSE 2 END AS beaten
			FROM games WHERE ` + ofContender + ` AND ranked AND beaten IN (0, 1)
		) AS judged WHERE games.id = judged.id AND games.beaten <> judged.beaten`

	runnerUpQuery = `SELECT id FROM games WHERE ` + ofContender + ` AND ` + outdone + ` AND speed = $3 ` + bestFirst + ` LIMIT 1`
)

// relist leaves only a contender's best games on the lists, to which every new
// game is added, also by a node of an older release. The total of games must be
// locked, so that of two nodes one sees the other's game.
func (q session) relist(c contender) error {
	_, err := q.exec(relistQuery, c.person, c.mode)
	return err
}

// listRunnerUp replaces a contender's best game at a speed, which has been dropped.
func (q session) listRunnerUp(c contender, speed string) error {
	if _, err := q.exec(`UPDATE games SET beaten = 1 WHERE id = (`+runnerUpQuery+`)`, c.person, c.mode, speed); err != nil {
		return err
	}
	return q.relist(c)
}
