package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// Backup writes the SQLite database at path, as of one instant, to a new file.
// It neither waits for writers nor holds them up, and never migrates the
// source, which an older server may be using.
func Backup(ctx context.Context, path, file string) error {
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("there is no database to copy: %w", err)
	}
	if _, err := os.Lstat(file); !errors.Is(err, fs.ErrNotExist) {
		if err == nil {
			err = fmt.Errorf("%s already exists; choose a new name", file)
		}
		return err
	}
	// The file gets its name only when it is whole.
	partial, err := os.CreateTemp(filepath.Dir(file), filepath.Base(file)+".partial")
	if err != nil {
		return fmt.Errorf("create %s: %w", file, errors.Unwrap(err))
	}
	defer os.Remove(partial.Name())
	if err := errors.Join(vacuumInto(ctx, path, partial.Name()), partial.Sync(), partial.Close()); err != nil {
		return fmt.Errorf("copy %s: %w", path, err)
	}
	return os.Rename(partial.Name(), file)
}

func vacuumInto(ctx context.Context, path, file string) error {
	file, err := filepath.Abs(file) // or SQLite could take it for a URI
	if err != nil {
		return err
	}
	db, err := sql.Open("sqlite", sqliteURI(path))
	if err != nil {
		return err
	}
	defer db.Close()
	if _, err := db.ExecContext(ctx, `SELECT 1 FROM `+versionTable); err != nil {
		if err = explain(err); !errors.Is(err, ErrDamaged) {
			err = fmt.Errorf("it is not a snake database: %w", err)
		}
		return err
	}
	_, err = db.ExecContext(ctx, `VACUUM INTO $1`, file)
	return explain(err)
}

// Move copies the SQLite database at path, as of one instant, into a
// PostgreSQL database that holds nothing yet. It copies all or nothing.
func Move(ctx context.Context, path, url string) error {
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("there is no database to copy: %w", err)
	}
	source, err := openSQLite(ctx, path)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := openPostgres(ctx, url)
	if err != nil {
		return err
	}
	defer target.Close()

	snapshot, err := source.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return err
	}
	defer func() { _ = snapshot.Rollback() }()
	conn, err := target.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(driver any) error {
		return pgx.BeginFunc(ctx, driver.(*stdlib.Conn).Conn(), func(tx pgx.Tx) error {
			return copyTables(ctx, snapshot, tx)
		})
	})
}

// tables names every table, each after those that it refers to.
func tables() []string {
	return []string{
		"games", "bests", "ratings", "saves", "replays", "replay_players", "totals", "holdings", "nodes", "rooms", "set_aside", "secrets",
		"leaders", "aliases", "link_codes", "orders", "unlisted", "replay_seats", "day_times", "streaks", "map_bests",
	}
}

func copyTables(ctx context.Context, from *sql.Tx, to pgx.Tx) error {
	if _, err := to.Exec(ctx, `LOCK TABLE `+strings.Join(tables(), ", ")+` IN EXCLUSIVE MODE; DELETE FROM totals; DELETE FROM secrets`); err != nil {
		return err
	}
	for _, table := range tables() {
		var used bool
		if err := to.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM `+table+`)`).Scan(&used); err != nil {
			return err
		}
		if used {
			return fmt.Errorf("the PostgreSQL database is already in use (it has %s), so nothing was copied; give an empty one", table)
		}
	}
	for _, table := range tables() {
		if err := copyTable(ctx, from, to, table); err != nil {
			return fmt.Errorf("copy %s: %w", table, explain(err))
		}
	}
	_, err := to.Exec(ctx, `
		SELECT setval('games_id_seq', max(id)) FROM games;
		SELECT setval('set_aside_id_seq', max(id)) FROM set_aside;
		ANALYZE `+strings.Join(tables(), ", "))
	return err
}

func copyTable(ctx context.Context, from *sql.Tx, to pgx.Tx, table string) error {
	rows, err := from.QueryContext(ctx, `SELECT * FROM `+table)
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	if err != nil {
		return err
	}
	names, values, pointers := make([]string, len(columns)), make([]any, len(columns)), make([]any, len(columns))
	for i, column := range columns {
		names[i], pointers[i] = column.Name(), &values[i]
		if column.DatabaseTypeName() == "BOOLEAN" { // SQLite gives 0 or 1
			flag := new(bool)
			values[i], pointers[i] = flag, flag
		}
	}
	_, err = to.CopyFrom(ctx, pgx.Identifier{table}, names, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		return values, rows.Scan(pointers...)
	}))
	return err
}
