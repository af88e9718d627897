package store

import (
	"context"
	"math"
	"time"
)

// A Game is an Entry as the lists show it.
type Game struct {
	Number                    int // in the player's history, from 1; 0 for a guest
	Name, Mode, Speed, Replay string
	Score, Merit, Place       int
	Unit, Unranked            string
	Won, Ranked               bool
	At                        time.Time
}

// gameRow adds the id, which orders equal scores.
type gameRow struct {
	id int64
	Game
}

// gameMerit is spelled as in the indexes. Version 1 stored only the score.
const gameMerit = `coalesce(merit, score)`

const selectGames = `SELECT id, number, name, mode, speed, replay, score, ` + gameMerit + ` AS worth, place, unit, unranked, won, ranked, at FROM games `

func (g *gameRow) columns() []any {
	return []any{&g.id, &g.Number, &g.Name, &g.Mode, &g.Speed, &g.Replay, &g.Score, &g.Merit, &g.Place, &g.Unit, &g.Unranked, &g.Won, &g.Ranked, millis{&g.At}}
}

func withoutIDs(rows []gameRow) []Game {
	games := make([]Game, len(rows))
	for i, r := range rows {
		games[i] = r.Game
	}
	return games
}

// scoresQuery reads the rest of the cursor's tie and then the lower merits.
// As two index ranges it stays quick however many games are tied.
func scoresQuery(filter string) string {
	ranked := selectGames + `WHERE ranked AND mode = $4 AND unit = $5 ` + filter + ` AND ` + gameMerit
	return `
		SELECT * FROM (` + ranked + ` = $1 AND id > $2 ORDER BY id LIMIT $3) AS tied
		UNION ALL
		SELECT * FROM (` + ranked + ` < $1 ORDER BY ` + gameMerit + ` DESC, id LIMIT $3) AS lower
		ORDER BY worth DESC, id LIMIT $3`
}

// A Ranking is a list of best games.
type Ranking struct {
	// An empty Speed means all speeds. Unit is what the mode is ranked by.
	Mode, Speed, Unit string
}

// Scores lists ranked games, best first and then in the order of storing. Games
// from when the mode was ranked by points follow all those in its own unit. Next
// is "" on the last page.
func (s *Store) Scores(ctx context.Context, r Ranking, p Page) (games []Game, next string, err error) {
	from, err := p.start("scores")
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
	rows, next = cut(p, rows, func(g gameRow) cursor { return cursor{List: from.List, Key: int64(g.Merit), Row: g.id, Unit: g.Unit} })
	return withoutIDs(rows), next, err
}

func (q session) scores(r Ranking, from cursor, limit int) ([]gameRow, error) {
	filter, args := ``, []any{from.Key, from.Row, limit, r.Mode, from.Unit}
	if r.Speed != "" {
		filter, args = `AND speed = $6`, append(args, r.Speed)
	}
	return list(q, (*gameRow).columns, scoresQuery(filter), args...)
}

// Ruling out guests lets both planners use the index, which omits them.
const historyQuery = selectGames + `WHERE player = $1 AND player <> '' AND number < $2 ORDER BY number DESC LIMIT $3`

// History lists a player's games, newest first. Total is the Number of the
// newest, so it counts games that Trim has dropped.
func (s *Store) History(ctx context.Context, player string, p Page) (games []Game, total int, next string, err error) {
	from, err := p.start("history")
	if err != nil {
		return nil, 0, "", err
	}
	q := s.read(ctx)
	rows, err := list(q, (*gameRow).columns, historyQuery, player, from.Key, p.size()+1)
	if err != nil {
		return nil, 0, "", err
	}
	rows, next = cut(p, rows, func(g gameRow) cursor { return cursor{List: from.List, Key: int64(g.Number)} })
	newest, err := q.number(`SELECT coalesce(max(number), 0) FROM games WHERE player = $1 AND player <> ''`, player)
	return withoutIDs(rows), int(newest), next, err
}

// Best returns a player's best merit in a ranking's own unit, or 0.
func (s *Store) Best(ctx context.Context, player string, r Ranking) (int, error) {
	best, err := s.read(ctx).number(`
		SELECT coalesce(max(score), 0) FROM bests WHERE player = $1 AND mode = $2 AND (speed = $3 OR $3 = '') AND unit = $4`,
		player, r.Mode, r.Speed, r.Unit)
	return int(best), err
}
