package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// A terminal is one program in a tmux of its own. The screen stays after the
// program has exited.
type terminal struct {
	t       testing.TB
	dir     string // holds tmux's socket, and the program's pid and status
	env     []string
	server  *process
	control *tmuxControl
}

const tmuxSettings = `
set -g status off
set -g escape-time 0
set -g default-terminal xterm-256color
`

// paneScript runs "$@" in the folder $0, noting its process id and exit status.
const paneScript = `trap : INT
sh -c 'echo $$ >"$0/pid"; exec "$@"' "$0" "$@"
echo $? >"$0/status"
exec cat`

// startTerminal runs a program, given by its path, with env from scratchEnv.
func startTerminal(t testing.TB, width, height int, env []string, program string, args ...string) *terminal {
	t.Helper()
	tmux := need(t, "tmux")
	// t.TempDir can be too long for a socket's path.
	dir, err := os.MkdirTemp("", "tmux")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	term := &terminal{t: t, dir: dir, env: env}
	term.server = startProcess(t, env, tmux, "-D", "-u", "-S", term.socket(), "-f", scratchFile(t, "tmux.conf", tmuxSettings))
	eventually(t, "tmux to start", func() bool { return term.command("show-options", "-s").Run() == nil })

	// Going through env lets the caller's TERM win over tmux's.
	session := []string{"new-session", "-d", "-x", strconv.Itoa(width), "-y", strconv.Itoa(height), "env"}
	term.Tmux(slices.Concat(session, env, []string{"sh", "-c", paneScript, dir, program}, args)...)
	term.control = startTmuxControl(term)
	t.Cleanup(term.finish)
	return term
}

func (term *terminal) finish() {
	if !term.server.Running() {
		return
	}
	if term.t.Failed() {
		term.t.Logf("the terminal showed:\n%s", term.Screen())
	}
	// Killed first, the program can't write into folders that are being removed.
	if _, exited := term.number("status"); !exited {
		_ = term.program().Kill() // it may exit just now
		term.Wait()
	}
}

func (term *terminal) socket() string { return filepath.Join(term.dir, "socket") }

func (term *terminal) command(args ...string) *exec.Cmd {
	command := exec.Command(term.server.command.Path, append([]string{"-N", "-u", "-S", term.socket()}, args...)...)
	command.Env = term.env
	return command
}

// Tmux runs any tmux command, such as "display", "-p", "#{alternate_on}".
func (term *terminal) Tmux(args ...string) string {
	term.t.Helper()
	output, err := term.command(args...).CombinedOutput()
	if err != nil {
		term.t.Fatalf("tmux %v: %v\n%s", args, err, output)
	}
	return string(output)
}

// Press sends keys by tmux's names: "Enter", "Up", "Space", "C-c", "q".
func (term *terminal) Press(keys ...string) {
	term.t.Helper()
	term.Tmux(append([]string{"send-keys"}, keys...)...)
}

// Type sends text as it is.
func (term *terminal) Type(text string) {
	term.t.Helper()
	term.Tmux("send-keys", "-l", "--", text)
}

func (term *terminal) Resize(width, height int) {
	term.t.Helper()
	term.Tmux("resize-window", "-x", strconv.Itoa(width), "-y", strconv.Itoa(height))
}

// Screen returns the text on display, without colours.
func (term *terminal) Screen() string {
	term.t.Helper()
	return strings.Join(term.control.Run("capture-pane -p"), "\n") + "\n"
}

// AwaitText returns a screen that shows all of texts. The first such may be half
// painted over the one before, so it is given a moment to stand still.
func (term *terminal) AwaitText(texts ...string) string {
	term.t.Helper()
	var screen string
	eventually(term.t, "the terminal to show "+strings.Join(texts, " and "), func() bool {
		screen = term.Screen()
		return containsAll(screen, texts)
	})
	for range 3 {
		time.Sleep(10 * time.Millisecond)
		later := term.Screen()
		if later == screen || !containsAll(later, texts) {
			break
		}
		screen = later
	}
	return screen
}

// Signal sends a signal to the program.
func (term *terminal) Signal(signal os.Signal) {
	term.t.Helper()
	if err := term.program().Signal(signal); err != nil {
		term.t.Fatal(err)
	}
}

// Close is what closing the window does: the program loses its terminal.
func (term *terminal) Close() { term.server.Kill() }

// Wait returns the program's exit status as a shell reports it.
func (term *terminal) Wait() int {
	term.t.Helper()
	return term.awaitNumber("status")
}

func (term *terminal) program() *os.Process {
	term.t.Helper()
	program, err := os.FindProcess(term.awaitNumber("pid"))
	if err != nil {
		term.t.Fatal(err)
	}
	return program
}

func (term *terminal) awaitNumber(file string) (n int) {
	term.t.Helper()
	eventually(term.t, "the program's "+file, func() (ok bool) {
		n, ok = term.number(file)
		return ok
	})
	return n
}

func (term *terminal) number(file string) (int, bool) {
	text, _ := os.ReadFile(filepath.Join(term.dir, file)) // not written yet reads as no number
	n, err := strconv.Atoi(strings.TrimSpace(string(text)))
	return n, err == nil
}
