package ssh

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Package e2e visits the whole server with OpenSSH.

func TestTheHostKeyIsMadeOnceAndOnlyItsOwnerReadsIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "key")
	first, err := loadHostKey(path)
	if err != nil {
		t.Fatal(err)
	}
	again, _ := loadHostKey(path)
	other, _ := loadHostKey(path + "2")
	player := other.signer.PublicKey()
	if first.token(player) != again.token(player) || first.token(player) == other.token(player) {
		t.Error("a player's token must depend on the host key, and on nothing else")
	}
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the key's mode is %v", info.Mode())
	}
}

func TestADamagedHostKeyIsNamedAndKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key")
	if err := os.WriteFile(path, []byte("half a key"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := loadHostKey(path)
	if kept, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), path) || string(kept) != "half a key" {
		t.Errorf("the error is %v, and the file holds %q", err, kept)
	}
}

func TestKeysPassAndWhatHasNoEndDoesNot(t *testing.T) {
	const ordinary = "wasd小\x1b\x1b[A\x1bOB\x1b[1;5C\r\x1b]11;rgb:ffff/ffff/ffff\x1b\\"
	for input, want := range map[string]string{
		ordinary:                          ordinary,
		"\x1b]typing":                     "\x1b\\typing",
		"\x1b[65;30;97;1;0;65535_w":       "\x1b[65;30;97;1;0;65535\x18w",
		"\x1b[" + strings.Repeat("1", 33): "\x1b[" + strings.Repeat("1", 31) + "\x181",
	} {
		if got := new(keyFilter).pass([]byte(input)); string(got) != want {
			t.Errorf("%q passes as %q", input, got)
		}
	}
}

func TestTheScreenSizeIsClamped(t *testing.T) {
	term := newTty(nil, nil)
	term.resize(1<<31, 1000)
	if size, _ := term.WindowSize(); size.Width != maxColumns || size.Height != maxRows {
		t.Errorf("the size is %+v", size)
	}
}

// FuzzKeyFilter checks that no string is opened but the one that is whole.
func FuzzKeyFilter(f *testing.F) {
	f.Add([]byte("w\x1b[A\x1b]11;rgb:00/00/00\a\x1b_x"), uint8(3))
	f.Fuzz(func(t *testing.T, input []byte, split uint8) {
		var filter keyFilter
		at := min(int(split), len(input))
		passed := append(filter.pass(input[:at]), filter.pass(input[at:])...)
		for i := range passed {
			if rest := passed[i:]; len(rest) > 1 && rest[0] == escape && bytes.ContainsAny(rest[1:2], "]X^_") && !backgroundAnswer.Match(rest) {
				t.Errorf("%q passes as %q", input, passed)
			}
		}
	})
}
