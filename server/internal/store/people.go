package store

import (
	"context"
	"strings"
	"time"

	"snake.example/snake/server/internal/calendar"
)

// A Trace is one table's knowledge of a person.
type Trace struct {
	Player, Name string
	Games        int
	// At is when they last played or saved, or the start of 1970.
	At time.Time
}

// Traces lists everyone who has a game, a save, a seat in a replay or a link. Of a
// person's traces, the first that has a name has the latest.
func (s *Store) Traces(ctx context.Context) (traces []Trace, err error) {
	for _, query := range []string{
		`SELECT games.player, coalesce(nullif(` + latestName(`played.player`) + `, ''), name), total, at FROM (
			SELECT player, count(*) AS total, max(number) AS newest FROM games WHERE player <> '' GROUP BY player
		) AS played JOIN games ON games.player = played.player AND games.player <> '' AND number = newest`,
		`SELECT '', name, count(*), max(at) FROM games WHERE player = '' GROUP BY name`,
		`SELECT player, name, 0, 0 FROM replay_seats GROUP BY player, name`,
		`SELECT player, '', 0, max(at) FROM saves GROUP BY player`,
		`SELECT player, name, 0, 0 FROM link_codes`,
		`SELECT player, '', 0, 0 FROM aliases UNION SELECT player, '', 0, 0 FROM replay_players`,
	} {
		found, err := list(s.read(ctx), func(t *Trace) []any { return []any{&t.Player, &t.Name, &t.Games, millis{&t.At}} }, query)
		if err != nil {
			return nil, err
		}
		traces = append(traces, found...)
	}
	return traces, nil
}

// ofPerson returns a condition on the columns player and name that an index serves,
// and its argument.
func ofPerson(person string) (condition, arg string) {
	if name, guest := strings.CutPrefix(person, " "); guest {
		return `player = '' AND name = $1`, name
	}
	return `player = $1 AND player <> ''`, person
}

// A PlayedGame is a Game with what only the host sees of it.
type PlayedGame struct {
	Game
	ID   int64
	Room string
	// Listed says that it is its person's best at its mode and speed, or of its Day.
	Listed bool
	// Day is that of a daily course.
	Day calendar.Day
}

// GamesOf lists all of a person's games, from the first.
func (s *Store) GamesOf(ctx context.Context, person string) ([]PlayedGame, error) {
	condition, arg := ofPerson(person)
	return list(s.read(ctx), func(g *PlayedGame) []any {
		return []any{
			&g.ID, &g.Room, &g.Listed, &g.Day, &g.Number, &g.Name, &g.Mode, &g.Speed, &g.Map, &g.Replay, &g.Score, &g.Merit, &g.Place, &g.Millis,
			&g.Rating, &g.RatingChange, &g.Unit, &g.Unranked, &g.Won, &g.Ranked, &g.CountsOnMap, millis{&g.At},
		}
	}, `SELECT id, room, `+bestAtSpeed+` OR day_best, day, number, name, mode, speed, map, replay, score, coalesce(merit, score), place, millis,
		rating, rating_change, unit, unranked, won, ranked, `+countsOnMap+`, at FROM games WHERE `+condition+` ORDER BY number, at`, arg)
}

// PersonOfGame returns who played a game, or ErrNotFound.
func (s *Store) PersonOfGame(ctx context.Context, id int64) (person string, err error) {
	err = s.read(ctx).row(`SELECT `+gamePerson+` FROM games WHERE id = $1`, id).Scan(&person)
	return person, err
}

// A Participant is a game as far as it tells whose snake a replay shows.
type Participant struct {
	Replay, Player, Name string
	Score                int
}

// unseated selects the replays that don't say whose snakes they show.
const unseated = `SELECT id FROM replays WHERE NOT EXISTS (SELECT 1 FROM replay_seats WHERE replay_seats.replay = replays.id)`

// UnseatedReplays lists the replays that have no Seats.
func (s *Store) UnseatedReplays(ctx context.Context) ([]string, error) {
	return list(s.read(ctx), column[string], unseated)
}

// Participants lists the games of the UnseatedReplays, in the order of each result.
// It reads every game.
func (s *Store) Participants(ctx context.Context) ([]Participant, error) {
	return list(s.read(ctx), func(p *Participant) []any { return []any{&p.Replay, &p.Player, &p.Name, &p.Score} },
		`SELECT replay, player, name, score FROM games WHERE replay IN (`+unseated+`) ORDER BY id`)
}

// ReplaysOf lists the replays in whose Seats a person is.
func (s *Store) ReplaysOf(ctx context.Context, person string) ([]string, error) {
	condition, arg := ofPerson(person)
	return list(s.read(ctx), column[string], `SELECT DISTINCT replay FROM replay_seats WHERE `+condition, arg)
}

// WholeReplay returns all that is stored of a replay, or ErrNotFound.
func (s *Store) WholeReplay(ctx context.Context, id string) (r Replay, err error) {
	q := s.read(ctx)
	if err := q.row(`SELECT id, mode, private, at, ticks, score, millis, names, data FROM replays WHERE id = $1`, id).
		Scan(&r.ID, &r.Mode, &r.Private, millis{&r.At}, &r.Ticks, &r.Score, &r.Millis, jsonList{&r.Names}, &r.Data); err != nil {
		return r, err
	}
	if r.Players, err = list(q, column[string], `SELECT player FROM replay_players WHERE replay = $1`, id); err != nil {
		return r, err
	}
	r.Seats, err = list(q, func(s *ReplaySeat) []any { return []any{&s.ID, &s.Player, &s.Name} },
		`SELECT seat, player, name FROM replay_seats WHERE replay = $1 ORDER BY seat`, id)
	return r, err
}

// EachSave calls visit for every save, and reads only a few at a time.
func (s *Store) EachSave(ctx context.Context, visit func(Save) error) error {
	for last := (Save{}); ; {
		saves, err := list(s.read(ctx), func(v *Save) []any { return append(v.columns(), &v.Data) },
			`SELECT `+saveColumns+`, data FROM saves WHERE (player, id) > ($1, $2) ORDER BY player, id LIMIT 32`, last.Player, last.ID)
		if err != nil || len(saves) == 0 {
			return err
		}
		for _, last = range saves {
			if err := visit(last); err != nil {
				return err
			}
		}
	}
}

func column[T any](value *T) []any { return []any{value} }
