package e2e

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

// inPage runs the body of an async function that can load the page's modules.
func (b *browser) inPage(body string, args ...any) string {
	b.t.Helper()
	return b.Eval(`(async () => {
		const load = (path) => import(new URL(path, document.querySelector("link[rel=icon]").href));
		const bytes = (text) => Uint8Array.from(atob(text), (c) => c.charCodeAt(0));` + fmt.Sprintf(body, args...) + `})()`)
}

// playInBrowser returns the frames that the page reads from a replay file, and whether it is cut off.
func playInBrowser(page *browser, file []byte) (frames []string, cutOff bool) {
	lines := strings.Split(page.inPage(`
		const replay = await (await load("protocol/replay.js")).Replay.read(new Blob([bytes(%q)]));
		return [replay.cutOff, ...Array.from({length: replay.length}, (_, i) => JSON.stringify(replay.frame(i)))].join("\n")`,
		base64.StdEncoding.EncodeToString(file)), "\n")
	return lines[1:], lines[0] == "true"
}

// placesFixture is a replay whose gzip header holds extensions.
const placesFixture = projectRoot + "/protocol/replay/testdata/places-1.replay"

func placesIn(f *protocol.Frame) (places []int) {
	for _, snake := range f.Snakes {
		places = append(places, snake.Place)
	}
	return places
}

// replayWithKindsOfFood writes a replay whose one step adds food of two kinds.
func replayWithKindsOfFood(t *testing.T) string {
	before := &protocol.Frame{Status: protocol.Status{Phase: protocol.PhasePlaying, Width: 9, Height: 9, TickMS: 100}}
	after := before.Clone()
	after.Tick, after.Food = 1, []protocol.Food{{X: 1, Size: 1, Kind: "golden"}, {X: 2, Size: 1}, {X: 3, Size: 1, Kind: "盾"}}
	step, _ := protocol.AppendStep(nil, before, after)
	var recorder replay.Recorder
	recorder.Frame(protocol.Encode(before))
	recorder.Extended(step, protocol.AppendExtension(nil, before, after))
	path := filepath.Join(t.TempDir(), "kinds.replay")
	if err := os.WriteFile(path, recorder.File(), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheBrowserDecodesWhatGoEncodes(t *testing.T) {
	t.Parallel()
	s, page := startServer(t), startBrowser(t)
	page.Open(s.URL, "Quick race")
	files := []string{replayFixture, placesFixture, replayWithKindsOfFood(t)}
	for _, mode := range []string{"race", "survival", "tron", "party", "arena", "battlesnake", "pond", "traps"} {
		folder := t.TempDir()
		mustSucceed(t, runCommand(t, clientEnv(t), "snake-client", "tournament", "--mode", mode, "--games", "1", "--max-ticks", "700",
			"--replays", folder, "--bot", "a=normal", "--bot", "b=normal", "--bot", "c=easy"))
		files = append(files, filepath.Join(folder, "game-1.replay"))
	}
	for _, path := range files {
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		recording, err := replay.Read(strings.NewReader(string(file)))
		if err != nil {
			t.Fatal(err)
		}
		frames, cutOff := playInBrowser(page, file)
		if len(frames) != recording.Len() || cutOff {
			t.Fatalf("%s: the browser has %d frames of %d, cut off: %v", path, len(frames), recording.Len(), cutOff)
		}
		for i, want := range recording.All() {
			if got := decodeAs[protocol.Frame](t, []byte(frames[i])); !got.Equal(want) || !slices.Equal(got.Food, want.Food) ||
				!slices.Equal(placesIn(got), placesIn(want)) ||
				!slices.EqualFunc(got.Snakes, want.Snakes, func(a, b protocol.Snake) bool { return a.Held == b.Held }) {
				t.Fatalf("frame %d is\n%s\nin the browser, and in Go\n%s", i, frames[i], protocol.Encode(want))
			}
		}
		if path == placesFixture {
			const insideExtra = 36
			file[insideExtra] ^= 2
			plain, cutOff := playInBrowser(page, file)
			last := decodeAs[protocol.Frame](t, []byte(plain[len(plain)-1]))
			if want := recording.Frame(recording.Len()); cutOff || !last.Equal(want) || slices.Equal(placesIn(last), placesIn(want)) {
				t.Errorf("with a damaged Extra field it ends on %+v, cut off: %v", last, cutOff)
			}
		}
		if path == replayFixture {
			if part, cutOff := playInBrowser(page, file[:len(file)/2]); !cutOff || len(part) < len(frames)/4 {
				t.Errorf("half the file gives %d frames of %d, cut off: %v", len(part), len(frames), cutOff)
			}
		}
	}
}

func TestAReleasedClientPlaysAReplayWithPlaces(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old release) {
		frames := mustSucceed(t, runProgram(t, clientEnv(t), old.binary(t, "snake-client"), "replay", placesFixture, "--json"))
		if n := strings.Count(frames, `"type":"frame"`); n != 400 {
			t.Errorf("it read %d frames of 400", n)
		}
	})
}
