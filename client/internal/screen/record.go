package screen

import (
	"context"
	"slices"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/scene"
	"snake.example/snake/client/internal/standings"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

// A bestOf names one of a player's bests. Without a map it is their best ranked game.
type bestOf struct {
	mode            string
	speed           protocol.Speed
	mapName, layout string
}

// lookUp calls then unless the server fails to answer, since a game needs no best.
func (of bestOf) lookUp(a *App, server client.Server, then func(protocol.Best)) {
	if server.Token == "" {
		return
	}
	background(a.tasks.life, a, func(ctx context.Context) (protocol.Best, error) {
		return server.BestOnMap(ctx, of.mode, of.speed, of.mapName, of.layout)
	}, func(best protocol.Best, err error) {
		if err == nil {
			then(best)
		}
	})
}

// bestLine is empty while there is nothing to beat.
func bestLine(lang text.Language, best protocol.Best, unit protocol.Unit, onMap bool) string {
	score := lang.Merit(best.Score, unit)
	if best.Millis > 0 {
		score = lang.RaceTime(best.Millis)
	}
	switch {
	case best.Score == 0:
		return ""
	case onMap:
		return lang.Say("game.best_on_map", "score", score)
	}
	return lang.Say("game.best_is", "score", score)
}

// A record is the player's best from before a round, and whether the round has beaten it.
type record struct {
	best   *protocol.Best
	beaten bool
}

func countsForBest(f *protocol.Frame) bool { return f.Ranked || f.Layout != "" }

// lookUp finds the best for the round that r has begun.
func (rec *record) lookUp(r *room) {
	if f := r.view.Frame; r.playing() && countsForBest(f) && !f.Goal.Course {
		bestOf{f.Mode, f.Speed, f.Map, f.Layout}.lookUp(r.app, r.server, func(best protocol.Best) { rec.best = &best })
	}
}

// judge reads the player's result once the round is over.
func (rec *record) judge(r *room) {
	f := r.view.Frame
	rows := standings.Of(f)
	i := slices.IndexFunc(rows, func(row protocol.Result) bool { return row.ID == r.you })
	if rec.beaten || f.Phase != protocol.PhaseOver || i < 0 {
		return
	}
	// An older server names no records.
	rec.beaten = rows[i].Record || !r.current() && f.Ranked && rec.best != nil && scene.Merit(f, rows[i]) > rec.best.Score
}

// score is the best that a running score can be held against, or 0.
func (rec *record) score(f *protocol.Frame) int {
	if rec.best == nil || !countsForBest(f) || f.Goal.Unit != protocol.UnitPoints {
		return 0
	}
	return rec.best.Score
}

// mark gives the best on a map where the sidebar doesn't: among rivals, or if it is a time.
func (rec *record) mark(lang text.Language, f *protocol.Frame) string {
	if rec.best == nil || rec.beaten || len(f.Snakes) == 1 && rec.score(f) > 0 {
		return ""
	}
	return bestLine(lang, *rec.best, f.Goal.Unit, true)
}
