package sparring

import (
	"os"
	"path/filepath"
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
