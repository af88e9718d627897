package store

import (
	"bytes"
	"context"
	"database/sql"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestProcessesShareAFolder(t *testing.T) {
	const processes, rounds = 4, 10
	if dir := os.Getenv("STORE_TEST_FOLDER"); dir != "" {
		s := open(t, "sqlite:"+filepath.Join(dir, FileName))
		for n := range rounds {
			write(t, s, solo(os.Getpid()*rounds+n, "ada", "easy", n))
			ok(t, put(t, s, Save{ID: fmt.Sprint(os.Getpid(), n), Player: "ada"}))
		}
		return
	}
	dir := filepath.Join(t.TempDir(), "new", "folder")
	together(t, processes, func(int) error {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "STORE_TEST_FOLDER="+dir)
		if output, err := child.CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, output)
		}
		return nil
	})
	s := open(t, "sqlite:"+filepath.Join(dir, FileName))
	equal(t, count(t, s, `SELECT count(DISTINCT number) FROM games`), processes*rounds)
	equal(t, count(t, s, `SELECT count(*) FROM saves`), processes*rounds)
}

func TestFilesArePrivateWhateverTheFolderIsCalled(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	dir := filepath.Join(t.TempDir(), "my games? 100% #1 小蛇")
	s, err := Open(t.Context(), dir, "")
	ok(t, err)
	defer s.Close()
	write(t, s, checkpoint("otter", "1"))
	for _, name := range []string{".", FileName, FileName + "-wal", FileName + "-shm"} {
		info, err := os.Stat(filepath.Join(dir, name))
		ok(t, err)
		equal(t, info.Mode().Perm()&0o077, 0)
	}
}

// fileAfter returns the bytes of a database on which script was run.
func fileAfter(t *testing.T, start []byte, script string) []byte {
	path := filepath.Join(t.TempDir(), FileName)
	ok(t, os.WriteFile(path, start, 0o600))
	db, err := sql.Open("sqlite", path)
	ok(t, err)
	_, err = db.Exec(script)
	ok(t, err)
	ok(t, db.Close())
	return contents(t, path)
}

func contents(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	ok(t, err)
	return data
}

func TestAnUnusableFileIsReportedAndLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), FileName)
	ok(t, open(t, "sqlite:"+path).Close())
	good := contents(t, path)
	scribbled := bytes.Clone(good)
	copy(scribbled[5*4096:], bytes.Repeat([]byte("x"), 4096))

	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"one byte":         {[]byte("\n"), "damaged"},
		"text":             {bytes.Repeat([]byte("not a database.\n"), 512), "damaged"},
		"cut at a page":    {good[:8*4096], "damaged"},
		"cut in a page":    {good[:len(good)-100], "damaged"},
		"a page scribbled": {scribbled, "damaged"},
		"foreign":          {fileAfter(t, nil, `CREATE TABLE recipes (name)`), "another program"},
		"newer": {fileAfter(t, good, `PRAGMA journal_mode = DELETE;
			INSERT INTO snake_version (version_id, is_applied) VALUES (999, TRUE)`), "newer version"},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), FileName)
			ok(t, os.WriteFile(path, c.file, 0o600))
			_, err := Open(t.Context(), filepath.Dir(path), "")
			mentions(t, err, c.want)
			mentions(t, err, path)
			if !bytes.Equal(contents(t, path), c.file) {
				t.Error("the file was changed")
			}
		})
	}
}

func mentions(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got error %v, want one that mentions %q", err, want)
	}
}

// A page limit gives the very error of a full disk, and needs no privilege.
func TestAFullDiskLosesNothingAndPasses(t *testing.T) {
	ctx, url := t.Context(), newSQLite(t)
	s := open(t, url)
	small := Save{ID: "a", Player: "ada", At: at(1), Data: []byte("small")}
	ok(t, put(t, s, small))

	ok(t, s.db.Close())
	db, err := sql.Open("sqlite", sqliteURI(strings.TrimPrefix(url, "sqlite:"))+"&_pragma=max_page_count(70)")
	ok(t, err)
	guard := s.file
	s = newStore(db, false)
	s.file = guard
	defer s.Close()
	large := small
	large.Data = make([]byte, 1<<20)
	mentions(t, put(t, s, large), "disk is full")
	batch := []Update{solo(1, "ada", "easy", 1), {Replay: &Replay{ID: "r", Data: large.Data}}}
	_, err = s.Write(ctx, batch)
	mentions(t, err, "disk is full")

	kept, err := s.Save(ctx, "ada", "a")
	ok(t, err)
	equal(t, kept, small)
	write(t, s, checkpoint("otter", "fits"))
	write(t, open(t, url), batch...)
	equal(t, scoreNames(t, s, ""), []string{"game1"})
}

func TestErrorsNeverShowAPassword(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel() // so that nothing is dialled
	for _, url := range []string{
		"mysql://ada:hunter2@127.0.0.1:1/snake",
		"host=127.0.0.1 password=hunter2",
		"postgres://ada:hunter2@127.0.0.1:1/snake",
		"postgres://ada:hunter2@127.0.0.1:port/snake",
		"postgres://ada:hunter2%zz@127.0.0.1:1/snake",
		"postgres://ada:a@hunter2@127.0.0.1:1/snake",
		"postgres://ada:1/hunter2@127.0.0.1:1/snake",
		"postgres://127.0.0.1:1/snake?password=hunter2&sslmode=perhaps",
	} {
		if _, err := Open(ctx, "", url); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got error %v", url, err)
		}
	}
}

func testWrongPassword(t *testing.T, right string) {
	wrong, err := url.Parse(right)
	ok(t, err)
	wrong.User = url.UserPassword(wrong.User.Username(), "hunter2")
	_, err = Open(t.Context(), "", wrong.String())
	mentions(t, err, "password authentication failed")
	equal(t, strings.Contains(err.Error(), "hunter2"), false)
}
