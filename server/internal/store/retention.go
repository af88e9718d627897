package store

import (
	"context"
	"time"

	"snake.example/snake/server/internal/calendar"
)

const (
	// orderMemory is how long a node that is cut off from the database may still hold
	// something of a closed room or a forgotten person.
	orderMemory = 7 * 24 * time.Hour
	// rowsPerLook is how many old rows are looked up at a time.
	rowsPerLook = 1000
)

// Tidy deletes what is older than keep, in small transactions, unless that is 0. It
// also ends the orders that have done their work.
func (s *Store) Tidy(ctx context.Context, keep time.Duration) error {
	const done = `action IN ('close', 'forget') AND person = '' AND subject <> '' AND at < $1`
	if err := s.changeIfAny(ctx, `UPDATE orders SET subject = ''`, `orders`, done, s.now().Add(-orderMemory)); err != nil || keep == 0 {
		return err
	}
	before := s.now().Add(-keep)
	for _, expire := range []func(context.Context, time.Time) (more bool, err error){s.expireReplays, s.expireSaves, s.expireGames} {
		for more := true; more; {
			var err error
			if more, err = expire(ctx, before); err != nil {
				return err
			}
		}
	}
	for table, old := range map[string]string{
		`set_aside`: `at < $1`, `link_codes`: `expires < $1`,
		// The latest order stays, so that its number is never given again.
		`orders`: `at < $1 AND subject = '' AND number < (` + latestOrderQuery + `)`,
	} {
		if err := s.changeIfAny(ctx, `DELETE FROM `+table, table, old, before); err != nil {
			return err
		}
	}
	return nil
}

// changeIfAny writes nothing unless a row meets the condition.
func (s *Store) changeIfAny(ctx context.Context, change, table, condition string, before time.Time) error {
	if found, err := s.read(ctx).number(`SELECT 1 FROM `+table+` WHERE `+condition+` LIMIT 1`, before); err != nil || found == 0 {
		return err
	}
	return s.gently(ctx, func(q session) error { return q.execAll([]string{change + ` WHERE ` + condition}, before) })
}

func (s *Store) expireReplays(ctx context.Context, before time.Time) (more bool, err error) {
	if found, err := s.read(ctx).number(`SELECT 1 FROM replays WHERE at < $1 LIMIT 1`, before); err != nil || found == 0 {
		return false, err
	}
	return true, s.gently(ctx, func(q session) error {
		if _, err := q.lockTotal(totalReplayBytes); err != nil {
			return err
		}
		type row struct {
			owner string
			size  int64
		}
		rows, err := list(q, func(r *row) []any { return []any{&r.owner, &r.size} },
			`DELETE FROM replays WHERE id IN (SELECT id FROM replays WHERE at < $1 ORDER BY at LIMIT $2) RETURNING owner, length(data)`, before, rowsPerSweep)
		if err != nil {
			return err
		}
		freed := charges{}
		for _, r := range rows {
			freed[r.owner] -= rowBytes + r.size
		}
		return q.charge(totalReplayBytes, freed)
	})
}

func (s *Store) expireSaves(ctx context.Context, before time.Time) (more bool, err error) {
	saves, err := list(s.read(ctx), (*Save).columns, `SELECT `+saveColumns+` FROM saves WHERE at < $1 LIMIT $2`, before, rowsPerSweep)
	if err != nil || len(saves) == 0 {
		return false, err
	}
	return true, s.gently(ctx, func(q session) error {
		if _, err := q.lockTotal(totalSaveBytes); err != nil {
			return err
		}
		for _, v := range saves {
			// It may have been saved again since it was read.
			old, err := q.number(`SELECT 1 FROM saves WHERE player = $1 AND id = $2 AND at < $3`, v.Player, v.ID, before)
			if err == nil && old != 0 {
				_, err = q.deleteSave(v.Player, v.ID, `TRUE`)
			}
			if err == nil {
				err = q.unlinkIfGone(v.Player)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Store) expireGames(ctx context.Context, before time.Time) (more bool, err error) {
	ids, err := list(s.read(ctx), column[int64], `SELECT id FROM games WHERE at < $1 ORDER BY at LIMIT $2`, before, rowsPerLook)
	if err != nil {
		return false, err
	}
	return len(ids) > 0, s.sweepGames(ctx, ids, func(q session, g oldGame) error {
		if err := q.deleteGame(g); err != nil {
			return err
		}
		// A streak may hold days whose games Trim has dropped.
		if err := q.dropDays(g.player, func(day calendar.Day) bool { return day < calendar.DayOf(before) }); err != nil {
			return err
		}
		return q.unlinkIfGone(g.player)
	})
}

// unlinkIfGone deletes the links of a player who has neither a game nor a save left.
func (q session) unlinkIfGone(player string) error {
	_, err := q.exec(`
		DELETE FROM aliases WHERE player = $1 AND NOT EXISTS (SELECT 1 FROM games WHERE player = $1 AND player <> '')
		AND NOT EXISTS (SELECT 1 FROM saves WHERE player = $1)`, player)
	return err
}
