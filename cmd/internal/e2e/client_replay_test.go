package e2e

import (
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

// replayFixture is a three-minute race of eight in format 1, as the server recorded it.
const replayFixture = "testdata/race-1.replay"

func TestTheReplayOfFormat1Opens(t *testing.T) {
	t.Parallel()
	lines := strings.Split(strings.TrimSpace(mustSucceed(t, runCommand(t, clientEnv(t), "snake-client", "replay", replayFixture, "--json"))), "\n")
	last := decodeAs[protocol.Frame](t, []byte(lines[len(lines)-1]))
	if len(lines) != 1501 || last.Tick != 1500 || len(last.Snakes) != 8 || last.Snake(last.Winners[0]).Score != 62 {
		t.Errorf("%d frames end with %s", len(lines), lines[len(lines)-1])
	}
}

func TestAWholeRaceOfEightIsReplayedAsSeenFromUnderThirtyKB(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	// A race lasts 1,500 ticks at any speed, and lockstep hurries them further.
	p := s.Join("otter", `"name":"ada","options":{"bots":8,"target":10000,"lockstep":true,"tick_ms":20,"countdown":0,"seed":1}`)
	p.Send(`{"type":"ready"}`)
	seen := map[int]*protocol.Frame{}
	for f := p.AwaitPhase(protocol.PhasePlaying); f.Phase != protocol.PhaseOver; f = p.Frame {
		if me := f.Snake(p.You); seen[f.Tick] == nil && me.Alive {
			p.Send(`{"type":"turn","dir":%q,"tick":%d}`, me.Dir, f.Tick+1)
		}
		seen[f.Tick] = f
		p.Await("frame")
	}
	if file := s.Get("/api/v1/replays/" + p.Frame.Replay).Body; p.Frame.Tick != 1500 || len(file) >= 30_000 {
		t.Errorf("%d ticks take %d bytes", p.Frame.Tick, len(file))
	}
	played := map[int]*protocol.Frame{}
	for line := range strings.Lines(mustSucceed(t, runCommand(t, clientEnv(t), "snake-client", "replay", s.URL+"/replay/"+p.Frame.Replay, "--json"))) {
		f := decodeAs[protocol.Frame](t, []byte(line))
		played[f.Tick] = f
	}
	for tick, f := range seen {
		if played[tick] == nil || !played[tick].Equal(f) {
			t.Fatalf("tick %d was seen as\n%+v\nand is replayed as\n%+v", tick, f, played[tick])
		}
	}
}

func TestTheViewerPausesStepsAndFindsCrashes(t *testing.T) {
	t.Parallel()
	c := startClient(t, clientEnv(t), "replay", replayFixture)
	c.AwaitText("Replay", "/ 3:00")
	c.Press("Space")
	paused := c.AwaitText("paused")
	c.Press(".")
	eventually(t, "the next frame", func() bool { return c.Screen() != paused })
	c.Press("n")
	c.AwaitText("XX")
	c.Press("Escape")
	if c.Wait() != 0 {
		t.Error("leaving the viewer is a failure")
	}
}

func TestAReplayBecomesAnAnimationOfItsOwnLength(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "race.gif")
	mustSucceed(t, runCommand(t, clientEnv(t), "snake-client", "replay", replayFixture, "--gif", path, "--from", "6s", "--to", "12s"))
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	animation, err := gif.DecodeAll(file)
	if err != nil {
		t.Fatal(err)
	}
	hundredths := 0
	for _, delay := range animation.Delay[:len(animation.Delay)-1] {
		hundredths += delay
	}
	if len(animation.Image) < 50 || hundredths < 580 || hundredths > 620 {
		t.Errorf("6 s became %d pictures in %d hundredths of a second", len(animation.Image), hundredths)
	}
}

func TestTheReplayCommandNamesWhatIsWrongWithAFile(t *testing.T) {
	t.Parallel()
	whole, err := os.ReadFile(replayFixture)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		content, wants string
		code           int
	}{
		{string(whole[:len(whole)/2]), "cut off", 0},
		{"snake-replay 2\n", "newer", 1},
		{"GIF89a and so on, for some length", "not a", 1},
	} {
		got := runCommand(t, clientEnv(t), "snake-client", "replay", scratchFile(t, "a.replay", test.content), "--json")
		if mustContain(t, got.Stderr, test.wants); got.Code != test.code || (got.Stdout != "") != (test.code == 0) {
			t.Errorf("a file that is %s exits with %d after %d bytes", test.wants, got.Code, len(got.Stdout))
		}
	}
}
