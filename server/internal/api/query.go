package api

import (
	"cmp"
	"errors"
	"net/http"
	"strconv"
	"strings"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/hub"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/outbox"
	"snake.example/snake/server/internal/store"
)

const (
	defaultPageSize = 50
	maxPageSize     = 500
)

// A query is a checked request to the database.
type query struct {
	db                      *store.Store
	player, id, mode, speed string
	unit                    protocol.Unit
	page                    store.Page
}

type audience bool

const (
	anyone  audience = false
	players audience = true
)

// What a query reads. It waits for as much of that as is on its way to the database.
func scoreList(q *query) []outbox.Topic  { return []outbox.Topic{outbox.Scores(q.mode)} }
func ownRecords(q *query) []outbox.Topic { return []outbox.Topic{outbox.AboutPlayer(q.player)} }
func oneReplay(q *query) []outbox.Topic  { return []outbox.Topic{outbox.AboutReplay(q.id)} }
func replayList(q *query) []outbox.Topic { return append(ownRecords(q), outbox.PublicReplays()) }
func nothing(*query) []outbox.Topic      { return nil }

func (a *API) query(r *http.Request, who audience, reads func(*query) []outbox.Topic) (*query, error) {
	values := r.URL.Query()
	q := &query{
		id:   protocol.CleanText(r.PathValue("id"), protocol.MaxRoomRunes),
		mode: cmp.Or(values.Get("mode"), match.DefaultMode), speed: values.Get("speed"),
		page: store.Page{After: values.Get("after"), Limit: defaultPageSize},
	}
	var refusal *protocol.Error
	// Other schemes are some proxy's business.
	if token, bearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); bearer {
		q.player, refusal = hub.Player(token)
	} else if who == players {
		refusal = protocol.Errorf(protocol.CodeBadToken, `This route needs your token, as "Authorization: Bearer TOKEN".`)
	}
	mode, badMode := match.FindMode(q.mode)
	_, badSpeed := match.TickPercent(cmp.Or(protocol.Speed(q.speed), protocol.Normal))
	if refusal = cmp.Or(refusal, badMode, badSpeed); refusal != nil {
		return nil, refusal
	}
	q.unit = (&match.Rules{Mode: mode}).Unit()
	var err error
	if limit := values.Get("limit"); limit != "" {
		if q.page.Limit, err = strconv.Atoi(limit); err != nil || q.page.Limit < 1 || q.page.Limit > maxPageSize {
			return nil, protocol.Errorf(protocol.CodeBadOption, "The limit must be a number from 1 to %d.", maxPageSize)
		}
	}
	q.db, err = a.Archive.Store(r.Context(), reads(q)...)
	return q, err
}

func (q *query) ranking() store.Ranking {
	return store.Ranking{Mode: q.mode, Speed: q.speed, Unit: string(q.unit)}
}

// blame turns the store's errors that are the caller's doing into refusals.
func blame(err error, what string) error {
	switch {
	case errors.Is(err, store.ErrNotFound):
		return protocol.Errorf(protocol.CodeNotFound, "There is no such %s here, or it has been removed.", what)
	case errors.Is(err, store.ErrBadCursor):
		return protocol.Errorf(protocol.CodeBadOption, `"after" must be the "next" of an earlier page of this list.`)
	}
	return err
}
