package screen

import (
	"context"
	"slices"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/course"
	"snake.example/snake/client/internal/scene"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// A server stores a result a moment after the round. Until it has, its table is asked
// for again, after a pause that doubles.
const firstStorePause, lastStorePause = 50 * time.Millisecond, 2 * time.Second

// courseRuns is what a room knows of a daily course beyond its frames. Without an answer
// from the server, a run has no ghosts and no table, and is played all the same.
type courseRuns struct {
	room *room
	date string
	day  courseDay
	err  error
	poll poll
	// finishTicks is a finish that the day's table is still awaited with, or 0.
	finishTicks int
	progress    course.Progress
	// waiting lasts until the run's first key.
	waiting, over bool
	// raced are the ghosts of a run that is over, whose finish may have given the day others.
	raced []protocol.Ghost
}

func (runs *courseRuns) active() bool {
	return runs.room.view.Frame.Day != "" && runs.room.own() != nil
}

// begin gets fresh ghosts for a new round.
func (runs *courseRuns) begin() {
	f := runs.room.view.Frame
	if runs.date != f.Day {
		runs.date, runs.day, runs.finishTicks = f.Day, courseDay{}, 0
	}
	runs.progress, runs.waiting, runs.over = course.Progress{}, false, false
	if runs.active() {
		runs.progress.Foods = runs.room.own().Score
		runs.refresh()
	}
}

// follow notes when each food was eaten, and gets the table once the run is over.
func (runs *courseRuns) follow() {
	r, f := runs.room, runs.room.view.Frame
	if !runs.active() {
		return
	}
	// At midnight a run that waits for its first key gets the new course.
	if f.Day != runs.date {
		runs.begin()
	}
	if foods := r.own().Score; foods != runs.progress.Foods {
		runs.progress.Foods, runs.progress.AteAt = foods, f.Tick
		// A slow screen may have skipped the frame.
		for _, earlier := range slices.Backward(r.session.Recent()) {
			if own := earlier.Snake(r.you); earlier.Round == f.Round && own != nil && own.Score == foods {
				runs.progress.AteAt = earlier.Tick
			}
		}
	}
	runs.progress.Tick = f.Tick
	if runs.waiting && f.Phase == protocol.PhasePlaying {
		runs.refresh()
	}
	runs.waiting = f.Phase == protocol.PhaseWaiting
	if f.Phase == protocol.PhaseOver && !runs.over {
		runs.over, runs.raced = true, runs.day.Ghosts
		if i := slices.IndexFunc(f.Results, func(row protocol.Result) bool { return row.ID == r.you && row.Ticks > 0 }); i >= 0 {
			if f.Ranked && r.server.Token != "" {
				runs.finishTicks = f.Results[i].Ticks
			}
			runs.refresh()
		}
	}
}

// keepFresh follows the others' finishes while the player plans a run, or looks at its result.
func (runs *courseRuns) keepFresh(c *ui.Canvas) {
	if runs.active() && (runs.waiting || runs.over) && runs.poll.due(c) {
		runs.refresh()
	}
}

func (runs *courseRuns) refresh() {
	a, server, day, ticks, answered := runs.room.app, runs.room.server, runs.date, runs.finishTicks, runs.poll.ask()
	background(a.tasks.life, a, func(ctx context.Context) (courseDay, error) {
		return fetchDayWith(ctx, server, day, ticks)
	}, func(answer courseDay, err error) {
		if err == nil && ticks > 0 {
			keepResult(a, server, answer)
		}
		// A table that has the latest finish is better than word of a failure.
		if !answered() || err != nil && ticks == 0 && runs.day.Day != "" {
			return
		}
		if runs.finishTicks, runs.err = 0, err; err == nil {
			runs.day = answer
			renewResult(a, server, answer)
		}
	})
}

// fetchDayWith waits a few seconds for the table to have a finish of the player's, unless ticks is 0.
func fetchDayWith(ctx context.Context, server client.Server, day string, ticks int) (courseDay, error) {
	for pause := firstStorePause; ; pause *= 2 {
		answer, err := fetchDay(ctx, server, day, protocol.DailyRows)
		if stored := answer.You.Ticks > 0 && answer.You.Ticks <= ticks; stored || ticks == 0 || pause > lastStorePause {
			return answer, err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return answer, ctx.Err()
		}
	}
}

// ghosts are where they were on the tick at which the own snake is drawn.
func (runs *courseRuns) ghosts(c *ui.Canvas) (ghosts []scene.Ghost) {
	if !runs.active() {
		return nil
	}
	view, rivals := runs.room.view, runs.day.Ghosts
	if runs.over {
		rivals = runs.raced
	}
	for _, run := range rivals {
		behind, compared := runs.progress.Behind(run.Path)
		ghosts = append(ghosts, scene.Ghost{
			Ghost:  scene.GhostOf(c, run, view.Frame.Tick+view.Ahead),
			Millis: run.Ticks * view.Frame.TickMS, BehindMS: behind * view.Frame.TickMS, Compared: compared,
		})
	}
	return ghosts
}

// settled is the day with the latest run in it, or zero.
func (runs *courseRuns) settled() courseDay {
	if runs.finishTicks > 0 || runs.err != nil {
		return courseDay{}
	}
	return runs.day
}

func (runs *courseRuns) ending(c *ui.Canvas, ending scene.Ending) scene.CourseEnding {
	day, f := runs.settled(), runs.room.view.Frame
	e := scene.CourseEnding{Ending: ending, Day: day.Daily, Next: day.ends}
	switch {
	case runs.finishTicks > 0:
		e.Note = c.Say("common.loading")
	case runs.err != nil:
		e.Note = c.Say("course.no_table")
	case !f.Ranked:
		e.Note = c.UnrankedNotice(f.Unranked)
	case runs.room.server.Token == "":
		e.Note = c.Say("course.guest")
	}
	return e
}

// againCommand has no key that steers, so it needs no wait for keys that are still in flight.
func (runs *courseRuns) againCommand() command {
	r := runs.room
	return on("run/again", r.app.say("course.again_hint"), func() { r.request(&protocol.Ready{}) }, "enter").when(runs.active() && r.gameOver())
}

// atRest reports whether a run is paused or waits for its first key. Whoever presses Enter then
// may mean to go on, so it neither gives the run up nor sets the snake off.
func (runs *courseRuns) atRest() bool {
	return runs.active() && runs.room.view.Frame.Phase != protocol.PhasePlaying
}

// giveUpCommand starts afresh in the middle of a run, since only the best one counts.
// After a crash, restartCommand does.
func (runs *courseRuns) giveUpCommand() command {
	r := runs.room
	return on("run/give-up", r.app.say("hint.restart"), r.restart, "enter").
		when(runs.active() && r.own().Alive && !runs.atRest() && r.mayRestart())
}

func (runs *courseRuns) overCommands() []command {
	r, a := runs.room, runs.room.app
	return []command{
		runs.againCommand(),
		copyResultCommand(a, r.server, runs.settled()),
		on("run/table", a.say("course.table_hint"), func() { openCourse(a, known(r.server)) }, a.free("t", "b")...),
		on("run/leave", a.say("hint.leave"), r.exit.leave, r.leaveKeys()...),
	}
}
