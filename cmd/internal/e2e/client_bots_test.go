package e2e

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

const pythonExample = projectRoot + "/cmd/examples/bot.py"

// standings runs a tournament, and returns its notices and its CSV by bot and column.
func standings(t *testing.T, args ...string) (outcome, map[string]map[string]int) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "table.csv")
	got := runCommand(t, clientEnv(t), "snake-client", append([]string{"tournament", "--csv", path}, args...)...)
	mustSucceed(t, got)
	file, _ := os.ReadFile(path)
	rows, err := csv.NewReader(strings.NewReader(string(file))).ReadAll()
	if err != nil || len(rows) < 3 {
		t.Fatalf("%v in %q", err, file)
	}
	table := map[string]map[string]int{}
	for _, row := range rows[1:] {
		table[row[0]] = map[string]int{}
		for i, column := range rows[0] {
			table[row[0]][column], _ = strconv.Atoi(row[i]) // only the counts are looked at
		}
	}
	return got, table
}

func TestTheExampleBotsFinishARace(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	for name, command := range map[string]func(room string) []string{
		"python": func(room string) []string {
			return []string{binary(t, "snake-client"), "bot", s.Address, "--room", room, "--name", room, "--rounds", "1", "--", need(t, "python3"), pythonExample}
		},
		"gopher": func(room string) []string { return []string{binary(t, "examples/gobot"), s.Address + "/r/" + room} },
	} {
		watcher := s.Join(name, `"name":"eve","watch":true,"options":{"bots":0,"target":5,"lockstep":true,"tick_ms":2000,"countdown":0,"seed":1}`)
		words := command(name)
		bot := startProcess(t, clientEnv(t), words[0], words[1:]...)
		if me := snakeNamed(watcher.AwaitPhase(protocol.PhaseOver), name); me.Score != 5 || bot.Wait() != 0 {
			t.Errorf("%s ended as %+v", name, me)
		}
		mustContain(t, bot.Stdout(), " 5")
	}
}

func TestTheSameSeedGivesTheSameTableAtAnyNumberOfJobs(t *testing.T) {
	t.Parallel()
	args := []string{"--games", "6", "--bot", "@sum=easy", "--bot", "normal", "--bot", "py=" + need(t, "python3") + " " + pythonExample, "--timeout", "30s"}
	one, table := standings(t, append(args, "--seed", "7", "--jobs", "1")...)
	four, _ := standings(t, append(args, "--seed", "7", "--jobs", "4")...)
	other, _ := standings(t, append(args, "--seed", "8")...)
	_, rows, _ := strings.Cut(one.Stdout, "\n")
	if one.Stdout != four.Stdout || strings.HasSuffix(other.Stdout, rows) {
		t.Errorf("seed 7 twice and seed 8 gave:\n%s%s%s", one.Stdout, four.Stdout, other.Stdout)
	}
	if table["'@sum"]["games"] != 6 || table["normal"]["wins"] <= table["'@sum"]["wins"] || table["py"]["bad_answers"] != 0 {
		t.Errorf("the table is %v", table)
	}
	mustContain(t, one.Stdout, "95% interval")
	mustContain(t, one.Stderr, "6/6 games")
}

func TestABadBotIsNamedAndLeavesNoProcess(t *testing.T) {
	t.Parallel()
	need(t, "sh")
	for name, test := range map[string]struct{ script, column, reason string }{
		"silent":   {`cat >/dev/null`, "timeouts", "did not answer"},
		"crash":    {`read -r f; echo oops >&2; exit 3`, "crashes", "crashed: exit status 3"},
		"flood":    {`yes up`, "bad_answers", "flooded"},
		"nonsense": {`while read -r f; do printf 'north\033[2J\n'; done`, "bad_answers", `answered "north\x1b[2J"`},
	} {
		t.Run(name, func(t *testing.T) {
			pids := filepath.Join(t.TempDir(), "pids")
			script := scratchFile(t, "bot.sh", "sleep 100 &\necho $$ $! >>"+pids+"\n"+test.script)
			got, table := standings(t, "--games", "2", "--timeout", "50ms", "--startup", "1s", "--bot", "easy", "--bot", name+"=sh "+script)
			mustContain(t, got.Stderr, name+" "+test.reason)
			if table[name][test.column] == 0 || table[name]["games"] != 2 || table["easy"][test.column] != 0 {
				t.Errorf("the table is %v", table)
			}
			if name == "crash" {
				mustContain(t, got.Stderr, "oops")
			}
			started, _ := os.ReadFile(pids)
			for word := range strings.FieldsSeq(string(started)) {
				pid, _ := strconv.Atoi(word)
				eventually(t, "process "+word+" to end", func() bool { return gone(pid) })
			}
		})
	}
}

func TestAMistypedBotCommandIsNamed(t *testing.T) {
	t.Parallel()
	for wants, args := range map[string][]string{
		"put -- before":     {"bot", "python3", "bot.py"},
		"no-such-program":   {"bot", "--", "no-such-program"},
		"Is it running?":    {"bot", "--url", "http://" + freeAddress(t)},
		"2 to 1000 bots":    {"tournament", "--bot", "easy"},
		"NAME=SPEC":         {"tournament", "--bot", "easy", "--bot", "python3 bot.py"},
		`no mode "chess"`:   {"tournament", "--bot", "easy", "--bot", "hard", "--mode", "chess"},
		"can't write --csv": {"tournament", "--bot", "easy", "--bot", "hard", "--csv", filepath.Join(t.TempDir(), "no", "t.csv")},
	} {
		got := runCommand(t, clientEnv(t), "snake-client", args...)
		if mustContain(t, got.Stderr, wants); got.Code == 0 {
			t.Errorf("%v succeeded", args)
		}
	}
}

func TestProgramsAreMarkedInARoomAndAreCompanyForEachOther(t *testing.T) {
	t.Parallel()
	need(t, "sh")
	s := startServer(t)
	watcher := s.Join("pair", `"name":"eve","watch":true,"mode":"tron","options":{"bots":3,"lockstep":true,"tick_ms":2000,"countdown":0}`)
	log := filepath.Join(t.TempDir(), "frames")
	var programs []*process
	for name, output := range map[string]string{"one": log, "two": os.DevNull} {
		script := scratchFile(t, "bot.sh", `while read -r f; do echo "$f" >>`+output+`; echo up; done`)
		programs = append(programs, startProcess(t, clientEnv(t), binary(t, "snake-client"),
			"bot", s.Address, "--room", "pair", "--name", name, "--players", "2", "--rounds", "1", "--", "sh", script))
	}
	playing := watcher.AwaitPhase(protocol.PhasePlaying)
	for _, name := range []string{"one", "two"} {
		if seat := snakeNamed(playing, name); !seat.Bot || !seat.Program || seat.Benched {
			t.Errorf("others see %+v", seat)
		}
	}
	for _, program := range programs {
		if program.Wait() != 0 {
			t.Error("a bot failed")
		}
	}
	lines, _ := os.ReadFile(log)
	first, _, _ := strings.Cut(string(lines), "\n")
	var given protocol.Frame
	if err := json.Unmarshal([]byte(first), &given); err != nil || len(given.Snakes) != 3 {
		t.Fatalf("the bot was given %s (%v)", first, err)
	}
	for _, seat := range given.Snakes {
		if program := seat.Name == "one" || seat.Name == "two"; seat.Bot == program || seat.Program != program || seat.Ready {
			t.Errorf("the bot sees %+v", seat.Seat)
		}
	}
}
