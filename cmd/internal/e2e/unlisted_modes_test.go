package e2e

import (
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

func TestBattlesnakesVariantsArePlayedByNameAndAreInNoMenu(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	var info protocol.Info
	s.GetJSON("/api/v1/info", &info)
	if len(info.Unlisted) != 3 {
		t.Fatalf("the unlisted modes are %+v", info.Unlisted)
	}
	for i, mode := range []string{"wrapped", "constrictor"} {
		if got := info.Unlisted[i]; got.Name != mode || got.Wrap != (mode == "wrapped") {
			t.Errorf("%s is described as %+v", mode, got)
		}
		watcher := s.Join(mode, `"name":"eve","watch":true,"mode":"`+mode+`"`)
		if f := watcher.Frame; f.Mode != mode || !f.Lockstep {
			t.Errorf("a room of %s has the frame %+v", mode, f)
		}
		table := mustSucceed(t, runProgram(t, clientEnv(t), binary(t, "snake-client"),
			"tournament", "--mode", mode, "--games", "2", "--bot", "a=easy", "--bot", "b=normal"))
		if !strings.Contains(table, mode) {
			t.Errorf("a tournament of %s printed\n%s", mode, table)
		}
	}
}
