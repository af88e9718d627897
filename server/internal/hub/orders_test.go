package hub

import (
	"strings"
	"testing"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/quota"
	"snake.example/snake/server/internal/room"
)

// A blockingPeer holds its room's lock until it is freed.
type blockingPeer struct{ reached, freed chan struct{} }

func (p blockingPeer) Send(room.Packet) {
	select {
	case p.reached <- struct{}{}:
	default:
	}
	<-p.freed
}

func (blockingPeer) Close(*protocol.Error) {}

func TestAStuckRoomIsClosedToo(t *testing.T) {
	h := startHub(t, defaultLimits())
	ada, _ := h.from(1).try("den", "")
	eventually(t, "her session", func() bool { return valueOf(h.metrics.Players) == 1 })
	stuck, peer := h.rooms.find("den"), blockingPeer{make(chan struct{}, 1), make(chan struct{})}
	defer close(peer.freed)
	go func() { _, _ = stuck.room.Join(room.Entrant{Peer: peer, Name: "jam"}, &quota.Meter{}) }()
	<-peer.reached

	db, err := h.archive.Store(t.Context())
	ok(t, err)
	_, err = db.Order(t.Context(), orders.Order{Action: orders.Close, Subject: []string{orders.Digest("den")}})
	ok(t, err)
	ok(t, h.archive.ReadOrders(t.Context()))
	stuck.obey()
	for err == nil {
		_, _, err = ada.ws.ReadMessage()
	}
	ok(t, h.archive.Flush(t.Context()))
	if stored, _ := db.Checkpoints(t.Context()); !strings.Contains(err.Error(), "room_closed") || h.listed() != "" || len(stored) != 0 {
		t.Errorf("she got %v, %q is listed, and %d rooms are stored", err, h.listed(), len(stored))
	}
}
