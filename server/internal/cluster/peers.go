package cluster

import (
	"context"
	"maps"
	"sync"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/store"
)

// peers are the nodes that this one has forwarded someone to.
type peers struct {
	mu   sync.Mutex
	byID map[string]*peer
}

type peer struct {
	// ctx ends with the node's lease, and with it every relay to that node.
	ctx      context.Context
	cancel   context.CancelCauseFunc
	failedAt time.Time
}

func (p *peers) get(id string) *peer {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.byID == nil {
		p.byID = map[string]*peer{}
	}
	if p.byID[id] == nil {
		ctx, cancel := context.WithCancelCause(context.Background())
		p.byID[id] = &peer{ctx: ctx, cancel: cancel}
	}
	return p.byID[id]
}

// A node that did not answer gets no quick match for as long as it would take
// its lease to show the same.
func (p *peer) suspect() bool { return time.Since(p.failedAt) < margin }

// fail notes that a node did not answer, and reports whether that is news.
func (p *peers) fail(node *peer) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if node.suspect() {
		return false
	}
	node.failedAt = time.Now()
	return true
}

func (p *peers) suspects() (ids []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for id, node := range p.byID {
		if node.suspect() {
			ids = append(ids, id)
		}
	}
	return ids
}

// prune sends on the players whose owner has lost its lease. A frozen owner
// closes no socket, so nothing else would.
func (p *peers) prune(ctx context.Context, db *store.Store) error {
	// First, so that each of these had its lease before the leases are read.
	p.mu.Lock()
	gone := maps.Clone(p.byID)
	p.mu.Unlock()
	if len(gone) == 0 {
		return nil
	}
	nodes, err := db.Nodes(ctx)
	if err != nil {
		return err
	}
	for _, node := range nodes {
		delete(gone, node.ID)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for id, node := range gone {
		node.cancel(protocol.Errorf(protocol.CodeRoomMoved, "This room is moving to another node. Reconnect to get your seat again."))
		delete(p.byID, id)
	}
	return nil
}
