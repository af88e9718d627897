package store

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Past these a save is refused. None is ever dropped to make room.
const (
	MaxSaves     = 100     // for one player
	MaxSaveBytes = 1 << 30 // for all players together
)

// A Save is a game that its player can continue.
type Save struct {
	// SpareID is where it goes if ID holds progress that it lacks. It is not stored.
	ID, SpareID                string
	Player, Round, Mode, Speed string
	Score, Length              int
	// Tick and PlayedAt, the time of the player's last turn, are its progress.
	Tick         int
	PlayedAt, At time.Time
	// Rescued says that the player has never asked for it.
	Rescued bool
	// Finished is set by Saves if the Round has a result.
	Finished bool
	// Order is as in an Update, and is not stored.
	Order int64
	Data  []byte
}

const saveColumns = `id, player, round, mode, speed, score, length, tick, played_at, at, rescued`

func (v *Save) columns() []any {
	return []any{&v.ID, &v.Player, &v.Round, &v.Mode, &v.Speed, &v.Score, &v.Length, &v.Tick, millis{&v.PlayedAt}, millis{&v.At}, &v.Rescued}
}

// PutSave stores v as StandingSave decides, and returns the ID under which it
// stands once that is on disk. It refuses with ErrFenced, ErrTooManySaves,
// ErrShareUsed, ErrFull or ErrOrdersMissed.
func (s *Store) PutSave(ctx context.Context, c Claim, owner string, v Save) (id string, err error) {
	err = s.transact(ctx, synced, func(q session) error {
		if err := q.checkOrders(v.Order); err != nil {
			return err
		}
		if err := q.hold(c); err != nil {
			return err
		}
		if err := q.resolve(&v.Player); err != nil {
			return err
		}
		id, err = q.putSave(owner, v)
		return err
	})
	return id, err
}

// putSave has changed nothing when it refuses.
func (q session) putSave(owner string, v Save) (id string, err error) {
	if v.Player == "" {
		return "", fmt.Errorf("%w: a guest can't save", ErrRejected)
	}
	total, err := q.lockTotal(totalSaveBytes)
	if err != nil {
		return "", err
	}
	var freed charges // by replacing the save that was looked up last
	v, replace := StandingSave(v, func(id string) (old Save, found bool) {
		var oldOwner string
		var size int64
		err = q.row(`SELECT `+saveColumns+`, owner, length(data) FROM saves WHERE player = $1 AND id = $2`, v.Player, id).
			Scan(append(old.columns(), &oldOwner, &size)...)
		if freed = (charges{}); err == nil {
			freed[oldOwner] = -(rowBytes + size)
		}
		return old, err == nil
	})
	switch {
	case err != nil && !errors.Is(err, ErrNotFound):
		return "", err
	case !replace:
		_, err = q.exec(`UPDATE saves SET rescued = $3 WHERE player = $1 AND id = $2`, v.Player, v.ID, v.Rescued)
		return v.ID, err
	}
	change := freed
	change[owner] += rowBytes + int64(len(v.Data))
	if err := q.admitSave(owner, v, total, change); err != nil {
		return "", err
	}
	if _, err := q.exec(`DELETE FROM saves WHERE player = $1 AND id = $2`, v.Player, v.ID); err != nil {
		return "", err
	}
	if _, err := q.exec(`INSERT INTO saves (`+saveColumns+`, owner, data) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)`,
		v.ID, v.Player, v.Round, v.Mode, v.Speed, v.Score, v.Length, v.Tick, v.PlayedAt, v.At, v.Rescued, owner, blob(v.Data)); err != nil {
		return "", err
	}
	return v.ID, q.charge(totalSaveBytes, change)
}

func (q session) admitSave(owner string, v Save, total int64, change charges) error {
	// Linking can leave someone with more than MaxSaves, each of which they can still go on with.
	var kept, replaced int
	err := q.row(`SELECT count(*), count(*) FILTER (WHERE id = $2) FROM saves WHERE player = $1`, v.Player, v.ID).Scan(&kept, &replaced)
	limit, growth := q.store.maxSaveBytes, change.sum()
	switch {
	case err != nil:
		return err
	case replaced == 0 && kept >= MaxSaves:
		return ErrTooManySaves
	case growth <= 0:
		return nil
	case total+growth > limit:
		return ErrFull
	case owner == "":
		return nil
	}
	held, err := q.holding(totalSaveBytes, owner)
	if share := saveShare(limit, limit-total-growth); err == nil && held > 0 && held+change[owner] > share {
		return fmt.Errorf("%w (%.1f MiB)", ErrShareUsed, float64(share)/(1<<20))
	}
	return err
}

// saveShare is how much of the space for saves one owner may hold: a quarter,
// while there is room to spare. The last quarter is kept for those who hold
// little, so that a few who hold much can't end saving for everyone.
func saveShare(limit, free int64) int64 {
	if free >= limit/4 {
		return limit / 4
	}
	return free / 64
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
	return list(s.read(ctx), func(v *Save) []any { return append(v.columns(), &v.Finished) }, `
		SELECT `+saveColumns+`, EXISTS (SELECT 1 FROM games WHERE games.round = saves.round)
		FROM saves WHERE player = $1 ORDER BY at DESC, id`, player)
}

// DeleteSave deletes one of the player's own saves, or returns ErrNotFound.
func (s *Store) DeleteSave(ctx context.Context, player, id string) error {
	return s.transact(ctx, synced, func(q session) error {
		found, err := q.deleteSave(player, id, `TRUE`)
		if err == nil && !found {
			return ErrNotFound
		}
		return err
	})
}

func (q session) deleteSave(player, id, condition string) (found bool, err error) {
	if _, err := q.lockTotal(totalSaveBytes); err != nil {
		return false, err
	}
	var owner string
	var size int64
	err = q.row(`DELETE FROM saves WHERE player = $1 AND id = $2 AND `+condition+` RETURNING owner, length(data)`, player, id).Scan(&owner, &size)
	if errors.Is(err, ErrNotFound) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return true, q.charge(totalSaveBytes, charges{owner: -(rowBytes + size)})
}
