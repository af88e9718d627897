// Package cluster makes the servers that share a PostgreSQL database one
// service. Rooms share nothing, so nodes agree only on who owns which: each
// node holds a lease, and each room an epoch that every write checks. A player
// who arrives at another node is forwarded to the owner.
package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"snake.example/snake/server/internal/archive"
	"snake.example/snake/server/internal/hub"
	"snake.example/snake/server/internal/socket"
	"snake.example/snake/server/internal/store"
)

const (
	lease      = 10 * time.Second
	renewEvery = 2 * time.Second
	// A node with less than this left of its lease has missed two renewals.
	margin = lease / 2
	// While the database is down, nodes ask this often whether it is back.
	retryEvery = 250 * time.Millisecond
)

var errNoLease = errors.New("this node can't renew its lease in the database")

// Config is what a Node needs.
type Config struct {
	Store   *store.Store
	Archive *archive.Archive
	// Registry holds the rooms that this node runs.
	Registry *hub.Registry
	// Address comes from ParseAddress. A node without one forwards nobody.
	Address string
	Secret  string
	Log     *slog.Logger
}

// A Node is one server's part in the cluster, and its hub's Cluster.
type Node struct {
	Config
	self    store.Node
	dialer  socket.Dialer
	peers   peers
	locks   hub.Locks // by room, for claiming and adopting
	list    roomList
	stop    context.CancelFunc
	running sync.WaitGroup
	// needsAudit says that the rooms here may differ from the database's record.
	needsAudit atomic.Bool

	mu sync.Mutex
	// Renewals have succeeded without a break from steadySince to renewedAt.
	// Both are zero after a failure.
	steadySince, renewedAt time.Time
}

// Join takes out a lease. The context covers only that.
func Join(ctx context.Context, config Config) (*Node, error) {
	n, err := enroll(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("this node can't take out its lease: %w", err)
	}
	ctx, n.stop = context.WithCancel(context.WithoutCancel(ctx))
	// Apart, so that adopting thousands of rooms never delays a renewal.
	n.running.Go(func() { n.keepLease(ctx) })
	n.running.Go(func() { n.keepWatching(ctx) })
	return n, nil
}

func enroll(ctx context.Context, config Config) (*Node, error) {
	n := &Node{Config: config, self: store.Node{ID: rand.Text(), Address: config.Address}, stop: func() {}}
	if err := n.Store.Enroll(ctx, n.self, lease); err != nil {
		return nil, err
	}
	n.steadySince, n.renewedAt = time.Now(), time.Now()
	return n, nil
}

// Leave hands the node's rooms over. Call it once the hub has stopped and its
// last checkpoints are written.
func (n *Node) Leave(ctx context.Context) error {
	n.stop()
	n.running.Wait()
	ctx, cancel := context.WithTimeout(ctx, renewEvery)
	defer cancel()
	if err := n.Store.Resign(ctx, n.self.ID); err != nil {
		return fmt.Errorf("the rooms were not handed over, and wait for this node's lease to run out: %w", err)
	}
	return nil
}

func (n *Node) keepLease(ctx context.Context) {
	for wait := renewEvery; pause(ctx, wait); {
		wait = renewEvery
		if !n.renew(ctx) {
			wait = retryEvery
		}
	}
}

// pause reports false if ctx ends first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

func (n *Node) renew(ctx context.Context) bool {
	attempt, cancel := context.WithTimeout(ctx, margin-time.Second)
	defer cancel()
	had, err := n.Store.Renew(attempt, n.self, lease)
	if ctx.Err() != nil {
		return false
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	wasFailing := n.renewedAt.IsZero()
	if err != nil {
		if !wasFailing {
			n.Log.Error("the lease can't be renewed; running games go on, and new rooms are refused", "error", err)
		}
		n.steadySince, n.renewedAt = time.Time{}, time.Time{}
		return false
	}
	if !had {
		n.Log.Warn("this node's lease had been ended, so its rooms have passed to others")
	} else if wasFailing {
		n.Log.Info("the lease is renewed again")
	}
	if !had || wasFailing || time.Since(n.renewedAt) > margin {
		n.steadySince = time.Now()
		n.needsAudit.Store(true)
	}
	n.renewedAt = time.Now()
	return true
}

// Ready reports why the node can't find or make rooms just now.
func (n *Node) Ready(context.Context) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	if time.Since(n.renewedAt) > lease {
		return errNoLease
	}
	return nil
}

// steady reports whether the node has had the database for a whole lease. Until
// then, a lease that has run out may be the database's fault.
func (n *Node) steady() bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return time.Since(n.renewedAt) < margin && time.Since(n.steadySince) >= lease
}
