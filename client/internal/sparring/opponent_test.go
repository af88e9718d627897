package sparring

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"snake.example/snake/client/bots"
)

func TestEveryFormOfASpecGivesANamedOpponent(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{"first.sh", "my bot.sh", "a=b.sh", "ada/main.sh"} {
		if os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, []byte("echo up\n"), 0o666) != nil {
			t.Fatal("can't write", path)
		}
	}
	programs := bots.NewContest()
	defer programs.Close()
	for spec, want := range map[string]string{
		"first.sh": "first", "./my bot.sh": "my bot", "a=b.sh": "a=b", "ada": "ada", "ada/main.sh": "ada", "sh first.sh": "first",
		"mine=sh first.sh": "mine", "mine=first.sh": "mine", "DEPTH=3 sh first.sh": "first", "sh first.sh --depth=3": "first",
		"http://localhost:8000/?a=b": "bot", "missing.py": "bot", "Hard": "hard", "rival=easy": "easy",
	} {
		if o, err := prepare(t.Context(), programs, spec); err != nil || o.name+o.level != want || (o.bot == nil) != (o.level != "") {
			t.Errorf("%s gives %+v (%v)", spec, o, err)
		}
	}
	if o, err := prepare(t.Context(), programs, "mine="); err == nil {
		t.Errorf("no command gives %+v", o)
	}
}

func TestASpecThatNamesNothingToPlayIsRefusedWithTheCause(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("sh is not installed")
	}
	t.Chdir(t.TempDir())
	if os.WriteFile("first.sh", nil, 0o666) != nil || os.WriteFile("notes.txt", nil, 0o666) != nil || os.Mkdir("ada", 0o777) != nil {
		t.Fatal("can't write the files")
	}
	hangsUp := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer hangsUp.Close()
	for spec, want := range map[string]string{
		"first.sh": "", "mine=sh first.sh": "", "X=1 sh 'first.sh'": "", "cd ada && sh later.sh": "", "Easy": "", "sh": "",
		"typo.py": `no file, folder or program called "typo.py"`, "mine=./typo": `"./typo"`, "my bot (1).py": `"my bot (1).py"`,
		"pyhton3 first.sh": `no program called "pyhton3"`, "sh typo.sh": `no file "typo.sh"`, "notes.txt": "is not Python", "ada": "has no program",
		"ftp://x": "not a bot's URL", hangsUp.URL: "Is it running?", "mine=": "empty",
	} {
		if err := Check(t.Context(), spec); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", spec, err)
		}
	}
}
