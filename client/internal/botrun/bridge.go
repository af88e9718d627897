package botrun

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

const (
	maxReplyBytes = 64 << 10
	// greetingTime allows for a hosted bot that has to be woken.
	greetingTime = 5 * time.Second
	// noticeTime is how long the reply to /start or /end is waited for while a
	// game goes on.
	noticeTime = 500 * time.Millisecond
)

// A bridge is a bot behind the Battlesnake HTTP API. Each move is a request of
// its own, so a late reply goes nowhere.
type bridge struct {
	base    *url.URL
	client  *http.Client
	looks   apiLooks
	latency time.Duration
	// last is the bot's snake as last seen: frames show no body for the dead.
	last protocol.Snake
}

// ParseURL reads the base URL of a Battlesnake bot.
func ParseURL(address string) (*url.URL, error) {
	base, err := url.Parse(address)
	if err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Hostname() == "" {
		return nil, text.NewPhrase("spec.no_url", "spec", strconv.Quote(address))
	}
	return base, nil
}

// NewBridge greets the Battlesnake bot at base. If nothing listens there, the
// bridge that it returns with the error can still be used.
func NewBridge(ctx context.Context, base *url.URL) (Player, error) {
	b := &bridge{
		base:   base,
		client: &http.Client{Transport: &http.Transport{Proxy: http.ProxyFromEnvironment}},
		looks:  defaultLooks(),
	}
	ctx, cancel := context.WithTimeout(ctx, greetingTime)
	defer cancel()
	reply, err := b.call(ctx, http.MethodGet, "/", nil)
	if fault, ok := errors.AsType[*Fault](err); ok && fault.Kind == Crash {
		return b, text.NewPhrase("spec.not_running", "url", base.Redacted(), "reason", fault.Reason)
	}
	_ = json.Unmarshal(reply, &b.looks) // a bot without looks can still play
	return b, nil
}

func (b *bridge) Begin(ctx context.Context, q Question) error {
	b.latency = 0
	b.notify(ctx, "start", q)
	return nil
}

func (b *bridge) End(ctx context.Context, q Question) { b.notify(ctx, "end", q) }

// notify makes a call whose reply the API ignores, errors included.
func (b *bridge) notify(ctx context.Context, path string, q Question) {
	wait := noticeTime
	if q.Frame.Phase == protocol.PhaseOver {
		wait = finishTime
	}
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	_, _ = b.call(ctx, http.MethodPost, path, b.request(q))
}

func (b *bridge) Move(ctx context.Context, q Question) (protocol.Dir, error) {
	ctx, cancel := context.WithDeadline(ctx, q.Deadline)
	defer cancel()
	asked := time.Now()
	reply, err := b.call(ctx, http.MethodPost, "move", b.request(q))
	b.latency = time.Since(asked)
	if err != nil && ctx.Err() != nil {
		return "", late(q)
	} else if err != nil {
		return "", err
	}
	return parseMove(reply)
}

// parseMove reads the reply to /move. Its "up" is ours too: the y axis is
// flipped, but the picture is the same.
func parseMove(reply []byte) (protocol.Dir, error) {
	var answer struct {
		Move string `json:"move"`
	}
	if err := json.Unmarshal(reply, &answer); err != nil || answer.Move == "" {
		return "", newFault(Nonsense, text.NewPhrase("bot.not_json", "answer", quoted(string(reply))))
	}
	return parseDir(answer.Move)
}

func (b *bridge) call(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, b.base.JoinPath(path).String(), bytes.NewReader(body))
	if err != nil {
		return nil, unreachable(ctx, err)
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
		// With this key, net/http asks again if the bot has just closed the idle
		// connection. Having no value, it is not sent.
		request.Header["Idempotency-Key"] = nil
	}
	response, err := b.client.Do(request)
	if err != nil {
		return nil, unreachable(ctx, errors.Unwrap(err))
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes+1))
	switch {
	case err != nil:
		return nil, unreachable(ctx, err)
	case response.StatusCode != http.StatusOK:
		return nil, newFault(Nonsense, text.NewPhrase("bot.http_status", "status", response.StatusCode))
	case len(reply) > maxReplyBytes:
		return nil, newFault(Nonsense, text.NewPhrase("bot.long_reply", "kib", maxReplyBytes>>10))
	}
	return reply, nil
}

func unreachable(ctx context.Context, cause error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return newFault(Crash, text.NewPhrase("bot.unreachable", "detail", printable(cause)))
}

// Notes has nothing, as a web server keeps its own log.
func (*bridge) Notes() string { return "" }

func (b *bridge) Close() { b.client.CloseIdleConnections() }
