package store

import (
	"context"
	"time"

	"snake.example/snake/protocol"
)

// A Result is how one attempt at a round ended.
type Result struct {
	Round, Attempt, Mode, Speed, Replay string
	// Unit is what each entry's Merit counts; "" is points.
	Unit   string
	Ranked bool
	// Unranked is the reason for not being Ranked.
	Unranked string
	At       time.Time
	Entries  []Entry
}

// An Entry is one person's part in a Result.
type Entry struct {
	Player, Name        string
	Score, Merit, Place int
	Won                 bool
	// Bot marks a program, whose game is never ranked.
	Bot bool
	// Obsolete names a save of the player's to delete, if it was only ever rescued.
	Obsolete string
}

// addResult returns the number of games that it added.
func (q session) addResult(owner string, r Result) (added int64, practice bool, err error) {
	attempts, err := list(q, func(attempt *string) []any { return []any{attempt} },
		`SELECT attempt FROM games WHERE round = $1 GROUP BY attempt ORDER BY min(id)`, r.Round)
	r, add, practice := StandingResult(r, attempts)
	if err != nil || !add {
		return 0, practice, err
	}
	for seat, e := range r.Entries {
		if err := q.addGame(owner, r, seat, e); err != nil {
			return 0, false, err
		}
		if e.Obsolete != "" {
			if _, err := q.deleteSave(e.Player, e.Obsolete, `rescued`); err != nil {
				return 0, false, err
			}
		}
	}
	return int64(len(r.Entries)), practice, nil
}

func (q session) addGame(owner string, r Result, seat int, e Entry) error {
	if e.Bot && r.Ranked {
		r.Ranked, r.Unranked = false, string(protocol.UnrankedBot)
	}
	_, err := q.exec(`
		INSERT INTO games (player, name, score, merit, place, won, seat,
			round, attempt, mode, speed, unit, ranked, unranked, replay, at, owner, number)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17,
			CASE WHEN $1 = '' THEN 0 ELSE 1 + coalesce(
				(SELECT max(number) FROM games WHERE player = $1 AND player <> ''), 0) END)`,
		e.Player, e.Name, e.Score, e.Merit, e.Place, e.Won, seat,
		r.Round, r.Attempt, r.Mode, r.Speed, r.Unit, r.Ranked, r.Unranked, r.Replay, r.At, owner)
	if err != nil || !r.Ranked || e.Player == "" {
		return err
	}
	// A best in points counts for nothing in a mode that is now ranked by time.
	_, err = q.exec(`
		INSERT INTO bests (player, mode, speed, unit, score) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (player, mode, speed) DO UPDATE SET unit = excluded.unit, score = excluded.score
		WHERE bests.unit = excluded.unit AND bests.score < excluded.score OR bests.unit = '' AND excluded.unit <> ''`,
		e.Player, r.Mode, r.Speed, r.Unit, e.Merit)
	return err
}

// Finished reports whether a round has a result.
func (s *Store) Finished(ctx context.Context, round string) (bool, error) {
	found, err := s.read(ctx).number(`SELECT 1 FROM games WHERE round = $1 LIMIT 1`, round)
	return found != 0, err
}
