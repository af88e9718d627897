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
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"

	"github.com/gofrs/flock"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/metrics"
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

// Archive is safe for concurrent use.
type Archive struct {
	config     Config
	db         *store.Store
	broken     error
	keepsRooms bool
	lock       *flock.Flock
	outbox     *outbox.Outbox
}

// Open fails only where the host can and should put things right: a full disk
// or a damaged file must not keep anyone from playing.
func Open(ctx context.Context, config Config) (*Archive, error) {
	a := &Archive{config: config}
	if a.db, a.broken = store.Open(ctx, config.DataDir, config.DatabaseURL); a.broken != nil {
		if config.DatabaseURL != "" || errors.Is(a.broken, store.ErrNewer) && !config.Ephemeral {
			return nil, a.broken
		}
		config.Log.Error("the database can't be opened and is left as it is; play goes on, but nothing is saved", "error", a.broken)
	}
	if a.keepsRooms = a.db != nil && !config.Ephemeral; a.keepsRooms && config.DatabaseURL == "" {
		// Two servers that both restored one room would overwrite each other.
		a.lock = flock.New(filepath.Join(config.DataDir, "rooms.lock"))
		if locked, err := a.lock.TryLock(); err == nil && !locked {
			config.Log.Warn("another server uses this data folder, so this one's rooms won't outlast a restart", "folder", config.DataDir)
			a.keepsRooms = false
		}
	}
	a.outbox = outbox.New(outbox.Config{Store: a.db, Broken: a.broken, Limits: config.Limits, Metrics: config.Metrics, Log: config.Log})
	return a, nil
}

// KeepsRooms reports whether rooms should be checkpointed.
func (a *Archive) KeepsRooms() bool { return a.keepsRooms }

// Available reports whether things are being stored just now.
func (a *Archive) Available() bool { return a.broken == nil }

// Store returns the database for reading, once it holds the results queued so
// far, so that a round can be looked up the moment it is over.
func (a *Archive) Store(ctx context.Context) (*store.Store, error) { return a.outbox.Store(ctx) }

// FlushRoom waits until what is queued about a room is written. It gives up as
// soon as a write fails.
func (a *Archive) FlushRoom(ctx context.Context, name string) error {
	return a.outbox.FlushRoom(ctx, name)
}

// Flush is FlushRoom for every room.
func (a *Archive) Flush(ctx context.Context) error { return a.outbox.Flush(ctx) }

// Drain writes what is left once the rooms have stopped, and takes no more.
func (a *Archive) Drain(ctx context.Context) error {
	if err := a.outbox.Close(ctx); err != nil {
		return fmt.Errorf("the last results and rooms were not stored: %w", err)
	}
	return nil
}

// Close closes the database of a drained archive.
func (a *Archive) Close() error {
	var err error
	if a.db != nil {
		err = a.db.Close()
	}
	if a.lock != nil {
		err = errors.Join(err, a.lock.Unlock())
	}
	return err
}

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
