package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

// acrossReleases runs test with each released client on today's server, and
// with today's client on each released server.
func acrossReleases(t *testing.T, test func(t *testing.T, old release, client string, s *testServer)) {
	forEachRelease(t, func(t *testing.T, old release) {
		t.Run("old client", func(t *testing.T) {
			t.Parallel()
			test(t, old, old.binary(t, "snake-client"), startServer(t))
		})
		t.Run("old server", func(t *testing.T) {
			t.Parallel()
			test(t, old, binary(t, "snake-client"), startReleasedServer(t, old))
		})
	})
}

func startReleasedServer(t *testing.T, old release, args ...string) *testServer {
	t.Helper()
	s := newServer(t, args...)
	s.Program = old.binary(t, "snake-server")
	s.Start()
	return s
}

// describeBoard says what lies on the board, in the fields that every release has.
func describeBoard(f *protocol.Frame) string {
	text := fmt.Sprintf("tick %d of %s on %d×%d; walls %v, traps %v, hazards %v", f.Tick, f.Mode, f.Width, f.Height, f.Walls, f.Traps, f.Hazards)
	for _, food := range f.Food {
		text += fmt.Sprintf("; food of %d at %d,%d", food.Size, food.X, food.Y)
	}
	for _, s := range f.Snakes {
		text += fmt.Sprintf("; snake %d, %s, alive %t, score %d, health %d, %v %v", s.ID, s.Name, s.Alive, s.Score, s.Health, s.Body, s.Death.Cause)
	}
	return text
}

func expectSameBoard(t *testing.T, what string, got, want *protocol.Frame) {
	t.Helper()
	if describeBoard(got) != describeBoard(want) {
		t.Fatalf("%s differs:\ngot  %s\nwant %s", what, describeBoard(got), describeBoard(want))
	}
}

func decodeFrames(t *testing.T, lines string) (frames []*protocol.Frame) {
	t.Helper()
	for line := range strings.Lines(lines) {
		frames = append(frames, decodeAs[protocol.Frame](t, []byte(line)))
	}
	return frames
}

func TestReleasedAndNewTerminalsPlayOnEachOthersServers(t *testing.T) {
	acrossReleases(t, func(t *testing.T, _ release, client string, s *testServer) {
		// Nothing dies in the pond, so a slow machine can't end the round early.
		zoe := s.Join("den", `"name":"zoe","mode":"pond","options":{"countdown":0}`)
		tap := startTap(t, s.Address)
		c := startTerminal(t, 80, 24, clientEnv(t), client, tap.Address, "--room", "den", "--name", "ada")
		zoe.AwaitFrame("the terminal's player", func(f *protocol.Frame) bool { return snakeNamed(f, "ada") != nil })
		c.AwaitText("zoe")
		zoe.Send(`{"type":"ready"}`)
		c.Press("Enter")
		zoe.AwaitPhase(protocol.PhasePlaying)

		for range 3 {
			steps, screen := tap.Steps.Load(), c.Screen()
			eventually(t, "five more steps", func() bool { return tap.Steps.Load() >= steps+5 })
			eventually(t, "the screen to move", func() bool { return c.Screen() != screen })
			key, want := "Up", protocol.Up
			if heading := snakeNamed(zoe.Frame, "ada").Dir; heading == protocol.Up || heading == protocol.Down {
				key, want = "Left", protocol.Left
			}
			c.Press(key)
			zoe.AwaitFrame("the terminal's turn", func(f *protocol.Frame) bool { return snakeNamed(f, "ada").Dir == want })
		}
		if sockets := tap.Sockets.Load(); sockets != 1 {
			t.Errorf("the client connected %d times", sockets)
		}
	})
}

// A watcher's whole frames are the truth here. The bot must be given the same
// from its client's steps, and the client must find the same in the replay.
func TestReleasedAndNewBotsAndReplaysAgreeWithEachOthersServers(t *testing.T) {
	acrossReleases(t, func(t *testing.T, old release, client string, s *testServer) {
		for mode, options := range map[string]string{
			"race":     `"bots":3,"target":8`,
			"survival": `"bots":3,"width":12,"height":12`,
			"tron":     `"bots":3,"width":20,"height":20`,
			"garden":   `"target":6`,
			"party":    `"bots":3,"target":20`,
		} {
			if mode == "party" && client == binary(t, "snake-client") {
				continue // the first release's server lacks it
			}
			speed := protocol.Normal
			if mode == "garden" && client == old.binary(t, "snake-client") {
				speed = protocol.Rising
			}
			maker := s.Join(mode, `"name":"eve","mode":%q,"speed":%q,"options":{%s,"bot_level":"easy","lockstep":true,"tick_ms":2000,"countdown":0,"seed":1,"max_players":4}`,
				mode, speed, options)
			watcher, tap := s.Join(mode, `"name":"zed","watch":true`), startTap(t, s.Address)
			given := filepath.Join(t.TempDir(), "frames")
			bot := startProcess(t, clientEnv(t), client, "bot", tap.Address, "--room", mode, "--name", "ada", "--rounds", "1", "--",
				need(t, "sh"), "-c", `tee "$0" | "$@"`, given, need(t, "python3"), filepath.Join(old.source(), "cmd/examples/bot.py"))
			maker.AwaitFrame("the bot", func(f *protocol.Frame) bool { return snakeNamed(f, "ada") != nil })
			maker.Send(`{"type":"leave"}`)
			truth := watchRound(watcher)
			if code := bot.Wait(); code != 0 || tap.Sockets.Load() != 1 {
				t.Fatalf("%s: the bot's client connected %d times, and exits with %d", mode, tap.Sockets.Load(), code)
			}
			if steps := int(tap.Steps.Load()); steps < len(truth)/2 {
				t.Errorf("%s: only %d of %d ticks came as steps", mode, steps, len(truth))
			}
			if score := snakeNamed(watcher.Frame, "ada").Score; mode == "garden" && score < 6 {
				t.Errorf("alone in the garden, the bot scored only %d", score)
			}
			if mode == "party" && !slices.ContainsFunc(slices.Collect(maps.Values(truth)), hasBonus) {
				t.Error("the party had no bonus")
			}
			lines, err := os.ReadFile(given)
			if err != nil {
				t.Fatal(err)
			}
			expectTicks(t, mode+" as the bot saw it", decodeFrames(t, string(lines)), truth, 3)

			replay := "/api/v1/replays/" + watcher.Frame.Replay
			eventually(t, "the replay", func() bool { return s.Get(replay).Status == http.StatusOK })
			replayed := mustSucceed(t, runProgram(t, clientEnv(t), client, "replay", s.URL+replay, "--json"))
			expectTicks(t, mode+" as replayed", decodeFrames(t, replayed), truth, len(truth))
		}
	})
}

func hasBonus(f *protocol.Frame) bool {
	return slices.ContainsFunc(f.Food, func(food protocol.Food) bool { return food.Kind != "" })
}

// watchRound returns the first frame of each tick after the start.
func watchRound(watcher *player) map[int]*protocol.Frame {
	watcher.t.Helper()
	frames := map[int]*protocol.Frame{}
	watcher.AwaitFrame("the round's end", func(f *protocol.Frame) bool {
		if f.Tick > 0 && frames[f.Tick] == nil {
			frames[f.Tick] = f
		}
		return f.Phase == protocol.PhaseOver
	})
	return frames
}

// expectTicks expects frames to show at least so many ticks of a round, all true.
func expectTicks(t *testing.T, what string, frames []*protocol.Frame, truth map[int]*protocol.Frame, least int) {
	t.Helper()
	shown := map[int]bool{}
	for _, f := range frames {
		if truth[f.Tick] != nil && !shown[f.Tick] {
			shown[f.Tick] = true
			expectSameBoard(t, what, f, truth[f.Tick])
		}
	}
	if len(shown) < least {
		t.Errorf("%s has %d ticks, want %d", what, len(shown), least)
	}
}
