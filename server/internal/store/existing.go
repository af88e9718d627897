package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/jackc/pgx/v5/stdlib"
)

// OpenExisting is Open for a tool beside the server. It makes no database, and what
// it adds beside an SQLite file belongs to that file's owner.
func OpenExisting(ctx context.Context, dir, url string) (*Store, error) {
	if IsPostgres(url) {
		if err := checkPostgresInUse(ctx, url); err != nil {
			return nil, err
		}
		return openPostgres(ctx, url)
	}
	path, err := SQLitePath(dir, url)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	if errors.Is(err, os.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil, fmt.Errorf("there is no database at %s", path)
	} else if err != nil {
		return nil, err
	}
	// SQLite does the same for its log.
	if lock := path + ".lock"; createPrivate(lock) == nil {
		if err := giveToOwner(lock, info); err != nil {
			return nil, errors.Join(err, os.Remove(lock))
		}
	}
	return openSQLite(ctx, path)
}

func checkPostgresInUse(ctx context.Context, url string) error {
	config, err := parsePostgresURL(url)
	if err != nil {
		return err
	}
	db := stdlib.OpenDB(*config)
	defer db.Close()
	var used bool
	if err = db.QueryRowContext(ctx, `SELECT to_regclass('`+versionTable+`') IS NOT NULL`).Scan(&used); err == nil && !used {
		err = errors.New("no snake server has used it")
	}
	if err != nil {
		return fmt.Errorf("open PostgreSQL database %q at %s:%d: %w", config.Database, config.Host, config.Port, err)
	}
	return nil
}

// FileSize returns the size of an SQLite database, and 0 for PostgreSQL.
func (s *Store) FileSize(ctx context.Context) (int64, error) {
	if s.postgres {
		return 0, nil
	}
	return s.read(ctx).number(`SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`)
}

// Compact writes an SQLite database anew, which leaves no deleted bytes in it. All
// writers wait meanwhile.
func (s *Store) Compact(ctx context.Context) error {
	if s.postgres {
		return nil
	}
	if err := s.file.writable(ctx); err != nil {
		return err
	}
	_, err := s.db.ExecContext(ctx, `VACUUM`)
	return explain(err)
}

// EmptyLog folds SQLite's write-ahead log, which holds older pages, into the file.
func (s *Store) EmptyLog(ctx context.Context) error {
	if s.postgres {
		return nil
	}
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	// Writers wait while this waits for a reader, so it tries briefly and often.
	if _, err := conn.ExecContext(ctx, `PRAGMA busy_timeout = 50`); err != nil {
		return err
	}
	defer func() { _, _ = conn.ExecContext(context.WithoutCancel(ctx), `PRAGMA busy_timeout = 10000`) }()
	const tries, gap = 100, 100 * time.Millisecond
	for range tries {
		if emptied, err := truncateLog(ctx, conn); emptied || err != nil {
			return err
		}
		time.Sleep(gap)
	}
	return errors.New("another program keeps reading the database, so its write-ahead log was not emptied")
}

func truncateLog(ctx context.Context, conn *sql.Conn) (emptied bool, err error) {
	var busy, pages, folded int
	err = conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &pages, &folded)
	return busy == 0, err
}
