package e2e

import (
	"image/gif"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"snake.example/snake/protocol"
)

// awaitReturn is for a snake that goes straight on, since a wall is near whichever way that is.
func awaitReturn(p *player) {
	p.t.Helper()
	p.AwaitFrame("a crash", func(f *protocol.Frame) bool { return f.Day != "" && f.Snakes[0].Death.Cause == protocol.CauseWall })
	p.AwaitFrame("the return", func(f *protocol.Frame) bool { return f.Snakes[0].Alive })
}

func TestAReleasedTerminalPlaysTheDailyCourse(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old release) {
		s, client := startServer(t), old.binary(t, "snake-client")
		c := startTerminal(t, 80, 24, clientEnv(t), client, s.Address, "--room", "den", "--mode", "daily", "--speed", "hard", "--name", "ada")
		c.AwaitText("ada")
		watcher := s.Join("den", `"name":"zed","watch":true`)
		c.Press("Enter")
		watcher.AwaitPhase(protocol.PhaseWaiting)
		c.AwaitText("Press a direction")
		c.Press("Up")
		awaitReturn(watcher)

		// A released terminal can't end a round, so the replay is of another's run.
		runner := s.Join("nest", `"name":"bob","mode":"daily","options":{"tick_ms":20}`)
		watcher = s.Join("nest", `"name":"zed","watch":true`)
		runner.Send(`{"type":"ready"}`)
		runner.AwaitPhase(protocol.PhaseWaiting)
		runner.Send(`{"type":"turn","dir":"up"}`)
		awaitReturn(runner)
		runner.Send(`{"type":"end"}`)
		truth := watchRound(watcher)

		replay, picture := "/api/v1/replays/"+watcher.Frame.Replay, filepath.Join(t.TempDir(), "run.gif")
		eventually(t, "the replay", func() bool { return s.Get(replay).Status == http.StatusOK })
		replayed := mustSucceed(t, runProgram(t, clientEnv(t), client, "replay", s.URL+replay, "--json"))
		expectTicks(t, "as replayed", decodeFrames(t, replayed), truth, len(truth))
		mustSucceed(t, runProgram(t, clientEnv(t), binary(t, "snake-client"), "replay", s.URL+replay, "--gif", picture))
		file, err := os.Open(picture)
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		if film, err := gif.DecodeAll(file); err != nil || len(film.Image) < 3 {
			t.Errorf("the GIF has under three pictures, or is damaged: %v", err)
		}
	})
}
