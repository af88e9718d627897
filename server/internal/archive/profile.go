package archive

import (
	"context"
	"time"

	"snake.example/snake/server/internal/outbox"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/roster"
	"snake.example/snake/server/internal/store"
)

// A join waits at most profileWait for its player's profile, and half of that for
// their queued results. One that it misses still counts, as a difference.
const profileWait = 600 * time.Millisecond

// Recognize makes an entrant the person whom their token has been linked to, and
// gives one who asks for a seat their profile. What can't be read quickly is left
// as it is, and the store still credits the right person.
func (a *Archive) Recognize(ctx context.Context, e *room.Entrant) {
	ctx, cancel := context.WithTimeout(ctx, profileWait)
	defer cancel()
	person, err := a.person(ctx, e.Player)
	if err != nil {
		a.config.Metrics.StoreErrors.Inc()
		a.config.Log.Debug("a player joins without their links and rating", "error", err)
		return
	}
	if e.Player, e.Aliases = person.Player, person.Aliases; !e.Watch {
		e.Profile = a.profile(ctx, person)
	}
}

func (a *Archive) profile(ctx context.Context, person store.Person) *roster.Profile {
	queueCtx, cancelQueue := context.WithTimeout(ctx, profileWait/2)
	defer cancelQueue()
	db, err := a.Store(queueCtx, append(topicsOf(person.Aliases, outbox.ResultsOf), outbox.ResultsOf(person.Player))...)
	if err != nil {
		return nil
	}
	stored, err := db.Profile(ctx, person.Player)
	var onMaps []store.MapBest
	if err == nil {
		onMaps, err = db.MapBests(ctx, person.Player)
	}
	if err != nil {
		a.config.Metrics.StoreErrors.Inc()
		a.config.Log.Debug("a player joins without their rating", "error", err)
		return nil
	}
	profile := &roster.Profile{Stored: true, Rating: stored.Rating, Rated: stored.Rated, Bests: map[string]roster.Best{}}
	profile.DayBest = roster.DayBest(stored.DayBest)
	for list, best := range stored.Bests {
		profile.Bests[roster.List(list.Mode, list.Speed, list.Unit)] = roster.Best(best)
	}
	for _, b := range onMaps {
		profile.Bests[roster.OnMap(roster.List(b.Mode, b.Speed, b.Unit), b.Map, b.Layout)] = roster.Best(b.Best)
	}
	return profile
}
