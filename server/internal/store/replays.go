package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"
)

// A Replay is a recording. The first one stored for an ID stands.
type Replay struct {
	ID, Mode      string
	Private       bool // listed only for its Players
	At            time.Time
	Ticks         int
	Score, Millis int
	Names         []string
	Players       []string
	Seats         []ReplaySeat
	Data          []byte
}

// A ReplaySeat says whose snake has an id in a replay. Name is the one that they joined with.
type ReplaySeat struct {
	ID           int
	Player, Name string
}

// addReplay returns the number of bytes that it added.
func (q session) addReplay(owner string, r Replay) (int64, error) {
	names, _ := json.Marshal(append([]string{}, r.Names...)) // strings always encode
	added, err := q.exec(`
		INSERT INTO replays (id, mode, private, at, ticks, names, data, owner, score, millis) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
		ON CONFLICT (id) DO NOTHING`, r.ID, r.Mode, r.Private, r.At, r.Ticks, string(names), blob(r.Data), owner, r.Score, r.Millis)
	if err != nil || added == 0 {
		return 0, err
	}
	for _, s := range r.Seats {
		if _, err := q.exec(`INSERT INTO replay_seats VALUES ($1, $2, $3, $4)`, r.ID, s.ID, s.Player, s.Name); err != nil {
			return 0, err
		}
	}
	for _, player := range r.Players {
		if !r.Private || player == "" {
			continue
		}
		if _, err := q.exec(`INSERT INTO replay_players (replay, player, at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
			r.ID, player, r.At); err != nil {
			return 0, err
		}
	}
	return rowBytes + int64(len(r.Data)), nil
}

// Replay returns a recording's Data, private or not, or ErrNotFound.
func (s *Store) Replay(ctx context.Context, id string) (data []byte, err error) {
	err = s.read(ctx).row(`SELECT data FROM replays WHERE id = $1`, id).Scan(&data)
	return data, err
}

const replaysQuery = `
	SELECT * FROM (
		SELECT id, mode, private, at, ticks, score, millis, names FROM replays
		WHERE NOT private AND (at, id) < ($1, $2) ORDER BY at DESC, id DESC LIMIT $3) AS public
	UNION ALL
	SELECT * FROM (
		SELECT r.id, r.mode, r.private, r.at, r.ticks, r.score, r.millis, r.names FROM replay_players p JOIN replays r ON r.id = p.replay
		WHERE p.player = $4 AND (p.at, p.replay) < ($1, $2) ORDER BY p.at DESC, p.replay DESC LIMIT $3) AS own
	ORDER BY at DESC, id DESC LIMIT $3`

// Replays lists the public replays and the player's own, newest first,
// without their Players, Seats and Data. Next is "" on the last page.
func (s *Store) Replays(ctx context.Context, player string, p Page) (replays []Replay, next string, err error) {
	from, err := p.start("replays")
	if err != nil {
		return nil, "", err
	}
	replays, err = list(s.read(ctx), func(r *Replay) []any {
		return []any{&r.ID, &r.Mode, &r.Private, millis{&r.At}, &r.Ticks, &r.Score, &r.Millis, jsonList{&r.Names}}
	}, replaysQuery, from.Key, from.ID, p.size()+1, player)
	replays, next = cut(p, replays, func(r Replay) cursor { return cursor{List: from.List, Key: r.At.UnixMilli(), ID: r.ID} })
	return replays, next, err
}

// jsonList scans a JSON list of strings.
type jsonList struct{ items *[]string }

func (l jsonList) Scan(column any) error {
	var text sql.NullString
	if err := text.Scan(column); err != nil {
		return err
	}
	return json.Unmarshal([]byte(text.String), l.items)
}
