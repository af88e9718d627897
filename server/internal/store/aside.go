package store

import (
	"context"
	"encoding/json"
	"time"
)

// maxSetAside is how many rows the table set_aside keeps, newest first.
const maxSetAside = 100

// SetAside deletes a room that can't be restored, and keeps its checkpoint in
// the table set_aside for someone to look at.
func (s *Store) SetAside(ctx context.Context, c Claim, reason string) error {
	return s.transact(ctx, logged, func(q session) error {
		if err := q.hold(c); err != nil {
			return err
		}
		return q.setRoomAside(c.Room, reason)
	})
}

func (q session) setRoomAside(room, reason string) error {
	if err := q.addAside(`SELECT name, $2, $3, checkpoint FROM rooms WHERE name = $1 AND checkpoint IS NOT NULL`,
		room, reason, time.Now()); err != nil {
		return err
	}
	return q.deleteRoom(room)
}

func (q session) setUpdateAside(u Update) error {
	text, err := json.Marshal(u)
	if err != nil {
		text = []byte(err.Error())
	}
	return q.addAside(`VALUES ($1, $2, $3, $4)`, u.Room, u.Rejection, time.Now(), text)
}

func (q session) addAside(source string, args ...any) error {
	if _, err := q.exec(`INSERT INTO set_aside (room, reason, at, checkpoint) `+source, args...); err != nil {
		return err
	}
	_, err := q.exec(`DELETE FROM set_aside WHERE id NOT IN (SELECT id FROM set_aside ORDER BY id DESC LIMIT $1)`, maxSetAside)
	return err
}
