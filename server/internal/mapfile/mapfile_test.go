package mapfile

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
)

func TestAMapIsFoundAsItsAuthorKnowsItAndNoFileIsLeftOutInSilence(t *testing.T) {
	dir, open := t.TempDir(), strings.Repeat(".........\n", 9)
	halves := ".>.......\n" + open + "#########\n" + open + ".......<.\n"
	for name, text := range map[string]string{"My Maze.TXT": open, "halves.map": halves, "pit.text": open, "!.txt": open, ".DS_Store": "", "A.txt": open, "a.map": open} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var skipped []string
	maps, err := Load(dir, func(file, _ string) { skipped = append(skipped, filepath.Base(file)) })
	if err != nil || !slices.Equal(skipped, []string{"!.txt", "A.txt", "pit.text"}) {
		t.Fatalf("left out %q (%v)", skipped, err)
	}
	for _, test := range []struct{ mode, asked, name, refusal string }{
		{mode: "race", asked: "My Maze", name: "my-maze"},
		{mode: "race", asked: "My Maze.TXT", name: "my-maze"},
		{mode: "race", asked: "Ring", name: "ring"},
		{mode: "wrapped", asked: "halves", name: "halves"},
		{mode: "race", asked: "halves", refusal: "line 21, column 8: this start is walled off"},
		{mode: "race", asked: "pit", refusal: "rooms, my-maze, a, halves."},
	} {
		rules, refusal := match.Resolve(test.mode, "", protocol.Options{Map: test.asked}, maps)
		if refusal == nil && rules.Status().Map != test.name || refusal != nil && (test.refusal == "" || !strings.Contains(refusal.Message, test.refusal)) {
			t.Errorf("%s on %s gives the map %q, and %v", test.mode, test.asked, rules.Options.Map, refusal)
		}
	}
}
