package hub

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/prometheus/client_golang/prometheus"
	dto "github.com/prometheus/client_model/go"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/archive"
	"snake.example/snake/server/internal/metrics"
	"snake.example/snake/server/internal/quota"
	"snake.example/snake/server/internal/socket"
)

const (
	patience = time.Minute
	token    = `,"token":"a token of some length"`
)

func defaultLimits() quota.Limits {
	return quota.Limits{PerAddress: 64, Rooms: 10_000, Bots: 20_000, Cells: 32_000_000, Watchers: 5000, Processors: 2}
}

// A testHub listens on loopback, and believes the address that a client names.
type testHub struct {
	*Hub
	t    *testing.T
	url  string
	stop func()
}

func startHub(t *testing.T, limits quota.Limits) *testHub { return startHubIn(t, t.TempDir(), limits) }

func startHubIn(t *testing.T, dir string, limits quota.Limits) *testHub {
	t.Helper()
	log, counts := slog.New(slog.DiscardHandler), metrics.New()
	kept, err := archive.Open(t.Context(), archive.Config{DataDir: dir, Metrics: counts, Log: log})
	ok(t, err)
	rooms := NewRegistry(Config{Archive: kept, Quota: quota.New(limits), Metrics: counts, Log: log})
	kept.AdoptRooms(t.Context(), rooms.Adopt)
	h := &testHub{Hub: New(rooms, nil), t: t}
	upgrader := socket.NewUpgrader(func(protocol.Code) {})
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn, err := upgrader.Upgrade(w, r); err == nil {
			h.Serve(&Client{Conn: conn, Room: r.FormValue("room"), Address: netip.MustParseAddr(r.FormValue("from"))})
		}
	}))
	h.url = "ws" + strings.TrimPrefix(site.URL, "http")
	h.stop = sync.OnceFunc(func() {
		h.Stop()
		site.Close()
		ok(t, errors.Join(kept.Drain(context.Background()), h.Wait(context.Background()), kept.Close()))
	})
	t.Cleanup(h.stop)
	return h
}

// listed returns the room list as NAME:PLAYERS.
func (h *testHub) listed() string {
	var rooms []string
	for _, r := range h.Rooms(h.t.Context()) {
		rooms = append(rooms, fmt.Sprint(r.Name, ":", r.Players))
	}
	return strings.Join(rooms, " ")
}

func (h *testHub) awaitConnections(n int) {
	h.t.Helper()
	eventually(h.t, fmt.Sprint(n, " connections"), func() bool { return valueOf(h.metrics.Connections) == n })
}

func valueOf(m prometheus.Metric) int {
	var value dto.Metric
	_ = m.Write(&value)
	return int(value.GetGauge().GetValue() + value.GetCounter().GetValue())
}

// An address is where players come from.
type address struct {
	*testHub
	ip string
}

func (h *testHub) from(host int) address { return address{h, fmt.Sprint("192.0.2.", host)} }

type player struct {
	t  *testing.T
	ws *websocket.Conn
	protocol.Joined
}

// try sends a join with more fields, each of which starts with a comma.
func (a address) try(room, fields string, args ...any) (*player, *protocol.Error) {
	a.t.Helper()
	ws, response, err := websocket.DefaultDialer.Dial(a.url+"?"+url.Values{"room": {room}, "from": {a.ip}}.Encode(), nil)
	ok(a.t, err)
	defer response.Body.Close()
	a.t.Cleanup(func() { _ = ws.Close() })
	p := &player{t: a.t, ws: ws}
	p.send(`{"type":"join","name":"ada"`+fields+`}`, args...)
	answer := p.next()
	if refusal, refused := answer.(*protocol.Error); refused {
		p.drop()
		return nil, refusal
	}
	p.Joined = *answer.(*protocol.Joined)
	return p, nil
}

func (a address) join(room, fields string, args ...any) *player {
	a.t.Helper()
	p, refusal := a.try(room, fields, args...)
	if refusal != nil {
		a.t.Fatalf("refused with %s: %s", refusal.Code, refusal.Message)
	}
	return p
}

func (a address) resume(p *player) *player {
	a.t.Helper()
	return a.join("", `,"steps":true,"resume":%q`, p.Resume)
}

func (a address) refused(room, fields string, code protocol.Code, says string) string {
	a.t.Helper()
	_, refusal := a.try(room, "%s", fields)
	if refusal == nil || refusal.Code != code || !strings.Contains(refusal.Message, says) {
		a.t.Fatalf("%q%s got %+v, want %s about %q", room, fields, refusal, code, says)
	}
	return refusal.Message
}

func (p *player) send(format string, args ...any) {
	p.t.Helper()
	ok(p.t, p.ws.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, format, args...)))
}

func (p *player) next() protocol.Message {
	p.t.Helper()
	ok(p.t, p.ws.SetReadDeadline(time.Now().Add(patience)))
	_, text, err := p.ws.ReadMessage()
	ok(p.t, err)
	message, err := protocol.Decode(text)
	ok(p.t, err)
	return message
}

// await returns the next message of a type. An error that is not awaited fails.
func await[M protocol.Message](p *player) M {
	p.t.Helper()
	for {
		message := p.next()
		if wanted, found := message.(M); found {
			return wanted
		} else if refusal, refused := message.(*protocol.Error); refused {
			p.t.Fatalf("refused with %s: %s", refusal.Code, refusal.Message)
		}
	}
}

func (p *player) awaitFrame(wanted func(*protocol.Frame) bool) *protocol.Frame {
	p.t.Helper()
	for {
		if frame := await[*protocol.Frame](p); wanted(frame) {
			return frame
		}
	}
}

// drain reads, and so answers pings, until the socket ends.
func (p *player) drain() {
	_ = p.ws.SetReadDeadline(time.Time{})
	for {
		if _, _, err := p.ws.NextReader(); err != nil {
			return
		}
	}
}

func (p *player) drop() { _ = p.ws.Close() }

func (p *player) leave() {
	p.send(`{"type":"leave"}`)
	p.drain()
	p.drop()
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}

func (a address) account() *quota.Account { return a.quota.Account(netip.MustParseAddr(a.ip)) }
