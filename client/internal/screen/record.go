package screen

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"snake.example/snake/client/internal/scene"
	"snake.example/snake/client/internal/settings"
	"snake.example/snake/client/internal/standings"
	"snake.example/snake/protocol"
)

// A record is the player's best from before a round, and whether the round has beaten it.
type record struct {
	best *protocol.Best
	// onMap names a game of one's own on a map. No server ranks those, so the
	// client keeps their records.
	onMap  string
	beaten bool
}

func mapGame(f *protocol.Frame) string {
	return fmt.Sprintf("%s %s %s %d %s", f.Map, f.Mode, cmp.Or(f.Speed, protocol.Normal), f.Bots, cmp.Or(f.BotLevel, protocol.BotsMatched))
}

func unrankedOnlyByMap(f *protocol.Frame) bool {
	return f.Map != "" && f.Unranked == protocol.UnrankedOptions
}

// lookUp finds the best for the round that r has begun.
func (rec *record) lookUp(r *room) {
	a, f := r.app, r.view.Frame
	switch {
	case !r.playing() || f.Goal.Course:
	case r.trip.own && r.alone() && unrankedOnlyByMap(f):
		_ = a.bests.Load(a.bestsFile()) // a bad file is reported when a record can't be kept
		rec.onMap = mapGame(f)
		rec.best = new(a.bests[rec.onMap])
	case f.Ranked && r.server.Token != "":
		background(a.tasks.life, a, func(ctx context.Context) (int, error) {
			return r.server.Best(ctx, f.Mode, f.Speed)
		}, func(best int, err error) {
			if err == nil {
				rec.best = &protocol.Best{Score: best}
			}
		})
	}
}

// judge compares the player's result once the round is over.
func (rec *record) judge(r *room) {
	a, f := r.app, r.view.Frame
	rows := standings.Of(f)
	i := slices.IndexFunc(rows, func(row protocol.Result) bool { return row.ID == r.you })
	if rec.beaten || f.Phase != protocol.PhaseOver || i < 0 {
		return
	}
	result := protocol.Best{Score: scene.Merit(f, rows[i]), Millis: rows[i].Millis}
	better := rec.best != nil && settings.Beats(result, *rec.best)
	switch {
	case rec.onMap == "":
		// An older server names no records.
		rec.beaten = rows[i].Record || !r.current() && f.Ranked && better
	case better && unrankedOnlyByMap(f):
		rec.beaten, a.bests[rec.onMap] = true, result
		if file := a.bestsFile(); file != "" {
			if err := a.bests.Store(file); err != nil {
				a.announce(a.say("result.best_not_kept", "file", file, "reason", err))
			}
		}
	}
}

// score is the best that a running score can be held against, or 0.
func (rec *record) score(f *protocol.Frame) int {
	if rec.best == nil || !f.Ranked && rec.onMap == "" || f.Goal.Unit != protocol.UnitPoints {
		return 0
	}
	return rec.best.Score
}
