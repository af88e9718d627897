package store

import (
	"context"
	"errors"
)

// A transaction's id is never used again, even after a room was deleted.
const newEpoch = `txid_current()`

// Owner returns the node that owns a room, the zero Node if the room waits to
// be adopted, or ErrNotFound.
func (s *Store) Owner(ctx context.Context, room string) (n Node, err error) {
	err = s.read(ctx).row(`
		SELECT coalesce(id, ''), coalesce(address, '') FROM rooms LEFT JOIN nodes ON id = node WHERE name = $1`, room).
		Scan(n.columns()...)
	return n, err
}

// Found makes a new room for node. It returns ErrFenced if the name is in use,
// or if unless is given and finds a room: of two nodes that found one for the
// same quick match at the same time, only one succeeds.
func (s *Store) Found(ctx context.Context, node, room string, l Listing, unless *Search) (Claim, error) {
	claim := Claim{Room: room}
	err := s.transact(ctx, logged, func(q session) error {
		if unless != nil {
			if _, err := q.exec(`SELECT pg_advisory_xact_lock(hashtext('snake match'), hashtext($1))`, unless.Mode); err != nil {
				return err
			}
			if _, _, err := q.match(*unless); err == nil {
				return ErrFenced
			} else if !errors.Is(err, ErrNotFound) {
				return err
			}
		}
		return fencedIfNone(q.row(`
			INSERT INTO rooms (name, node, epoch, `+listingColumns+`)
			VALUES ($1, $2, `+newEpoch+`, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14) ON CONFLICT DO NOTHING RETURNING epoch`,
			append([]any{room, node}, l.values()...)...).Scan(&claim.Epoch))
	})
	return claim, err
}

// Take gives node a room that has no owner or is already its own, under a new
// epoch. It returns ErrFenced if the room is another node's or gone. A room that
// was never checkpointed has no Data.
func (s *Store) Take(ctx context.Context, node, room string) (c Checkpoint, err error) {
	err = s.read(ctx).row(`
		UPDATE rooms SET node = $2, epoch = `+newEpoch+` WHERE name = $1 AND (node IS NULL OR node = $2)
		RETURNING name, epoch, owner, checkpoint`, room, node).Scan(&c.Room, &c.Epoch, &c.Owner, &c.Data)
	return c, fencedIfNone(err)
}

func fencedIfNone(err error) error {
	if errors.Is(err, ErrNotFound) {
		return ErrFenced
	}
	return err
}

// Orphans names up to limit rooms that have no owner. The order is random, so
// that nodes which adopt at the same time seldom reach for the same room.
func (s *Store) Orphans(ctx context.Context, limit int) ([]string, error) {
	return list(s.read(ctx), func(name *string) []any { return []any{name} },
		`SELECT name FROM rooms WHERE node IS NULL ORDER BY random() LIMIT $1`, limit)
}

// Claims lists the rooms that a node owns.
func (s *Store) Claims(ctx context.Context, node string) ([]Claim, error) {
	return list(s.read(ctx), func(c *Claim) []any { return []any{&c.Room, &c.Epoch} },
		`SELECT name, epoch FROM rooms WHERE node = $1`, node)
}

// A Listed is a room in the cluster's list.
type Listed struct {
	Room string
	Listing
}

// Rooms lists up to limit public rooms, fullest first, apart from one node's.
func (s *Store) Rooms(ctx context.Context, except string, limit int) ([]Listed, error) {
	return list(s.read(ctx), func(l *Listed) []any { return append(l.columns(), &l.Room) }, `
		SELECT `+listingColumns+`, name FROM rooms
		WHERE NOT private AND NOT pending AND node IS DISTINCT FROM $1 ORDER BY players DESC, name LIMIT $2`, except, limit)
}
