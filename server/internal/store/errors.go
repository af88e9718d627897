package store

import (
	"errors"
	"fmt"
	"slices"
	"syscall"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// These may come wrapped; test for them with errors.Is.
var (
	ErrNewer        = errors.New("the database was written by a newer version of snake")
	ErrDamaged      = errors.New("the database is damaged")
	ErrGone         = errors.New("the database's file has been deleted or replaced")
	ErrRejected     = errors.New("the database rejects a row")
	ErrNotFound     = errors.New("not found")
	ErrTooManySaves = fmt.Errorf("a player may keep %d saves", MaxSaves)
	ErrShareUsed    = errors.New("your address has used its share of the server's space for saves")
	ErrFull         = errors.New("the limit on stored data is reached")
	ErrFenced       = errors.New("the room belongs to another node")
	ErrBadCursor    = errors.New("not a cursor of this list")
)

// sqliteCode returns the primary result code in err, or 0.
func sqliteCode(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() & 0xff
	}
	return 0
}

// explain marks SQLite's reports of damage as ErrDamaged.
func explain(err error) error {
	if code := sqliteCode(err); (code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB) && !errors.Is(err, ErrDamaged) {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return err
}

// blameRow marks as ErrRejected the errors that come from what was written, and
// not from the connection, the disk, a lock or the schema.
func blameRow(err error) error {
	rejected := slices.Contains([]int{sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_TOOBIG, sqlite3.SQLITE_MISMATCH}, sqliteCode(err))
	if e, ok := errors.AsType[*pgconn.PgError](err); ok && len(e.Code) > 2 {
		const badData, constraint, tooLarge, raised, damagedRow = "22", "23", "54", "P0", "XX"
		rejected = slices.Contains([]string{badData, constraint, tooLarge, raised, damagedRow}, e.Code[:2])
	}
	if rejected {
		return fmt.Errorf("%w: %w", ErrRejected, err)
	}
	return err
}

// IsDiskFault reports whether err comes from a disk that is full or failing.
func IsDiskFault(err error) bool {
	code := sqliteCode(err)
	return code == sqlite3.SQLITE_FULL || code == sqlite3.SQLITE_IOERR ||
		errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG)
}
