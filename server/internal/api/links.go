package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/linkcode"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

// A linkQuery is a checked request to show or to enter a code.
type linkQuery struct {
	*query
	protocol.LinkRequest
}

func (a *API) linkQuery(r *http.Request) (q linkQuery, err error) {
	if refusal := a.Quota.Account(a.clientAddress(r)).Link(); refusal != nil {
		return q, refusal
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, protocol.MaxMessageBytes))
	if err != nil || len(bytes.TrimSpace(body)) > 0 && json.Unmarshal(body, &q.LinkRequest) != nil {
		return q, protocol.Errorf(protocol.CodeBadMessage, `The body must be JSON of at most %d bytes, such as {"name":"ada"} or {"code":"K7M-20X-Q1V"}.`, protocol.MaxMessageBytes)
	}
	q.query, err = a.query(r, players, ownRecords)
	return q, err
}

func (a *API) showCode(r *http.Request) (any, error) {
	q, err := a.linkQuery(r)
	if err != nil {
		return nil, err
	}
	name, refusal := a.Hub.Admit(protocol.CleanName(q.Name), q.player)
	if refusal != nil {
		return nil, refusal
	}
	shown := linkcode.New()
	code, _ := linkcode.Parse(shown)
	err = q.db.PutLinkCode(r.Context(), store.LinkCode{Hash: room.Hash(code), Player: q.player, Name: name, Life: linkcode.Life})
	return protocol.LinkCode{Code: shown, Seconds: int(linkcode.Life.Seconds())}, err
}

func (a *API) enterCode(r *http.Request) (any, error) {
	q, err := a.linkQuery(r)
	if err != nil {
		return nil, err
	}
	code, ok := linkcode.Parse(q.Code)
	if !ok {
		return nil, protocol.Errorf(protocol.CodeMalformedLink, "A code has %d letters and digits, such as K7M-20X-Q1V. Check what you typed.", linkcode.Length)
	}
	if refusal := a.Quota.Guess(); refusal != nil {
		return nil, refusal
	}
	link, err := q.db.Link(r.Context(), room.Hash(code), q.player)
	return protocol.Linked(link), blameCode(err)
}

// blameCode is blame for a link.
func blameCode(err error) error {
	switch {
	case errors.Is(err, store.ErrNotFound):
		return protocol.Errorf(protocol.CodeUnknownLink, "That code is wrong, or long past. Check it, and that both devices are on the same server.")
	case errors.Is(err, store.ErrCodeUsed):
		return protocol.Errorf(protocol.CodeUsedLink, "That code has been used, and works only once. Show a new one on the other device.")
	case errors.Is(err, store.ErrCodeExpired):
		return protocol.Errorf(protocol.CodeExpiredLink,
			"That code has expired: one lasts %.0f minutes, or until the next is shown. Show a new one on the other device.", linkcode.Life.Minutes())
	case errors.Is(err, store.ErrSamePerson):
		return protocol.Errorf(protocol.CodeOwnLink, "That code is your own, so there is nothing to link. Enter it on the device that you want to add.")
	case errors.Is(err, store.ErrUnlisted):
		return protocol.Errorf(protocol.CodeBanned, "Nothing was linked: %v.", err)
	case errors.Is(err, store.ErrTooManyTokens), errors.Is(err, store.ErrFull):
		return protocol.Errorf(protocol.CodeNotAllowed, "Nothing was linked: %v.", err)
	}
	return err
}
