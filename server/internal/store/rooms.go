package store

import (
	"context"
	"database/sql"
)

// A Claim is the right to write for a room. In a cluster every write checks
// Epoch against the room's row; outside one it is 0 and nothing is checked.
type Claim struct {
	Room  string
	Epoch int64
}

// A Listing is what other nodes know of a room.
type Listing struct {
	Mode, Speed, Phase string
	// Variant is "" for a mode's own rules.
	Variant             string
	Players, MaxPlayers int
	Private, Locked     bool
	Pending             bool // only watchers have come
	Open                bool // quick match may seat someone
	Level               int  // how strong its people are
	Idle                bool // none of them is doing anything
}

const listingColumns = `mode, speed, phase, variant, players, max_players, private, locked, pending, open, level, idle`

func (l *Listing) columns() []any {
	return []any{&l.Mode, &l.Speed, &l.Phase, &l.Variant, &l.Players, &l.MaxPlayers, &l.Private, &l.Locked, &l.Pending, &l.Open, &l.Level, &l.Idle}
}

func (l Listing) values() []any {
	return []any{l.Mode, l.Speed, l.Phase, l.Variant, l.Players, l.MaxPlayers, l.Private, l.Locked, l.Pending, l.Open && !l.Private, l.Level, l.Idle}
}

// A Checkpoint is the last stored state of a room.
type Checkpoint struct {
	Claim
	Owner string
	Data  []byte
}

// holdAll returns the claims that have lapsed, and keeps the others from lapsing
// until the transaction ends. A claim lapses with its node's lease, even before
// the room is adopted.
func (q session) holdAll(updates []Update) (lapsed map[Claim]bool, err error) {
	lapsed = map[Claim]bool{}
	var rooms []string
	var epochs []int64
	for _, u := range updates {
		if u.Epoch != 0 && !lapsed[u.Claim] {
			lapsed[u.Claim], rooms, epochs = true, append(rooms, u.Room), append(epochs, u.Epoch)
		}
	}
	if len(rooms) == 0 {
		return nil, nil
	}
	return lapsed, q.each(func(rows *sql.Rows) error {
		var c Claim
		err := rows.Scan(&c.Room, &c.Epoch)
		delete(lapsed, c)
		return err
	}, `
		SELECT name, epoch FROM rooms
		WHERE name = ANY ($1) AND (name, epoch) IN (SELECT * FROM unnest($1::text[], $2::bigint[])) AND node IS NOT NULL
		FOR UPDATE`, rooms, epochs)
}

// hold is holdAll for one claim, and returns ErrFenced if it has lapsed.
func (q session) hold(c Claim) error {
	lapsed, err := q.holdAll([]Update{{Claim: c}})
	if err == nil && lapsed[c] {
		return ErrFenced
	}
	return err
}

func (q session) putCheckpoint(u Update) (err error) {
	args := []any{u.Room, u.Owner, u.Checkpoint}
	if u.Epoch == 0 { // a lone server lists from memory
		_, err = q.exec(`
			INSERT INTO rooms (name, owner, checkpoint) VALUES ($1, $2, $3)
			ON CONFLICT (name) DO UPDATE SET owner = excluded.owner, checkpoint = excluded.checkpoint`, args...)
		return err
	}
	_, err = q.exec(`
		UPDATE rooms SET (owner, checkpoint, `+listingColumns+`) = ($2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
		WHERE name = $1`, append(args, u.Listing.values()...)...)
	return err
}

func (q session) deleteRoom(name string) error {
	_, err := q.exec(`DELETE FROM rooms WHERE name = $1`, name)
	return err
}

// CloseRoom deletes a room, unless the claim has lapsed.
func (s *Store) CloseRoom(ctx context.Context, c Claim) error {
	_, err := s.Write(ctx, []Update{{Claim: c, Closed: true}})
	return err
}

// Checkpoints returns every room's checkpoint, for a lone server's restart.
func (s *Store) Checkpoints(ctx context.Context) ([]Checkpoint, error) {
	return list(s.read(ctx), func(c *Checkpoint) []any { return []any{&c.Room, &c.Owner, &c.Data} },
		`SELECT name, owner, checkpoint FROM rooms WHERE checkpoint IS NOT NULL ORDER BY name`)
}
