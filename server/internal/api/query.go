package api

import (
	"cmp"
	"errors"
	"net/http"
	"strconv"
	"strings"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/hub"
	"snake.example/snake/server/internal/room"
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
	page                    store.Page
}

type audience bool

const (
	anyone  audience = false
	players audience = true
)

func (a *API) query(r *http.Request, who audience) (*query, error) {
	values := r.URL.Query()
	q := &query{
		id:   protocol.CleanText(r.PathValue("id"), protocol.MaxRoomRunes),
		mode: cmp.Or(values.Get("mode"), room.DefaultMode), speed: values.Get("speed"),
		page: store.Page{After: values.Get("after"), Limit: defaultPageSize},
	}
	var refusal *protocol.Error
	// Other schemes are some proxy's business.
	if token, bearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); bearer {
		q.player, refusal = hub.Player(token)
	} else if who == players {
		refusal = protocol.Errorf(protocol.CodeBadToken, `This route needs your token, as "Authorization: Bearer TOKEN".`)
	}
	_, badMode := room.FindMode(q.mode)
	_, badSpeed := room.TickPercent(cmp.Or(protocol.Speed(q.speed), protocol.Normal))
	if refusal = cmp.Or(refusal, badMode, badSpeed); refusal != nil {
		return nil, refusal
	}
	var err error
	if limit := values.Get("limit"); limit != "" {
		if q.page.Limit, err = strconv.Atoi(limit); err != nil || q.page.Limit < 1 || q.page.Limit > maxPageSize {
			return nil, protocol.Errorf(protocol.CodeBadOption, "The limit must be a number from 1 to %d.", maxPageSize)
		}
	}
	q.db, err = a.Archive.Store(r.Context())
	return q, err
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
