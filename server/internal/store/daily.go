package store

import (
	"context"
	"errors"
	"math"
	"slices"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/calendar"
)

// A DayTable is the top of a day's table, and what it means for one reader.
type DayTable struct {
	Players int
	Rows    []protocol.DailyRow
	You     protocol.DailyStanding
	Ghosts  []protocol.Ghost
}

// A run is a row of a day's table. The zero run stands for none.
type run struct {
	id            int64
	name          string
	ticks, millis int
	listed        bool
}

func (r *run) columns() []any { return []any{&r.id, &r.name, &r.ticks, &r.millis, &r.listed} }

const (
	selectRuns = `SELECT id, name, ticks, millis, ` + gamePerson + isListed + ` FROM games WHERE `
	// inTable takes a day.
	inTable = `day_best AND day = $1 AND ` + gamePerson + isListed

	topRunsQuery  = selectRuns + inTable + ` ORDER BY ticks, id LIMIT $2`
	runAheadQuery = selectRuns + inTable + ` AND ticks < $2 ORDER BY ticks DESC, id DESC LIMIT 1`
	triesQuery    = `SELECT count(*) FROM games WHERE ` + runsOfDay

	// day_times counts those who are banned too, and they are few enough to look up.
	quickerQuery = `
		SELECT (SELECT CAST(coalesce(sum(people), 0) AS BIGINT) FROM day_times WHERE day = $1 AND ticks < $2) - (
			SELECT count(*) FROM unlisted WHERE $2 > (
				SELECT min(ticks) FROM games WHERE ` + gamePerson + ` = person || '' AND ranked AND day <> 0 AND day = $1 AND ticks > 0))`

	slowerThanAll = math.MaxInt32
)

// DayTable returns up to limit rows, and at least one if there is any. The reader is a
// player, or "". Its cost does not grow with the number of those who have finished.
func (s *Store) DayTable(ctx context.Context, day calendar.Day, reader string, limit int) (t DayTable, err error) {
	q := s.read(ctx)
	own, err := q.stand(day, reader, &t.You)
	if err != nil {
		return t, err
	}
	top, err := list(q, (*run).columns, topRunsQuery, int(day), max(limit, 1))
	if err != nil {
		return t, err
	}
	players, err := q.number(quickerQuery, int(day), slowerThanAll)
	if err != nil {
		return t, err
	}
	t.Players, t.Rows = int(players), placeRuns(top, own)
	t.Ghosts, err = q.ghosts(day, own, top)
	return t, err
}

func placeRuns(top []run, own run) []protocol.DailyRow {
	rows := make([]protocol.DailyRow, len(top))
	for i, r := range top {
		rows[i] = protocol.DailyRow{Place: i + 1, Name: r.name, Ticks: r.ticks, Millis: r.millis, You: r.id == own.id}
		if i > 0 && r.ticks == top[i-1].ticks {
			rows[i].Place = rows[i-1].Place
		}
	}
	return rows
}

// stand fills in a reader's standing, and returns their best run.
func (q session) stand(day calendar.Day, reader string, you *protocol.DailyStanding) (own run, err error) {
	if reader == "" {
		return own, nil
	}
	tries, err := q.number(triesQuery, reader, int(day))
	if err != nil {
		return own, err
	}
	own, err = q.run(selectRuns+`id = (`+bestRunQuery+`)`, reader, int(day))
	if *you = (protocol.DailyStanding{Ticks: own.ticks, Millis: own.millis, Tries: int(tries)}); err != nil || !own.listed {
		return own, err
	}
	quicker, err := q.number(quickerQuery, int(day), own.ticks)
	you.Place = int(quicker) + 1
	return own, err
}

func (q session) run(query string, args ...any) (r run, err error) {
	if err := q.row(query, args...).Scan(r.columns()...); !errors.Is(err, ErrNotFound) {
		return r, err
	}
	return run{}, nil
}

func (q session) ghosts(day calendar.Day, own run, top []run) ([]protocol.Ghost, error) {
	var leader run
	if len(top) > 0 {
		leader = top[0]
	}
	toBeat := own.ticks
	if own.id == 0 {
		toBeat = slowerThanAll
	}
	ahead, err := q.run(runAheadQuery, int(day), toBeat)
	if err != nil {
		return nil, err
	}
	ghosts, runs := []protocol.Ghost{}, []run{own, leader, ahead}
	for i, role := range []protocol.GhostRole{protocol.GhostBest, protocol.GhostLeader, protocol.GhostAhead} {
		r := runs[i]
		if r.id == 0 || slices.ContainsFunc(runs[:i], func(other run) bool { return other.id == r.id }) {
			continue
		}
		path, sound, err := q.path(r.id)
		if err != nil {
			return nil, err
		} else if sound {
			ghosts = append(ghosts, protocol.Ghost{Role: role, Name: r.name, Ticks: r.ticks, Path: path})
		}
	}
	slices.SortStableFunc(ghosts, func(a, b protocol.Ghost) int { return a.Ticks - b.Ticks })
	return ghosts, nil
}

// FinishPath returns the way to a game's ranked finish of a course, or false if it has none.
func (s *Store) FinishPath(ctx context.Context, game int64) (protocol.Path, bool, error) {
	return s.read(ctx).path(game)
}

func (q session) path(game int64) (path protocol.Path, found bool, err error) {
	var data []byte
	var ticks int
	if err := q.row(`SELECT path, ticks FROM games WHERE id = $1`, game).Scan(&data, &ticks); err != nil && !errors.Is(err, ErrNotFound) {
		return path, false, err
	}
	path, found = unpackPath(data, ticks)
	return path, found, nil
}

func dayScoresQuery() string {
	listed := selectGames(`ticks`) + `WHERE ` + inTable + ` AND ticks`
	return `
		SELECT * FROM (` + listed + ` = $2 AND id > $3 ORDER BY id LIMIT $4) AS tied
		UNION ALL
		SELECT * FROM (` + listed + ` > $2 ORDER BY ticks, id LIMIT $4) AS slower
		ORDER BY sort_key, id LIMIT $4`
}

// DayScores is Scores for a day's table.
func (s *Store) DayScores(ctx context.Context, day calendar.Day, p Page) (games []Game, next string, err error) {
	from, err := p.start(day.String())
	if err != nil {
		return nil, "", err
	}
	if p.After == "" {
		from.Key = 0
	}
	rows, err := list(s.read(ctx), (*gameRow).columns, dayScoresQuery(), int(day), from.Key, from.Row, p.size()+1)
	rows, next = cut(p, rows, func(g gameRow) cursor { return cursor{List: from.List, Key: g.key, Row: g.id} })
	return withoutPlaces(rows), next, err
}

// BestOfDay returns a player's best finish of a day's course, or the zero Best.
func (s *Store) BestOfDay(ctx context.Context, day calendar.Day, player string) (best Best, err error) {
	err = s.read(ctx).row(`SELECT score, millis FROM games WHERE id = (`+bestRunQuery+`)`, player, int(day)).Scan(&best.Merit, &best.Millis)
	if errors.Is(err, ErrNotFound) {
		return best, nil
	}
	return best, err
}
