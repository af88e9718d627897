package screen

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

// These tests pose frames, since no client may import the rules. Package e2e
// plays the same screens against the real server.

// A seat is a session whose frames the test supplies.
type seat struct {
	view     client.View
	recent   []*protocol.Frame
	steered  []protocol.Dir
	sent     []protocol.Message
	audience protocol.Audience
	// released makes the server one of the first release.
	released bool
	watching bool
	// queued makes a watcher, whose id is 50, wait for a seat.
	queued bool
	// id is that of the snake, if not 1.
	id     int
	closed atomic.Bool
	// answer takes the answer to the latest request.
	answer chan client.Answer
}

func (s *seat) Joined() protocol.Joined {
	you := cmp.Or(s.id, 1)
	if s.watching {
		you = 0
	}
	return protocol.Joined{Room: "otter", You: you, Watcher: 50, Queued: s.queued, Requests: !s.released, Invite: protocol.Invitation{
		URL: "http://example.org/r/otter", TV: "http://example.org/tv/otter",
		Command: "snake-client example.org --room otter", SSH: "ssh -t example.org otter",
	}}
}

func (s *seat) View(time.Time) client.View    { return s.view }
func (*seat) Changed() <-chan struct{}        { return nil }
func (*seat) Events() <-chan protocol.Message { return nil }
func (s *seat) Recent() []*protocol.Frame     { return s.recent }
func (s *seat) Steer(dir protocol.Dir)        { s.steered = append(s.steered, dir) }
func (s *seat) Close()                        { s.closed.Store(true) }

func (*seat) Disconnect()                   {}
func (s *seat) Audience() protocol.Audience { return s.audience }

func (s *seat) TakeSeat() <-chan client.Answer {
	s.watching = false
	return nil
}

func (s *seat) Request(m protocol.Message) <-chan client.Answer {
	s.sent, s.answer = append(s.sent, m), make(chan client.Answer, 1)
	return s.answer
}

// A desk is a player in front of the client, on fake time.
type desk struct {
	*App
	t    *testing.T
	w, h int
	seat *seat
	// partner is the second player at the keyboard, if any.
	partner *seat
	answers map[string]any

	mu sync.Mutex
	// requests are those that the server has had, a join with its message.
	requests []string
}

func (d *desk) asked() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.requests)
}

// answer changes what a route says, even while it is being asked.
func (d *desk) answer(route string, answer any) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.answers[route] = answer
}

func (d *desk) note(request *http.Request, message []byte) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.requests = append(d.requests, request.Method+" "+request.URL.String()+" "+string(message))
}

// A hijacked is a connection as an Upgrader wants it.
type hijacked struct {
	http.ResponseWriter
	conn net.Conn
}

func (h hijacked) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return h.conn, bufio.NewReadWriter(bufio.NewReader(h.conn), bufio.NewWriter(h.conn)), nil
}

// noteJoin then hangs up.
func (d *desk) noteJoin(conn net.Conn, request *http.Request) {
	upgrader := websocket.Upgrader{Subprotocols: []string{protocol.Subprotocol}}
	if socket, err := upgrader.Upgrade(hijacked{httptest.NewRecorder(), conn}, request, nil); err == nil {
		_, join, _ := socket.ReadMessage()
		d.note(request, join)
	}
}

func atDesk(t *testing.T, w, h int, language string, best theme.Theme, use func(*desk)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		d := &desk{t: t, w: w, h: h, answers: answers()}
		find := known(client.Server{Address: client.Address{Host: "example.org:7654"}, Token: "a token", Dial: d.dial})
		d.App = newApp(Config{Solo: find, Nearby: find, Name: "ada", Language: language, Version: "1.0.0"}, nil, best)
		defer d.tasks.finish()
		d.begin()
		d.look()
		use(d)
	})
}

// dial serves one request of the HTTP API from d.answers.
func (d *desk) dial(context.Context) (net.Conn, error) {
	near, far := net.Pipe()
	go func() {
		defer far.Close()
		request, err := http.ReadRequest(bufio.NewReader(far))
		if err != nil {
			return
		}
		if request.URL.Path == "/ws" {
			d.noteJoin(far, request)
			return
		}
		d.note(request, nil)
		d.mu.Lock()
		answer := d.answers[strings.TrimPrefix(request.URL.Path, "/api/v1/")]
		d.mu.Unlock()
		body, raw := answer.([]byte)
		if !raw {
			body, _ = json.Marshal(answer)
		}
		_ = (&http.Response{StatusCode: http.StatusOK, ProtoMajor: 1, Body: io.NopCloser(bytes.NewReader(body))}).Write(far)
	}()
	return near, nil
}

// look does what the loop does until nothing more is due, and returns the picture.
func (d *desk) look() string {
	for {
		if d.room != nil {
			d.room.update(time.Now())
		}
		d.draw(d.w, d.h, time.Now())
		synctest.Wait()
		select {
		case apply := <-d.tasks.results:
			apply()
		default:
			return d.grid.String()
		}
	}
}

func (d *desk) press(keys ...string) {
	for _, key := range keys {
		d.input.key(key)
		d.settle()
	}
}

// settle does not draw a client that has ended.
func (d *desk) settle() {
	if !d.done {
		d.look()
	}
}

// show has the server send frames, the first of which seats the player.
func (d *desk) show(frames ...*protocol.Frame) {
	for _, f := range frames {
		if d.room == nil {
			d.seat = &seat{view: client.View{Frame: f, RTT: 23 * time.Millisecond}}
			server, _ := d.Solo(d.tasks.life)
			d.backToMenu()
			enter(d.App, trip{own: f.Private, join: protocol.Join{Name: "ada"}}, server, d.seat, false)
		}
		d.seat.view.Frame, d.seat.recent = f, append(d.seat.recent, f)
		if d.partner != nil {
			d.partner.view.Frame = f
		}
		d.look()
	}
}

func (d *desk) sees(texts ...string) {
	d.t.Helper()
	picture := d.look()
	for _, text := range texts {
		if !strings.Contains(picture, text) {
			d.t.Errorf("%q is missing from:\n%s", text, picture)
		}
	}
}
