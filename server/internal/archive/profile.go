package archive

import (
	"context"
	"time"

	"snake.example/snake/server/internal/outbox"
	"snake.example/snake/server/internal/roster"
)

// A join waits at most profileWait for its player's profile, and half of that for
// their queued results. One that it misses still counts, as a difference.
const profileWait = 600 * time.Millisecond

// Profile returns what a player brings to a room, or nil if that can't be read
// quickly.
func (a *Archive) Profile(ctx context.Context, player string) *roster.Profile {
	ctx, cancel := context.WithTimeout(ctx, profileWait)
	defer cancel()
	queueCtx, cancelQueue := context.WithTimeout(ctx, profileWait/2)
	defer cancelQueue()
	db, err := a.Store(queueCtx, outbox.ResultsOf(player))
	if err != nil {
		return nil
	}
	stored, err := db.Profile(ctx, player)
	if err != nil {
		a.config.Metrics.StoreErrors.Inc()
		a.config.Log.Debug("a player joins without their rating", "error", err)
		return nil
	}
	profile := &roster.Profile{Stored: true, Rating: stored.Rating, Rated: stored.Rated, Bests: map[string]roster.Best{}}
	for list, best := range stored.Bests {
		profile.Bests[roster.List(list.Mode, list.Speed, list.Unit)] = roster.Best(best)
	}
	return profile
}
