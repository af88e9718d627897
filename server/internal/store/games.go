package store

import (
	"context"
	"time"
)

// A Result is how a round ended. The first one stored for a Round stands.
type Result struct {
	Round, Mode, Speed, Replay string
	Ranked                     bool
	At                         time.Time
	Entries                    []Entry
}

// An Entry is one person's part in a Result.
type Entry struct {
	Player, Name string
	Score        int
	Won          bool
}

// A Game is an Entry as the lists show it.
type Game struct {
	Number                    int // in the player's history, from 1; 0 for a guest
	Name, Mode, Speed, Replay string
	Score                     int
	Won, Ranked               bool
	At                        time.Time
}

// gameRow adds the id, which orders equal scores.
type gameRow struct {
	id int64
	Game
}

const selectGames = `SELECT id, number, name, mode, speed, replay, score, won, ranked, at FROM games `

func (g *gameRow) columns() []any {
	return []any{&g.id, &g.Number, &g.Name, &g.Mode, &g.Speed, &g.Replay, &g.Score, &g.Won, &g.Ranked, millis{&g.At}}
}

func withoutIDs(rows []gameRow) []Game {
	games := make([]Game, len(rows))
	for i, r := range rows {
		games[i] = r.Game
	}
	return games
}

// addResult returns the number of games that it added.
func (q session) addResult(r Result) (int64, error) {
	if known, err := q.number(`SELECT 1 FROM games WHERE round = $1 LIMIT 1`, r.Round); err != nil || known != 0 {
		return 0, err
	}
	for seat, e := range r.Entries {
		if err := q.addGame(r, seat, e); err != nil {
			return 0, err
		}
	}
	return int64(len(r.Entries)), nil
}

func (q session) addGame(r Result, seat int, e Entry) error {
	_, err := q.exec(`
		INSERT INTO games (round, seat, player, name, mode, speed, score, won, ranked, replay, at, number)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11,
			CASE WHEN $3 = '' THEN 0 ELSE 1 + coalesce(
				(SELECT max(number) FROM games WHERE player = $3 AND player <> ''), 0) END)`,
		r.Round, seat, e.Player, e.Name, r.Mode, r.Speed, e.Score, e.Won, r.Ranked, r.Replay, r.At)
	if err != nil || !r.Ranked || e.Player == "" {
		return err
	}
	_, err = q.exec(`
		INSERT INTO bests (player, mode, speed, score) VALUES ($1, $2, $3, $4)
		ON CONFLICT (player, mode, speed) DO UPDATE SET score = excluded.score WHERE excluded.score > bests.score`,
		e.Player, r.Mode, r.Speed, e.Score)
	return err
}

// scoresQuery reads the rest of the cursor's tie and then the lower scores.
// As two index ranges it stays quick however many games are tied.
func scoresQuery(filter string) string {
	ranked := selectGames + `WHERE ranked AND ` + filter
	return `
		SELECT * FROM (` + ranked + ` AND score = $1 AND id > $2 ORDER BY id LIMIT $3) AS tied
		UNION ALL
		SELECT * FROM (` + ranked + ` AND score < $1 ORDER BY score DESC, id LIMIT $3) AS lower
		ORDER BY score DESC, id LIMIT $3`
}

// Scores lists ranked games, best first and then in the order of storing.
// An empty speed means all speeds. Next is "" on the last page.
func (s *Store) Scores(ctx context.Context, mode, speed string, p Page) (games []Game, next string, err error) {
	from, err := p.start("scores")
	if err != nil {
		return nil, "", err
	}
	filter, args := `mode = $4`, []any{from.Key, from.Row, p.size() + 1, mode}
	if speed != "" {
		filter, args = `mode = $4 AND speed = $5`, append(args, speed)
	}
	rows, err := list(s.read(ctx), (*gameRow).columns, scoresQuery(filter), args...)
	rows, next = cut(p, rows, func(g gameRow) cursor { return cursor{List: from.List, Key: int64(g.Score), Row: g.id} })
	return withoutIDs(rows), next, err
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

// Best returns a player's best ranked score, or 0. An empty speed means all.
func (s *Store) Best(ctx context.Context, player, mode, speed string) (int, error) {
	best, err := s.read(ctx).number(`
		SELECT coalesce(max(score), 0) FROM bests WHERE player = $1 AND mode = $2 AND (speed = $3 OR $3 = '')`,
		player, mode, speed)
	return int(best), err
}
