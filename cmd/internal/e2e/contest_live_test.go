package e2e

import (
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
)

func rewrite(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestAPupilFixesABotAndStepsThroughARoundAgainstIt(t *testing.T) {
	t.Parallel()
	need(t, "sh")
	pids := filepath.Join(t.TempDir(), "pids")
	script := scratchFile(t, "first.sh", "echo 'NameError: no plan' >&2; exit 3")
	c := startClient(t, clientEnv(t), "--against", script, "--name", "ada")
	c.AwaitText("Crash", "NameError: no plan", "first")

	// It circles, and says how many frames it has read.
	rewrite(t, script, "echo $$ >"+pids+`
		while :; do for d in up left down right; do
			read -r f || sleep 100; n=$((n+1)); printf 'frame\033[2J %s\n' $n >&2; echo $d
		done; done`)
	c.Press("Enter")
	c.AwaitText("Starting in", "Each of your bot's answers")
	c.Press("Space")
	c.AwaitText("Space resume")
	c.Press(".")
	c.AwaitText("Tick 1  left", "frame 2", "Space resume")
	c.Press(",")
	if screen := c.AwaitText("What the bot saw", "Tick 0  up", "frame 1"); strings.Contains(screen, "frame 2") {
		t.Errorf("a later note is shown:\n%s", screen)
	}
	c.Press("Escape")
	started, _ := os.ReadFile(pids)
	pid, _ := strconv.Atoi(strings.TrimSpace(string(started)))
	if c.Wait() != 0 || pid == 0 {
		t.Fatalf("the client failed, or its bot was process %q", started)
	}
	eventually(t, "the bot to end", func() bool { return gone(pid) })

	got := runCommand(t, clientEnv(t), "snake-client", "--against", "python3", "bot.py")
	mustContain(t, got.Stderr, "needs quotes")
	startClient(t, clientEnv(t), "--against", "typo.py").AwaitText(`called "typo.py"`)
}

func TestAReplayGivesABotTheVeryFramesThatItRead(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	log := filepath.Join(dir, "frames")
	command := []string{"sh", "-c", "tee " + log + " | " + need(t, "python3") + " " + pythonExample}
	compare := func(replay string) {
		t.Helper()
		read, _ := os.ReadFile(log)
		printed := mustSucceed(t, runCommand(t, clientEnv(t), "snake-client", "replay", replay, "--json", "--as", "mine"))
		if printed != string(read) || strings.Count(printed, `"you":`) < 3 {
			t.Errorf("the bot read\n%.3000s\nand the replay gives\n%.3000s", read, printed)
		}
	}
	for _, mode := range []string{"battlesnake", "race"} {
		mustSucceed(t, runCommand(t, clientEnv(t), "snake-client", "tournament", "--mode", mode, "--games", "1", "--max-ticks", "150", "--timeout", "30s",
			"--replays", dir, "--bot", "easy", "--bot", "normal", "--bot", "mine="+command[2]))
		compare(filepath.Join(dir, "game-1.replay"))
	}
	got := runCommand(t, clientEnv(t), "snake-client", "replay", filepath.Join(dir, "game-1.replay"), "--json", "--as", "nobody")
	if mustContain(t, got.Stderr, "nobody", "mine (#", "easy (#"); got.Code == 0 || got.Stdout != "" {
		t.Errorf("an unknown name gave %+v", got)
	}

	s := startServer(t)
	watcher := s.Join("otter", `"name":"eve","watch":true,"options":{"bots":3,"target":5,"lockstep":true,"tick_ms":2000,"seed":1}`)
	mustSucceed(t, runCommand(t, clientEnv(t), "snake-client", append([]string{"bot", s.Address, "--room", "otter", "--name", "mine", "--rounds", "1", "--"}, command...)...))
	compare("http://" + s.Address + "/replay/" + watcher.AwaitPhase(protocol.PhaseOver).Replay)
}

func TestABotAndItsAuthorMeetWithNoServer(t *testing.T) {
	t.Parallel()
	_, port, _ := net.SplitHostPort(freeAddress(t))
	env := clientEnv(t, "SNAKE_LOCAL_PORT="+port)
	early := startClient(t, env, "--room", "me", "--name", "ada")
	early.AwaitText("start your bot first")

	var programs []*process
	for _, name := range []string{"one", "two"} {
		programs = append(programs, startProcess(t, env, binary(t, "snake-client"), "bot", "--room", "me", "--name", name, "--players", "4", "--", need(t, "cat")))
	}
	for _, program := range programs {
		program.AwaitOutput("is in room me")
	}
	if said := programs[0].Stdout() + programs[1].Stdout(); strings.Count(said, "snake-client 127.0.0.1:"+port+" --room me") != 1 {
		t.Errorf("the bots said:\n%s", said)
	}
	startClient(t, env, "--room", "me", "--name", "ada").AwaitText("ada", "one", "two")
}

func TestAFinalFollowsALadderThatWasPlayedAndEndsOnThePodium(t *testing.T) {
	t.Parallel()
	need(t, "sh")
	class, env := t.TempDir(), clientEnv(t)
	rewrite(t, filepath.Join(class, "小明.sh"), `while read -r f; do echo up; done`)
	rewrite(t, filepath.Join(class, "lin.sh"), `read -r f; echo up; exit 1`)
	rewrite(t, filepath.Join(class, "broken.sh"), `exit 1`)
	ladder := []string{"tournament", "--bots-from", class, "--bot", "normal", "--games", "4", "--timeout", "30s", "--report", t.TempDir()}
	mustSucceed(t, runCommand(t, env, "snake-client", ladder...))

	final := slices.Concat(ladder, []string{"--final", "--final-rounds", "1"})
	c := startTerminal(t, 120, 40, env, binary(t, "snake-client"), final...)
	c.AwaitText("Press Enter")
	c.Press("C-c")
	c.AwaitText("the final was stopped", "The ladder is kept")

	c = startTerminal(t, 120, 40, env, binary(t, "snake-client"), final...)
	link := regexp.MustCompile(`http://\S+/tv/final`).FindString(c.AwaitText("has been played already", "In the final: normal, ", "Press Enter"))
	tv := startBrowser(t)
	tv.Open(link, "normal", "小明", "lin", "Bot against bot", "Waiting for the start")
	c.Press("Enter")
	tv.AwaitText("normal is the champion!")
	c.AwaitText("Round 1: normal won", "The final goes to normal", "until Ctrl-C")
	address, _ := client.ParseAddress(strings.TrimSuffix(link, "/tv/final"))
	watcher, err := client.Server{Address: address}.Join(t.Context(), "final", protocol.Join{Name: "eve", Watch: true})
	if err != nil {
		t.Fatal(err)
	}
	defer watcher.Close()
	if results := watcher.Recent()[0].Results; !slices.ContainsFunc(results, func(r protocol.Result) bool {
		return r.Name == "lin" && r.Death.Cause == protocol.CauseBotCrash
	}) {
		t.Errorf("the round ended with %+v", results)
	}
	tv.ExpectNoComplaints()
	if c.Press("C-c"); c.Wait() != 0 {
		t.Errorf("it ended with:\n%s", c.Screen())
	}

	rewrite(t, filepath.Join(class, "lin.sh"), `exit 1`)
	mustContain(t, runCommand(t, env, "snake-client", final...).Stderr, "lin has changed", "--restart")
	rewrite(t, filepath.Join(class, "小明.sh"), `exit 1`)
	mustContain(t, runCommand(t, env, "snake-client", append(final, "--restart")...).Stderr, "needs two bots")
}
