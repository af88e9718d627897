// Package subject starts the server that is to be measured, on a core of its
// own, and reads its CPU time and memory from its Prometheus metrics.
package subject

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"
)

// patience bounds a server's start, stop and answers.
const patience = time.Minute

// A Server is where a subject can be reached. Metrics is empty if it has none.
type Server struct {
	URL, Metrics string
}

// A Process is a Server that this program started.
type Process struct {
	Server
	command *exec.Cmd
	log     bytes.Buffer
}

// Start runs a server, and returns once it has printed where it and its metrics listen.
// Env adds to its environment.
func (c Cores) Start(ctx context.Context, env []string, program string, args ...string) (*Process, error) {
	p := &Process{command: exec.Command(program, args...)}
	// The host's own settings could name a real database.
	p.command.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "SNAKE_") })
	p.command.Env = slices.Concat(p.command.Env, []string{"GOMAXPROCS=1"}, env)
	p.command.Stderr, p.command.WaitDelay = &p.log, time.Second
	greeting, err := p.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := c.start(p.command); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	defer context.AfterFunc(ctx, func() { _ = p.command.Process.Kill() })()
	if p.Server = readGreeting(greeting); p.Metrics == "" {
		p.Kill()
		return nil, fmt.Errorf("%s did not start serving (%v): %s", program, p.command.ProcessState, bytes.TrimSpace(p.log.Bytes()))
	}
	return p, nil
}

func readGreeting(greeting io.Reader) (s Server) {
	anyURL := regexp.MustCompile(`\w+://\S+`)
	for lines := bufio.NewScanner(greeting); s.Metrics == "" && lines.Scan(); {
		found := anyURL.FindString(lines.Text())
		if s.URL == "" {
			s.URL = found
		} else if base, isMetrics := strings.CutSuffix(found, "/metrics"); isMetrics {
			s.Metrics = base
		}
	}
	return s
}

// Stop asks the server to stop, as a service manager would, and waits for it.
func (p *Process) Stop() error {
	if err := p.command.Process.Signal(syscall.SIGTERM); err != nil {
		return fmt.Errorf("the server can't be asked to stop: %w", err)
	}
	defer time.AfterFunc(patience, func() { _ = p.command.Process.Kill() }).Stop()
	if err := p.command.Wait(); err != nil {
		return fmt.Errorf("the server did not stop cleanly (%w): %s", err, bytes.TrimSpace(p.log.Bytes()))
	}
	return nil
}

// Kill ends the server at once, if it still runs.
func (p *Process) Kill() {
	_ = p.command.Process.Kill()
	_ = p.command.Wait()
}

// PeakResidentBytes returns the most memory that the running server has had.
// The kernel keeps count, so no peak falls between two samples.
func (p *Process) PeakResidentBytes() (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.command.Process.Pid))
	if err != nil {
		return 0, fmt.Errorf("reading the server's peak memory needs Linux: %w", err)
	}
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kib float64
	if _, err := fmt.Sscan(peak, &kib); err != nil {
		return 0, errors.New("the server has died")
	}
	return kib * 1024, nil
}

// Complaints returns what a server that has ended wrote to its log.
func (p *Process) Complaints() string { return p.log.String() }
