package store

import (
	"context"
	"errors"
	"math"
)

const (
	// trimBatch is how many rows one transaction drops, so that a save never
	// waits long behind it.
	trimBatch = 500
	// maxKeptScores is how much of each best-of list outlasts its age.
	maxKeptScores = 1000
)

// Limits bound what is stored. Zero means no limit.
type Limits struct {
	ReplayBytes int64
	Games       int
}

// Trim drops the oldest replays and games until the rest are within l. While
// they are, it reads two rows and writes nothing.
//
// The top of each best-of list stays whatever its age: 1,000 games, or a
// hundredth of l.Games if that is fewer. A player's own best scores stay until
// the last of that player's games has gone.
func (s *Store) Trim(ctx context.Context, l Limits) error {
	if err := s.trim(ctx, totalReplayBytes, l.ReplayBytes, session.dropReplays); err != nil {
		return err
	}
	hundredth := int64(l.Games / 100)
	return s.trim(ctx, totalGames, int64(l.Games), func(q session, excess int64) (int64, error) {
		// Dropping a few more than needed spreads the cost of passing over
		// the kept games.
		return q.dropGames(min(excess+hundredth, trimBatch), min(max(hundredth, 1), maxKeptScores))
	})
}

// trim calls drop, which returns how much it freed, until a total is in limit.
func (s *Store) trim(ctx context.Context, total string, limit int64, drop func(q session, excess int64) (int64, error)) error {
	for limit > 0 {
		if amount, err := s.read(ctx).total(total); err != nil || amount <= limit {
			return err
		}
		var freed int64
		err := s.transact(ctx, logged, func(q session) error {
			freed = 0
			amount, err := q.lockTotal(total)
			if err != nil || amount <= limit {
				return err
			}
			if freed, err = drop(q, amount-limit); err != nil {
				return err
			}
			return q.addToTotal(total, -freed)
		})
		if err != nil || freed == 0 {
			return err
		}
	}
	return nil
}

func (q session) dropReplays(excess int64) (freed int64, err error) {
	for n := 0; n < trimBatch && freed < excess; n++ {
		size, err := q.number(`
			DELETE FROM replays WHERE id = (SELECT id FROM replays ORDER BY at, id LIMIT 1)
			RETURNING length(data) + $1`, rowBytes)
		if err != nil || size == 0 {
			return freed, err
		}
		freed += size
	}
	return freed, nil
}

type oldGame struct {
	place
	list   scoreList
	player string
	ranked bool
}

type scoreList struct{ mode, speed string }

// A place is a position in a scoreList.
type place struct{ score, id int64 }

func (p place) below(o place) bool { return p.score < o.score || p.score == o.score && p.id > o.id }

// dropGames drops up to count of the oldest games that are not among the kept
// best of their list.
func (q session) dropGames(count, kept int64) (dropped int64, err error) {
	lastKept := map[scoreList]place{}
	for after := int64(0); ; {
		games, err := list(q, func(g *oldGame) []any {
			return []any{&g.id, &g.score, &g.list.mode, &g.list.speed, &g.player, &g.ranked}
		}, `SELECT id, score, mode, speed, player, ranked FROM games WHERE id > $1 ORDER BY id LIMIT $2`, after, trimBatch)
		if err != nil || len(games) == 0 {
			return dropped, err
		}
		for _, g := range games {
			after = g.id
			if _, known := lastKept[g.list]; !known {
				if lastKept[g.list], err = q.nthPlace(g.list, kept); err != nil {
					return 0, err
				}
			}
			if g.ranked && !g.below(lastKept[g.list]) {
				continue
			}
			if err := q.dropGame(g); err != nil {
				return 0, err
			}
			if dropped++; dropped == count {
				return dropped, nil
			}
		}
	}
}

// nthPlace returns the lowest place there can be if the list is shorter than n.
func (q session) nthPlace(l scoreList, n int64) (p place, err error) {
	err = q.row(`SELECT score, id FROM games WHERE ranked AND mode = $1 AND speed = $2 ORDER BY score DESC, id LIMIT 1 OFFSET $3`,
		l.mode, l.speed, n-1).Scan(&p.score, &p.id)
	if errors.Is(err, ErrNotFound) {
		return place{math.MinInt64, math.MaxInt64}, nil
	}
	return p, err
}

func (q session) dropGame(g oldGame) error {
	if _, err := q.exec(`DELETE FROM games WHERE id = $1`, g.id); err != nil || g.player == "" {
		return err
	}
	_, err := q.exec(`
		DELETE FROM bests WHERE player = $1
		AND NOT EXISTS (SELECT 1 FROM games WHERE player = $1 AND player <> '')`, g.player)
	return err
}
