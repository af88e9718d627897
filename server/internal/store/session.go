package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"
)

// A session runs the queries of one call, in a transaction if tx is set.
type session struct {
	ctx   context.Context
	store *Store
	tx    *sql.Tx
}

// durability says what a commit to SQLite survives. PostgreSQL always syncs.
type durability int

const (
	logged durability = iota // the death of the process
	synced                   // a power cut
)

func (s *Store) read(ctx context.Context) session { return session{ctx, s, nil} }

// transact commits what work does, or nothing. It may call work several times.
func (s *Store) transact(ctx context.Context, d durability, work func(session) error) error {
	if s.postgres {
		return s.transactPostgres(ctx, work)
	}
	return s.file.note(s.transactSQLite(ctx, d, work))
}

func (q session) commit(work func(session) error) error {
	defer func() { _ = q.tx.Rollback() }()
	if err := work(q); err != nil {
		return err
	}
	return q.tx.Commit()
}

// exec returns the number of rows that query changed.
func (q session) exec(query string, args ...any) (int64, error) {
	target, err := q.target(query)
	if err != nil {
		return 0, err
	}
	result, err := target.ExecContext(q.ctx, query, portable(args)...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// each calls visit for every row. Visit must not itself query.
func (q session) each(visit func(*sql.Rows) error, query string, args ...any) error {
	target, err := q.target(query)
	if err != nil {
		return q.store.file.note(err)
	}
	rows, err := target.QueryContext(q.ctx, query, portable(args)...)
	if err != nil {
		return q.store.file.note(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return q.store.file.note(rows.Err())
}

// list returns a T for every row, scanned into the fields that columns names.
func list[T any](q session, columns func(*T) []any, query string, args ...any) ([]T, error) {
	var items []T
	err := q.each(func(rows *sql.Rows) error {
		var item T
		err := rows.Scan(columns(&item)...)
		items = append(items, item)
		return err
	}, query, args...)
	if err != nil {
		return nil, err
	}
	return items, nil
}

// A row is a query for at most one row, which Scan runs.
type row struct {
	q     session
	query string
	args  []any
}

func (q session) row(query string, args ...any) row { return row{q, query, args} }

// Scan returns ErrNotFound if there is no row.
func (r row) Scan(columns ...any) error {
	found := false
	err := r.q.each(func(rows *sql.Rows) error {
		found = true
		return rows.Scan(columns...)
	}, r.query, r.args...)
	if err == nil && !found {
		return ErrNotFound
	}
	return err
}

// number returns the one number that query selects, or 0 if there is no row.
func (q session) number(query string, args ...any) (n int64, err error) {
	if err := q.row(query, args...).Scan(&n); !errors.Is(err, ErrNotFound) {
		return n, err
	}
	return 0, nil
}

type target interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

func (q session) target(query string) (target, error) {
	if q.store.postgres {
		if q.tx != nil {
			return q.tx, nil
		}
		return q.store.db, nil
	}
	stmt, err := q.store.statement(q.ctx, query)
	if err == nil && q.tx != nil {
		stmt = q.tx.StmtContext(q.ctx, stmt)
	}
	return compiled{stmt}, err
}

// compiled is a target that already knows its query.
type compiled struct{ stmt *sql.Stmt }

func (c compiled) ExecContext(ctx context.Context, _ string, args ...any) (sql.Result, error) {
	return c.stmt.ExecContext(ctx, args...)
}

func (c compiled) QueryContext(ctx context.Context, _ string, args ...any) (*sql.Rows, error) {
	return c.stmt.QueryContext(ctx, args...)
}

// portable rewrites arguments so that both databases store the same.
// PostgreSQL refuses NUL and invalid UTF-8, and one such name must not fail
// the whole batch that holds it.
func portable(args []any) []any {
	for i, arg := range args {
		switch v := arg.(type) {
		case string:
			if text := strings.ToValidUTF8(strings.ReplaceAll(v, "\x00", "\uFFFD"), "\uFFFD"); text != v {
				args[i] = text
			}
		case time.Time:
			args[i] = v.UnixMilli()
		}
	}
	return args
}

// millis scans Unix milliseconds into a time.
type millis struct{ t *time.Time }

func (m millis) Scan(column any) error {
	var ms sql.NullInt64
	err := ms.Scan(column)
	*m.t = time.UnixMilli(ms.Int64).UTC()
	return err
}

// blob keeps empty data from being stored as NULL.
func blob(data []byte) []byte {
	if data == nil {
		return []byte{}
	}
	return data
}
