package report

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"snake.example/snake/client/bots"
)

func TestOfTooManyNotesTheLatestAreKept(t *testing.T) {
	var log moveLog
	for tick := range 100 {
		log.add(bots.Move{Tick: tick, Notes: strings.Repeat("x", 1024)})
	}
	if log.notesFrom != 36 || log.moves[35].Notes != "" || len(log.moves[36].Notes) != 1024 || len(log.moves) != 100 {
		t.Errorf("the notes begin at move %d of %d", log.notesFrom, len(log.moves))
	}
}

func TestOnlyAReportsOwnFilesAreReplaced(t *testing.T) {
	dir := t.TempDir()
	write := func(name string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := Open(dir); err != nil {
		t.Fatal(err)
	}
	write("games/7.js")
	write("games/chess.js")
	site, err := Open(dir)
	if err != nil || site.Clear() != nil {
		t.Fatalf("a second report gives %v", err)
	}
	if left, _ := os.ReadDir(filepath.Join(dir, "games")); len(left) != 1 || left[0].Name() != "chess.js" {
		t.Errorf("the games are now %v", left)
	}
	write("index.html")
	if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), "not a report") {
		t.Errorf("someone's own page gives %v", err)
	}
}
