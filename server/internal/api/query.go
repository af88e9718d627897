package api

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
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
	daily                   bool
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
	}
	var err error
	if q.player, err = a.player(r, who); err != nil {
		return nil, err
	}
	mode, badMode := match.FindMode(q.mode)
	badSpeed := match.CheckSpeed(mode, cmp.Or(protocol.Speed(q.speed), protocol.Normal))
	limit, badLimit := limitOf(values, defaultPageSize, maxPageSize)
	if refusal := cmp.Or(badMode, badSpeed, badLimit); refusal != nil {
		return nil, refusal
	}
	q.unit, q.page = (&match.Rules{Mode: mode}).Unit(), store.Page{After: values.Get("after"), Limit: limit}
	q.daily = mode.Daily
	q.db, err = a.Archive.Store(r.Context(), reads(q)...)
	return q, err
}

// player returns the person whose token r bears, or "" for a guest.
func (a *API) player(r *http.Request, who audience) (string, error) {
	// Other schemes are some proxy's business.
	token, bearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	switch {
	case !bearer && who == players:
		return "", protocol.Errorf(protocol.CodeBadToken, `This route needs your token, as "Authorization: Bearer TOKEN".`)
	case !bearer:
		return "", nil
	}
	hash, refusal := hub.Player(token)
	if refusal != nil {
		return "", refusal
	}
	return a.Archive.Identify(r.Context(), hash)
}

func limitOf(values url.Values, usual, most int) (int, *protocol.Error) {
	limit, err := strconv.Atoi(cmp.Or(values.Get("limit"), strconv.Itoa(usual)))
	if err != nil || limit < 1 || limit > most {
		return 0, protocol.Errorf(protocol.CodeBadOption, "The limit must be a number from 1 to %d.", most)
	}
	return limit, nil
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
