package client

import (
	"context"
	"errors"
	"net"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"snake.example/snake/protocol"
)

const (
	joinTimeout = 10 * time.Second
	// The server pings at least every 2 s, so this is three pings missed.
	silenceLimit = 6 * time.Second
)

// A link is one websocket of a session. One goroutine reads it and one writes.
type link struct {
	server Server
	socket *websocket.Conn
	// frame is the latest one read, which the next step builds on.
	frame *protocol.Frame
	// audience is one that came before the first frame.
	audience protocol.Audience
	// refusal is the last message if that was an error: it explains a close.
	refusal *protocol.Error
	// dismissed says that the close code forbade another try.
	dismissed bool
	// hangUp closes leaving, which tells the writer to say goodbye, and gives the
	// server a moment to close its end.
	hangUp  func()
	leaving chan struct{}
}

func newLink(server Server, socket *websocket.Conn) *link {
	l := &link{server: server, socket: socket, leaving: make(chan struct{})}
	l.hangUp = sync.OnceFunc(func() {
		close(l.leaving)
		time.AfterFunc(goodbyeTimeout, l.close)
	})
	return l
}

// connect joins a room, and returns once its first frame has been read.
func (s Server) connect(ctx context.Context, room string, join protocol.Join) (*link, *protocol.Joined, error) {
	ctx, cancel := context.WithTimeout(ctx, joinTimeout)
	defer cancel()
	// The websocket's handshake and reads don't watch ctx, so closing ends them.
	keepOpen := func() bool { return true }
	defer func() { keepOpen() }()
	dialer := websocket.Dialer{
		Subprotocols: []string{protocol.Subprotocol},
		NetDialContext: func(dialCtx context.Context, network, address string) (net.Conn, error) {
			conn, err := s.dial(dialCtx, network, address)
			if err == nil {
				keepOpen = context.AfterFunc(ctx, func() { _ = conn.Close() })
			}
			return conn, err
		},
	}
	target := "ws" + strings.TrimPrefix(s.url("/ws", url.Values{"room": {room}}), "http")
	socket, response, err := dialer.DialContext(ctx, target, s.header())
	if response != nil {
		defer response.Body.Close()
	}
	if errors.Is(err, websocket.ErrBadHandshake) {
		return nil, nil, s.refusal(response, nil)
	} else if err != nil {
		return nil, nil, s.explain(ctx, err)
	}
	l := newLink(s, socket)
	joined, err := l.join(join)
	if !keepOpen() {
		err = s.explain(ctx, ctx.Err())
	}
	if err != nil {
		l.close()
		return nil, nil, err
	}
	return l, joined, nil
}

func (l *link) join(join protocol.Join) (*protocol.Joined, error) {
	// A server that names no subprotocol sends its own refusal if it has one.
	if spoken := l.socket.Subprotocol(); spoken != "" && spoken != protocol.Subprotocol {
		return nil, l.server.fail(WrongVersion, spoken)
	}
	l.socket.SetReadLimit(protocol.MaxFrameBytes)
	l.socket.SetPingHandler(l.answerPing)
	// If this fails because the server refused and hung up, reading says why.
	_ = l.write(protocol.Encode(&join))
	var joined *protocol.Joined
	for joined == nil || l.frame == nil {
		m, err := l.read()
		if err != nil {
			return nil, err
		}
		switch m := m.(type) {
		case *protocol.Joined:
			joined = m
		case *protocol.Audience:
			l.audience = *m
		case *protocol.Error:
			if joined == nil {
				return nil, m
			}
		}
	}
	return joined, nil
}

func (l *link) answerPing(payload string) error {
	deadline := time.Now().Add(silenceLimit)
	// What the server sent before it hung up is still worth reading.
	_ = l.socket.WriteControl(websocket.PongMessage, []byte(payload), deadline)
	return l.socket.SetReadDeadline(deadline)
}

func (l *link) write(text []byte) error {
	_ = l.socket.SetWriteDeadline(time.Now().Add(silenceLimit))
	return l.socket.WriteMessage(websocket.TextMessage, text)
}

// read returns the next message that this version knows, cleaned. A step is
// returned as the frame that it builds.
func (l *link) read() (protocol.Message, error) {
	for {
		_ = l.socket.SetReadDeadline(time.Now().Add(silenceLimit))
		kind, data, err := l.socket.ReadMessage()
		if err != nil {
			return nil, l.explainClose(err)
		}
		if kind == websocket.BinaryMessage {
			return l.step(data)
		}
		m, err := protocol.Decode(data)
		if refusal, ok := errors.AsType[*protocol.Error](err); ok && refusal.Code == protocol.CodeUnknownType {
			continue
		} else if err != nil {
			return nil, l.server.fail(NotSnake, err.Error())
		}
		cleanMessage(m)
		l.refusal, _ = m.(*protocol.Error)
		if frame, ok := m.(*protocol.Frame); ok {
			l.frame = frame
		}
		return m, nil
	}
}

func (l *link) step(data []byte) (protocol.Message, error) {
	if l.frame == nil {
		return nil, l.server.fail(NotSnake, "it sent a step before any frame")
	}
	// Frames that were handed out never change. Steps leave walls alone, and a
	// map may have thousands, so those are shared.
	moving := *l.frame
	moving.Walls = nil
	next := moving.Clone()
	next.Walls = l.frame.Walls
	if err := next.Apply(data); err != nil {
		return nil, l.server.fail(NotSnake, err.Error())
	}
	cleanCauses(next)
	l.frame, l.refusal = next, nil
	return next, nil
}

func (l *link) explainClose(err error) error {
	closed, ok := errors.AsType[*websocket.CloseError](err)
	if !ok || closed.Code < protocol.CloseRetry {
		return l.server.explain(context.Background(), err)
	}
	refusal := l.refusal
	if refusal == nil {
		refusal = protocol.Errorf(protocol.Code(closed.Text), "The server closed the connection (%d %s).", closed.Code, closed.Text)
		cleanMessage(refusal)
	}
	l.dismissed = closed.Code >= protocol.CloseFinal
	return refusal
}

func (l *link) close() { _ = l.socket.Close() }
