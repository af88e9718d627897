package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrationFiles embed.FS

// Not goose's default name, so that another program's versions are never
// taken for ours.
const versionTable = "snake_version"

// migrate brings the schema up to date. The caller keeps other processes out.
func (s *Store) migrate(ctx context.Context) error {
	if err := s.refuseForeignFile(ctx); err != nil {
		return err
	}
	migrations, err := s.migrations()
	if err != nil {
		return err
	}
	dialect := goose.DialectSQLite3
	if s.postgres {
		dialect = goose.DialectPostgres
	}
	provider, err := goose.NewProvider(dialect, s.db, nil, goose.WithGoMigrations(migrations...),
		goose.WithTableName(versionTable), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	found, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if found > known {
		return fmt.Errorf("%w (schema %d; this one knows up to %d) and was left as it is: upgrade snake", ErrNewer, found, known)
	}
	_, err = provider.Up(ctx)
	return err
}

func (s *Store) refuseForeignFile(ctx context.Context) error {
	if s.postgres {
		return nil
	}
	var tables, ours int
	err := s.read(ctx).row(`SELECT count(*), count(*) FILTER (WHERE name = $1) FROM sqlite_schema`, versionTable).Scan(&tables, &ours)
	if err == nil && tables > 0 && ours == 0 {
		return errors.New("it is another program's database, and was left as it is")
	}
	return err
}

// migrations reads the embedded files. They are written for PostgreSQL, and
// SQLite differs in one word. In both, $NOW stands for the time.
func (s *Store) migrations() ([]*goose.Migration, error) {
	files, err := migrationFiles.ReadDir("migrations")
	if err != nil {
		return nil, err
	}
	var migrations []*goose.Migration
	for _, file := range files {
		version, err := goose.NumericComponent(file.Name())
		if err != nil {
			return nil, err
		}
		text, err := migrationFiles.ReadFile("migrations/" + file.Name())
		if err != nil {
			return nil, err
		}
		script := strings.ReplaceAll(string(text), "$NOW", strconv.FormatInt(s.now().UnixMilli(), 10))
		if !s.postgres {
			script = strings.ReplaceAll(script, "BIGSERIAL", "INTEGER")
		}
		up := &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
			_, err := tx.ExecContext(ctx, script)
			return err
		}}
		migrations = append(migrations, goose.NewGoMigration(version, up, nil))
	}
	return migrations, nil
}
