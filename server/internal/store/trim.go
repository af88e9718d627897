package store

import (
	"context"
	"errors"

	"snake.example/snake/server/internal/calendar"
)

const (
	// These are how many rows one transaction drops, so that a result or a save
	// never waits long behind it.
	gamesPerTrim, replaysPerTrim = 200, 50
	// maxKeptScores is how much of each best-of list outlasts its age.
	maxKeptScores = 1000
	// An owner who holds less than 1/safeShare of a limit is never singled out.
	safeShare = 64
	// The owner "" stands for many people, so its holding counts for this many.
	unownedCountAs = 4
)

// Limits bound what is stored. Zero means no limit.
type Limits struct {
	ReplayBytes int64
	Games       int
}

// Trim drops a few replays and games if they are past l, and reports whether it
// should be called again. It also takes old games out of the leaders of the day
// and the week. With nothing to do, it reads a few rows and writes nothing.
//
// The oldest of the owner who holds most go first. If nobody holds much, the
// oldest of all do.
//
// The top of each best-of list stays whatever its age: 1,000 games, or a
// hundredth of l.Games if that is fewer. A player's Profile stays until the last
// of that player's games has gone.
func (s *Store) Trim(ctx context.Context, l Limits) (more bool, err error) {
	moreReplays, err := s.trim(ctx, totalReplayBytes, l.ReplayBytes, session.dropReplays)
	if err != nil {
		return false, err
	}
	hundredth := int64(l.Games / 100)
	moreGames, err := s.trim(ctx, totalGames, int64(l.Games), func(q session, from trimScope, excess int64) (charges, error) {
		// Dropping a few more than needed spreads the cost of passing over
		// the kept games.
		return q.dropGames(from, min(excess+hundredth, gamesPerTrim), min(max(hundredth, 1), maxKeptScores))
	})
	if err != nil {
		return false, err
	}
	moreTallies, err := s.retally(ctx)
	return moreReplays || moreGames || moreTallies, err
}

// A trimScope is the rows that a trim may drop: one owner's, or everybody's.
type trimScope struct {
	owner    string
	everyone bool
	// lead is how much more the owner holds than is safe.
	lead int64
}

// filter returns a condition that uses $1, which must be the owner.
func (t trimScope) filter() string {
	if t.everyone {
		return `$1 = ''`
	}
	return `owner = $1`
}

// trim calls drop, which returns what it freed, if a total is past its limit.
func (s *Store) trim(ctx context.Context, total string, limit int64, drop func(q session, from trimScope, excess int64) (charges, error)) (more bool, err error) {
	if limit == 0 {
		return false, nil
	}
	if amount, err := s.read(ctx).total(total); err != nil || amount <= limit {
		return false, err
	}
	err = s.transact(ctx, logged, func(q session) error {
		more = false
		amount, err := q.lockTotal(total)
		if err != nil || amount <= limit {
			return err
		}
		from, err := q.firstToGo(total, limit)
		if err != nil {
			return err
		}
		var freed charges
		if !from.everyone {
			freed, err = drop(q, from, min(amount-limit, from.lead))
		}
		if err == nil && len(freed) == 0 {
			freed, err = drop(q, trimScope{everyone: true}, amount-limit)
		}
		if err != nil {
			return err
		}
		more = len(freed) > 0 && amount+freed.sum() > limit
		return q.charge(total, freed)
	})
	return more, err
}

func (q session) firstToGo(total string, limit int64) (trimScope, error) {
	owner, most, err := q.largestHolding(total)
	if err != nil {
		return trimScope{}, err
	}
	unowned, err := q.holding(total, "")
	if unowned/unownedCountAs > most {
		owner, most = "", unowned
	}
	if lead := most - limit/safeShare; lead > 0 {
		return trimScope{owner: owner, lead: lead}, err
	}
	return trimScope{everyone: true}, err
}

func (q session) dropReplays(from trimScope, excess int64) (charges, error) {
	freed := charges{}
	for n := 0; n < replaysPerTrim && -freed.sum() < excess; n++ {
		var owner string
		var size int64
		err := q.row(`
			DELETE FROM replays WHERE id = (SELECT id FROM replays WHERE `+from.filter()+` ORDER BY at, id LIMIT 1)
			RETURNING owner, length(data)`, from.owner).Scan(&owner, &size)
		if errors.Is(err, ErrNotFound) {
			break
		} else if err != nil {
			return nil, err
		}
		freed[owner] -= rowBytes + size
	}
	return freed, nil
}

type oldGame struct {
	place
	list                Ranking
	player, name, owner string
	// listed says that it is its person's best in the list.
	listed bool
	// finishedOn is the day of a course's ranked finish. Only sweepGames reads it.
	finishedOn calendar.Day
}

// dropGames drops up to count of the oldest games that are not among the kept
// best of their list.
func (q session) dropGames(from trimScope, count, kept int64) (charges, error) {
	freed := charges{}
	lastKept := map[Ranking]place{}
	for after := int64(0); ; {
		games, err := list(q, func(g *oldGame) []any {
			return []any{&g.id, &g.key, &g.list.Mode, &g.list.Speed, &g.list.Unit, &g.player, &g.name, &g.owner, &g.listed}
		}, `
			SELECT id, CASE WHEN ranked THEN `+gameWorth+` ELSE 0 END, mode, speed, unit, player, name, owner, `+bestAtSpeed+` FROM games
			WHERE `+from.filter()+` AND id > $2 ORDER BY id LIMIT $3`, from.owner, after, gamesPerTrim)
		if err != nil || len(games) == 0 {
			return freed, err
		}
		for _, g := range games {
			after = g.id
			if _, known := lastKept[g.list]; !known {
				if lastKept[g.list], err = q.nthPlace(g.list, kept); err != nil {
					return nil, err
				}
			}
			if g.listed && !g.below(lastKept[g.list]) {
				continue
			}
			if err := q.dropGame(g); err != nil {
				return nil, err
			}
			if freed[g.owner]--; -freed.sum() == count {
				return freed, nil
			}
		}
	}
}

func (q session) dropGame(g oldGame) error {
	// It may have become listed since it was read, as the runner-up to an older one.
	var listed, dayBest bool
	var counted talliedGame
	var run DayBest
	err := q.row(`DELETE FROM games WHERE id = $1 RETURNING `+talliedColumns+`, `+bestAtSpeed+`, day_best, day, ticks`, g.id).
		Scan(append(counted.columns(), &listed, &dayBest, &run.Day, &run.Ticks)...)
	if err == nil {
		taken := tallies{}
		taken.add(counted, -1)
		err = q.tally(taken)
	}
	if err == nil && listed {
		err = q.listRunnerUp(contenderOf(g.player, g.name, g.list.Mode), g.list.Speed)
	}
	if err == nil && dayBest {
		err = q.listNextRun(runner{counted.person, run.Day}, run.Ticks)
	}
	if err != nil || g.player == "" {
		return err
	}
	return q.forgetIfGone(g.player)
}
