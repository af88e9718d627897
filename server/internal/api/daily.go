package api

import (
	"cmp"
	"net/http"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/calendar"
	"snake.example/snake/server/internal/hub"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/outbox"
	"snake.example/snake/server/internal/store"
)

// dailyMode is the one that the route is named after.
const dailyMode = "daily"

func (a *API) daily(r *http.Request) (any, error) {
	values, now := r.URL.Query(), time.Now()
	day, badDay := dayOf(values.Get("day"), calendar.DayOf(now))
	limit, badLimit := limitOf(values, protocol.DailyRows, protocol.MaxDailyRows)
	if refusal := cmp.Or(badDay, badLimit); refusal != nil {
		return nil, refusal
	}
	reader, err := a.player(r, anyone)
	if err != nil {
		return nil, err
	}
	if a.Node != nil && reader != "" {
		time.Sleep(otherNodesWrite)
	}
	db, err := a.Archive.Store(r.Context(), outbox.Scores(dailyMode))
	if err != nil {
		return nil, err
	}
	table, err := db.DayTable(r.Context(), day, reader, limit)
	if err != nil {
		return nil, err
	}
	days, err := db.FinishedDays(r.Context(), reader)
	mode, _ := match.FindMode(dailyMode)
	course := mode.Settings.WithCourse(int(day))
	return protocol.Daily{
		Day: day.String(), SecondsLeft: max(int(day.End().Unix()-now.Unix()), 0), URL: shareableURL(a.endpoint(r)),
		Foods: len(course.Course), TickMS: mode.TickMS, Walls: convert(course.Walls, func(p engine.Point) protocol.Cell { return protocol.Cell(p) }),
		Players: table.Players, Table: table.Rows, You: table.You, Ghosts: table.Ghosts,
		Streak: days.Streak(calendar.DayOf(now)), BestStreak: days.BestStreak(),
	}, err
}

// dayOf lets tomorrow pass, since another node's clock may have got there first.
func dayOf(asked string, today calendar.Day) (calendar.Day, *protocol.Error) {
	day, err := calendar.Parse(cmp.Or(asked, today.String()))
	switch {
	case err != nil:
		return 0, protocol.Errorf(protocol.CodeBadOption, "The day must be a date such as %s, not %q.", today, protocol.CleanName(asked))
	case day > today+1:
		return 0, protocol.Errorf(protocol.CodeBadOption, "The day %s has not come yet. In UTC, today is %s.", day, today)
	}
	return day, nil
}

// atTablesSpeed reports whether a query of a daily mode asks for the one speed that ranks.
func (q *query) atTablesSpeed() bool { return q.speed == "" || q.speed == string(protocol.Normal) }

// scores reads a score list, which for a daily mode is today's table.
func (q *query) scores(r *http.Request) ([]store.Game, string, error) {
	if q.daily && q.atTablesSpeed() {
		return q.db.DayScores(r.Context(), calendar.DayOf(time.Now()), q.page)
	}
	return q.db.Scores(r.Context(), q.ranking(), q.page)
}

func (q *query) bestOfToday(r *http.Request) (protocol.Best, error) {
	best, err := q.db.BestOfDay(r.Context(), calendar.DayOf(time.Now()), q.player)
	return protocol.Best{Score: best.Merit, Millis: best.Millis}, err
}

// shareableURL leaves out the key of a server for members, since a result is pasted anywhere.
func shareableURL(e hub.Endpoint) string {
	if e.URL == nil {
		return ""
	}
	address := *e.URL
	address.Path, _ = protocol.CutKey(address.Path)
	return address.String()
}
