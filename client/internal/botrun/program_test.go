package botrun

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"snake.example/snake/protocol"
)

// drive runs a shell script in a folder of its own.
func drive(t *testing.T, script string) (d *Driver, dir string) {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("sh is not installed")
	}
	dir = t.TempDir()
	bot, err := NewProgram(Command{Args: []string{"sh", "-c", script}, Dir: dir}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(bot.Close)
	return &Driver{Player: bot, You: 1, Report: func(int, *Fault) {}}, dir
}

func move(t *testing.T, d *Driver, tick int, within time.Duration) Move {
	q := ask(tick, within)
	d.Follow(t.Context(), q.Frame)
	d.Move(t.Context(), q.Frame, q.Deadline, q.Grace)
	return d.Latest()
}

// awaitLines waits until the program has printed that many lines which nobody has taken.
func awaitLines(d *Driver, count int) {
	for len(d.Player.(*program).process.lines) < count {
		time.Sleep(time.Millisecond)
	}
}

func TestWhatIsNoDirectionIsANoteOfItsOwnMove(t *testing.T) {
	t.Parallel()
	for _, early := range []bool{false, true} {
		d, _ := drive(t, `echo hello; n=0; while read -r f; do printf '\033[31m  note %s\r\n' $n >&2; echo left; n=$((n+1)); done`)
		if early {
			awaitLines(d, 1)
		}
		for tick, want := range []string{"hello\n  note 0", "  note 1", "  note 2"} {
			m := move(t, d, tick, time.Minute)
			// The two lines come by two pipes, so either may be first unless one was awaited.
			if !early && m.Notes == "  note 0\nhello" {
				m.Notes = "hello\n  note 0"
			}
			if m.Answer != protocol.Left || m.Fault != nil || m.Notes != want || m.Tick != tick || m.Took <= 0 {
				t.Errorf("got %+v, want the notes %q", m, want)
			}
		}
	}
	d, _ := drive(t, `while read -r f; do printf 'before\ndown\nafter\n'; done`)
	for tick := range 3 {
		if m := move(t, d, tick, time.Minute); m.Answer != protocol.Down || !strings.Contains(m.Notes, "before") {
			t.Errorf("a talker's move is %+v", m)
		}
	}
}

func TestAFloodOfNotesKeepsItsBeginningAndItsEnd(t *testing.T) {
	t.Parallel()
	d, _ := drive(t, `read -r f; { echo first; yes | head -n 500000; echo last; } >&2; exit 3`)
	m := move(t, d, 0, time.Minute)
	if !strings.HasPrefix(m.Notes, "first\n") || !strings.HasSuffix(m.Notes, "\nlast") || len(m.Notes) > MaxNoteBytes+30 || m.Fault.Kind != Crash {
		t.Errorf("got %d bytes of notes, and %v", len(m.Notes), m.Fault)
	}
}

func TestADismissedProgramSeesItsInputEnd(t *testing.T) {
	t.Parallel()
	d, dir := drive(t, `while read -r f; do echo up; done; echo bye >result`)
	move(t, d, 0, time.Minute)
	bot := d.Player.(*program)
	bot.process.dismiss(time.Minute)
	bot.stop()
	if result, err := os.ReadFile(filepath.Join(dir, "result")); string(result) != "bye\n" {
		t.Errorf("it wrote %q (%v)", result, err)
	}
}

func requestFor(t *testing.T, frame *protocol.Frame) (r apiRequest, bytes int) {
	t.Helper()
	body := new(bridge).request(Question{Frame: frame, You: 1})
	if err := json.Unmarshal(body, &r); err != nil {
		t.Fatal(err)
	}
	return r, len(body)
}

func TestARequestIsOneThatAStarterBotCanTake(t *testing.T) {
	for _, walls := range []int{1104, 30_000} {
		frame := ask(0, 0).Frame
		frame.Mode, frame.Width, frame.Height, frame.HazardDamage = "survival", 256, 256, 14
		for i := range walls {
			frame.Walls = append(frame.Walls, protocol.Cell{X: 255 - i%200, Y: 255 - i/200})
		}
		frame.Walls, frame.Hazards = append(frame.Walls, protocol.Cell{X: 2, Y: 1}), frame.Walls[:5]
		r, bytes := requestFor(t, frame)
		if bytes > 100_000 || len(r.Board.Hazards) != min(walls+1, maxHazards) || !slices.Contains(r.Board.Hazards, apiPoint{2, 254}) {
			t.Errorf("%d walls make %d hazards and %d bytes", walls+1, len(r.Board.Hazards), bytes)
		}
		if r.Game.Ruleset.Settings.HazardDamagePerTurn != 100 || len(r.You.Body) != 3 || r.You.Body[2] != r.You.Head || r.You.Length != 3 {
			t.Errorf("the rules are %+v, and a snake of one cell is %+v", r.Game.Ruleset, r.You)
		}
	}
}

func TestABattlesnakeBotIsToldTheRuleset(t *testing.T) {
	for mode, want := range map[string]string{"battlesnake": "standard", "survival": "royale", "tron": "constrictor", "constrictor": "", "wrapped": ""} {
		frame := ask(0, 0).Frame
		frame.Mode, frame.Wrap = mode, mode == "wrapped"
		if r, _ := requestFor(t, frame); r.Game.Ruleset.Name != cmp.Or(want, mode) {
			t.Errorf("%s is called %s", mode, r.Game.Ruleset.Name)
		}
	}
}
