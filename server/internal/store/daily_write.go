package store

import (
	"errors"

	"snake.example/snake/server/internal/calendar"
)

// Whatever changes a day's table does so here, with the total of games locked.

// These are spelled as in the index. They take a person, and then a day.
const (
	runsOfPerson = gamePerson + ` = $1 AND ranked AND day <> 0`
	runsOfDay    = runsOfPerson + ` AND day = $2`

	bestRunQuery = `SELECT id FROM games WHERE ` + runsOfDay + ` AND ticks > 0 ORDER BY ticks, id LIMIT 1`
	// Left alone, a planner may look for day_best among all who have finished that day.
	relistDayQuery = `
		UPDATE games SET day_best = NOT day_best WHERE ` + runsOfDay + ` AND ticks > 0 AND day_best <> (id = $3) RETURNING ticks, day_best`
)

// A runner is a person on the course of one day.
type runner struct {
	person string
	day    calendar.Day
}

func runnerOf(player, name string, day calendar.Day) runner {
	return runner{contenderOf(player, name, "").person, day}
}

// addRun completes the game of a course, which has just been added.
func (q session) addRun(r Result, seat int, e Entry, added *additions) error {
	ticks, path := 0, []byte(nil)
	if r.Ranked && e.Finish != nil {
		ticks, path = len(e.Finish.Moves), packPath(e.Finish)
		added.finishers[runnerOf(e.Player, e.Name, r.Day)] = true
	}
	_, err := q.exec(`UPDATE games SET day = $4, ticks = $5, path = $6, beaten = 2 WHERE round = $1 AND attempt = $2 AND seat = $3`,
		r.Round, r.Attempt, seat, int(r.Day), ticks, path)
	return err
}

// countFinish puts a new finish in its day's table and its player's streak.
func (q session) countFinish(r runner) error {
	if _, err := q.relistDay(r); err != nil || isGuest(r.person) {
		return err
	}
	return q.changeDays(r.person, calendar.Only(r.day).Union)
}

// relistDay leaves a runner's best in the table and no other, and reports whether they have one.
func (q session) relistDay(r runner) (finished bool, err error) {
	best, err := q.number(bestRunQuery, r.person, int(r.day))
	if err != nil {
		return false, err
	}
	type change struct {
		ticks  int
		listed bool
	}
	changes, err := list(q, func(c *change) []any { return []any{&c.ticks, &c.listed} }, relistDayQuery, r.person, int(r.day), best)
	for _, c := range changes {
		people := -1
		if c.listed {
			people = +1
		}
		if err == nil {
			err = q.countTime(r.day, c.ticks, people)
		}
	}
	return best != 0, err
}

func (q session) countTime(day calendar.Day, ticks, people int) error {
	left, err := q.number(`
		INSERT INTO day_times VALUES ($1, $2, $3)
		ON CONFLICT (day, ticks) DO UPDATE SET people = day_times.people + excluded.people RETURNING people`, int(day), ticks, people)
	if err == nil && left <= 0 {
		_, err = q.exec(`DELETE FROM day_times WHERE day = $1 AND ticks = $2`, int(day), ticks)
	}
	return err
}

// listNextRun replaces a runner's best, which has been dropped.
func (q session) listNextRun(r runner, droppedTicks int) error {
	if err := q.countTime(r.day, droppedTicks, -1); err != nil {
		return err
	}
	_, err := q.relistDay(r)
	return err
}

// takeBackFinish follows the deletion of a finish. If it was the only one, the streak loses that day.
func (q session) takeBackFinish(g oldGame) error {
	if g.finishedOn == 0 || g.player == "" {
		return nil
	}
	if other, err := q.number(bestRunQuery, g.player, int(g.finishedOn)); err != nil || other != 0 {
		return err
	}
	return q.dropDays(g.player, func(day calendar.Day) bool { return day == g.finishedOn })
}

// followFinish follows a guest's game to another name.
func (q session) followFinish(g oldGame, name string) error {
	if g.finishedOn == 0 {
		return nil
	}
	if _, err := q.relistDay(runnerOf("", g.name, g.finishedOn)); err != nil {
		return err
	}
	_, err := q.relistDay(runnerOf("", name, g.finishedOn))
	return err
}

// mergeRuns comes after mergeGames. It leaves one row in each table, and one streak.
func (q session) mergeRuns(from, into string) error {
	shared, err := list(q, column[calendar.Day],
		`SELECT day FROM games WHERE `+runsOfPerson+` GROUP BY day HAVING count(*) FILTER (WHERE day_best) > 1`, into)
	if err != nil {
		return err
	}
	for _, day := range shared {
		if _, err := q.relistDay(runner{into, day}); err != nil {
			return err
		}
	}
	brought, err := q.finishedDays(from)
	if err != nil || brought.Marks == "" {
		return err
	}
	if _, err := q.exec(`DELETE FROM streaks WHERE player = $1`, from); err != nil {
		return err
	}
	return q.changeDays(into, brought.Union)
}

// A DayBest is a player's quickest ranked run of one day.
type DayBest struct {
	Day   calendar.Day
	Ticks int
}

// latestDayBest is zero for someone who has finished no course.
func (q session) latestDayBest(player string) (best DayBest, err error) {
	days, err := q.finishedDays(player)
	if err != nil || days.Marks == "" {
		return best, err
	}
	err = q.row(`SELECT day, ticks FROM games WHERE id = (`+bestRunQuery+`)`, player, int(days.Last())).Scan(&best.Day, &best.Ticks)
	if errors.Is(err, ErrNotFound) {
		return best, nil
	}
	return best, err
}
