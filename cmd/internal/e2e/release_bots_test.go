package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// missingFrom names the first part of old that is not in fresh, which may have more fields.
func missingFrom(old, fresh any) string {
	switch old := old.(type) {
	case map[string]any:
		fields, _ := fresh.(map[string]any)
		for name, value := range old {
			if missing := missingFrom(value, fields[name]); missing != "" {
				return "." + name + missing
			}
		}
		// Released fields that are left out when false must stay so.
		for _, name := range []string{"bot", "ready", "ranked", "away", "benched"} {
			if fields[name] != old[name] {
				return "." + name + " has appeared"
			}
		}
	case []any:
		items, _ := fresh.([]any)
		if len(items) != len(old) {
			return fmt.Sprintf(" has %d items, not %d", len(items), len(old))
		}
		for i := range old {
			if missing := missingFrom(old[i], items[i]); missing != "" {
				return fmt.Sprintf("[%d]%s", i, missing)
			}
		}
	default:
		if fresh != old {
			return fmt.Sprintf(" is %v, not %v", fresh, old)
		}
	}
	return ""
}

// withoutOpening returns a list of one first frame, less where its snakes and food lie.
func withoutOpening(first any) []any {
	frame := first.(map[string]any)
	delete(frame, "food")
	for _, snake := range frame["snakes"].([]any) {
		snake := snake.(map[string]any)
		snake["body"], snake["dir"] = len(snake["body"].([]any)), nil
	}
	return []any{frame}
}

// extends reports whether each line of an old table begins one of the fresh one's.
// Ratings may put the bots in another order than win rates did.
func extends(fresh, old string) bool {
	for line := range strings.Lines(old) {
		if !strings.Contains("\n"+fresh, "\n"+strings.TrimSuffix(line, "\n")) {
			return false
		}
	}
	return strings.Count(fresh, "\n") == strings.Count(old, "\n")
}

func TestReleasedTournamentsGiveTheSameTableAndFrames(t *testing.T) {
	need(t, "sh")
	forEachRelease(t, func(t *testing.T, old release) {
		// Where snakes return, only programs play: the release's built-in bots could not see where one was about to.
		left := "sh " + scratchFile(t, "left.sh", `while read -r f; do echo left; done`)
		for mode, rivals := range map[string][2]string{
			"battlesnake": {"easy", "normal"}, "survival": {"easy", "normal"}, "race": {left, left}, "arena": {left, left},
		} {
			play := func(program string) (table string, frames []any) {
				log := filepath.Join(t.TempDir(), "frames")
				script := scratchFile(t, "bot.sh", `while read -r f; do echo "$f" >>`+log+`; echo up; done`)
				table = mustSucceed(t, runProgram(t, clientEnv(t), program, "tournament", "--mode", mode, "--games", "3", "--jobs", "1",
					"--max-ticks", "60", "--timeout", "30s", "--bot", "a="+rivals[0], "--bot", "b="+rivals[1], "--bot", "up=sh "+script))
				lines, _ := os.ReadFile(log)
				list := "[" + strings.ReplaceAll(strings.TrimSpace(string(lines)), "\n", ",") + "]"
				if err := json.Unmarshal([]byte(list), &frames); err != nil || len(frames) == 0 {
					t.Fatalf("%s gave the bot %q (%v)", program, lines, err)
				}
				return table, frames
			}
			oldTable, oldFrames := play(old.binary(t, "snake-client"))
			table, frames := play(binary(t, "snake-client"))
			if mode == "battlesnake" {
				// The release's opening was not the official one, so the games part at once.
				oldFrames, frames, oldTable = withoutOpening(oldFrames[0]), withoutOpening(frames[0]), table
			}
			if missing := missingFrom(oldFrames, frames); missing != "" || !extends(table, oldTable) {
				t.Errorf("%s: frames%s; the tables are\n%s%s", mode, missing, oldTable, table)
			}
		}
	})
}
