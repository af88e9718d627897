package server

import (
	"context"
	"errors"

	"snake.example/snake/server/internal/store"
)

// Backup writes a consistent copy of an SQLite database to a new file, while
// servers go on using it. It finds the database as New does from
// Config.DataDir and Config.DatabaseURL. To restore the copy, put it in an
// empty data folder as snake.db.
func Backup(ctx context.Context, dataDir, databaseURL, file string) error {
	if store.IsPostgres(databaseURL) {
		return errors.New("this backs up SQLite only; back up PostgreSQL with pg_dump")
	}
	path, err := store.SQLitePath(dataDir, databaseURL)
	if err != nil {
		return err
	}
	return store.Backup(ctx, path, file)
}

// Move copies everything in a data folder's SQLite database into an empty
// PostgreSQL database, or nothing if it fails. The folder keeps its data. Stop
// the server first: what it writes afterwards stays behind.
func Move(ctx context.Context, dataDir, postgresURL string) error {
	if !store.IsPostgres(postgresURL) {
		return errors.New("the database to move into must be given as postgres://USER:PASSWORD@HOST/NAME")
	}
	path, err := store.SQLitePath(dataDir, "")
	if err != nil {
		return err
	}
	return store.Move(ctx, path, postgresURL)
}
