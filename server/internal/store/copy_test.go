package store

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestABackupIsConsistentWhileGamesAreWritten(t *testing.T) {
	path, file := filepath.Join(t.TempDir(), FileName), filepath.Join(t.TempDir(), "it's a copy.db")
	s := open(t, "sqlite:"+path)
	write(t, s, solo(0, "ada", "easy", 0))
	done := make(chan struct{})
	together(t, 2, func(role int) error {
		if role == 0 {
			defer close(done)
			return Backup(t.Context(), path, file)
		}
		for n := 1; ; n++ {
			_, err := s.Write(t.Context(), []Update{solo(n, "ada", "easy", n)})
			select {
			case <-done:
				return err
			default:
				if err != nil {
					return err
				}
			}
		}
	})

	before := contents(t, file)
	mentions(t, Backup(t.Context(), path, file), "already exists")
	equal(t, bytes.Equal(contents(t, file), before), true)

	restored := open(t, "sqlite:"+file)
	games := best(t, restored, "ada", "easy") + 1
	equal(t, count(t, restored, `SELECT count(*) FROM games`), games)
	equal(t, count(t, restored, `SELECT amount FROM totals WHERE name = 'games'`), games)
}

func TestAFailedBackupLeavesNoFile(t *testing.T) {
	path, dir := filepath.Join(t.TempDir(), FileName), t.TempDir()
	mentions(t, Backup(t.Context(), path, filepath.Join(dir, "copy")), "no database")
	ok(t, os.WriteFile(path, bytes.Repeat([]byte("x"), 4096), 0o600))
	is(t, Backup(t.Context(), path, filepath.Join(dir, "copy")), ErrDamaged)
	left, err := os.ReadDir(dir)
	ok(t, err)
	equal(t, len(left), 0)
}

func testMove(t *testing.T, url string) {
	ctx, path := t.Context(), filepath.Join(t.TempDir(), FileName)
	source := open(t, "sqlite:"+path)
	write(t, source, rated(solo(1, "ada", "easy", 5), 4, 5.25), solo(2, "bo", "hard", 7), checkpoint("otter", "state"), checkpoint("odd", "?"),
		Update{Replay: &Replay{ID: "r", Private: true, At: at(1), Players: []string{"ada"}, Data: []byte{0, 1}}}, Update{Replay: &Replay{ID: "empty"}})
	write(t, source, finish(8, "kai", someDay, 400), finish(9, "kai", someDay, 0))
	ok(t, source.SetAside(ctx, Claim{Room: "odd"}, "why"))
	save := Save{ID: "a", Player: "ada", Mode: "traps", At: at(3), Data: []byte{255, 0}}
	ok(t, put(t, source, save))

	_, err := source.OwnerSecret(ctx, "first")
	ok(t, err)

	all, err := list(source.read(ctx), func(name *string) []any { return []any{name} },
		`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ($1, 'sqlite_sequence') ORDER BY name`, versionTable)
	ok(t, err)
	equal(t, slices.Sorted(slices.Values(tables())), all)

	ok(t, Move(ctx, path, url))
	mentions(t, Move(ctx, path, url), "already in use")
	target := open(t, url)
	for _, table := range tables() {
		equal(t, count(t, target, `SELECT count(*) FROM `+table), count(t, source, `SELECT count(*) FROM `+table))
	}
	moved, err := target.Save(ctx, "ada", "a")
	ok(t, err)
	equal(t, moved, save)
	equal(t, profile(t, target, "ada"), profile(t, source, "ada"))
	equal(t, dayTable(t, target, someDay, "kai"), dayTable(t, source, someDay, "kai"))
	equal(t, checkpoints(t, target), checkpoints(t, source))
	equal(t, replayIDs(t, target, "ada"), []string{"r", "empty"})
	equal(t, replayIDs(t, target, ""), []string{"empty"})

	write(t, target, solo(3, "ada", "easy", 6))
	equal(t, scoreNames(t, target, ""), []string{"game2", "game3"})
	equal(t, count(t, target, `SELECT max(id) FROM games`), 5)
}
