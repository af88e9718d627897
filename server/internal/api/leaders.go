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
	list := protocol.LeaderList{Leaders: convert(leaders, func(l store.Leader) protocol.Leader { return protocol.Leader(l) })}
	if format == "csv" {
		return file{name: "leaders-" + string(asked) + ".csv", contentType: "text/csv; charset=utf-8", data: list.CSV()}, err
	}
	return list, err
}
