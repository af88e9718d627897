package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // the driver
)

// With a write-ahead log, synchronous(NORMAL) survives a killed process and
// syncs only when the log is folded into the file. Saves ask for more. With
// mode=rw, a new connection never makes an empty file where ours was deleted.
// Folding holds a processor, for 10 ms at SQLite's usual 1,000 pages, which makes
// ticks late on one core. So it is done in smaller parts. What is deleted is
// overwritten, so that nothing of someone forgotten stays in free pages.
const sqliteOptions = "mode=rw&_txlock=immediate&_pragma=busy_timeout(10000)&_pragma=foreign_keys(1)" +
	"&_pragma=synchronous(NORMAL)&_pragma=journal_size_limit(16777216)&_pragma=wal_autocheckpoint(200)&_pragma=secure_delete(1)"

func openSQLite(ctx context.Context, path string) (*Store, error) {
	db, err := sql.Open("sqlite", sqliteURI(path))
	if err != nil {
		return nil, err
	}
	s := newStore(db, false)
	if err := s.prepareFile(ctx, path); err != nil {
		_ = s.Close()
		if errors.Is(err, ErrDamaged) {
			err = fmt.Errorf("%w; it was left as it is: restore a backup, or move it away to start afresh", err)
		}
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	return s, nil
}

func sqliteURI(path string) string {
	rooted := "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	return (&url.URL{Scheme: "file", Path: rooted, RawQuery: sqliteOptions}).String()
}

// prepareFile creates, checks and migrates the file, one process at a time.
func (s *Store) prepareFile(ctx context.Context, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()

	if err := createPrivate(path); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	// SQLite keeps its log beside the file that a link leads to.
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	if err := s.guardFile(ctx, path); err != nil {
		return err
	}
	if err := s.migrate(ctx); err != nil {
		return explain(err)
	}
	// Last, because it writes to the file, which by now is known to be ours.
	var journal string
	err = s.db.QueryRowContext(ctx, `PRAGMA journal_mode = WAL`).Scan(&journal)
	s.file.logged = journal == "wal"
	return explain(err)
}

// createPrivate makes an empty file for its owner alone; SQLite gives its
// side files the same mode. It never opens an existing file, since closing
// that would drop the locks that this process holds on it.
func createPrivate(path string) error {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return f.Close()
}

// statement returns query compiled, once for each of SQLite's connections.
func (s *Store) statement(ctx context.Context, query string) (*sql.Stmt, error) {
	if known, ok := s.statements.Load(query); ok {
		return known.(*sql.Stmt), nil
	}
	stmt, err := s.db.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	if known, raced := s.statements.LoadOrStore(query, stmt); raced {
		return known.(*sql.Stmt), stmt.Close()
	}
	return stmt, nil
}

func (s *Store) transactSQLite(ctx context.Context, d durability, work func(session) error) error {
	if err := s.file.writable(ctx); err != nil {
		return err
	}
	select {
	case s.writer <- struct{}{}:
		defer func() { <-s.writer }()
	case <-ctx.Done():
		return ctx.Err()
	}
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()

	// The driver starts a goroutine for each statement that can be cancelled,
	// and these take microseconds.
	ctx = context.WithoutCancel(ctx)
	if d == synced {
		if _, err := conn.ExecContext(ctx, `PRAGMA synchronous = FULL`); err != nil {
			return err
		}
		// If this fails, later writes are merely slower.
		defer func() { _, _ = conn.ExecContext(ctx, `PRAGMA synchronous = NORMAL`) }()
	}
	tx, err := conn.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := (session{ctx, s, tx}).commit(work); err != nil {
		return err
	}
	return s.file.kept()
}
