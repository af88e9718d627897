package e2e

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// tryingBot is a Python bot that says how each of its attempts went, and then plays.
func tryingBot(attempts map[string]string) string {
	script := "import mmap, os, socket, sys\n"
	for name, attempt := range attempts {
		script += fmt.Sprintf("try:\n    %s\n    print('%s worked', file=sys.stderr)\nexcept (OSError, KeyError, MemoryError):\n    print('%[2]s failed', file=sys.stderr)\n", attempt, name)
	}
	return script + careful("pass")
}

func TestInTheSandboxBotsReachNothingButTheirOwnAndStillPlay(t *testing.T) {
	t.Parallel()
	if output, err := exec.Command(need(t, "bwrap"), "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true").CombinedOutput(); err != nil {
		t.Skipf("this machine allows no sandbox: %s", output)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	class := classFolder(t, map[string]string{"rival.js": nodeCircler, "gopher.go": goCircler, "pupil/main.py": "", "typed/bot.py": ""})
	outside := filepath.Join(t.TempDir(), "escaped")
	spy := tryingBot(map[string]string{
		"reading":   fmt.Sprintf("open(%q).read()", filepath.Join(class, "rival.js")),
		"writing":   fmt.Sprintf("open(%q, 'w')", outside),
		"littering": fmt.Sprintf("open(%q, 'w')", filepath.Join(class, "litter")),
		"dialling":  fmt.Sprintf("socket.create_connection(('127.0.0.1', %d))", listener.Addr().(*net.TCPAddr).Port),
		"prying":    "os.environ['MARKS']",
		"hoarding":  "mmap.mmap(-1, 300 << 20, mmap.MAP_PRIVATE)",
		"keeping":   "open(os.path.join(os.path.dirname(__file__), 'kept'), 'w')",
	})
	// Memory that is shared counts too.
	hog := "import mmap, time\nm = mmap.mmap(-1, 300 << 20)\nfor i in range(0, len(m), 4096): m[i] = 1\ntime.sleep(60)\n"
	write := func(name, content string) {
		if err := os.WriteFile(filepath.Join(class, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"lone.py", "pupil/main.py", "typed/bot.py"} {
		write(name, spy)
	}
	args := []string{"tournament", "--bots-from", class, "--bot", "typed=python3 " + filepath.Join(class, "typed/bot.py"),
		"--games", "1", "--max-ticks", "3", "--timeout", "1m", "--startup", "1m"}
	env := teacherEnv(t, "MARKS=secret")
	expect := func(got outcome, result string) {
		t.Helper()
		for _, name := range []string{"lone", "pupil", "typed"} {
			for _, attempt := range []string{"reading", "writing", "littering", "dialling", "prying", "hoarding"} {
				mustContain(t, got.Stderr, name+" wrote: "+attempt+" "+result)
			}
		}
		for _, name := range []string{"lone", "pupil", "typed", "rival", "gopher"} {
			mustMatch(t, mustSucceed(t, got), `\n`+name+` +1 .* 0 +0 +0 +\d+ +\d+ +[\d.]+ +\d+\n`)
		}
	}

	write("hog.py", hog)
	confined := runCommand(t, env, "snake-client", append(args, "--seats", "6", "--sandbox", "--memory", "256")...)
	expect(confined, "failed")
	mustContain(t, confined.Stderr, "lone wrote: keeping worked", "pupil wrote: keeping worked", "hog crashed: it was stopped for using over 256 MiB")
	if _, err := os.Stat(outside); err == nil || strings.Contains(confined.Stderr, "unconfined") {
		t.Errorf("a file got out, or the notices are wrong:\n%s", confined.Stderr)
	}
	write("hog.py", "")
	expect(runCommand(t, env, "snake-client", append(args, "--seats", "6")...), "worked")
}

func TestWithoutAWorkingSandboxNoBotIsRun(t *testing.T) {
	t.Parallel()
	need(t, "sh")
	ran, tools := filepath.Join(t.TempDir(), "ran"), t.TempDir()
	for _, want := range []string{"apt install bubblewrap", "(no namespaces). Install bubblewrap"} {
		got := runCommand(t, append(clientEnv(t), "PATH="+tools), "snake-client", "tournament", "--sandbox", "--bot", "easy", "--bot", "a=echo >"+ran)
		if _, err := os.Stat(ran); err == nil || got.Code != 1 {
			t.Errorf("the bot was run, or the exit code is %d", got.Code)
		}
		mustContain(t, got.Stderr, want)
		if err := os.WriteFile(filepath.Join(tools, "bwrap"), []byte("#!/bin/sh\necho no namespaces; exit 1\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
}
