package cluster

import (
	"context"
	"errors"
	"time"

	"snake.example/snake/server/internal/store"
)

const (
	watchEvery = 500 * time.Millisecond
	// A failed query can leave it open whether a room was claimed.
	auditEvery = 10 * time.Second
	// Every survivor takes this many rooms at a time, so they share a dead node's.
	adoptBatch   = 50
	watchTimeout = 5 * time.Second
)

func (n *Node) keepWatching(ctx context.Context) {
	auditedAt, failing := time.Now(), false
	for wait := time.Duration(0); pause(ctx, wait); {
		if time.Since(auditedAt) > auditEvery {
			auditedAt = time.Now()
			n.needsAudit.Store(true)
		}
		more, err := n.watch(ctx)
		// An outage is logged where the lease is renewed.
		if err != nil && !failing && ctx.Err() == nil && n.Ready(ctx) == nil {
			n.Log.Warn("the other nodes and their rooms can't be checked", "error", err)
		}
		if wait, failing = watchEvery, err != nil; more && !failing {
			wait = 0
		}
	}
}

// watch looks after the cluster once, and reports whether more rooms may be
// waiting to be adopted.
func (n *Node) watch(ctx context.Context) (more bool, err error) {
	if n.Registry.Stopping() || n.Ready(ctx) != nil {
		return false, nil
	}
	ctx, cancel := context.WithTimeout(ctx, watchTimeout)
	defer cancel()
	if err := errors.Join(n.expire(ctx), n.peers.prune(ctx, n.Store), n.audit(ctx)); err != nil {
		return false, err
	}
	orphans, err := n.Store.Orphans(ctx, adoptBatch)
	for _, room := range orphans {
		if err := n.adopt(ctx, room); err != nil {
			return false, err
		}
	}
	return len(orphans) == adoptBatch, err
}

func (n *Node) expire(ctx context.Context) error {
	if !n.steady() {
		return nil
	}
	expired, err := n.Store.Expire(ctx, n.self.ID, margin)
	for _, node := range expired {
		n.Log.Warn("a node's lease has run out, and its rooms are being taken over", "node", node.Address)
		n.running.Go(func() { n.notifyExpired(context.WithoutCancel(ctx), node) })
	}
	return err
}

// audit drops the rooms that the node runs but does not own, and adopts those
// that it owns but does not run.
func (n *Node) audit(ctx context.Context) (err error) {
	if !n.needsAudit.Swap(false) {
		return nil
	}
	defer func() {
		if err != nil {
			n.needsAudit.Store(true)
		}
	}()
	// First, so that each of these was recorded before the record is read.
	running := n.Registry.Claims()
	recorded, err := n.Store.Claims(ctx, n.self.ID)
	if err != nil {
		return err
	}
	owned := make(map[store.Claim]bool, len(recorded))
	for _, claim := range recorded {
		owned[claim] = true
	}
	for _, claim := range running {
		if !owned[claim] {
			n.Registry.Drop(claim)
		}
	}
	for _, claim := range recorded {
		if err := n.adopt(ctx, claim.Room); err != nil {
			return err
		}
	}
	return nil
}
