package cluster

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/jackc/pgx/v5"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/api"
	"snake.example/snake/server/internal/archive"
	"snake.example/snake/server/internal/hub"
	"snake.example/snake/server/internal/metrics"
	"snake.example/snake/server/internal/quota"
)

const patience = time.Minute

// A database is one cluster's.
type database struct {
	t   *testing.T
	url string
}

func (d database) number(query string, args ...any) (n int) {
	d.t.Helper()
	conn, err := pgx.Connect(d.t.Context(), d.url)
	ok(d.t, err)
	defer func() { _ = conn.Close(d.t.Context()) }()
	ok(d.t, conn.QueryRow(d.t.Context(), query, args...).Scan(&n))
	return n
}

// runOut makes a node's lease look as if it had not been renewed.
func (d database) runOut(n *testNode) {
	d.number(`UPDATE nodes SET expires = 0 WHERE id = $1 RETURNING 1`, n.self.ID)
}

// A testNode is a whole server whose lease and watch move only when told to.
type testNode struct {
	*Node
	Hub    *hub.Hub
	t      *testing.T
	http   *httptest.Server
	client atomic.Pointer[hub.Client] // the last
	lag    time.Duration              // how long the next players take to answer a ping
}

func (d database) start(changes ...func(*Config)) *testNode {
	t := d.t
	t.Helper()
	n := &testNode{t: t, http: httptest.NewUnstartedServer(nil)}
	log, counts := slog.New(slog.NewTextHandler(t.Output(), nil)), metrics.New()
	kept, err := archive.Open(t.Context(), archive.Config{DatabaseURL: d.url, Metrics: counts, Log: log})
	ok(t, err)
	db, err := kept.Store(t.Context())
	ok(t, err)
	config := Config{Store: db, Archive: kept, Address: "http://" + n.http.Listener.Addr().String(), Secret: "the cluster's secret", Log: log}
	limits := quota.New(quota.Limits{PerAddress: 1000, Rooms: 400, Bots: 4000, Cells: 1 << 20, Watchers: 10, Processors: 8})
	config.Registry = hub.NewRegistry(hub.Config{Archive: kept, Quota: limits, Metrics: counts, Log: log})
	for _, change := range changes {
		change(&config)
	}
	n.Node, err = enroll(t.Context(), config)
	ok(t, err)
	n.Hub = hub.New(n.Registry, n.Node)
	n.http.Config.Handler = api.New(api.Config{Hub: n.Hub, Node: n, Archive: kept, Quota: limits, Metrics: counts})
	n.http.Start()
	t.Cleanup(func() {
		n.shutDown()
		n.http.Close()
		ok(t, errors.Join(n.Hub.Wait(context.Background()), kept.Close()))
	})
	// However slowly the test runs, the lease lasts.
	n.renewedAt = time.Now().Add(time.Hour)
	d.number(`UPDATE nodes SET expires = expires + 3600000 WHERE id = $1 RETURNING 1`, n.self.ID)
	return n
}

func (n *testNode) Hop(r *http.Request, c *hub.Client) *protocol.Error {
	defer n.client.Store(c)
	return n.Node.Hop(r, c)
}

func (n *testNode) shutDown() {
	n.Hub.Stop()
	ok(n.t, errors.Join(n.Archive.Drain(context.Background()), n.Leave(context.Background())))
}

// age pretends that the node has had the database for a whole lease.
func (n *testNode) age() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.steadySince = n.steadySince.Add(-lease)
}

func (n *testNode) look() {
	n.t.Helper()
	_, err := n.watch(n.t.Context())
	ok(n.t, err)
}

func (n *testNode) flush() {
	n.t.Helper()
	ok(n.t, n.Archive.Flush(n.t.Context()))
}

func (n *testNode) status(path string, header http.Header) int {
	n.t.Helper()
	request, err := http.NewRequest(http.MethodGet, n.http.URL+path, nil)
	ok(n.t, err)
	request.Header = header
	response, err := n.http.Client().Do(request)
	ok(n.t, err)
	defer response.Body.Close()
	return response.StatusCode
}

// A player reads all the time, as a client does, so that a room does not drop it
// while the test waits for someone else.
type player struct {
	t     *testing.T
	ws    *websocket.Conn
	inbox chan reading
	protocol.Joined
}

type reading struct {
	text []byte
	err  error
}

func (p *player) listen(lag time.Duration) {
	pong := p.ws.PingHandler()
	p.ws.SetPingHandler(func(data string) error {
		time.Sleep(lag)
		return pong(data)
	})
	for {
		_, text, err := p.ws.ReadMessage()
		select {
		case p.inbox <- reading{text, err}:
		case <-p.t.Context().Done():
			return
		}
		if err != nil {
			return
		}
	}
}

func (p *player) read() ([]byte, error) {
	select {
	case next := <-p.inbox:
		return next.text, next.err
	case <-time.After(patience):
		return nil, errors.New("gave up waiting for a message")
	}
}

func (n *testNode) knock(room, fields string, args ...any) *player {
	n.t.Helper()
	ws, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(n.http.URL, "http")+"/ws?room="+room, nil)
	ok(n.t, err)
	defer response.Body.Close()
	n.t.Cleanup(func() { _ = ws.Close() })
	p := &player{t: n.t, ws: ws, inbox: make(chan reading, 4096)}
	go p.listen(n.lag)
	p.send(`{"type":"join","name":"ada"`+fields+`}`, args...)
	return p
}

func (n *testNode) join(room, fields string, args ...any) *player {
	n.t.Helper()
	return n.knock(room, fields, args...).seated()
}

// resume checks that p's seat can be had through this node.
func (n *testNode) resume(p *player) *player {
	n.t.Helper()
	back := n.join("", `,"resume":%q`, p.Resume)
	equal(n.t, []any{back.Room, back.You}, []any{p.Room, p.You})
	return back
}

func (p *player) seated() *player {
	p.t.Helper()
	p.Joined = *await[*protocol.Joined](p)
	return p
}

func (p *player) send(format string, args ...any) {
	p.t.Helper()
	ok(p.t, p.ws.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, format, args...)))
}

// await returns the next message of a type. An error that is not awaited fails.
func await[M protocol.Message](p *player) M {
	p.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		text, err := p.read()
		ok(p.t, err)
		message, err := protocol.Decode(text)
		ok(p.t, err)
		if wanted, found := message.(M); found {
			return wanted
		} else if refusal, refused := message.(*protocol.Error); refused {
			p.t.Fatalf("refused with %s: %s", refusal.Code, refusal.Message)
		}
	}
	var none M
	p.t.Fatalf("gave up waiting for a %T", none)
	return none
}

func (p *player) awaitPhase(phase protocol.Phase) *protocol.Frame {
	p.t.Helper()
	for {
		if frame := await[*protocol.Frame](p); frame.Phase == phase {
			return frame
		}
	}
}

// dismissed expects a refusal, and then the close code that goes with it.
func (p *player) dismissed(code protocol.Code, closeCode int) {
	p.t.Helper()
	equal(p.t, await[*protocol.Error](p).Code, code)
	_, err := p.read()
	equal[error](p.t, err, &websocket.CloseError{Code: closeCode, Text: string(code)})
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}
