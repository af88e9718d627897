package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"snake.example/snake/protocol"
)

// A player is a bare websocket that speaks JSON, as an outside program would.
// It reads all the time, so pings are answered, and keeps what it has read
// until asked. Each Await method passes over whatever comes before its match.
type player struct {
	t    testing.TB
	Conn *websocket.Conn
	// Joined is set by Join, and Frame is the last frame passed over or returned.
	protocol.Joined
	Frame *protocol.Frame

	mu      sync.Mutex
	unread  []received
	ended   error
	arrived chan struct{}
}

// received is one message from the server. A binary one has the type "step".
type received struct {
	Type string
	Raw  []byte
	At   time.Time
}

// Dial opens the websocket for a room, or for a quick match if room is empty.
func (s site) Dial(room string, subprotocols ...string) *player {
	s.t.Helper()
	address := "ws" + strings.TrimPrefix(s.URL, "http") + "/ws"
	if room != "" {
		address += "?room=" + url.QueryEscape(room)
	}
	dialer := websocket.Dialer{HandshakeTimeout: patience, Subprotocols: subprotocols,
		TLSClientConfig: s.Transport.TLSClientConfig, NetDialContext: s.Transport.DialContext}
	conn, response, err := dialer.Dial(address, s.Header)
	if response != nil {
		defer response.Body.Close()
	}
	if err != nil {
		s.t.Fatalf("dialing %s: %v (%+v)", address, err, response)
	}
	p := &player{t: s.t, Conn: conn, arrived: make(chan struct{}, 1)}
	s.t.Cleanup(p.Cut)
	go p.read()
	return p
}

// TryJoin sends a join with the given fields, such as `"name":"ada"`, and
// returns once it has the first frame or a refusal.
func (s site) TryJoin(room, fields string, args ...any) (*player, *protocol.Error) {
	s.t.Helper()
	p := s.Dial(room)
	p.Send(`{"type":"join",`+fields+`}`, args...)
	answer := p.Await("joined", "error")
	if answer.Type == "error" {
		return p, decodeAs[protocol.Error](s.t, answer.Raw)
	}
	p.Joined = *decodeAs[protocol.Joined](s.t, answer.Raw)
	p.Await("frame")
	return p, nil
}

// Join is a TryJoin that must succeed.
func (s site) Join(room, fields string, args ...any) *player {
	s.t.Helper()
	p, refusal := s.TryJoin(room, fields, args...)
	if refusal != nil {
		s.t.Fatalf("joining %q was refused with %s: %s", room, refusal.Code, refusal.Message)
	}
	return p
}

func (p *player) read() {
	for ended := false; !ended; {
		kind, raw, err := p.Conn.ReadMessage()
		message := received{Type: "step", Raw: raw, At: time.Now()}
		if kind == websocket.TextMessage && err == nil {
			var envelope struct{ Type string }
			err = json.Unmarshal(raw, &envelope)
			message.Type = envelope.Type
		}
		p.mu.Lock()
		if p.ended, ended = err, err != nil; !ended {
			p.unread = append(p.unread, message)
		}
		p.mu.Unlock()
		select {
		case p.arrived <- struct{}{}:
		default:
		}
	}
}

// next returns the oldest unread message, or why there will be none.
func (p *player) next(deadline <-chan time.Time) (received, error) {
	p.t.Helper()
	for {
		p.mu.Lock()
		unread, ended := p.unread, p.ended
		p.unread = p.unread[min(1, len(unread)):]
		p.mu.Unlock()
		if len(unread) > 0 {
			p.follow(unread[0])
			return unread[0], nil
		}
		if ended != nil {
			return received{}, ended
		}
		select {
		case <-p.arrived:
		case <-deadline:
			return received{}, errOutOfPatience
		}
	}
}

var errOutOfPatience = errors.New("it never came")

func (p *player) follow(message received) {
	p.t.Helper()
	switch message.Type {
	case "frame":
		p.Frame = decodeAs[protocol.Frame](p.t, message.Raw)
	case "step":
		p.Frame = p.Frame.Clone()
		if err := p.Frame.Apply(message.Raw); err != nil {
			p.t.Fatalf("step %x: %v", message.Raw, err)
		}
	}
}

func (p *player) awaitMatch(what string, matches func(received) bool) received {
	p.t.Helper()
	deadline := time.After(patience)
	var refusals []string
	for {
		message, err := p.next(deadline)
		if err != nil {
			p.t.Fatalf("waiting for %s: %v\nerrors meanwhile: %v\nlast frame: %+v", what, err, refusals, p.Frame)
		}
		if matches(message) {
			return message
		}
		if message.Type == "error" {
			refusals = append(refusals, string(message.Raw))
		}
	}
}

// Await returns the next message of any of the given types.
func (p *player) Await(types ...string) received {
	p.t.Helper()
	return p.awaitMatch(strings.Join(types, " or "), func(m received) bool { return slices.Contains(types, m.Type) })
}

// AwaitFrame returns the first frame that matches, starting with p.Frame.
func (p *player) AwaitFrame(what string, matches func(*protocol.Frame) bool) *protocol.Frame {
	p.t.Helper()
	if p.Frame == nil || !matches(p.Frame) {
		p.awaitMatch(what, func(m received) bool { return (m.Type == "frame" || m.Type == "step") && matches(p.Frame) })
	}
	return p.Frame
}

func (p *player) AwaitPhase(phase protocol.Phase) *protocol.Frame {
	p.t.Helper()
	return p.AwaitFrame("phase "+string(phase), func(f *protocol.Frame) bool { return f.Phase == phase })
}

// AwaitError expects the next error to have that code, and returns its message.
func (p *player) AwaitError(code protocol.Code) string {
	p.t.Helper()
	refusal := decodeAs[protocol.Error](p.t, p.Await("error").Raw)
	if refusal.Code != code {
		p.t.Fatalf("refused with %s (%s), want %s", refusal.Code, refusal.Message, code)
	}
	return refusal.Message
}

// AwaitClose reads to the end and returns the close code, which is 1006 if the
// connection just broke.
func (p *player) AwaitClose() int {
	p.t.Helper()
	deadline := time.After(patience)
	for {
		_, err := p.next(deadline)
		if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
			return closed.Code
		}
		if errors.Is(err, errOutOfPatience) {
			p.t.Fatal("the server never closed the connection")
		}
		if err != nil {
			return websocket.CloseAbnormalClosure
		}
	}
}

// Send writes one text message, formatted as by fmt.Sprintf.
func (p *player) Send(format string, args ...any) {
	p.t.Helper()
	// A refusal can overtake the message, and is there for the test to await.
	err := p.Conn.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, format, args...))
	if err != nil && !errors.Is(err, websocket.ErrCloseSent) {
		p.t.Fatalf("sending %s: %v", format, err)
	}
}

// Cut drops the connection without a goodbye.
func (p *player) Cut() { p.Conn.Close() }

func decodeAs[T any](t testing.TB, raw []byte) *T {
	t.Helper()
	value := new(T)
	if err := json.Unmarshal(raw, value); err != nil {
		t.Fatalf("%v in %s", err, raw)
	}
	return value
}
