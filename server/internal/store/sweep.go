package store

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"
)

// The methods in this file change what is stored already, while servers go on
// writing. Each can be interrupted and called again.

// rowsPerSweep keeps a transaction to some milliseconds.
const rowsPerSweep = 50

// ErrChanged says that someone else has rewritten a row since it was read.
var ErrChanged = errors.New("it has been changed meanwhile")

// gently runs a transaction, and then rests for twice as long. SQLite's writers in
// other processes poll for their turn, and would seldom find it otherwise.
func (s *Store) gently(ctx context.Context, work func(session) error) error {
	var start time.Time
	if err := s.transact(ctx, logged, func(q session) error {
		start = time.Now()
		return work(q)
	}); err != nil {
		return err
	}
	select {
	case <-time.After(2 * time.Since(start)):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// sweepGames calls change for each game that is still there.
func (s *Store) sweepGames(ctx context.Context, ids []int64, change func(q session, g oldGame) error) error {
	for batch := range slices.Chunk(ids, rowsPerSweep) {
		if err := s.gently(ctx, func(q session) error {
			if _, err := q.lockTotal(totalGames); err != nil {
				return err
			}
			for _, id := range batch {
				g := oldGame{place: place{id: id}}
				err := q.row(`SELECT mode, speed, player, name, owner, `+bestAtSpeed+`, CASE ticks WHEN 0 THEN 0 ELSE day END FROM games WHERE id = $1`, id).
					Scan(&g.list.Mode, &g.list.Speed, &g.player, &g.name, &g.owner, &g.listed, &g.finishedOn)
				if err == nil {
					err = change(q, g)
				}
				if err != nil && !errors.Is(err, ErrNotFound) {
					return err
				}
			}
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}

// DeleteGames takes games out of the histories, the lists, the leaders, the personal
// bests and the streaks. Ratings stay as they are, until a player's last game has gone.
func (s *Store) DeleteGames(ctx context.Context, ids []int64) error {
	return s.sweepGames(ctx, ids, session.deleteGame)
}

func (q session) deleteGame(g oldGame) error {
	if err := q.withdrawMapBest(g); err != nil {
		return err
	}
	if err := q.dropGame(g); err != nil {
		return err
	}
	if err := q.takeBackFinish(g); err != nil {
		return err
	}
	if err := q.charge(totalGames, charges{g.owner: -1}); err != nil || !g.listed || g.player == "" {
		return err
	}
	return q.execAll([]string{
		`DELETE FROM bests WHERE player = $1 AND mode = $2 AND speed = $3`,
		`INSERT INTO bests (player, mode, speed, unit, score, millis) SELECT player, mode, speed, unit, coalesce(merit, score), millis
		FROM games WHERE ` + ofContender + ` AND ` + bestAtSpeed + ` AND speed = $3 ` + bestFirst + ` LIMIT 1`,
	}, g.player, g.list.Mode, g.list.Speed)
}

// RenameGames gives games another name, which takes a guest's to another person.
func (s *Store) RenameGames(ctx context.Context, ids []int64, name string) error {
	return s.sweepGames(ctx, ids, func(q session, g oldGame) error {
		if g.player != "" {
			_, err := q.exec(`UPDATE games SET name = $2 WHERE id = $1`, g.id, name)
			return err
		}
		if err := q.moveGame(g.id, `name`, name); err != nil {
			return err
		}
		if err := q.followFinish(g, name); err != nil || !g.listed {
			return err
		}
		return q.relist(contenderOf("", name, g.list.Mode))
	})
}

// RenameVenue moves the games and leaders of the rooms that showed one name to
// another. It reads every game.
func (s *Store) RenameVenue(ctx context.Context, from, to string) error {
	ids, err := list(s.read(ctx), column[int64], `SELECT id FROM games WHERE room = $1`, from)
	if err != nil {
		return err
	}
	return s.sweepGames(ctx, ids, func(q session, g oldGame) error { return q.moveGame(g.id, `room`, to) })
}

// moveGame sets a column that decides which leaders' row counts the game.
func (q session) moveGame(id int64, column, value string) error {
	var before, after talliedGame
	if err := q.row(`SELECT `+talliedColumns+` FROM games WHERE id = $1`, id).Scan(before.columns()...); err != nil {
		return err
	}
	if err := q.row(`UPDATE games SET `+column+` = $2 WHERE id = $1 RETURNING `+talliedColumns, id, value).Scan(after.columns()...); err != nil {
		return err
	}
	moved := tallies{}
	moved.add(before, -1)
	moved.add(after, +1)
	return q.tally(moved)
}

// ReplaceReplay stores an amended replay in the place of old, or deletes that if
// amended is nil. It returns ErrChanged if another has taken old's place.
func (s *Store) ReplaceReplay(ctx context.Context, old Replay, amended *Replay) error {
	return s.gently(ctx, func(q session) error {
		if err := q.sharePeople(); err != nil {
			return err
		}
		if _, err := q.lockTotal(totalReplayBytes); err != nil {
			return err
		}
		var owner string
		var data []byte
		switch err := q.row(`DELETE FROM replays WHERE id = $1 RETURNING owner, data`, old.ID).Scan(&owner, &data); {
		case errors.Is(err, ErrNotFound):
			return nil
		case err != nil:
			return err
		case !bytes.Equal(data, old.Data):
			return ErrChanged
		}
		change := charges{owner: -(rowBytes + int64(len(data)))}
		if amended != nil {
			resolved, err := q.withoutAliases([]Update{{Replay: amended}})
			if err != nil {
				return err
			}
			size, err := q.addReplay(owner, *resolved[0].Replay)
			if change[owner] += size; err != nil {
				return err
			}
		}
		return q.charge(totalReplayBytes, change)
	})
}

// ReplaceSave gives a save other data, or deletes it if that is nil. One that has
// been saved again meanwhile is left alone.
func (s *Store) ReplaceSave(ctx context.Context, old Save, data []byte) error {
	return s.gently(ctx, func(q session) error {
		if data == nil {
			_, err := q.deleteSave(old.Player, old.ID, `TRUE`)
			return err
		}
		if _, err := q.lockTotal(totalSaveBytes); err != nil {
			return err
		}
		owners, err := list(q, column[string], `UPDATE saves SET data = $4 WHERE player = $1 AND id = $2 AND data = $3 RETURNING owner`,
			old.Player, old.ID, old.Data, data)
		if err != nil || len(owners) == 0 {
			return err
		}
		return q.charge(totalSaveBytes, charges{owners[0]: int64(len(data) - len(old.Data))})
	})
}

// ReplaceCheckpoint is ReplaceSave for a room.
func (s *Store) ReplaceCheckpoint(ctx context.Context, old Checkpoint, data []byte) error {
	return s.gently(ctx, func(q session) (err error) {
		if data == nil {
			_, err = q.exec(`DELETE FROM rooms WHERE name = $1 AND checkpoint = $2`, old.Room, old.Data)
		} else {
			_, err = q.exec(`UPDATE rooms SET checkpoint = $3 WHERE name = $1 AND checkpoint = $2`, old.Room, old.Data, data)
		}
		return err
	})
}

// DeleteSetAside deletes the rows of set_aside of which any part matches.
func (s *Store) DeleteSetAside(ctx context.Context, matches func(part []byte) bool) error {
	type row struct {
		id           int64
		reason, data []byte
	}
	rows, err := list(s.read(ctx), func(r *row) []any { return []any{&r.id, &r.reason, &r.data} }, `SELECT id, reason, checkpoint FROM set_aside`)
	for _, r := range rows {
		parts := [][]byte{r.reason, r.data}
		var u Update
		if json.Unmarshal(r.data, &u) == nil {
			if parts = append(parts, u.Checkpoint); u.Rescue != nil {
				parts = append(parts, u.Rescue.Data)
			}
		}
		if err == nil && slices.ContainsFunc(parts, matches) {
			err = s.gently(ctx, func(q session) error { return q.execAll([]string{`DELETE FROM set_aside WHERE id = $1`}, r.id) })
		}
	}
	return err
}
