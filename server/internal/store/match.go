package store

import (
	"context"
	"time"
)

// A Search is for a room that suits a quick match.
type Search struct {
	Mode, Speed string
	// Variant is the seeker's own, which suits as well as a mode's own rules.
	Variant string
	// Level is the seeker's strength, or 0 if that does not matter.
	Level int
	// Watching makes do with a room that has no free seat.
	Watching bool
	// Below, unless it is 0, passes over rooms with that Misfit or more.
	Below int
	// These are passed over, as are nodes whose leases have less than Margin left.
	ExceptRooms, ExceptNodes []string
	Margin                   time.Duration
}

// Misfit is 0 for a room that suits the search in every way. Company counts
// most, then speed, and then strength, in which one level is no difference.
func (s Search) Misfit(l Listing) (misfit int) {
	switch {
	case l.Players == 0:
		misfit = 2000
	case l.Idle:
		misfit = 1000
	}
	if l.Speed != s.Speed {
		misfit += 100
	}
	if s.Level > 0 {
		misfit += max(l.Level-s.Level, s.Level-l.Level) / 2
	}
	return misfit
}

// roomMisfit is Search.Misfit for a row of rooms.
const roomMisfit = `(CASE WHEN players = 0 THEN 2000 WHEN idle THEN 1000 ELSE 0 END
	+ CASE WHEN speed = $2 THEN 0 ELSE 100 END + CASE WHEN $7::bigint > 0 THEN abs(level - $7) / 2 ELSE 0 END)`

// Match returns the room with the least Misfit, and the fullest of those, or
// ErrNotFound.
func (s *Store) Match(ctx context.Context, search Search) (room string, owner Node, err error) {
	return s.read(ctx).match(search)
}

func (q session) match(s Search) (room string, owner Node, err error) {
	suits := `open`
	if s.Watching {
		suits = `NOT private AND NOT locked AND NOT pending`
	}
	err = q.row(`
		SELECT name, id, address FROM rooms JOIN nodes ON id = node
		WHERE `+suits+` AND mode = $1 AND variant IN ('', $6) AND ($8::bigint = 0 OR `+roomMisfit+` < $8)
			AND name <> ALL ($3) AND id <> ALL ($4) AND address <> '' AND expires > `+now+` + $5
		ORDER BY `+roomMisfit+`, players DESC, name LIMIT 1`,
		s.Mode, s.Speed, append([]string{}, s.ExceptRooms...), append([]string{}, s.ExceptNodes...), s.Margin.Milliseconds(),
		s.Variant, s.Level, s.Below).
		Scan(&room, &owner.ID, &owner.Address)
	return room, owner, err
}
