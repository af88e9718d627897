// Package archive is the one thing between rooms and the database. It opens the
// database, stores what rooms hand over, brings saves and rooms back, and words
// the database's failures for players.
//
// An owner is everywhere an opaque key for the address that made a room or
// asked for a save. It must be the same on every node and after a restart. The
// owner "" is this process, which has no share to keep to.
package archive

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/metrics"
	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/outbox"
	"snake.example/snake/server/internal/store"
)

// Config is what an Archive needs.
type Config struct {
	DataDir, DatabaseURL string
	// Ephemeral is for a server inside a client. It keeps no rooms, and tells
	// its player why the database failed, which may name files.
	Ephemeral bool
	Limits    store.Limits
	Maps      []engine.Map
	Metrics   *metrics.Metrics
	Log       *slog.Logger
}

const (
	// readWait is how long a reader waits for what is on its way to the database.
	readWait = 2 * time.Second
	// A database that can't be opened is tried again this often, or less often
	// if finding that out takes long.
	reopenEvery = time.Second
)

// Archive is safe for concurrent use.
type Archive struct {
	config   Config
	database atomic.Pointer[database]
	orders   atomic.Pointer[orders.Book]
	outbox   *outbox.Outbox
	saving   turns

	stopReopening context.CancelFunc
	reopening     sync.WaitGroup
	// adoption makes AdoptRooms and the late opening of the database take turns.
	adoption sync.Mutex
	adopt    func(context.Context, store.Checkpoint)
}

// Open fails only where the host can and should put things right. Otherwise a
// database that can't be opened yet is tried again until it can.
func Open(ctx context.Context, config Config) (*Archive, error) {
	d := openDatabase(ctx, config)
	if d.fatal(config) {
		return nil, d.err
	}
	a := &Archive{config: config, saving: turns{lines: map[string]*line{}}}
	a.database.Store(d)
	a.orders.Store(&orders.Book{})
	_ = a.readOrders(ctx, d) // they are read again with the first write, and by whoever keeps obeying
	a.outbox = outbox.New(writer{a}, outbox.Config{Limits: config.Limits, Metrics: config.Metrics, Log: config.Log})
	ctx, a.stopReopening = context.WithCancel(context.WithoutCancel(ctx))
	if d.err != nil {
		config.Log.Error("the database can't be opened and is left as it is; play goes on, but nothing is saved until it can be", "error", d.err)
		a.reopening.Go(func() { a.reopen(ctx) })
	}
	return a, nil
}

func (a *Archive) reopen(ctx context.Context) {
	for wait := reopenEvery; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		start := time.Now()
		d := openDatabase(ctx, a.config)
		if d.err == nil {
			a.config.Log.Info("the database is open now")
			_ = a.readOrders(ctx, d)
			a.takeOver(ctx, d)
			return
		}
		a.database.Store(d)
		wait = max(reopenEvery, 10*time.Since(start))
	}
}

// OwnerSecret returns the key that makes owners of addresses. While the database
// can't give its own, it is a new one, and what is stored under that is shared
// out as if it came from other addresses.
func (a *Archive) OwnerSecret(ctx context.Context) string {
	secret := rand.Text()
	if d := a.database.Load(); d.err == nil {
		stored, err := d.store.OwnerSecret(ctx, secret)
		if err == nil {
			return stored
		}
		a.config.Log.Warn("the database's key for addresses can't be had, so this run uses its own", "error", err)
	}
	return secret
}

// KeepsRooms reports whether rooms should be checkpointed.
func (a *Archive) KeepsRooms() bool { return a.database.Load().keepsRooms }

// Available reports whether things are being stored just now.
func (a *Archive) Available() bool { return a.database.Load().err == nil && a.outbox.Available() }

// Store returns the database for reading, once it holds what is queued about the
// given topics, so that a round can be looked up the moment it is over.
func (a *Archive) Store(ctx context.Context, topics ...outbox.Topic) (*store.Store, error) {
	d := a.database.Load()
	if d.err != nil {
		return nil, d.err
	}
	ctx, cancel := context.WithTimeout(ctx, readWait)
	defer cancel()
	for _, topic := range topics {
		// What is stored already can be read even when nothing more can be written.
		_ = a.outbox.Await(ctx, topic)
	}
	return d.store, nil
}

// FlushRoom waits until what is queued about a room is written. It gives up as
// soon as the database is known to be down.
func (a *Archive) FlushRoom(ctx context.Context, name string) error {
	return a.outbox.Await(ctx, outbox.AboutRoom(name))
}

// Flush is FlushRoom for every room.
func (a *Archive) Flush(ctx context.Context) error { return a.outbox.Await(ctx, outbox.Everything()) }

// Drain writes what is left once the rooms have stopped, and takes no more.
func (a *Archive) Drain(ctx context.Context) error {
	a.stopReopening()
	a.reopening.Wait()
	if a.database.Load().err != nil {
		// There is nothing to wait for, and the log and the players know why.
		ended, end := context.WithCancel(ctx)
		end()
		if a.outbox.Close(ended) != nil {
			a.config.Log.Error("the database was never opened, so nothing of this run is stored")
		}
		return nil
	}
	if err := a.outbox.Close(ctx); err != nil {
		return fmt.Errorf("the last results and rooms were not stored: %w", err)
	}
	return nil
}

// Close closes the database of a drained archive.
func (a *Archive) Close() error { return a.database.Load().close() }

// Refusal logs a failure of the database, and refuses what needed it.
func (a *Archive) Refusal(err error) *protocol.Error {
	return protocol.Errorf(protocol.CodeUnavailable, "That can't be done now: %s. Running games go on; try again later.", a.explain(err))
}

// explain logs a failure of the database, and says what a player may know of it.
func (a *Archive) explain(err error) string {
	a.config.Metrics.StoreErrors.Inc()
	a.config.Log.Error("the database failed", "error", err)
	if a.config.Ephemeral {
		return err.Error()
	}
	return "the server's database is unreachable, full or damaged"
}
