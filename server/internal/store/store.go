// Package store keeps games, saves, replays and live rooms in SQLite or
// PostgreSQL.
//
// A player is everywhere the hex SHA-256 of a token, and "" is a guest. Saves,
// replays and checkpoints are opaque, and so is an owner, the key of the address
// whose share they count against. Times are kept to the millisecond.
package store

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// FileName is the SQLite database in a data folder.
const FileName = "snake.db"

// A Store is an open database. It is safe for concurrent use, and any number
// of processes may have the same database open.
type Store struct {
	db           *sql.DB
	postgres     bool
	maxSaveBytes int64
	now          func() time.Time
	// reserved is a connection to PostgreSQL for renewing a lease, which must
	// not wait behind other queries.
	reserved *Store

	// These serve SQLite alone. It admits one writer and makes the others
	// poll, so ours queue here instead; and its driver caches nothing about
	// statements.
	writer     chan struct{}
	statements sync.Map // query -> *sql.Stmt
	file       *fileGuard
}

// Open opens a database, creating or migrating it as needed. The url is
// "postgres://...", "postgresql://...", "sqlite:PATH", or "" for SQLite in dir.
// A database that is damaged or too new is left as it is. No error shows a
// password.
func Open(ctx context.Context, dir, url string) (*Store, error) {
	if IsPostgres(url) {
		return openPostgres(ctx, url)
	}
	path, err := SQLitePath(dir, url)
	if err != nil {
		return nil, err
	}
	return openSQLite(ctx, path)
}

// IsPostgres reports whether Open would take url for a PostgreSQL database.
func IsPostgres(url string) bool {
	return strings.HasPrefix(url, "postgres://") || strings.HasPrefix(url, "postgresql://")
}

// SQLitePath returns the file that Open would use for a url that is not
// PostgreSQL's.
func SQLitePath(dir, url string) (string, error) {
	if url == "" {
		if dir == "" {
			return "", errors.New("neither a data folder nor a database URL is given")
		}
		return filepath.Abs(filepath.Join(dir, FileName))
	}
	path, ok := strings.CutPrefix(url, "sqlite:")
	if path = strings.TrimPrefix(path, "//"); !ok || path == "" {
		return "", errors.New("the database URL must be postgres://USER:PASSWORD@HOST/NAME or sqlite:PATH")
	}
	return filepath.Abs(path)
}

func newStore(db *sql.DB, postgres bool) *Store {
	// Enough for a node's writer, its watch and a few requests, and few
	// enough that ten nodes fit PostgreSQL's default of 100.
	const connections = 8
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return &Store{db: db, postgres: postgres, maxSaveBytes: MaxSaveBytes, now: time.Now, writer: make(chan struct{}, 1)}
}

// Path returns the file of an SQLite database, with links resolved.
func (s *Store) Path() string { return s.file.path }

// Ping reports whether the database answers a query.
func (s *Store) Ping(ctx context.Context) error {
	_, err := s.read(ctx).total(totalGames)
	return err
}

// Close waits for queries under way and closes the database.
func (s *Store) Close() error {
	s.file.close()
	if s.reserved != nil {
		return errors.Join(s.reserved.Close(), s.db.Close())
	}
	return s.db.Close()
}
