package tokens

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func TestClientsThatStartTogetherAgreeOnOneTokenForEachServer(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	var got [12]string
	var clients sync.WaitGroup
	for i := range got {
		clients.Go(func() { got[i], _ = For(dir, fmt.Sprint("server", i%3)) })
	}
	clients.Wait()
	for i, token := range got {
		if kept, err := For(dir, fmt.Sprint("server", i%3)); err != nil || token != kept || token == got[(i+1)%3] {
			t.Errorf("client %d got %q, and %q is kept (%v)", i, token, kept, err)
		}
	}
	if info, err := os.Stat(filepath.Join(dir, fileName)); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file is %v, %v", info, err)
	}
}

func TestOpensTheFixture(t *testing.T) {
	if token, err := For("testdata", "https://example.org"); token != "an-example-token-for-example-org" {
		t.Errorf("got %q, %v", token, err)
	}
}

func TestLeavesAFileThatItCannotReadUntouched(t *testing.T) {
	for text, want := range map[string]string{
		`{"version":2,"tokens":[]}`:            "newer",
		`{"version":1,"tok`:                    "damaged",
		`{"version":1,"tokens":{"a":"short"}}`: "damaged",
		`null`:                                 "damaged",
	} {
		path := filepath.Join(t.TempDir(), fileName)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := For(filepath.Dir(path), "b")
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || string(after) != text {
			t.Errorf("%s: got %v, and the file holds %s", text, err, after)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"version":1,"tokens":{"a":"0123456789abcdef"}}`)
	f.Fuzz(func(t *testing.T, text string) {
		kept, err := parse(fileName, []byte(text))
		if err != nil {
			return
		}
		kept.Tokens["new"] = "0123456789abcdef"
		for server, token := range kept.Tokens {
			if len(token) < 16 {
				t.Fatalf("%q has the token %q", server, token)
			}
		}
	})
}
