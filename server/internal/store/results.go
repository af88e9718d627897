package store

import (
	"context"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/calendar"
)

// A Result is how one attempt at a round ended.
type Result struct {
	Round, Attempt, Mode, Speed, Replay string
	Venue
	// Layout is set if the round may count for a best on its Map.
	Map, Layout string
	// Unit is what each entry's Merit counts; "" is points.
	Unit   string
	Ranked bool
	// Unranked is the reason for not being Ranked.
	Unranked string
	// Day is that of a daily course.
	Day     calendar.Day
	At      time.Time
	Entries []Entry
}

// An Entry is one person's part in a Result.
type Entry struct {
	Player, Name        string
	Score, Merit, Place int
	// Millis is the time to a win by points, or 0.
	Millis int
	Won    bool
	// Rating is nil unless the round has changed the player's rating.
	Rating *RatingChange
	// Finish is the way by which a course was finished, or nil.
	Finish *protocol.Path
	// Bot marks a program, whose game is never ranked.
	Bot bool
	// Obsolete names a save of the player's to delete, if it was only ever rescued.
	Obsolete string
}

// addResult reports whether another attempt at the round was stored first.
func (q session) addResult(owner string, r Result, added *additions) (practice bool, err error) {
	attempts, err := q.lockAttempts(r.Round)
	r, add, practice := StandingResult(r, attempts)
	if err != nil || !add {
		return practice, err
	}
	club, err := q.clubToWrite(r)
	if err != nil {
		return false, err
	}
	for seat, e := range r.Entries {
		if err := q.addGame(owner, club, r, seat, e, added); err != nil {
			return false, err
		}
		if e.Obsolete != "" {
			if _, err := q.deleteSave(e.Player, e.Obsolete, `rescued`); err != nil {
				return false, err
			}
		}
	}
	return practice, nil
}

// lockAttempts lists the stored attempts at a round, the first one first, and
// keeps other nodes from adding one until the transaction ends.
func (q session) lockAttempts(round string) ([]string, error) {
	if q.store.postgres {
		if _, err := q.exec(`SELECT pg_advisory_xact_lock(hashtext('snake round'), hashtext($1))`, round); err != nil {
			return nil, err
		}
	}
	return list(q, func(attempt *string) []any { return []any{attempt} },
		`SELECT attempt FROM games WHERE round = $1 GROUP BY attempt ORDER BY min(id)`, round)
}

// lockPlayer makes nodes take turns at numbering a player's games. If they raced
// for a number instead, one of them could lose every attempt.
func (q session) lockPlayer(player string) error {
	if !q.store.postgres || player == "" {
		return nil
	}
	_, err := q.exec(`SELECT pg_advisory_xact_lock(hashtext('snake player'), hashtext($1))`, player)
	return err
}

func (q session) addGame(owner, club string, r Result, seat int, e Entry, added *additions) (err error) {
	if err := q.lockPlayer(e.Player); err != nil {
		return err
	}
	var rated RatingChange
	if e.Rating != nil && e.Player != "" && r.Unranked != string(protocol.UnrankedPractice) {
		if rated, err = q.rate(e.Player, *e.Rating); err != nil {
			return err
		}
	}
	if e.Bot && r.Unranked != string(protocol.UnrankedPractice) {
		r.Ranked, r.Unranked = false, string(protocol.UnrankedBot)
	}
	if !r.countsOnMap(e) {
		r.Layout = ""
	} else if err := q.improveMapBest(e.Player, r.onMap(e)); err != nil {
		return err
	}
	listed := contenderOf(e.Player, e.Name, r.Mode)
	period := periodOf(r.Unranked, r.At, q.store.now())
	added.tallies.add(talliedGame{standing{listed.person, r.Room, club}, e.Won && r.Day == 0, period}, +1)
	_, err = q.exec(`
		INSERT INTO games (player, name, score, merit, place, millis, won, seat, rating, rating_change,
			round, attempt, mode, speed, unit, ranked, unranked, replay, at, owner, room, link, club, tallied, map, layout, number)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, $25, $26,
			CASE WHEN $1 = '' THEN 0 ELSE 1 + coalesce(
				(SELECT max(number) FROM games WHERE player = $1 AND player <> ''), 0) END)`,
		e.Player, e.Name, e.Score, e.Merit, e.Place, e.Millis, e.Won, seat, rated.After.Shown(), rated.After.Shown()-rated.Before.Shown(),
		r.Round, r.Attempt, r.Mode, r.Speed, r.Unit, r.Ranked, r.Unranked, r.Replay, r.At, owner, r.Room, r.Link, club, int(period), r.Map, r.Layout)
	if added.games[owner]++; err == nil && r.Day != 0 {
		return q.addRun(r, seat, e, added)
	} else if err != nil || !r.Ranked {
		return err
	}
	if added.contenders[listed] = true; e.Player == "" {
		return nil
	}
	return q.improveBest(e.Player, Ranking{r.Mode, r.Speed, r.Unit}, Best{e.Merit, e.Millis})
}

// Finished reports whether a round has a result.
func (s *Store) Finished(ctx context.Context, round string) (bool, error) {
	found, err := s.read(ctx).number(`SELECT 1 FROM games WHERE round = $1 LIMIT 1`, round)
	return found != 0, err
}
