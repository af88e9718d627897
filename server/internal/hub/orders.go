package hub

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/socket"
)

const (
	// stuckAfter is how long a room gets to close by itself.
	stuckAfter = time.Second
	// closedFor is how long those who were cut off when a room was closed hear of it.
	closedFor = 10 * time.Minute
)

// KeepObeying carries the host's orders to the rooms until ctx ends.
func (g *Registry) KeepObeying(ctx context.Context) {
	poll := time.NewTicker(orders.PollEvery)
	defer poll.Stop()
	for obeyed := int64(0); ; {
		select {
		case <-ctx.Done():
			return
		case <-poll.C:
		}
		_ = g.config.Archive.ReadOrders(ctx) // the outbox logs an outage
		book := g.config.Archive.Orders()
		if book.Latest == obeyed {
			continue
		}
		obeyed = book.Latest
		g.mu.Lock()
		rooms := slices.Collect(maps.Values(g.byName))
		g.mu.Unlock()
		for _, r := range rooms {
			r.obey()
			runtime.Gosched() // ticks that are due go first
		}
	}
}

// obey must also follow Registry.add, since an order may have come while the room was built.
func (r *hostedRoom) obey() {
	g := r.registry
	book, before := g.config.Archive.Orders(), r.obeyed.Load()
	if book.Latest <= before {
		return
	}
	r.obeyed.Store(book.Latest)
	if r.room.Obey(book); !book.Closes(r.claim.Room, before) || g.find(r.claim.Room) != r {
		return
	}
	time.AfterFunc(stuckAfter, func() {
		if g.find(r.claim.Room) == r {
			g.config.Log.Warn("a room that was told to close does not answer, and is given up", "room", room.LogName(r.claim.Room))
			r.archive.Closed()
			g.remove(r)
			for conn := range r.sockets.Range {
				conn.(*socket.Conn).Close(room.Closed(r.claim.Room))
			}
		}
	})
}

// Admit returns the name under which someone may appear, or why they may not. The
// players are the hashes of their tokens, and a guest has only "".
func (h *Hub) Admit(name string, players ...string) (string, *protocol.Error) {
	book := h.archive.Orders()
	identities := make([]string, len(players))
	for i, player := range players {
		identities[i] = orders.Person(player, name)
	}
	if book.Last(orders.Ban, identities...) != nil {
		return "", room.Banned()
	}
	if rename := book.Last(orders.Rename, identities...); rename != nil {
		return rename.Detail, nil
	}
	if h.rooms.config.Words.Blocks(name) {
		return "", protocol.Errorf(protocol.CodeBlockedName, "Your name has a word that this server does not allow. Choose another name.")
	}
	return name, nil
}

// admit comes before each attempt to place a request, since a room turns back whoever
// was admitted before its latest order.
func (h *Hub) admit(r *request, name string) (refusal *protocol.Error) {
	e := &r.entrant
	e.Order = h.archive.Orders().Latest
	e.Name, refusal = h.Admit(name, append([]string{e.Player}, e.Aliases...)...)
	if e.Resume != "" && refusal != nil && refusal.Code == protocol.CodeBlockedName {
		return nil // the seat has its name already
	}
	return refusal
}

// checkRoomName is for a room that is about to be made.
func (h *Hub) checkRoomName(r *request, name string) *protocol.Error {
	if r.Room != "" && h.rooms.config.Words.Blocks(room.ShownName(name)) {
		return protocol.Errorf(protocol.CodeBlockedRoom, "That room's name has a word that this server does not allow. Choose another.")
	}
	return nil
}

// justClosed reports whether a join may be that of a client which is reconnecting
// to a room that the host has closed.
func (h *Hub) justClosed(r *request, name string) bool {
	closing := h.archive.Orders().Last(orders.Close, name)
	return closing != nil && time.Since(closing.At) < closedFor && (r.join.Resume != "" || r.entrant.Watch)
}

// checkChat refuses a line that the server's settings keep from the room.
func (c *Config) checkChat(line *protocol.Chat) *protocol.Error {
	switch {
	case c.NoChat:
		return protocol.Errorf(protocol.CodeChatOff, "Chat is turned off on this server.")
	case c.Words.Blocks(protocol.CleanText(line.Text, protocol.MaxChatRunes)):
		return protocol.Errorf(protocol.CodeBlockedChat, "That line was not sent: it has a word that this server does not allow.")
	}
	return nil
}
