package cluster

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/hub"
	"snake.example/snake/server/internal/socket"
	"snake.example/snake/server/internal/store"
)

// A frozen node's kernel still accepts connections. This leaves a quick match
// the time to go elsewhere.
const handshakeTimeout = 3 * time.Second

// Forward sends a client's join to the owner.
func (n *Node) Forward(ctx context.Context, owner store.Node, c *hub.Client, join *protocol.Join) (hub.Relay, error) {
	peer := n.peers.get(owner.ID)
	t := ticket{To: owner.ID, Address: c.Address, SSHPort: c.SSHPort}
	if c.URL != nil {
		t.URL = c.URL.String()
	}
	relay, err := n.dial(ctx, owner, t, c.Room, join)
	if err == nil {
		err = relay.Answer(ctx)
	}
	if err != nil {
		if _, refused := errors.AsType[*protocol.Error](err); !refused && n.peers.fail(peer) {
			n.logFailedHop(owner, err)
		}
		return nil, err
	}
	return func(hubCtx context.Context) {
		ctx, end := context.WithCancelCause(peer.ctx)
		defer end(nil)
		defer context.AfterFunc(hubCtx, func() {
			end(protocol.Errorf(protocol.CodeShuttingDown, "This node is shutting down. Reconnect to get your seat again."))
		})()
		relay.Run(ctx, c.Conn)
	}, nil
}

func (n *Node) logFailedHop(owner store.Node, err error) {
	if errors.Is(err, socket.ErrNotAdmitted) {
		n.Log.Error("a node refuses forwarded players; check that all have the same --cluster-secret, and each its own --advertise",
			"node", owner.Address, "error", err)
		return
	}
	n.Log.Warn("a node can't be reached", "node", owner.Address, "error", err)
}

func (n *Node) dial(ctx context.Context, to store.Node, t ticket, room string, join *protocol.Join) (*socket.Relay, error) {
	if n.Address == "" || to.Address == "" {
		return nil, errors.New("servers that share a database each need --advertise and --cluster-secret")
	}
	ctx, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	target := "ws" + strings.TrimPrefix(to.Address, "http") + "/ws?room=" + url.QueryEscape(room)
	return n.dialer.Dial(ctx, target, http.Header{ticketHeader: {t.seal(n.Secret)}}, join)
}

// notifyExpired tells a node that its lease is over. One that has lost only the
// database can't find that out, and would keep its players in dead rooms.
func (n *Node) notifyExpired(ctx context.Context, node store.Node) {
	// The handshake is the whole message, and is always refused.
	if relay, err := n.dial(ctx, node, ticket{To: node.ID, Expired: true}, "", &protocol.Join{}); err == nil {
		relay.Close()
	}
}

// Forwarded reports whether another node has sent the request.
func (n *Node) Forwarded(r *http.Request) bool {
	t, genuine := unseal(r.Header.Get(ticketHeader), n.Secret)
	return genuine && t.To == n.self.ID
}

// Hop fills in a client whom another node has forwarded, and refuses a false
// claim to be one.
func (n *Node) Hop(r *http.Request, c *hub.Client) *protocol.Error {
	sealed := r.Header.Get(ticketHeader)
	if sealed == "" {
		return nil
	}
	t, genuine := unseal(sealed, n.Secret)
	if !genuine || t.To != n.self.ID {
		return protocol.Errorf(protocol.CodeNotAllowed, "The header %s is for this server's other nodes.", ticketHeader)
	}
	if t.Expired {
		n.abandon()
		return protocol.Errorf(protocol.CodeRoomMoved, "This node has given up its rooms.")
	}
	c.Forwarded, c.Address, c.Endpoint = true, t.Address, hub.Endpoint{SSHPort: t.SSHPort}
	if endpoint, err := url.Parse(t.URL); err == nil && t.URL != "" {
		c.URL = endpoint
	}
	return nil
}

// abandon sends everyone on, unless the node can see for itself what it owns.
func (n *Node) abandon() {
	n.needsAudit.Store(true)
	if n.Ready(context.Background()) == nil {
		return
	}
	for _, claim := range n.Registry.Claims() {
		n.Registry.Drop(claim)
	}
}
