package store

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestNothingIsAcknowledgedOnceAFileHasGone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows deletes no file that is open")
	}
	for name, harm := range map[string]func(path string) error{
		"the folder": func(path string) error { return os.RemoveAll(filepath.Dir(path)) },
		"the file":   os.Remove,
		"the log":    func(path string) error { return os.Remove(path + "-wal") },
		"replaced": func(path string) error {
			ok(t, os.WriteFile(path+".new", contents(t, path), 0o600))
			return os.Rename(path+".new", path)
		},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "data", FileName)
			s := open(t, "sqlite:"+path)
			ok(t, put(t, s, Save{ID: "a", Player: "ada"}))
			ok(t, harm(path))
			is(t, put(t, s, Save{ID: "b", Player: "ada"}), ErrGone)
			_, err := s.Write(t.Context(), []Update{solo(1, "ada", "easy", 1)})
			is(t, err, ErrGone)
		})
	}
}

func TestALargeFileIsWrittenToOnlyIfItIsSound(t *testing.T) {
	path := filepath.Join(t.TempDir(), FileName)
	s := open(t, "sqlite:"+path)
	for n := range maxCheckedAtStart>>20 + 1 {
		write(t, s, Update{Replay: &Replay{ID: fmt.Sprint(n), Data: make([]byte, 1<<20)}})
	}
	ok(t, s.Close())
	s = open(t, "sqlite:"+path)
	write(t, s, solo(1, "ada", "easy", 1))
	ok(t, s.Close())

	// No query below reads this page.
	damaged := contents(t, path)
	copy(damaged[8<<20:], bytes.Repeat([]byte("x"), 4096))
	ok(t, os.WriteFile(path, damaged, 0o600))
	s = open(t, "sqlite:"+path)
	is(t, put(t, s, Save{ID: "a", Player: "ada"}), ErrDamaged)
	_, err := s.Write(t.Context(), []Update{solo(2, "ada", "easy", 1)})
	is(t, err, ErrDamaged)
	equal(t, scoreNames(t, s, ""), []string{"game1"})
	ok(t, s.Close())
	equal(t, bytes.Equal(contents(t, path), damaged), true)

	// One that opening would change is checked first.
	unlogged := bytes.Clone(damaged)
	unlogged[18], unlogged[19] = 1, 1 // the header's mark of a write-ahead log
	ok(t, os.WriteFile(path, unlogged, 0o600))
	_, err = Open(t.Context(), "", "sqlite:"+path)
	is(t, err, ErrDamaged)
	equal(t, bytes.Equal(contents(t, path), unlogged), true)
}

func TestDamageThatAQueryMeetsEndsAllWriting(t *testing.T) {
	path := filepath.Join(t.TempDir(), FileName)
	s := open(t, "sqlite:"+path)
	write(t, s, Update{Replay: &Replay{ID: "r", Data: make([]byte, 4<<20)}})
	ok(t, s.Close())
	s = open(t, "sqlite:"+path)
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	ok(t, err)
	defer file.Close()
	_, err = file.WriteAt(bytes.Repeat([]byte("x"), 3<<20), 1<<20)
	ok(t, err)
	_, err = s.Replay(t.Context(), "r")
	is(t, err, ErrDamaged)
	is(t, put(t, s, Save{ID: "a", Player: "ada"}), ErrDamaged)
}
