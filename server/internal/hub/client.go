package hub

import (
	"cmp"
	"context"
	"net/netip"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/quota"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/socket"
)

const joinTimeout = 10 * time.Second

// A Client is a socket that has yet to join.
type Client struct {
	Conn *socket.Conn
	// Room is the name asked for, as typed.
	Room    string
	Address netip.Addr
	Endpoint
	// Forwarded says that another node has passed the client on, and counts the
	// connection itself.
	Forwarded bool
	// InProcess says that the client came by a pipe, whose maker counts the connection.
	InProcess bool
}

// Serve leads a client to a room and returns; the session goes on by itself.
// Letting the HTTP handler return frees its buffers and its deep stack.
func (h *Hub) Serve(c *Client) {
	account := h.quota.Account(c.Address)
	done, refusal := h.accept(c, account)
	if refusal != nil {
		c.Conn.Dismiss(refusal)
		return
	}
	r, refusal := h.readJoin(c, account)
	var p placement
	if r != nil {
		p, refusal = h.place(r)
	}
	if p == nil {
		defer done()
		c.Conn.Dismiss(refusal)
		return
	}
	p.start(h.ctx, done)
}

// accept counts a connection until done is called.
func (h *Hub) accept(c *Client, account *quota.Account) (done func(), refusal *protocol.Error) {
	release := func() {}
	if !c.Forwarded && !c.InProcess {
		if release, refusal = account.Connect(); refusal != nil {
			return nil, refusal
		}
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.Stopping() {
		release()
		return nil, shuttingDown()
	}
	h.connections.Add(1)
	h.metrics.Connections.Inc()
	return func() {
		release()
		h.metrics.Connections.Dec()
		h.connections.Done()
	}, nil
}

// readJoin returns neither a request nor a refusal if the socket has ended.
func (h *Hub) readJoin(c *Client, account *quota.Account) (*request, *protocol.Error) {
	conn := c.Conn
	defer context.AfterFunc(h.ctx, func() { conn.Close(shuttingDown()) })()
	defer time.AfterFunc(joinTimeout, func() {
		conn.Close(protocol.Errorf(protocol.CodeJoinTimeout, "No join message came within %.0f seconds. Send one first.", joinTimeout.Seconds()))
	}).Stop()
	message, err := conn.Read()
	if err != nil {
		return nil, nil
	}
	switch message := message.(type) {
	case *protocol.Error:
		return nil, message
	case *protocol.Join:
		return checkJoin(c, account, message)
	}
	refusal := protocol.Errorf(protocol.CodeBadMessage, `The first message must be a join, such as {"type":"join","name":"ada"}.`)
	if request := protocol.RequestOf(message); request != nil {
		refusal.Request = *request
	}
	return nil, refusal
}

func checkJoin(c *Client, account *quota.Account, join *protocol.Join) (*request, *protocol.Error) {
	switch {
	case join.Name == "" && join.Resume == "":
		return nil, protocol.Errorf(protocol.CodeBadMessage, `A join needs a "name".`)
	case join.Intent != "" && join.Intent != protocol.IntentNew && join.Intent != protocol.IntentExisting:
		return nil, protocol.Errorf(protocol.CodeBadMessage, `A join's "intent" must be new or existing, not %q.`, protocol.CleanName(string(join.Intent)))
	case join.Color != nil:
		if refusal := room.CheckColor(*join.Color); refusal != nil {
			return nil, refusal
		}
	}
	e := room.Entrant{
		Peer: c.Conn, Name: cmp.Or(protocol.CleanName(join.Name), "player"), Resume: join.Resume,
		Watch: join.Watch && join.Resume == "" && join.Load == "", Steps: join.Steps, Extended: join.Extended, Timing: join.Timing, Bot: join.Bot, Color: join.Color,
	}
	if join.Token != "" || join.Load != "" {
		var refusal *protocol.Error
		if e.Player, refusal = Player(join.Token); refusal != nil {
			return nil, refusal
		}
	}
	if refusal := account.Join(); refusal != nil {
		return nil, refusal
	}
	return &request{Client: c, account: account, join: join, entrant: e}, nil
}

// Player returns the identity that a token stands for.
func Player(token string) (string, *protocol.Error) {
	if len(token) < protocol.MinTokenBytes || len(token) > protocol.MaxTokenBytes {
		return "", protocol.Errorf(protocol.CodeBadToken, "This needs a token of %d to %d characters, and yours has %d.",
			protocol.MinTokenBytes, protocol.MaxTokenBytes, len(token))
	}
	return room.Hash(token), nil
}
