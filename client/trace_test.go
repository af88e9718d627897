package client

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"snake.example/snake/protocol"
)

// drawEvery is how often a trace's player looks, here and in play_trace.mjs.
const drawEvery = 16 * ms

// A tracePlayer feeds a trace to a pilot, and reports what it draws and sends.
type tracePlayer struct {
	pilot  pilot
	link   link
	report []string
}

func playTrace(t *testing.T, path string) []string {
	trace, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var p tracePlayer
	nextDraw := drawEvery
	for line := range strings.Lines(string(trace)) {
		fields := strings.SplitN(strings.TrimSpace(line), " ", 3)
		now, err := time.ParseDuration(fields[0] + "ms")
		for ; nextDraw <= now; nextDraw += drawEvery {
			p.draw(nextDraw)
		}
		if err == nil {
			err = p.feed(fields[1], fields[2], at(now))
		}
		if err != nil {
			t.Fatalf("%s%v", line, err)
		}
	}
	return p.report
}

func (p *tracePlayer) feed(kind, content string, now time.Time) (err error) {
	var m protocol.Message
	switch kind {
	case "key":
		tag := 0
		if p.pilot.frame != nil {
			if tick, worthSending := p.pilot.steer(protocol.Dir(content), now); worthSending {
				tag = tick
			}
		}
		p.report = append(p.report, fmt.Sprintf("key %s: tag %d", content, tag))
	case "step":
		step, _ := hex.DecodeString(content)
		m, err = p.link.step(step)
	default:
		m, err = protocol.Decode([]byte(content))
	}
	switch m := m.(type) {
	case *protocol.Joined:
		p.pilot.restart(m.You)
	case *protocol.Timing:
		p.pilot.timing(m)
	case *protocol.Frame:
		p.link.frame = m
		p.pilot.observe(m, now)
	}
	return err
}

func (p *tracePlayer) draw(now time.Duration) {
	if p.pilot.frame == nil {
		return
	}
	led, ahead, _ := p.pilot.draw(at(now))
	drawn := fmt.Sprintf("no snake, late %v", p.pilot.lateCrash)
	if snake := p.pilot.living(led); snake != nil {
		body, _ := json.Marshal(snake.Body)
		drawn = fmt.Sprintf("%d ahead, %s, %s", ahead, snake.Dir, body)
	}
	p.report = append(p.report, fmt.Sprintf("%d ms: %s", now.Milliseconds(), drawn))
}

func traces(t *testing.T) []string {
	paths, _ := filepath.Glob("testdata/traces/*.trace")
	if len(paths) == 0 {
		t.Fatal("there are no traces")
	}
	return paths
}

func TestTheBrowsersLeadDrawsAndTagsAsThisOneDoes(t *testing.T) {
	node, err := exec.LookPath("node")
	if err != nil && os.Getenv("SNAKE_TEST_ALL") == "1" {
		t.Fatal("node is not installed, and SNAKE_TEST_ALL=1 allows no skipping")
	} else if err != nil {
		t.Skip("node is not installed")
	}
	// go test reuses a result until something that the test itself read has changed.
	for _, folder := range []string{"testdata", "web/assets"} {
		_ = filepath.WalkDir(folder, func(string, fs.DirEntry, error) error { return nil })
	}
	for _, path := range traces(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			output, err := exec.Command(node, "testdata/play_trace.mjs", path).CombinedOutput()
			if err != nil {
				t.Fatalf("%v\n%s", err, output)
			}
			got, want := strings.Split(strings.TrimSpace(string(output)), "\n"), playTrace(t, path)
			for i := range min(len(got), len(want)) {
				if got[i] != want[i] {
					t.Fatalf("after %s\nJavaScript: %s\n        Go: %s", want[max(i-1, 0)], got[i], want[i])
				}
			}
			if len(got) != len(want) {
				t.Errorf("JavaScript reports %d lines, and Go %d", len(got), len(want))
			}
		})
	}
}

// Two leads that did nothing would agree too.
func TestTheTracesExerciseTheLead(t *testing.T) {
	all := ""
	for _, path := range traces(t) {
		report := strings.Join(playTrace(t, path), "\n")
		if turns := len(regexp.MustCompile(`tag [1-9]`).FindAllString(report, -1)); turns < 10 {
			t.Errorf("%s has only %d turns", path, turns)
		}
		all += report
	}
	for _, want := range []string{"tag 0", ": 0 ahead", ": 2 ahead", ": 8 ahead", "late true", "late false"} {
		if !strings.Contains(all, want) {
			t.Errorf("no trace shows %q", want)
		}
	}
}
