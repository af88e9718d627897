package archive

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/gofrs/flock"

	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/store"
)

// A database is an open store, or the reason for doing without one.
type database struct {
	store *store.Store
	err   error
	// keepsRooms says that the stored rooms are this server's. Until the store is
	// open, it is a hope.
	keepsRooms bool
	lock       *flock.Flock
}

func openDatabase(ctx context.Context, config Config) *database {
	d := &database{keepsRooms: !config.Ephemeral}
	if d.store, d.err = store.Open(ctx, config.DataDir, config.DatabaseURL); d.err != nil || config.Ephemeral || store.IsPostgres(config.DatabaseURL) {
		return d
	}
	// Two servers that both restored one room would overwrite each other.
	d.lock = flock.New(roomsLock(d.store.Path()))
	switch locked, err := d.lock.TryLock(); {
	case store.IsDiskFault(err):
		return &database{err: errors.Join(err, d.store.Close()), keepsRooms: true}
	case err != nil:
		config.Log.Error("the stored rooms can't be locked, so they are left alone, and this server's won't outlast a restart", "error", err)
		d.keepsRooms = false
	case !locked:
		config.Log.Warn("another server uses this database, so this one's rooms won't outlast a restart", "database", d.store.Path())
		d.keepsRooms = false
	}
	return d
}

// roomsLock names the same lock however the database at path was named.
func roomsLock(path string) string {
	if filepath.Base(path) == store.FileName {
		return filepath.Join(filepath.Dir(path), "rooms.lock")
	}
	return path + ".rooms.lock"
}

// fatal reports whether the host can and should put things right before anyone
// plays. A full disk or a damaged file must not keep anyone from playing.
func (d *database) fatal(config Config) bool {
	switch {
	case d.err == nil, store.IsDiskFault(d.err), errors.Is(d.err, store.ErrDamaged):
		return false
	case errors.Is(d.err, store.ErrNewer):
		return !config.Ephemeral || config.DatabaseURL != ""
	}
	return config.DatabaseURL != ""
}

func (d *database) close() error {
	var err error
	if d.store != nil {
		err = d.store.Close()
	}
	if d.lock != nil {
		err = errors.Join(err, d.lock.Unlock())
	}
	return err
}

// writer is the outbox's Store: whichever database the archive has just now.
type writer struct{ archive *Archive }

func (w writer) Write(ctx context.Context, updates []store.Update) (receipts []store.Receipt, err error) {
	d := w.archive.database.Load()
	if d.err != nil {
		return nil, d.err
	}
	// These were queued before the stored rooms turned out to be another server's.
	for i := 0; !d.keepsRooms && i < len(updates); i++ {
		updates[i].Checkpoint, updates[i].Closed, updates[i].Fault = nil, false, ""
	}
	err = w.archive.obeying(ctx, func(book *orders.Book) error {
		for i, u := range updates {
			updates[i] = amend(u, book)
		}
		receipts, err = d.store.Write(ctx, updates)
		return err
	})
	return receipts, err
}

func (w writer) Trim(ctx context.Context, limits store.Limits) (more bool, err error) {
	d := w.archive.database.Load()
	if d.err != nil {
		return false, d.err
	}
	return d.store.Trim(ctx, limits)
}
