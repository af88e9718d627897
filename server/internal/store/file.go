package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync/atomic"
)

// Checking every page of a larger file would delay the start, so it is checked
// while games begin, and only writes wait for the verdict.
const maxCheckedAtStart = 16 << 20

// A fileGuard keeps writes from an SQLite file that would lose them or be the
// worse for them.
type fileGuard struct {
	path     string
	identity fs.FileInfo
	logged   bool // it has a write-ahead log
	// checked is closed once every page has been looked at.
	checked   chan struct{}
	stopCheck context.CancelFunc
	damage    atomic.Pointer[error]
}

// guardFile checks the file whole, now or in the background.
func (s *Store) guardFile(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	const smallestPage = 512
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return errors.New("it is a folder, not a database")
	case info.Size()%smallestPage != 0: // SQLite would overwrite a file of one byte
		return fmt.Errorf("%w: it is cut short, or not a database", ErrDamaged)
	}
	background, stop := context.WithCancel(context.WithoutCancel(ctx))
	g := &fileGuard{path: path, identity: info, checked: make(chan struct{}), stopCheck: stop}
	s.file = g
	if info.Size() <= maxCheckedAtStart || !s.opensUnchanged(ctx) {
		defer close(g.checked)
		return s.checkPages(ctx)
	}
	go func() {
		defer close(g.checked)
		_ = g.note(s.checkPages(background))
	}()
	return nil
}

// opensUnchanged reports whether the file needs neither a migration nor a log.
func (s *Store) opensUnchanged(ctx context.Context) bool {
	migrations, err := s.migrations()
	if err != nil {
		return false
	}
	var unchanged bool
	err = s.read(ctx).row(`SELECT (SELECT max(version_id) FROM `+versionTable+`) >= $1 AND journal_mode = 'wal' FROM pragma_journal_mode`,
		len(migrations)).Scan(&unchanged)
	return err == nil && unchanged
}

func (s *Store) checkPages(ctx context.Context) error {
	var verdict string
	if err := s.db.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&verdict); err != nil {
		return explain(err)
	}
	if verdict != "ok" {
		return fmt.Errorf("%w: %s", ErrDamaged, strings.Join(strings.Fields(verdict), " "))
	}
	return nil
}

// note explains err, and remembers damage, which ends all writing. A nil guard
// is PostgreSQL's.
func (g *fileGuard) note(err error) error {
	if err = explain(err); g != nil && errors.Is(err, ErrDamaged) {
		g.damage.CompareAndSwap(nil, &err)
	}
	return err
}

// writable returns once the file is known to be sound and still in its place.
func (g *fileGuard) writable(ctx context.Context) error {
	select {
	case <-g.checked:
	case <-ctx.Done():
		return fmt.Errorf("%s is still being checked: %w", g.path, ctx.Err())
	}
	if damage := g.damage.Load(); damage != nil {
		return fmt.Errorf("%s is no longer written to: %w", g.path, *damage)
	}
	return g.inPlace(g.path)
}

// kept checks a commit. SQLite goes on writing to a file that has been deleted,
// and reports success.
func (g *fileGuard) kept() error {
	if g.logged {
		return g.inPlace(g.path + "-wal")
	}
	return g.inPlace(g.path)
}

// inPlace checks the database, and that one of its files exists.
func (g *fileGuard) inPlace(file string) error {
	info, err := os.Stat(g.path)
	if err == nil && file != g.path {
		_, err = os.Stat(file)
	}
	if errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(info, g.identity) {
		return fmt.Errorf("%w: put %s back, or restart", ErrGone, file)
	}
	return err
}

func (g *fileGuard) close() {
	if g != nil {
		g.stopCheck()
		<-g.checked
	}
}
