package api

import (
	"cmp"
	"net/http"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/hub"
	"snake.example/snake/server/internal/store"
)

// otherNodesWrite is the time that another node gets to store a round that has
// just ended, since its queue can't be waited for.
const otherNodesWrite = 150 * time.Millisecond

func (a *API) leaders(r *http.Request) (any, error) {
	values := r.URL.Query()
	asked, format := cmp.Or(protocol.Period(values.Get("period")), protocol.PeriodAll), cmp.Or(values.Get("format"), "json")
	period, known := map[protocol.Period]store.Period{protocol.PeriodDay: store.Day, protocol.PeriodWeek: store.Week, protocol.PeriodAll: store.AllTime}[asked]
	if !known {
		return nil, protocol.Errorf(protocol.CodeBadOption, "The period must be day, week or all, not %q.", protocol.CleanName(string(asked)))
	}
	if format != "json" && format != "csv" {
		return nil, protocol.Errorf(protocol.CodeBadOption, "The format must be json or csv, not %q.", protocol.CleanName(format))
	}
	venue, badRoom := hub.Venue(values.Get("room"))
	limit, badLimit := limitOf(values, protocol.MaxLeaders, protocol.MaxLeaders)
	if refusal := cmp.Or(badRoom, badLimit); refusal != nil {
		return nil, refusal
	}
	reader, err := a.player(r, anyone)
	if err != nil {
		return nil, err
	}
	if a.Node != nil {
		time.Sleep(otherNodesWrite)
	}
	leaders, err := a.Archive.Leaders(r.Context(), period, venue, reader, limit)
	list := protocol.LeaderList{Leaders: placed(leaders)}
	if format == "csv" {
		return file{name: "leaders-" + string(asked) + ".csv", contentType: "text/csv; charset=utf-8", data: list.CSV()}, err
	}
	return list, err
}

// placed takes a table in its order.
func placed(leaders []store.Leader) []protocol.Leader {
	rows := make([]protocol.Leader, len(leaders))
	for i, l := range leaders {
		rows[i] = protocol.Leader{Name: l.Name, Rating: l.Rating, Wins: l.Wins, Games: l.Games, Place: i + 1}
		if above := &rows[max(i-1, 0)]; above.Wins == l.Wins && above.Games == l.Games && above.Rating == l.Rating {
			rows[i].Place = above.Place
		}
	}
	return rows
}
