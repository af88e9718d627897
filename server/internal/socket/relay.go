package socket

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"snake.example/snake/protocol"
)

const (
	// A timing report, a step and a ping fit, so one read takes them all.
	relayBufferBytes = 512
	// After a player has hung up, the room may still be writing their save.
	relayLinger = 10 * time.Second
)

// ErrNotAdmitted is Dial's error when the other node refuses the handshake.
var ErrNotAdmitted = errors.New("it refused the handshake")

// A Dialer opens relays.
type Dialer struct{ writeBuffers sync.Pool }

// A Relay is a socket to another node on a player's behalf. It passes pings and
// pongs on like messages, so the room's receipts come from the player.
type Relay struct {
	ws      *websocket.Conn
	message bytes.Buffer
	player  *Conn // nil until Run
}

// Dial opens a relay and sends the join.
func (d *Dialer) Dial(ctx context.Context, url string, header http.Header, join *protocol.Join) (*Relay, error) {
	r := &Relay{}
	dialer := websocket.Dialer{
		ReadBufferSize: relayBufferBytes, WriteBufferPool: &d.writeBuffers, Subprotocols: []string{protocol.Subprotocol},
		NetDialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, network, address)
			if err != nil {
				return nil, err
			}
			return &relayConn{conn, r}, nil
		},
	}
	ws, response, err := dialer.DialContext(ctx, url, header)
	if response != nil {
		defer response.Body.Close()
	}
	if errors.Is(err, websocket.ErrBadHandshake) {
		return nil, fmt.Errorf("%w with %s", ErrNotAdmitted, response.Status)
	} else if err != nil {
		return nil, err
	}
	r.ws = ws
	ws.SetReadLimit(protocol.MaxFrameBytes)
	r.write(websocket.TextMessage, protocol.Encode(join))
	return r, nil
}

// A relayConn lets out what has been passed on before it waits for more, so
// that what came in one write leaves in one.
type relayConn struct {
	net.Conn
	relay *Relay
}

func (c *relayConn) Read(p []byte) (int, error) {
	if player := c.relay.player; player != nil {
		player.wire.uncork()
	}
	return c.Conn.Read(p)
}

// Answer waits for the answer to the join. Its error is the refusal, as a
// *protocol.Error, or the link's failure; either way the relay is closed.
func (r *Relay) Answer(ctx context.Context) error {
	stop := context.AfterFunc(ctx, r.Close)
	_, err := r.read()
	if !stop() {
		return ctx.Err()
	}
	if err == nil {
		var answer protocol.Message
		answer, err = protocol.Decode(r.message.Bytes())
		if refusal, refused := answer.(*protocol.Error); refused {
			err = refusal
		}
	}
	if err != nil {
		r.Close()
	}
	return err
}

// Close releases a relay that will not be run.
func (r *Relay) Close() { _ = r.ws.Close() }

// Run passes on the answer and everything after it, both ways, until either
// side ends or ctx does. A *protocol.Error that is ctx's cause is given to the
// player as the reason. By the time Run returns it has released both sockets.
func (r *Relay) Run(ctx context.Context, player *Conn) {
	r.player = player
	r.ws.SetPingHandler(func(data string) error {
		player.pass(websocket.PingMessage, []byte(data))
		return nil
	})
	r.ws.SetCloseHandler(func(code int, text string) error {
		player.closeWith(nil, code, text)
		return nil
	})
	player.OnReceipt(func(ping byte) { r.write(websocket.PongMessage, []byte{ping}) })
	// The room answers a goodbye, once it has answered all that came before.
	player.ws.SetCloseHandler(func(int, string) error { return nil })

	defer context.AfterFunc(ctx, func() {
		reason, _ := errors.AsType[*protocol.Error](context.Cause(ctx))
		player.Close(reason)
		r.Close()
	})()
	var down sync.WaitGroup
	down.Go(r.carryDown)
	r.carryUp()
	down.Wait()
	_ = player.ws.Close()
}

func (r *Relay) carryDown() {
	var err error
	for kind := websocket.TextMessage; err == nil; kind, err = r.read() {
		r.player.pass(kind, r.message.Bytes())
	}
	r.player.Close(protocol.Errorf(protocol.CodeUnavailable, "The node that runs this room has gone. Reconnect to get your seat again."))
	r.Close()
}

func (r *Relay) carryUp() {
	for {
		kind, data, err := r.player.readRaw()
		if err != nil {
			r.write(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""))
			_ = r.ws.NetConn().SetReadDeadline(time.Now().Add(relayLinger))
			return
		}
		r.write(kind, data)
	}
}

// read puts the other node's next message in r.message.
func (r *Relay) read() (kind int, err error) {
	if r.message.Reset(); r.message.Cap() > 4*relayBufferBytes {
		r.message = bytes.Buffer{} // a whole frame has grown it
	}
	kind, reader, err := r.ws.NextReader()
	if err == nil {
		_, err = r.message.ReadFrom(reader)
	}
	return kind, err
}

func (r *Relay) write(kind int, data []byte) {
	_ = r.ws.SetWriteDeadline(time.Now().Add(writeTimeout))
	// A link that has failed fails its reader too, who may yet find the reason.
	_ = r.ws.WriteMessage(kind, data)
}

// pass sends one message, but holds it back until the wire is uncorked.
func (c *Conn) pass(kind int, data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closed {
		c.wire.cork()
		_ = c.ws.WriteMessage(kind, data) // a failure ends the player's reader
	}
}
