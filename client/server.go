// Package client connects to a snake server: its HTTP API through a Server, and
// a room through a Session, which reconnects by itself and keeps turns exact
// under lag. It draws nothing, so bots, tests and user interfaces all use it.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"

	"snake.example/snake/protocol"
)

const (
	requestTimeout = 30 * time.Second
	maxAnswerBytes = 64 << 20
)

// A Server is a way to reach a snake server. It holds no connection, and may
// be copied and used from any goroutine.
type Server struct {
	// Address may be left empty when Dial is set.
	Address Address
	// Token is the player's identity for saves and history; empty is a guest.
	Token string
	// Dial, if set, makes the connections instead of the network.
	Dial func(ctx context.Context) (net.Conn, error)
	// ScreenLag, if set, returns the round trip between this process and the
	// player's screen, as over SSH. Sessions lead by that much more.
	ScreenLag func() time.Duration
}

func (s Server) url(path string, query url.Values) string {
	address := s.Address
	if address.Host == "" {
		address.Host = "localhost"
	}
	for key := range query {
		if query.Get(key) == "" {
			delete(query, key)
		}
	}
	if len(query) > 0 {
		path += "?" + query.Encode()
	}
	return address.URL() + path
}

// header goes with every request and handshake.
func (s Server) header() http.Header {
	header := http.Header{}
	if s.Address.Key != "" {
		header.Set(protocol.KeyHeader, s.Address.Key)
	}
	return header
}

// Login returns the key of a server for members, to be set in Address.Key. It is
// needed once a server has refused with protocol.CodeMembersOnly.
func (s Server) Login(ctx context.Context, password string) (key string, err error) {
	login, _ := json.Marshal(protocol.Login{Password: password}) // a string always marshals
	answer, err := s.fetch(ctx, http.MethodPost, "login", nil, login)
	if err != nil {
		return "", err
	}
	membership, err := decode[protocol.Membership](s, answer)
	if membership.Key != "" && !protocol.IsKey(membership.Key) {
		return "", s.fail(NotSnake, "its key is malformed")
	}
	return membership.Key, err
}

// fetch makes one request of the HTTP API and returns the answer's body.
func (s Server) fetch(ctx context.Context, method, path string, query url.Values, body []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, s.url("/api/v1/"+path, query), bytes.NewReader(body))
	if err != nil {
		return nil, s.fail(BadAddress, err.Error())
	}
	request.Header = s.header()
	if s.Token != "" {
		request.Header.Set("Authorization", "Bearer "+s.Token)
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	// A bare transport follows no redirect, so the token goes to this server only.
	transport, proxy := s.transport()
	response, err := transport.RoundTrip(request)
	if _, named := errors.AsType[*proxyError](err); err != nil && proxy != nil && !named {
		err = proxyFailed(proxy, err)
	}
	if err != nil {
		return nil, s.explain(ctx, err)
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return nil, s.refusal(response, proxy)
	}
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes+1))
	if err != nil {
		return nil, s.explain(ctx, err)
	}
	if len(answer) > maxAnswerBytes {
		return nil, s.fail(NotSnake, "its answer is over 64 MiB")
	}
	return answer, nil
}

// refusal explains an answer that is not the one hoped for. A proxy, if it is
// not nil, may have given it.
func (s Server) refusal(response *http.Response, proxy *url.URL) error {
	var refusal protocol.Error
	err := json.NewDecoder(io.LimitReader(response.Body, protocol.MaxMessageBytes)).Decode(&refusal)
	switch status := response.StatusCode; {
	case err == nil && refusal.Code != "":
		cleanMessage(&refusal)
		return &refusal
	case proxy != nil && status != http.StatusNotFound:
		return s.fail(ProxyFailed, proxyRefused(proxy, status).Error())
	case status >= http.StatusBadGateway && status <= http.StatusGatewayTimeout:
		return s.fail(Unreachable, "its proxy says "+response.Status)
	case response.Header.Get("Location") != "":
		return s.fail(NotSnake, "it points to "+response.Header.Get("Location"))
	}
	return s.fail(NotSnake, "HTTP "+response.Status)
}

func get[T any](ctx context.Context, s Server, path string, query url.Values) (T, error) {
	answer, err := s.fetch(ctx, http.MethodGet, path, query, nil)
	if err != nil {
		var none T
		return none, err
	}
	return decode[T](s, answer)
}

func decode[T any](s Server, answer []byte) (T, error) {
	var value, none T
	if err := json.Unmarshal(answer, &value); err != nil {
		if _, notJSON := errors.AsType[*json.SyntaxError](err); notJSON {
			return none, s.fail(NotSnake, "its answer is not JSON")
		}
		return none, s.fail(NotSnake, err.Error())
	}
	return value, nil
}
