package e2e

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
)

// A tmuxControl talks to tmux in control mode. Starting a process for each look
// at the screen would cost more than the program that is looked at.
type tmuxControl struct {
	t        testing.TB
	mu       sync.Mutex
	commands io.Writer
	answers  *bufio.Scanner
}

func startTmuxControl(term *terminal) *tmuxControl {
	t := term.t
	t.Helper()
	client := term.command("-C", "attach-session", "-f", "no-output,ignore-size")
	commands, _ := client.StdinPipe() // Start reports what went wrong
	answers, _ := client.StdoutPipe()
	if err := client.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = client.Process.Kill() // it may have ended with its server
		_ = client.Wait()
	})
	c := &tmuxControl{t: t, commands: commands, answers: bufio.NewScanner(answers)}
	c.answer()
	return c
}

// Run returns the lines that a command prints.
func (c *tmuxControl) Run(command string) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	fmt.Fprintln(c.commands, command)
	return c.answer()
}

func (c *tmuxControl) answer() (lines []string) {
	for c.answers.Scan() {
		switch line := c.answers.Text(); {
		case strings.HasPrefix(line, "%begin "):
			lines = nil
		case strings.HasPrefix(line, "%end "):
			return lines
		case strings.HasPrefix(line, "%error "):
			c.t.Fatalf("tmux says %q", lines)
		default:
			lines = append(lines, line)
		}
	}
	c.t.Fatal("tmux has gone")
	return nil
}
