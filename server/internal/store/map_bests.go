package store

import (
	"context"
	"errors"
	"time"

	"snake.example/snake/protocol"
)

// maxMapBests is how many a player keeps. It covers every mode and speed on the
// built-in maps, and bounds what a join reads and a checkpoint holds.
const maxMapBests = 300

// A MapRanking is a mode and a speed on one drawing of a map. Only a player's own
// games compete in it.
type MapRanking struct {
	Ranking
	Map, Layout string
}

// A MapBest is a player's best game in a MapRanking.
type MapBest struct {
	MapRanking
	Best
	At time.Time
}

// ofMapRanking takes the arguments that MapRanking.of returns.
const ofMapRanking = `player = $1 AND player <> '' AND mode = $2 AND speed = $3 AND unit = $4 AND map = $5 AND layout = $6`

func (r MapRanking) of(player string, more ...any) []any {
	return append([]any{player, r.Mode, r.Speed, r.Unit, r.Map, r.Layout}, more...)
}

// BestOnMap returns the zero Best if the player has none there.
func (s *Store) BestOnMap(ctx context.Context, player string, r MapRanking) (best Best, err error) {
	err = s.read(ctx).row(`SELECT score, millis FROM map_bests WHERE `+ofMapRanking, r.of(player)...).Scan(&best.Merit, &best.Millis)
	if errors.Is(err, ErrNotFound) {
		return Best{}, nil
	}
	return best, err
}

// MapBests lists all of a player's, the oldest first.
func (s *Store) MapBests(ctx context.Context, player string) ([]MapBest, error) {
	return s.read(ctx).mapBests(player)
}

func (q session) mapBests(player string) ([]MapBest, error) {
	return list(q, func(b *MapBest) []any {
		return []any{&b.Mode, &b.Speed, &b.Unit, &b.Map, &b.Layout, &b.Merit, &b.Millis, millis{&b.At}}
	}, `SELECT mode, speed, unit, map, layout, score, millis, at FROM map_bests WHERE player = $1 ORDER BY at`, player)
}

// countsOnMap reports whether an entry may be its player's best on the map. The
// store can have found a further reason against it: practice, or a program.
func (r Result) countsOnMap(e Entry) bool {
	return r.Layout != "" && r.Unranked == string(protocol.UnrankedOptions) && e.Player != "" && e.Merit > 0
}

func (r Result) onMap(e Entry) MapBest {
	return MapBest{MapRanking{Ranking{r.Mode, r.Speed, r.Unit}, r.Map, r.Layout}, Best{e.Merit, e.Millis}, r.At}
}

// improveMapBest keeps a game if it is its player's best. Past maxMapBests, those
// that were set longest ago give way.
func (q session) improveMapBest(player string, game MapBest) error {
	improved, err := q.exec(`
		INSERT INTO map_bests (player, mode, speed, unit, map, layout, score, millis, at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
		ON CONFLICT (player, mode, speed, unit, map, layout) DO UPDATE SET score = excluded.score, millis = excluded.millis, at = excluded.at
		WHERE map_bests.score < excluded.score
			OR map_bests.score = excluded.score AND excluded.millis > 0 AND (map_bests.millis = 0 OR excluded.millis < map_bests.millis)`,
		game.of(player, game.Merit, game.Millis, game.At)...)
	if err != nil || improved == 0 {
		return err
	}
	_, err = q.exec(`
		DELETE FROM map_bests WHERE player = $1 AND (mode, speed, unit, map, layout) IN (
			SELECT mode, speed, unit, map, layout FROM map_bests WHERE player = $1 ORDER BY at DESC LIMIT $2 OFFSET $2)`, player, maxMapBests)
	return err
}

func (q session) mergeMapBests(from, into string) error {
	brought, err := q.mapBests(from)
	if err != nil {
		return err
	}
	for _, best := range brought {
		if err := q.improveMapBest(into, best); err != nil {
			return err
		}
	}
	_, err = q.exec(`DELETE FROM map_bests WHERE player = $1`, from)
	return err
}

// withdrawMapBest is for a game that is about to be deleted. If it is its player's
// best on a map, their next best there takes its place.
func (q session) withdrawMapBest(g oldGame) error {
	var game MapBest
	if err := q.row(`SELECT mode, speed, unit, map, layout, coalesce(merit, score), millis FROM games WHERE id = $1`, g.id).
		Scan(&game.Mode, &game.Speed, &game.Unit, &game.Map, &game.Layout, &game.Merit, &game.Millis); err != nil || game.Layout == "" {
		return err
	}
	held, err := q.exec(`DELETE FROM map_bests WHERE `+ofMapRanking+` AND score = $7 AND millis = $8`, game.of(g.player, game.Merit, game.Millis)...)
	if err != nil || held == 0 {
		return err
	}
	_, err = q.exec(`
		INSERT INTO map_bests (player, mode, speed, unit, map, layout, score, millis, at)
		SELECT player, mode, speed, unit, map, layout, merit, millis, at FROM games WHERE `+ofMapRanking+` AND id <> $7
		ORDER BY `+gameWorth+` DESC, id LIMIT 1`, game.of(g.player, g.id)...)
	return err
}
