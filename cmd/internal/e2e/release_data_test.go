package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

func TestReleasedServerDataOpensInSQLite(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old release) { expectServerDataToOpen(t, startReleasedServer(t, old)) })
}

func TestReleasedServerDataOpensInPostgreSQL(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old release) {
		expectServerDataToOpen(t, startReleasedServer(t, old, "--database", startPostgres(t).URL))
	})
}

// expectServerDataToOpen has a released server store something of every kind,
// and then puts today's server in its place.
func expectServerDataToOpen(t *testing.T, s *testServer) {
	result := finishRankedGame(s.site)
	replay := "/api/v1/replays/" + result.Replay
	eventually(t, "the result and its replay", func() bool {
		return s.Get(replay).Status == http.StatusOK && strings.Contains(s.Get("/api/v1/scores?mode=classic").Body, "小明")
	})

	// A guest plays the same game further, to show how the save must go on.
	const smallPond = `,"private":true,"lockstep":true,"tick_ms":2000,"width":9,"height":9,"seed":1`
	twin := startRound(s.site, "twin", `"name":"ada","mode":"pond"`, smallPond)
	chaseFood(twin, 30)
	solo := startRound(s.site, "solo", soloPond, smallPond)
	chaseFood(solo, 10)
	save, saved := pauseAndSave(solo)
	solo.Send(`{"type":"leave"}`)
	solo.AwaitClose()
	if twin.Frame.Snakes[0].Score == saved.Snakes[0].Score {
		t.Fatal("nothing was eaten, so no new food is being compared")
	}

	answers := map[string]string{}
	for _, path := range []string{"history", "scores?mode=classic", "best?mode=classic&speed=hard", "saves", "saves/" + save} {
		answer := s.As(adasToken).Get("/api/v1/" + path)
		expectStatus(t, answer, http.StatusOK)
		answers["/api/v1/"+path] = answer.Body
	}
	recording := runProgram(t, clientEnv(t), binary(t, "snake-client"), "replay", s.URL+replay, "--json")

	ada, bob := startSharedPond(s.site)
	s.Stop()
	ada.AwaitClose()
	s.Program = ""
	s.Start()

	last := ada.Frame
	ada = resumeSeat(s.site, ada)
	expectSameBoard(t, "the live room", ada.Frame, last)
	awaitTicks(resumeSeat(s.site, bob), 2)

	for path, was := range answers {
		expectKept(t, path, was, s.As(adasToken).Get(path).Body)
	}
	expectStatus(t, s.As(adasToken).Get("/api/v1/replays"), http.StatusOK, result.Replay)
	expectKeptLines(t, "the replay", recording, runCommand(t, clientEnv(t), "snake-client", "replay", s.URL+replay, "--json"))

	loaded := loadSave(s.site, save)
	expectSameBoard(t, "the save", loaded.Frame, saved)
	chaseFood(loaded, 20)
	expectSameBoard(t, "the save, played on", loaded.Frame, twin.Frame)
}

func finishRankedGame(s site) *protocol.Frame {
	s.t.Helper()
	p := s.Join("", `"name":"小明","token":%q,"mode":"classic","speed":"hard","options":{"private":true}`, adasToken)
	p.Send(`{"type":"ready"}`)
	p.AwaitPhase(protocol.PhaseWaiting)
	p.Send(`{"type":"turn","dir":"up"}`)
	return p.AwaitPhase(protocol.PhaseOver)
}

func TestReleasedClientDataOpens(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old release) {
		was, is := old.binary(t, "snake-client"), binary(t, "snake-client")
		data, s := t.TempDir(), startServer(t)
		env := clientEnv(t, "SNAKE_DATA="+data)
		mustSucceed(t, runProgram(t, env, was, "import", iniFixture))
		mustSucceed(t, runProgram(t, env, was, "import", iniFixture, s.Address))
		c := startTerminal(t, 80, 24, env, was, "--mode", "classic", "--speed", "hard")
		c.AwaitText("Press a direction")
		c.Press("Up")
		c.AwaitText("Play again?")
		c.Press("C-c")
		c.Wait()
		scores := runProgram(t, env, was, "scores", "--json")
		mustContain(t, scores.Stdout, "classic")

		expectKept(t, "the scores", scores.Stdout, mustSucceed(t, runProgram(t, env, is, "scores", "--json")))
		// Only the right token finds a save, on this machine or on a server.
		for _, address := range [][]string{nil, {s.Address}} {
			out := t.TempDir()
			mustSucceed(t, runProgram(t, env, is, append([]string{"export", out}, address...)...))
			if got := iniFolder(t, out); !maps.Equal(got, iniFolder(t, iniFixture)) {
				t.Errorf("the save at %v came out as %q", address, got)
			}
		}
	})
}

// The client writes out every setting at the first change, and names the file
// as it ends if there is anything in it that it does not know.
func TestReleasedClientSettingsRemain(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old release) {
		data, s := t.TempDir(), startServer(t)
		env, file := clientEnv(t, "SNAKE_DATA="+data), filepath.Join(data, "settings.toml")
		c := startTerminal(t, 80, 24, env, old.binary(t, "snake-client"))
		for _, step := range [][2]string{{"Press any key", "Space"}, {"Settings", "7"}, {"Theme", "Enter"}, {"see this name", "X"}, {"testerX", "Enter"}} {
			c.AwaitText(step[0])
			c.Press(step[1])
		}
		var written []byte
		eventually(t, "the settings file", func() bool {
			written, _ = os.ReadFile(file)
			return len(written) > 0
		})
		mustContain(t, string(written), "testerX", "[keys]")

		eve := s.Join("den", `"name":"eve"`)
		c = startTerminal(t, 200, 50, env, binary(t, "snake-client"), s.Address, "--room", "den")
		eve.AwaitFrame("the name from the settings", func(f *protocol.Frame) bool { return snakeNamed(f, "testerX") != nil })
		c.Press("C-c")
		if code, screen := c.Wait(), c.Screen(); code != 0 || strings.Contains(screen, filepath.Base(file)) {
			t.Errorf("the client exits with %d, and says:\n%s", code, screen)
		}
	})
}

func expectKeptLines(t *testing.T, what string, was, is outcome) {
	t.Helper()
	asList := func(got outcome) string {
		return "[" + strings.ReplaceAll(strings.TrimSpace(mustSucceed(t, got)), "\n", ",") + "]"
	}
	expectKept(t, what, asList(was), asList(is))
}

// expectKept expects all of some JSON to be there still. Objects may have gained fields.
func expectKept(t *testing.T, what, was, is string) {
	t.Helper()
	if lost := firstLoss(*decodeAs[any](t, []byte(was)), *decodeAs[any](t, []byte(is))); lost != "" {
		t.Errorf("%s: %s", what, lost)
	}
}

func firstLoss(was, is any) string {
	switch was := was.(type) {
	case map[string]any:
		fields, _ := is.(map[string]any)
		for name, value := range was {
			if lost := firstLoss(value, fields[name]); lost != "" {
				return "." + name + lost
			}
		}
		return ""
	case []any:
		if items, _ := is.([]any); len(items) == len(was) {
			for i := range was {
				if lost := firstLoss(was[i], items[i]); lost != "" {
					return fmt.Sprintf("[%d]%s", i, lost)
				}
			}
			return ""
		}
	default:
		if was == is {
			return ""
		}
	}
	return fmt.Sprintf(" was %v and is %v", was, is)
}
