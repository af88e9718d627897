package store

import (
	"context"
	"time"
)

// The methods in this file and in owners.go need PostgreSQL.

// Leases go by the database's clock, so the nodes' clocks need not agree.
const now = `(extract(epoch FROM clock_timestamp()) * 1000)::bigint`

// A Node is one run of one server. Its Address is "" if it advertises none.
type Node struct{ ID, Address string }

func (n *Node) columns() []any { return []any{&n.ID, &n.Address} }

// Enroll starts a node's lease. A node that had the same address is taken to be
// its last run, whose lease ends at once.
func (s *Store) Enroll(ctx context.Context, n Node, lease time.Duration) error {
	if _, err := s.read(ctx).exec(`DELETE FROM nodes WHERE address = $1`, n.Address); err != nil {
		return err
	}
	_, err := s.Renew(ctx, n, lease)
	return err
}

// Renew extends a node's lease, or starts a new one and reports false, in which
// case the node owns no rooms.
func (s *Store) Renew(ctx context.Context, n Node, lease time.Duration) (had bool, err error) {
	q := s.reserved.read(ctx)
	changed, err := q.exec(`UPDATE nodes SET expires = `+now+` + $2 WHERE id = $1`, n.ID, lease.Milliseconds())
	if err != nil || changed > 0 {
		return changed > 0, err
	}
	_, err = q.exec(`INSERT INTO nodes (id, address, expires) VALUES ($1, $2, `+now+` + $3)`, n.ID, n.Address, lease.Milliseconds())
	return false, err
}

// Resign ends a node's lease, which leaves its rooms to be adopted.
func (s *Store) Resign(ctx context.Context, node string) error {
	_, err := s.read(ctx).exec(`DELETE FROM nodes WHERE id = $1`, node)
	return err
}

// Expire ends the leases that have run out. It does nothing unless the lease
// of the node that asks has margin left: if that is nearly out too, the delay
// is the database's and not the other nodes'.
func (s *Store) Expire(ctx context.Context, node string, margin time.Duration) ([]Node, error) {
	return list(s.read(ctx), (*Node).columns, `
		DELETE FROM nodes WHERE expires < `+now+`
		AND EXISTS (SELECT 1 FROM nodes WHERE id = $1 AND expires > `+now+` + $2)
		RETURNING id, address`, node, margin.Milliseconds())
}

// Nodes lists the nodes whose leases have not been ended.
func (s *Store) Nodes(ctx context.Context) ([]Node, error) {
	return list(s.read(ctx), (*Node).columns, `SELECT id, address FROM nodes ORDER BY id`)
}
