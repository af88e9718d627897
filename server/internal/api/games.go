package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/rating"
	"snake.example/snake/server/internal/store"
)

func (a *API) scores(r *http.Request) (any, error) {
	q, err := a.query(r, anyone, scoreList)
	if err != nil {
		return nil, err
	}
	games, next, err := q.scores(r)
	return protocol.ScoreList{Next: next, Scores: convert(games, func(g store.Game) protocol.Score {
		return protocol.Score{Name: g.Name, Score: g.Merit, Unit: protocol.Unit(g.Unit), Mode: g.Mode, Speed: protocol.Speed(g.Speed), At: g.At.UTC(), Millis: g.Millis}
	})}, blame(err, "score")
}

func (a *API) history(r *http.Request) (any, error) {
	q, err := a.query(r, players, ownRecords)
	if err != nil {
		return nil, err
	}
	games, total, next, err := q.db.History(r.Context(), q.player, q.page)
	return protocol.History{Total: total, Next: next, Games: convert(games, func(g store.Game) protocol.Game {
		return protocol.Game{
			Number: g.Number, Name: g.Name, Score: g.Score, Mode: g.Mode, Speed: protocol.Speed(g.Speed),
			At: g.At.UTC(), Won: g.Won, Ranked: g.Ranked, Replay: g.Replay, Map: g.Map, CountsOnMap: g.CountsOnMap,
			Place: g.Place, Merit: g.Merit, Unit: protocol.Unit(g.Unit), Unranked: protocol.Unranked(g.Unranked),
			Millis: g.Millis, Rating: g.Rating, RatingChange: g.RatingChange,
		}
	})}, blame(err, "game")
}

func (a *API) best(r *http.Request) (any, error) {
	q, err := a.query(r, players, ownRecords)
	if err != nil {
		return nil, err
	}
	if q.daily && q.atTablesSpeed() {
		return q.bestOfToday(r)
	}
	q.speed = cmp.Or(q.speed, string(protocol.Normal))
	if values := r.URL.Query(); values.Get("map") != "" {
		return a.bestOnMap(r.Context(), q, values.Get("map"), values.Get("layout"))
	}
	profile, err := q.db.Profile(r.Context(), q.player)
	best := profile.Bests[q.ranking()]
	return protocol.Best{Score: best.Merit, Millis: best.Millis}, err
}

// bestOnMap needs no map to be there if it is given the layout, since a save outlives its map.
func (a *API) bestOnMap(ctx context.Context, q *query, name, layout string) (any, error) {
	list := store.MapRanking{Ranking: q.ranking(), Map: protocol.CleanRoom(name), Layout: protocol.CleanRoom(layout)}
	if m, refusal := match.FindMap(name, a.Maps); refusal == nil {
		list.Map, list.Layout = m.Name, cmp.Or(list.Layout, match.LayoutOf(m))
	} else if layout == "" {
		return nil, refusal
	}
	best, err := q.db.BestOnMap(ctx, q.player, list)
	return protocol.Best{Score: best.Merit, Millis: best.Millis}, err
}

func (a *API) me(r *http.Request) (any, error) {
	q, err := a.query(r, players, ownRecords)
	if err != nil {
		return nil, err
	}
	profile, err := q.db.Profile(r.Context(), q.player)
	current := cmp.Or(profile.Rating, rating.New())
	return protocol.Profile{Rating: current.Shown(), Level: current.Level(), Rated: profile.Rated}, err
}

func (a *API) replays(r *http.Request) (any, error) {
	q, err := a.query(r, anyone, replayList)
	if err != nil {
		return nil, err
	}
	replays, next, err := q.db.Replays(r.Context(), q.player, q.page)
	return protocol.ReplayList{Next: next, Replays: convert(replays, func(r store.Replay) protocol.ReplayInfo {
		return protocol.ReplayInfo{ID: r.ID, Mode: r.Mode, Names: append([]string{}, r.Names...), Ticks: r.Ticks, At: r.At.UTC(), Score: r.Score, Millis: r.Millis}
	})}, blame(err, "replay")
}

func (a *API) replay(r *http.Request) (any, error) {
	q, err := a.query(r, anyone, oneReplay)
	if err != nil {
		return nil, err
	}
	data, err := q.db.Replay(r.Context(), q.id)
	// Another node may be writing it this very moment.
	for wait := 25 * time.Millisecond; a.Node != nil && errors.Is(err, store.ErrNotFound) && wait < time.Second; wait *= 2 {
		time.Sleep(wait)
		data, err = q.db.Replay(r.Context(), q.id)
	}
	return file{name: q.id + ".replay", contentType: "application/octet-stream", data: data}, blame(err, "replay")
}
