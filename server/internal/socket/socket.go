// Package socket is the server's end of a websocket. Sending never blocks, and
// all the parts of a packet leave in one write, since system calls are most of
// what a frame costs.
package socket

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/room"
)

const (
	// Clients send a few dozen bytes at a time.
	readBufferBytes = 256
	// Enough for a step. Gorilla passes the rest of a longer message through, and
	// its pool of buffers would allocate for every one.
	writeBufferBytes = 50
	// These two are from the frame header in RFC 6455, section 5.2.
	finalFrame         = 0x80
	maxShortFrameBytes = 125
	// Closing with unread input resets the connection and can lose the last
	// message, so a closed socket reads on for this long.
	linger = time.Second
	// Pings and pongs bypass the room, and so its rate limit.
	controlsPerSecond = 20
	controlBurst      = 100
)

// Upgrader makes sockets from HTTP requests.
type Upgrader struct {
	upgrader websocket.Upgrader
	refused  func(protocol.Code)
}

// NewUpgrader returns an Upgrader whose sockets report each refusal they send.
// The caller checks the origin.
func NewUpgrader(refused func(protocol.Code)) *Upgrader {
	return &Upgrader{refused: refused, upgrader: websocket.Upgrader{
		ReadBufferSize: readBufferBytes, WriteBufferSize: writeBufferBytes,
		Subprotocols: []string{protocol.Subprotocol},
		CheckOrigin:  func(*http.Request) bool { return true },
	}}
}

// Upgrade answers a handshake. If it fails, the client has been told why.
func (u *Upgrader) Upgrade(w http.ResponseWriter, r *http.Request) (*Conn, error) {
	c := &Conn{refused: u.refused, controls: rate.NewLimiter(controlsPerSecond, controlBurst)}
	ws, err := u.upgrader.Upgrade(&wireHijacker{w, &c.wire}, r, nil)
	if err != nil {
		return nil, err
	}
	c.ws = ws
	answerPing, answerClose := ws.PingHandler(), ws.CloseHandler()
	ws.SetCloseHandler(func(code int, text string) error {
		c.mu.Lock()
		c.closed = true // no step may follow the answer
		c.mu.Unlock()
		return answerClose(code, text)
	})
	ws.SetPingHandler(func(data string) error {
		if !c.allowControl() {
			return nil
		}
		return answerPing(data)
	})
	c.OnReceipt(func(byte) {})
	if offered := websocket.Subprotocols(r); len(offered) > 0 && !slices.Contains(offered, protocol.Subprotocol) {
		refusal := protocol.Errorf(protocol.CodeVersion, "This server speaks %s, but the client offered %s. Update the older of the two.",
			protocol.Subprotocol, protocol.CleanText(strings.Join(offered, ", "), protocol.MaxChatRunes))
		c.Dismiss(refusal)
		return nil, refusal
	}
	return c, nil
}

// Conn is one websocket. Any goroutine may send and close; one reads.
type Conn struct {
	// What a step needs lies together, since waiting for memory is much of its cost.
	mu     sync.Mutex
	closed bool
	wire   wire

	ws       *websocket.Conn
	refused  func(protocol.Code)
	controls *rate.Limiter
	short    [48]byte // holds a turn, so that reading one makes no garbage
}

// Send writes a packet, or queues it if the connection is not ready for it.
func (c *Conn) Send(p room.Packet) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return
	}
	// Most packets are one short step. Its header is two bytes, which costs less to
	// write here than fetching gorilla's state from memory does.
	if size := len(p.Step); size > 0 && size <= maxShortFrameBytes && len(p.Timing)+len(p.Text) == 0 && p.Ping == 0 {
		_, _ = c.wire.write([]byte{finalFrame | websocket.BinaryMessage, byte(size)}, p.Step) // its reader notices a failure
		return
	}
	c.wire.cork()
	c.write(websocket.TextMessage, p.Timing)
	c.write(websocket.TextMessage, p.Text)
	c.write(websocket.BinaryMessage, p.Step)
	if p.Ping != 0 {
		c.write(websocket.PingMessage, []byte{p.Ping})
	}
	c.wire.uncork()
}

func (c *Conn) write(kind int, data []byte) {
	if len(data) > 0 {
		// A failed connection is closed, which its reader notices.
		_ = c.ws.WriteMessage(kind, data)
	}
}

// Refuse sends a refusal and leaves the socket open.
func (c *Conn) Refuse(refusal *protocol.Error) {
	c.refused(refusal.Code)
	c.Send(room.Packet{Text: protocol.Encode(refusal)})
}

// Close sends the reason, if there is one, with its close code. Read then
// fails as soon as the other side has answered, or after a second.
func (c *Conn) Close(reason *protocol.Error) {
	switch {
	case reason == nil:
		c.closeWith(nil, websocket.CloseNormalClosure, "")
	case reason.Code.Temporary():
		c.closeWith(reason, protocol.CloseRetry, string(reason.Code))
	default:
		c.closeWith(reason, protocol.CloseFinal, string(reason.Code))
	}
}

func (c *Conn) closeWith(reason *protocol.Error, code int, text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return
	}
	c.closed = true
	c.wire.cork()
	if reason != nil {
		c.refused(reason.Code)
		c.write(websocket.TextMessage, protocol.Encode(reason))
	}
	c.write(websocket.CloseMessage, websocket.FormatCloseMessage(code, text))
	c.wire.uncork()
	_ = c.wire.SetReadDeadline(time.Now().Add(linger))
}

// Dismiss closes a socket that nobody is reading, and releases it.
func (c *Conn) Dismiss(reason *protocol.Error) {
	c.Close(reason)
	for {
		if _, err := c.Read(); err != nil {
			return
		}
	}
}

// OnReceipt sets what Read calls with the number of each ping that is answered.
func (c *Conn) OnReceipt(receipt func(ping byte)) {
	c.ws.SetPongHandler(func(data string) error {
		if c.allowControl() && len(data) == 1 {
			receipt(data[0])
		}
		return nil
	})
}

func (c *Conn) allowControl() bool {
	if c.controls.Allow() {
		return true
	}
	c.Close(protocol.Errorf(protocol.CodeTooFast, "This connection sent more than %d pings or pongs a second. Send fewer.", controlsPerSecond))
	return false
}

// Read returns the next message. One that can't be read comes back as the
// *protocol.Error that refuses it. An error is the end: the socket is released.
func (c *Conn) Read() (protocol.Message, error) {
	kind, data, err := c.readRaw()
	switch {
	case err != nil:
		_ = c.ws.Close()
		return nil, err
	case kind != websocket.TextMessage:
		return protocol.Errorf(protocol.CodeBadMessage, "Send messages as text holding JSON, not as binary."), nil
	}
	return decode(data), nil
}

func (c *Conn) readRaw() (kind int, data []byte, err error) {
	for {
		kind, data, err := c.next()
		switch {
		case err != nil:
			return 0, nil, err
		case len(data) > protocol.MaxMessageBytes:
			c.Close(protocol.Errorf(protocol.CodeTooBig, "A message can be at most %d bytes.", protocol.MaxMessageBytes))
		case !c.isClosed():
			return kind, data, nil
		}
	}
}

// next returns bytes that last until it is called again.
func (c *Conn) next() (int, []byte, error) {
	kind, reader, err := c.ws.NextReader()
	if err != nil {
		return 0, nil, err
	}
	n := 0
	for n < len(c.short) && err == nil {
		var more int
		more, err = reader.Read(c.short[n:])
		n += more
	}
	if errors.Is(err, io.EOF) {
		return kind, c.short[:n], nil
	} else if err != nil {
		return 0, nil, err
	}
	// Gorilla's own limit would hang up without saying why.
	rest, err := io.ReadAll(io.LimitReader(reader, int64(protocol.MaxMessageBytes+1-n)))
	return kind, slices.Concat(c.short[:], rest), err
}

func (c *Conn) isClosed() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.closed
}

func decode(data []byte) protocol.Message {
	message, err := protocol.Decode(data)
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return refusal
	}
	if _, forged := message.(*protocol.Error); forged {
		return protocol.Errorf(protocol.CodeBadMessage, "Only the server sends errors.")
	}
	return message
}
