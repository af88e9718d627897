package server

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/gofrs/flock"

	"snake.example/snake/server/internal/store"
)

// data is the database, or the reason for doing without.
type data struct {
	store      *store.Store
	broken     error
	keepsRooms bool
	lock       *flock.Flock
}

// openData fails only where the host can and should put things right: a full
// disk or a damaged file must not keep anyone from playing.
func openData(ctx context.Context, config *Config) (*data, error) {
	db, err := store.Open(ctx, config.DataDir, config.DatabaseURL)
	if err != nil {
		if config.DatabaseURL != "" || errors.Is(err, store.ErrNewer) && !config.Ephemeral {
			return nil, err
		}
		config.Logger.Error("the database can't be opened and is left as it is; play goes on, but nothing is saved", "error", err)
		return &data{broken: err}, nil
	}
	d := &data{store: db, keepsRooms: !config.Ephemeral}
	if d.keepsRooms && config.DatabaseURL == "" {
		// Two servers that both restored one room would overwrite each other.
		d.lock = flock.New(filepath.Join(config.DataDir, "rooms.lock"))
		if locked, err := d.lock.TryLock(); err == nil && !locked {
			config.Logger.Warn("another server uses this data folder, so this one's rooms won't outlast a restart", "folder", config.DataDir)
			d.keepsRooms = false
		}
	}
	return d, nil
}

func (d *data) close() error {
	var err error
	if d.store != nil {
		err = d.store.Close()
	}
	if d.lock != nil {
		err = errors.Join(err, d.lock.Unlock())
	}
	return err
}
