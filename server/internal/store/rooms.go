package store

import (
	"context"
	"time"
)

// maxSetAside is how many unrestorable checkpoints are kept, newest first.
const maxSetAside = 100

// A Claim is the right to write for a room. In a cluster every write checks
// Epoch against the room's row; outside one it is 0 and nothing is checked.
type Claim struct {
	Room  string
	Epoch int64
}

// A claim lapses with its node's lease, even before the room is adopted.
const claimHolds = `name = $1 AND epoch = $2 AND node IS NOT NULL`

// A Listing is what other nodes know of a room.
type Listing struct {
	Mode, Speed, Phase string
	// Variant is "" for a mode's own rules.
	Variant             string
	Players, MaxPlayers int
	Private, Locked     bool
	Pending             bool // only watchers have come
	Open                bool // quick match may seat someone
}

// An Update is what one room has to store.
type Update struct {
	Claim
	Results    []Result
	Replays    []Replay
	Listing    Listing
	Checkpoint []byte // nil leaves the stored one
	Closed     bool   // delete the room, once the rest is written
}

// A Checkpoint is the last stored state of a room.
type Checkpoint struct {
	Claim
	Owner string
	Data  []byte
}

// Write applies updates in order, in one transaction. Repeating it changes
// nothing, so it can be retried after any error. An update whose claim has
// lapsed writes nothing, and is returned in fenced.
func (s *Store) Write(ctx context.Context, updates []Update) (fenced []Claim, err error) {
	err = s.transact(ctx, logged, func(q session) error {
		fenced = nil
		var games, replayBytes int64
		for _, u := range updates {
			owned, err := q.writeRoom(u)
			if err != nil {
				return err
			}
			if !owned {
				fenced = append(fenced, u.Claim)
				continue
			}
			if err := addEach(&games, u.Results, q.addResult); err != nil {
				return err
			}
			if err := addEach(&replayBytes, u.Replays, q.addReplay); err != nil {
				return err
			}
		}
		// All nodes share these rows, so they are locked last.
		if err := q.addToTotal(totalGames, games); err != nil {
			return err
		}
		return q.addToTotal(totalReplayBytes, replayBytes)
	})
	if err != nil {
		return nil, err
	}
	return fenced, nil
}

func addEach[T any](sum *int64, items []T, add func(T) (int64, error)) error {
	for _, item := range items {
		n, err := add(item)
		if err != nil {
			return err
		}
		*sum += n
	}
	return nil
}

// writeRoom reports whether u's claim holds. If so the room's row is locked,
// and the claim goes on holding until the transaction ends.
func (q session) writeRoom(u Update) (owned bool, err error) {
	if u.Epoch == 0 {
		return true, q.writeLoneRoom(u)
	}
	var changed int64
	if l := u.Listing; u.Closed {
		changed, err = q.exec(`DELETE FROM rooms WHERE `+claimHolds, u.Room, u.Epoch)
	} else {
		changed, err = q.exec(`
			UPDATE rooms SET mode = $3, speed = $4, phase = $5, players = $6, max_players = $7,
				private = $8, open = $9, checkpoint = coalesce($10, checkpoint)
			WHERE `+claimHolds,
			u.Room, u.Epoch, l.Mode, l.Speed, l.Phase, l.Players, l.MaxPlayers, l.Private, l.Open && !l.Private, u.Checkpoint)
	}
	return changed > 0, err
}

// writeLoneRoom leaves out the listing: a lone server lists from memory.
func (q session) writeLoneRoom(u Update) (err error) {
	switch {
	case u.Closed:
		_, err = q.exec(`DELETE FROM rooms WHERE name = $1`, u.Room)
	case u.Checkpoint != nil:
		_, err = q.exec(`
			INSERT INTO rooms (name, checkpoint) VALUES ($1, $2)
			ON CONFLICT (name) DO UPDATE SET checkpoint = excluded.checkpoint`, u.Room, u.Checkpoint)
	}
	return err
}

// hold checks a claim, and keeps it from lapsing until the transaction ends.
func (q session) hold(c Claim) error {
	if c.Epoch == 0 {
		return nil
	}
	changed, err := q.exec(`UPDATE rooms SET epoch = epoch WHERE `+claimHolds, c.Room, c.Epoch)
	if err == nil && changed == 0 {
		return ErrFenced
	}
	return err
}

// Checkpoints returns every room's checkpoint, for a lone server's restart.
func (s *Store) Checkpoints(ctx context.Context) ([]Checkpoint, error) {
	return list(s.read(ctx), func(c *Checkpoint) []any { return []any{&c.Room, &c.Data} },
		`SELECT name, checkpoint FROM rooms WHERE checkpoint IS NOT NULL ORDER BY name`)
}

// CloseRoom deletes a room, unless the claim has lapsed.
func (s *Store) CloseRoom(ctx context.Context, c Claim) error {
	_, err := s.Write(ctx, []Update{{Claim: c, Closed: true}})
	return err
}

// SetAside deletes a room that can't be restored, and keeps its checkpoint in
// the table set_aside for someone to look at.
func (s *Store) SetAside(ctx context.Context, c Claim, reason string) error {
	return s.transact(ctx, logged, func(q session) error {
		if err := q.hold(c); err != nil {
			return err
		}
		if _, err := q.exec(`
			INSERT INTO set_aside (room, reason, at, checkpoint)
			SELECT name, $2, $3, checkpoint FROM rooms WHERE name = $1 AND checkpoint IS NOT NULL`,
			c.Room, reason, time.Now()); err != nil {
			return err
		}
		if _, err := q.exec(`DELETE FROM rooms WHERE name = $1`, c.Room); err != nil {
			return err
		}
		_, err := q.exec(`DELETE FROM set_aside WHERE id NOT IN (SELECT id FROM set_aside ORDER BY id DESC LIMIT $1)`, maxSetAside)
		return err
	})
}
