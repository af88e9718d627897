package load

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"snake.example/snake/protocol"
)

// FloorFrameBytes is the size of each frame on a bare TCP connection.
const FloorFrameBytes = 16

// A link is a connection that carries messages. One goroutine receives, and any
// may send.
type link struct {
	*stampedConn
	ws       *websocket.Conn // nil on bare TCP
	received bytes.Buffer
	sending  sync.Mutex
}

// dial connects to a room of the server at an http, https or tcp URL.
func dial(ctx context.Context, server, room string) (*link, error) {
	l := &link{}
	connect := func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := (&net.Dialer{Timeout: patience}).DialContext(ctx, network, address)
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

func (l *link) bare() bool { return l.ws == nil }

// receive returns the next message, which is valid until the one after.
func (l *link) receive() (message []byte, isText bool, err error) {
	l.received.Reset()
	if l.bare() {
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

// send leaves a broken connection for the receiver to find.
func (l *link) send(text []byte) {
	l.sending.Lock()
	defer l.sending.Unlock()
	if l.bare() {
		_, _ = l.Write(text)
	} else {
		_ = l.ws.WriteMessage(websocket.TextMessage, text)
	}
}
