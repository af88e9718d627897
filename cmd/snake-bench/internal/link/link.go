// Package link is the benchmark's connection to a server. It does as little as
// it can for each message, and knows when the kernel received it.
package link

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"snake.example/snake/protocol"
)

// FloorFrameBytes is the size of each frame on a bare TCP connection.
const FloorFrameBytes = 16

// patience bounds every wait for the server.
const patience = time.Minute

// A Link is a connection that carries messages. One goroutine receives, and any
// may send.
type Link struct {
	*stampedConn
	ws       *websocket.Conn // nil on bare TCP
	received bytes.Buffer
	sending  sync.Mutex
}

// dial connects to a room of the server at an http, https or tcp URL. A nil
// local address leaves the choice to the system.
func dial(ctx context.Context, local net.Addr, server, room string) (*Link, error) {
	l := &Link{}
	connect := func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := (&net.Dialer{Timeout: patience, LocalAddr: local}).DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		l.stampedConn = stamp(conn.(*net.TCPConn))
		return l.stampedConn, nil
	}
	if address, bare := strings.CutPrefix(server, "tcp://"); bare {
		_, err := connect(ctx, "tcp", address)
		return l, err
	}
	dialer := websocket.Dialer{NetDialContext: connect, HandshakeTimeout: patience,
		WriteBufferSize: 512, Subprotocols: []string{protocol.Subprotocol}}
	address := "ws" + strings.TrimPrefix(server, "http") + "/ws?room=" + url.QueryEscape(room)
	ws, response, err := dialer.DialContext(ctx, address, nil)
	if response != nil {
		defer response.Body.Close()
		if err != nil {
			err = fmt.Errorf("%s answered %s, not with a websocket", server, response.Status)
		}
	}
	if err != nil {
		return nil, err
	}
	ws.SetReadLimit(protocol.MaxFrameBytes)
	// The default handler starts a timer for each pong.
	ws.SetPingHandler(func(ping string) error {
		_ = ws.WriteControl(websocket.PongMessage, []byte(ping), time.Time{}) // the next read fails too
		return nil
	})
	l.ws = ws
	return l, nil
}

// Bare reports whether the link is plain TCP, which has no messages of its own.
func (l *Link) Bare() bool { return l.ws == nil }

// Arrived returns when the last message came in.
func (l *Link) Arrived() time.Time { return l.arrived }

func (l *Link) join(ctx context.Context, join *protocol.Join) (*protocol.Joined, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	defer context.AfterFunc(ctx, func() { l.Close() })()
	l.Send(protocol.Encode(join))
	text, _, err := l.Receive()
	if err != nil {
		return nil, fmt.Errorf("the server did not answer a join: %w", err)
	}
	switch answer, _ := protocol.Decode(text); answer := answer.(type) {
	case *protocol.Joined:
		return answer, nil
	case *protocol.Error:
		return nil, answer
	}
	return nil, fmt.Errorf("the server answered a join with %.80q", text)
}

// Enter joins a room. A refusal is a *protocol.Error.
func Enter(ctx context.Context, local net.Addr, server, room string, join *protocol.Join) (*Link, *protocol.Joined, error) {
	l, err := dial(ctx, local, server, room)
	if err != nil {
		return nil, nil, err
	}
	if l.Bare() {
		return l, &protocol.Joined{}, nil
	}
	joined, err := l.join(ctx, join)
	if err != nil {
		l.Close()
		return nil, nil, err
	}
	return l, joined, nil
}

// Glance reads a frame's tick and phase from its start. Decoding all of it would
// cost the load more than it cost the server to send.
func Glance(text []byte) (tick int64, phase protocol.Phase, isFrame bool) {
	rest, isFrame := bytes.CutPrefix(text, []byte(`{"type":"frame","tick":`))
	if !isFrame {
		return 0, "", false
	}
	digits, rest, _ := bytes.Cut(rest, []byte(`,"phase":"`))
	name, _, closed := bytes.Cut(rest, []byte(`"`))
	tick, err := strconv.ParseInt(string(digits), 10, 64)
	return tick, protocol.Phase(name), closed && err == nil
}

// Receive returns the next message, which is valid until the one after.
func (l *Link) Receive() (message []byte, isText bool, err error) {
	l.received.Reset()
	if l.Bare() {
		l.received.Grow(FloorFrameBytes)
		message = l.received.AvailableBuffer()[:FloorFrameBytes]
		_, err = io.ReadFull(l, message)
		return message, false, err
	}
	kind, reader, err := l.ws.NextReader()
	if err == nil {
		_, err = l.received.ReadFrom(reader)
	}
	return l.received.Bytes(), kind == websocket.TextMessage, err
}

// Send leaves a broken connection for the receiver to find.
func (l *Link) Send(text []byte) {
	l.sending.Lock()
	defer l.sending.Unlock()
	if l.Bare() {
		_, _ = l.Write(text)
	} else {
		_ = l.ws.WriteMessage(websocket.TextMessage, text)
	}
}
