package e2e

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// A process is a running program. It is killed when the test ends, and its
// output is shown if the test failed.
type process struct {
	t              testing.TB
	command        *exec.Cmd
	stdout, stderr transcript
	output         transcript // both, interleaved
	exited         chan struct{}
}

func startProcess(t testing.TB, env []string, path string, args ...string) *process {
	t.Helper()
	if env == nil {
		env = append(os.Environ(), watchForRaces(t))
	}
	p := &process{t: t, command: exec.Command(path, args...), exited: make(chan struct{})}
	p.command.Env, p.command.SysProcAttr, p.command.WaitDelay = env, endWithTests(), time.Second
	p.command.Stdout, p.command.Stderr = io.MultiWriter(&p.stdout, &p.output), io.MultiWriter(&p.stderr, &p.output)
	if err := p.command.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = p.command.Wait() // Wait reports the exit code
		close(p.exited)
	}()
	t.Cleanup(func() {
		p.Kill()
		if output := p.Output(); t.Failed() && output != "" {
			t.Logf("%s %s ended with:\n%s", filepath.Base(path), strings.Join(args, " "), output[max(0, len(output)-4000):])
		}
	})
	return p
}

// An outcome is what a finished program left.
type outcome struct {
	Stdout, Stderr string
	Code           int
}

// runCommand runs one of our commands to its end, without a terminal.
func runCommand(t testing.TB, env []string, name string, args ...string) outcome {
	t.Helper()
	return runProgram(t, env, binary(t, name), args...)
}

// runProgram is runCommand for a program given by its path.
func runProgram(t testing.TB, env []string, path string, args ...string) outcome {
	t.Helper()
	p := startProcess(t, env, path, args...)
	code := p.Wait()
	return outcome{p.Stdout(), p.stderr.String(), code}
}

// mustSucceed returns what a command printed.
func mustSucceed(t testing.TB, got outcome) string {
	t.Helper()
	if got.Code != 0 {
		t.Fatalf("the exit code is %d:\n%s", got.Code, got.Stderr)
	}
	return got.Stdout
}

func (p *process) Stdout() string { return p.stdout.String() }
func (p *process) Output() string { return p.output.String() }

func (p *process) Running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// AwaitOutput waits until the program has printed text, on either stream.
func (p *process) AwaitOutput(text string) {
	p.t.Helper()
	poll(func() bool { return strings.Contains(p.Output(), text) || !p.Running() })
	if !strings.Contains(p.Output(), text) {
		p.t.Fatalf("%s never printed %q", filepath.Base(p.command.Path), text)
	}
}

func (p *process) Signal(signal os.Signal) {
	p.t.Helper()
	if err := p.command.Process.Signal(signal); err != nil {
		p.t.Fatal(err)
	}
}

// Wait returns the exit code, or -1 after death by a signal.
func (p *process) Wait() int {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.t.Fatalf("%s did not exit", filepath.Base(p.command.Path))
	}
	return p.command.ProcessState.ExitCode()
}

// Kill is kill -9, and returns once the program is gone.
func (p *process) Kill() {
	_ = p.command.Process.Kill() // it may have exited already
	<-p.exited
}

// A transcript can be read while a program writes to it.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (s *transcript) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *transcript) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}
