package client

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"snake.example/snake/protocol"
)

// Leaders returns the leaders' table of a room's name, or with "" of the whole
// server. A server that has none refuses with protocol.CodeNotFound.
func (s Server) Leaders(ctx context.Context, period protocol.Period, room string) (protocol.LeaderList, error) {
	list, err := get[protocol.LeaderList](ctx, s, "leaders", url.Values{"period": {string(period)}, "room": {room}})
	for i := range list.Leaders {
		cleanWord(&list.Leaders[i].Name)
	}
	return list, err
}

// LinkCode returns a code by which another device becomes this player, and
// takes that name.
func (s Server) LinkCode(ctx context.Context, name string) (protocol.LinkCode, error) {
	code, err := post[protocol.LinkCode](ctx, s, "links", protocol.LinkRequest{Name: name})
	cleanWord(&code.Code)
	return code, err
}

// Link makes one person of this player and the one who was shown the code.
func (s Server) Link(ctx context.Context, code string) (protocol.Linked, error) {
	linked, err := post[protocol.Linked](ctx, s, "links/redeem", protocol.LinkRequest{Code: code})
	linked.Name = protocol.CleanName(linked.Name)
	return linked, err
}

func post[T any](ctx context.Context, s Server, path string, request protocol.LinkRequest) (T, error) {
	body, _ := json.Marshal(request) // strings always encode
	answer, err := s.fetch(ctx, http.MethodPost, path, nil, body)
	if failure, ok := errors.AsType[*Error](err); ok && strings.HasPrefix(failure.Detail, "HTTP 405") {
		err = protocol.Errorf(protocol.CodeNotFound, "This server is too old to link devices. Ask its host to upgrade it.")
	}
	if err != nil {
		var none T
		return none, err
	}
	return decode[T](s, answer)
}
