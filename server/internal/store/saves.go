package store

import (
	"context"
	"errors"
	"time"
)

// Past these a save is refused. None is ever dropped to make room.
const (
	MaxSaves     = 100     // for one player
	MaxSaveBytes = 1 << 30 // for all players together
)

// A Save is a game that its player can continue.
type Save struct {
	ID, Player, Mode, Speed string
	Score, Length           int
	At                      time.Time
	Data                    []byte
}

const saveColumns = `id, player, mode, speed, score, length, at`

func (v *Save) columns() []any {
	return []any{&v.ID, &v.Player, &v.Mode, &v.Speed, &v.Score, &v.Length, millis{&v.At}}
}

// PutSave stores v, replacing the player's save of the same ID, and returns
// once it is on disk. It refuses with ErrFenced, ErrTooManySaves or ErrFull.
func (s *Store) PutSave(ctx context.Context, c Claim, v Save) error {
	if v.Player == "" {
		return errors.New("a guest can't save")
	}
	return s.transact(ctx, synced, func(q session) error {
		if err := q.hold(c); err != nil {
			return err
		}
		stored, err := q.lockTotal(totalSaveBytes)
		if err != nil {
			return err
		}
		freed, err := q.removeSave(v.Player, v.ID)
		if err != nil {
			return err
		}
		others, err := q.number(`SELECT count(*) FROM saves WHERE player = $1`, v.Player)
		growth := rowBytes + int64(len(v.Data)) - freed
		switch {
		case err != nil:
			return err
		case others >= MaxSaves:
			return ErrTooManySaves
		case growth > 0 && stored+growth > s.maxSaveBytes:
			return ErrFull
		}
		if _, err := q.exec(`INSERT INTO saves (`+saveColumns+`, data) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			v.ID, v.Player, v.Mode, v.Speed, v.Score, v.Length, v.At, blob(v.Data)); err != nil {
			return err
		}
		return q.addToTotal(totalSaveBytes, growth)
	})
}

// removeSave returns the bytes freed, which are 0 if there is no such save.
func (q session) removeSave(player, id string) (int64, error) {
	return q.number(`DELETE FROM saves WHERE player = $1 AND id = $2 RETURNING length(data) + $3`, player, id, rowBytes)
}

// Save returns one of the player's own saves, or ErrNotFound.
func (s *Store) Save(ctx context.Context, player, id string) (Save, error) {
	var v Save
	err := s.read(ctx).row(`SELECT `+saveColumns+`, data FROM saves WHERE player = $1 AND id = $2`, player, id).
		Scan(append(v.columns(), &v.Data)...)
	return v, err
}

// Saves lists a player's saves, newest first, without their Data.
func (s *Store) Saves(ctx context.Context, player string) ([]Save, error) {
	return list(s.read(ctx), (*Save).columns, `SELECT `+saveColumns+` FROM saves WHERE player = $1 ORDER BY at DESC, id`, player)
}

// DeleteSave deletes one of the player's own saves, or returns ErrNotFound.
func (s *Store) DeleteSave(ctx context.Context, player, id string) error {
	return s.transact(ctx, synced, func(q session) error {
		if _, err := q.lockTotal(totalSaveBytes); err != nil {
			return err
		}
		freed, err := q.removeSave(player, id)
		if err != nil {
			return err
		}
		if freed == 0 {
			return ErrNotFound
		}
		return q.addToTotal(totalSaveBytes, -freed)
	})
}
