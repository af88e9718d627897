package e2e

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// A sharedChromium is the one headless Chromium of a run. Starting it costs
// more than most tests do, so each test gets a browser context in it instead.
type sharedChromium struct {
	pipe    *os.File
	once    sync.Once
	command *exec.Cmd
	profile string
	address string
	err     error

	// browsing holds the names of the tests that have their turn.
	browsing sync.Map
}

// Pages are drawn without a graphics card, and more than a few at once starve
// each other until their tests give up.
var browserTurns = make(chan struct{}, 5)

// awaitTurn lets t, and its subtests, use the browser until it ends.
func (c *sharedChromium) awaitTurn(t testing.TB) {
	for name := t.Name(); name != "."; name = path.Dir(name) {
		if _, has := c.browsing.Load(name); has {
			return
		}
	}
	browserTurns <- struct{}{}
	c.browsing.Store(t.Name(), true)
	t.Cleanup(func() {
		c.browsing.Delete(t.Name())
		<-browserTurns
	})
}

// Address returns the DevTools websocket, and starts Chromium on first use.
func (c *sharedChromium) Address(t testing.TB) string {
	t.Helper()
	// The shell has no windows, each of which costs the whole browser a process or two.
	program, err := exec.LookPath("chromium-headless-shell")
	if err != nil {
		program = need(t, "chromium")
	}
	c.awaitTurn(t)
	if c.once.Do(func() { c.err = c.start(program) }); c.err != nil {
		t.Fatal(c.err)
	}
	return c.address
}

func (c *sharedChromium) start(program string) (err error) {
	if c.profile, err = os.MkdirTemp("", "chromium"); err != nil {
		return err
	}
	command := exec.Command(program, "--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
		"--log-level=3", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--lang=en", "--hide-scrollbars", "--window-size=64,64",
		"--disable-renderer-backgrounding", "--disable-field-trial-config", "--audio-buffer-size=8192",
		"--remote-debugging-port=0", "--user-data-dir="+c.profile, "about:blank")
	command.Env = []string{"LANG=C.UTF-8", "PATH=" + os.Getenv("PATH"), "TMPDIR=" + os.TempDir()}
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"} {
		command.Env = append(command.Env, name+"="+c.profile)
	}
	var output transcript
	command.Stdout, command.Stderr, command.SysProcAttr, command.WaitDelay = &output, &output, endWithTests(), time.Second
	if err := errors.Join(c.tether(command), command.Start()); err != nil {
		return err
	}
	c.command = command
	listening := regexp.MustCompile(`ws://127\.0\.0\.1:\S+\s`)
	if !poll(func() bool { return listening.MatchString(output.String()) }) {
		return fmt.Errorf("chromium did not start:\n%s", output.String())
	}
	c.address = strings.TrimSpace(listening.FindString(output.String()))
	return nil
}

// tether makes Chromium end with the tests. Debian starts it from a script that passes
// on no signal, but it quits when its debugging pipe closes.
func (c *sharedChromium) tether(command *exec.Cmd) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	orders, open, err := os.Pipe()
	answers, errAnswers := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	c.pipe, command.ExtraFiles = open, []*os.File{orders, answers}
	command.Args = append(command.Args, "--remote-debugging-pipe")
	return errors.Join(err, errAnswers)
}

// Stop ends Chromium, if a test has started it.
func (c *sharedChromium) Stop() {
	if c.command != nil {
		c.pipe.Close()
		// Windows has no signal to ask with.
		if err := c.command.Process.Signal(syscall.SIGTERM); err != nil && !errors.Is(err, os.ErrProcessDone) {
			_ = c.command.Process.Kill()
		}
		_ = c.command.Wait() // how it ends says nothing about the tests
	}
	os.RemoveAll(c.profile)
}
