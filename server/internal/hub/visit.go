package hub

import (
	"cmp"
	"context"
	"net/netip"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/socket"
)

const joinTimeout = 10 * time.Second

// A Visitor is a socket that has yet to join.
type Visitor struct {
	Conn *socket.Conn
	// Room is the name asked for, as typed.
	Room    string
	Address netip.Addr
	Entrance
	// Forwarded says that another node has passed the visitor on, and counts
	// the connection itself.
	Forwarded bool
	// Inside says that the visitor came by a pipe, whose maker counts the connection.
	Inside bool
}

// Serve leads a visitor to a room and returns; the visit goes on by itself.
// Letting the HTTP handler return frees its buffers and its deep stack.
func (h *Hub) Serve(v *Visitor) {
	done, refusal := h.checkIn(v)
	if refusal != nil {
		v.Conn.Dismiss(refusal)
		return
	}
	r, refusal := h.readJoin(v)
	var p placement
	if r != nil {
		p, refusal = h.place(r)
	}
	switch {
	case p.member != nil:
		h.beginStay(v.Conn, p, r.entrant.Watch && r.entrant.Resume == "", done)
	case p.relay != nil:
		go func() {
			defer done()
			p.relay(h.ctx)
		}()
	default:
		defer done()
		v.Conn.Dismiss(refusal)
	}
}

func (h *Hub) checkIn(v *Visitor) (done func(), refusal *protocol.Error) {
	release := func() {}
	if !v.Forwarded && !v.Inside {
		if release, refusal = h.Quota.Connect(v.Address); refusal != nil {
			return nil, refusal
		}
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.Stopping() {
		release()
		return nil, shuttingDown()
	}
	h.visits.Add(1)
	h.Metrics.Connections.Inc()
	return func() {
		release()
		h.Metrics.Connections.Dec()
		h.visits.Done()
	}, nil
}

// readJoin returns neither a request nor a refusal if the socket has ended.
func (h *Hub) readJoin(v *Visitor) (*request, *protocol.Error) {
	defer context.AfterFunc(h.ctx, func() { v.Conn.Close(shuttingDown()) })()
	defer time.AfterFunc(joinTimeout, func() {
		v.Conn.Close(protocol.Errorf(protocol.CodeJoinTimeout, "No join message came within %.0f seconds. Send one first.", joinTimeout.Seconds()))
	}).Stop()
	message, err := v.Conn.Read()
	if err != nil {
		return nil, nil
	}
	switch message := message.(type) {
	case *protocol.Error:
		return nil, message
	case *protocol.Join:
		return checkJoin(v, message)
	}
	return nil, protocol.Errorf(protocol.CodeBadMessage, `The first message must be a join, such as {"type":"join","name":"ada"}.`)
}

func checkJoin(v *Visitor, join *protocol.Join) (*request, *protocol.Error) {
	if join.Name == "" && join.Resume == "" {
		return nil, protocol.Errorf(protocol.CodeBadMessage, `A join needs a "name".`)
	}
	e := room.Entrant{
		Peer: v.Conn, Name: cmp.Or(protocol.CleanName(join.Name), "player"), Resume: join.Resume,
		Watch: join.Watch, Steps: join.Steps, Timing: join.Timing,
	}
	if join.Token != "" || join.Load != "" {
		var refusal *protocol.Error
		if e.Player, refusal = Player(join.Token); refusal != nil {
			return nil, refusal
		}
	}
	return &request{Visitor: v, join: join, entrant: e}, nil
}

// Player returns the identity that a token stands for.
func Player(token string) (string, *protocol.Error) {
	if len(token) < protocol.MinTokenBytes || len(token) > protocol.MaxTokenBytes {
		return "", protocol.Errorf(protocol.CodeBadToken, "This needs a token of %d to %d characters, and yours has %d.",
			protocol.MinTokenBytes, protocol.MaxTokenBytes, len(token))
	}
	return room.Hash(token), nil
}
