package store

import (
	"context"
	"time"

	"snake.example/snake/protocol"
)

// A Game is an Entry as the lists show it.
type Game struct {
	Number                         int // in the player's history, from 1; 0 for a guest
	Name, Mode, Speed, Map, Replay string
	Score, Merit, Place, Millis    int
	// Rating is as shown after the game, or 0 if the game did not count for it.
	Rating, RatingChange int
	Unit, Unranked       string
	Won, Ranked          bool
	// CountsOnMap says that it competes for its player's best on its Map.
	CountsOnMap bool
	At          time.Time
}

// gameRow adds a game's position in a list.
type gameRow struct {
	place
	Game
}

const countsOnMap = `(layout <> '' AND unranked = '` + string(protocol.UnrankedOptions) + `')`

// selectGames selects gameRows for a list that descends by key.
func selectGames(key string) string {
	// Version 1 stored only the score.
	return `SELECT ` + key + ` AS sort_key, id, number, name, mode, speed, map, replay, score, coalesce(merit, score), place, millis,
		rating, rating_change, unit, unranked, won, ranked, ` + countsOnMap + `, at FROM games `
}

func (g *gameRow) columns() []any {
	return []any{
		&g.key, &g.id, &g.Number, &g.Name, &g.Mode, &g.Speed, &g.Map, &g.Replay, &g.Score, &g.Merit, &g.Place, &g.Millis,
		&g.Rating, &g.RatingChange, &g.Unit, &g.Unranked, &g.Won, &g.Ranked, &g.CountsOnMap, millis{&g.At},
	}
}

func withoutPlaces(rows []gameRow) []Game {
	games := make([]Game, len(rows))
	for i, r := range rows {
		games[i] = r.Game
	}
	return games
}

// Ruling out guests lets both planners use the index, which omits them.
func historyQuery() string {
	return selectGames(`number`) + `WHERE player = $1 AND player <> '' AND number < $2 ORDER BY number DESC LIMIT $3`
}

// History lists a player's games, newest first. Total is the Number of the
// newest, so it counts games that Trim has dropped.
func (s *Store) History(ctx context.Context, player string, p Page) (games []Game, total int, next string, err error) {
	from, err := p.start("history")
	if err != nil {
		return nil, 0, "", err
	}
	q := s.read(ctx)
	rows, err := list(q, (*gameRow).columns, historyQuery(), player, from.Key, p.size()+1)
	if err != nil {
		return nil, 0, "", err
	}
	rows, next = cut(p, rows, func(g gameRow) cursor { return cursor{List: from.List, Key: g.key} })
	newest, err := q.number(`SELECT coalesce(max(number), 0) FROM games WHERE player = $1 AND player <> ''`, player)
	return withoutPlaces(rows), int(newest), next, err
}
