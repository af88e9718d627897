package store

import (
	"context"
	"errors"
)

// OwnerSecret returns the key with which every node makes owners of addresses.
// A database that has none yet keeps the proposed one.
func (s *Store) OwnerSecret(ctx context.Context, proposed string) (secret string, err error) {
	err = s.read(ctx).row(`SELECT value FROM secrets WHERE name = 'owner'`).Scan(&secret)
	if !errors.Is(err, ErrNotFound) {
		return secret, err
	}
	err = s.transact(ctx, logged, func(q session) error {
		return q.row(`
			INSERT INTO secrets (name, value) VALUES ('owner', $1)
			ON CONFLICT (name) DO UPDATE SET value = secrets.value RETURNING value`, proposed).Scan(&secret)
	})
	return secret, err
}
