package e2e

import (
	"image/gif"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"snake.example/snake/protocol"
)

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
		// Whichever way it goes, a wall is near.
		truth := watchRound(watcher)
		if f := watcher.Frame; f.Day == "" || len(f.Walls) == 0 || f.Snakes[0].Death.Cause != protocol.CauseWall {
			t.Fatalf("the round ended as %+v", f)
		}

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
