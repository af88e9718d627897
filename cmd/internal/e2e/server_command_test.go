package e2e

import (
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"snake.example/snake/protocol"
)

func TestServerGreetsWithItsRealPortAndMakesItsOwnFolder(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	p := startProcess(t, scratchEnv(t, "XDG_DATA_HOME="+data), binary(t, "snake-server"), "--listen", "127.0.0.1:0")
	p.AwaitOutput("Ctrl-C")
	url := regexp.MustCompile(`http://127\.0\.0\.1:[1-9]\d*`).FindString(p.Stdout())
	mustContain(t, p.Stdout(), "snake-client "+strings.TrimPrefix(url, "http://")+"\n")
	expectStatus(t, siteAt(t, url).Get("/readyz"), http.StatusOK)
	if _, err := os.Stat(filepath.Join(data, "snake-server", "snake.db")); err != nil {
		t.Error(err)
	}
	if greeting := p.Stdout(); strings.Contains(greeting, "ssh") || strings.Contains(greeting, "metrics") {
		t.Errorf("SSH and metrics must be off until asked for:\n%s", greeting)
	}
}

func TestServerHelpAndVersion(t *testing.T) {
	t.Parallel()
	help := runCommand(t, scratchEnv(t), "snake-server", "--help")
	for _, flag := range strings.Fields("listen data database ssh metrics advertise cluster-secret max-per-address config") {
		mustContain(t, help.Stdout, "--"+flag+"=", "$SNAKE_"+strings.ToUpper(strings.ReplaceAll(flag, "-", "_")))
	}
	mustContain(t, help.Stdout, ":7654")
	manual := readManual(t, "hosting.md")
	for _, flag := range regexp.MustCompile(`(--[a-z-]+)=`).FindAllStringSubmatch(help.Stdout, -1) {
		if !strings.Contains(manual, "| `"+flag[1]+" ") {
			t.Errorf("the table in docs/hosting.md lacks %s", flag[1])
		}
	}
	version := runCommand(t, scratchEnv(t), "snake-server", "--version")
	if help.Code != 0 || version.Code != 0 || !regexp.MustCompile(`^snake-server \S+\n$`).MatchString(version.Stdout) {
		t.Errorf("--help exited with %d, and --version gave %+v", help.Code, version)
	}
}

func TestServerThatCannotStartSaysWhy(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	busy, missing := taken.Addr().String(), filepath.Join(t.TempDir(), "missing")
	badMap := scratchFile(t, "maze.txt", ".....\n..?..\n.....\n.....\n.....\n")
	for _, test := range []struct {
		args []string
		code int
		says []string
	}{
		{[]string{"--listen", busy}, 1, []string{busy, "already in use", "--listen"}},
		{[]string{"--metrics", busy}, 1, []string{busy, "already in use", "--metrics"}},
		{[]string{"--ssh", busy}, 1, []string{busy, "already in use", "--ssh"}},
		{[]string{"--maps", missing}, 1, []string{missing, "maps folder"}},
		{[]string{"--maps", filepath.Dir(badMap)}, 1, []string{"maze.txt", "line 2"}},
		{[]string{"--tls-cert", missing, "--tls-key", missing}, 1, []string{missing, "certificate"}},
		{[]string{"--database", "postgres://snake:hunter2@" + freeAddress(t) + "/snake"}, 1, []string{"refused"}},
		{[]string{"--database", "postgres://snake:hunter2@[/snake"}, 1, []string{"URL"}},
		{[]string{"--database", "mysql://snake:hunter2@db/snake"}, 2, []string{"postgres://"}},
		{[]string{"--lisen", ":1"}, 2, []string{`did you mean "--listen"`}},
		{[]string{"--listen", "localhost"}, 2, []string{"HOST:PORT"}},
		{[]string{"--max-per-address", "many"}, 2, []string{"--max-per-address", "whole number"}},
		{[]string{"--max-bots", "0"}, 2, []string{"--max-bots", "at least 1"}},
		{[]string{"--config", missing}, 2, []string{missing, "settings file"}},
		{[]string{"--config", scratchFile(t, "s.toml", "\nmax_room = 1")}, 2, []string{"s.toml, line 2", `did you mean "max-rooms"`}},
	} {
		got := runCommand(t, scratchEnv(t, "SNAKE_LISTEN=127.0.0.1:0"), "snake-server", test.args...)
		mustContain(t, got.Stderr, test.says...)
		if got.Code != test.code || got.Stdout != "" || strings.Contains(got.Stderr, "hunter2") {
			t.Errorf("%v: got %+v, want exit code %d, no greeting and no password", test.args, got, test.code)
		}
	}
}

func TestServerTakesFlagOverVariableOverFile(t *testing.T) {
	t.Parallel()
	s := newServer(t, "--max-rooms", "1")
	settings := scratchFile(t, "server.toml", "max-rooms = 9\nmax-watchers = 9\npath-prefix = '/from-file'\n")
	s.Env = append(s.Env, "SNAKE_CONFIG="+settings, "SNAKE_MAX_ROOMS=5", "SNAKE_MAX_WATCHERS=1")
	s.Start()
	s.Join("one", `"name":"ada","watch":true`)
	expectRefusal(t, s.site, "two", `"name":"bob"`, protocol.CodeServerFull, "1 rooms")
	expectRefusal(t, s.site, "one", `"name":"bob","watch":true`, protocol.CodeWatchersFull, "1 watchers")
	expectStatus(t, s.Get("/from-file/healthz"), http.StatusOK)
}

func TestServerStopsCleanlyAndTellsEveryone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no signals to send")
	}
	t.Parallel()
	for _, signal := range []os.Signal{syscall.SIGINT, syscall.SIGTERM} {
		s := startServer(t)
		notYetJoined := s.Dial("otter")
		everyone := []*player{startRound(s.site, "otter", `"name":"ada"`, ""), s.Join("otter", `"name":"eve","watch":true`), notYetJoined}
		s.Signal(signal)
		for _, p := range everyone {
			expectDismissal(t, p, protocol.CodeShuttingDown, mayRetry)
		}
		if code := s.Wait(); code != 0 {
			t.Errorf("exit code %d after %v", code, signal)
		}
	}
}

func TestBackupOfARunningServerServesItsSaves(t *testing.T) {
	t.Parallel()
	s, restored := startServer(t), newServer(t)
	id, saved := pauseAndSave(startRound(s.site, "", soloPond, ""))
	file := filepath.Join(restored.Data, "snake.db")
	if got := runCommand(t, s.Env, "snake-server", "backup", file, "--data", s.Data); got.Code != 0 {
		t.Fatalf("%+v", got)
	}
	again := runCommand(t, s.Env, "snake-server", "backup", file, "--data", s.Data)
	if again.Code != 1 || !strings.Contains(again.Stderr, file) {
		t.Errorf("a second backup must not overwrite the first: %+v", again)
	}
	restored.Start()
	expectSameGame(t, loadSave(restored.site, id).Frame, saved)
}
