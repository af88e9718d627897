package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	connectTimeout = 5 * time.Second

	// A node that freezes inside a transaction would otherwise hold its rooms'
	// rows against the node that takes them over. LOCAL suits PgBouncer.
	limitIdleTransaction = `SET LOCAL idle_in_transaction_session_timeout = '4s'`

	// Held by a transaction, not a session, for the same reason. The key
	// spells "snake".
	lockMigrations = `SELECT pg_try_advisory_xact_lock(x'736e616b65'::bigint)`
	lockRetry      = 50 * time.Millisecond

	maxAttempts = 8
)

func openPostgres(ctx context.Context, url string) (*Store, error) {
	config, err := parsePostgresURL(url)
	if err != nil {
		return nil, err
	}
	s := newStore(stdlib.OpenDB(*config), true)
	s.reserved = newStore(stdlib.OpenDB(*config), true)
	if err := s.migrateInTurn(ctx); err != nil {
		_ = s.Close()
		return nil, fmt.Errorf("open PostgreSQL database %q at %s:%d: %w", config.Database, config.Host, config.Port, err)
	}
	return s, nil
}

// parsePostgresURL never quotes url. It also refuses one in which part of a
// password could be read as the host or database, which errors do name.
func parsePostgresURL(url string) (*pgx.ConnConfig, error) {
	_, rest, _ := strings.Cut(url, "://")
	if at := strings.LastIndex(rest, "@"); at >= 0 && strings.ContainsAny(rest[:at], "@/?#") {
		return nil, errors.New("the database URL is ambiguous: in a user name or password, write @ / ? # as %40 %2F %3F %23")
	}
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, errors.New("the database URL is malformed, or names a file that can't be read: " +
			"expected postgres://USER:PASSWORD@HOST:PORT/NAME?OPTION=VALUE, with % written as %25")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	// A named statement lives in one session, and a pooler lends another for each
	// transaction.
	if !strings.Contains(url, "default_query_exec_mode=") {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	return config, nil
}

// migrateInTurn waits outside any transaction. Nodes that waited inside one could
// fill a pooler, and leave no connection for the node that migrates.
func (s *Store) migrateInTurn(ctx context.Context) error {
	for {
		if hadTurn, err := s.tryToMigrate(ctx); hadTurn || err != nil {
			return err
		}
		select {
		case <-time.After(lockRetry):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *Store) tryToMigrate(ctx context.Context) (hadTurn bool, err error) {
	lock, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return false, err
	}
	defer func() { _ = lock.Rollback() }()
	if err := lock.QueryRowContext(ctx, lockMigrations).Scan(&hadTurn); err != nil || !hadTurn {
		return false, err
	}
	return true, s.migrate(ctx)
}

// transactPostgres runs work again when it loses a race with another node.
func (s *Store) transactPostgres(ctx context.Context, work func(session) error) error {
	for attempt := 1; ; attempt++ {
		tx, err := s.db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		err = session{ctx, s, tx}.commit(func(q session) error {
			if _, err := q.exec(limitIdleTransaction); err != nil {
				return err
			}
			return work(q)
		})
		if !lostRace(err) || attempt == maxAttempts {
			return err
		}
	}
}

func lostRace(err error) bool {
	const uniqueViolation, deadlock = "23505", "40P01"
	e, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (e.Code == uniqueViolation || e.Code == deadlock)
}
