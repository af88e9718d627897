package e2e

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualsFirstBotPlaysWithoutFoodAndItsFixHelps(t *testing.T) {
	t.Parallel()
	page, _ := os.ReadFile(projectRoot + "/docs/bots.md")
	code := regexp.MustCompile("(?s)```python\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(code) < 2 {
		t.Fatalf("the page has %d programs", len(code))
	}
	const place = "default=0)\n"
	class := classFolder(t, map[string]string{"first.py": code[0][1], "fixed.py": strings.Replace(code[0][1], place, place+code[1][1], 1)})
	need(t, "python3")
	got, table := standings(t, "--bots-from", class, "--mode", "tron", "--games", "2", "--jobs", "1", "--timeout", "1m")
	if table["first"]["crashes"]+table["fixed"]["crashes"] != 0 || table["fixed"]["wins"] != 2 {
		t.Errorf("the table is %v:\n%s", table, got.Stderr)
	}
	mustContain(t, got.Stderr, "Game 1, tick 0: first wrote: head (")
}
