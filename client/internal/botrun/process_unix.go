//go:build unix

package botrun

import (
	"os/exec"
	"strings"
	"syscall"
)

// startFamily starts command in a process group of its own, and returns a
// function that kills the group.
func startFamily(command *exec.Cmd) (killAll func(), err error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(command.SysProcAttr)
	if err := command.Start(); err != nil {
		return nil, err
	}
	return func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL)
		_ = command.Process.Kill() // it may have left the group
	}, nil
}

// SplitCommand turns a command line into a program and its arguments. Only a
// line that needs the shell gets one, so that a mistyped name fails at once.
func SplitCommand(commandLine string) ([]string, error) {
	words := strings.Fields(commandLine)
	if len(words) == 0 {
		return nil, errNoCommand
	}
	if strings.ContainsAny(commandLine, "|&;<>()$`\\\"'*?[#~\n") || strings.Contains(words[0], "=") || words[0] == "exec" {
		return []string{"/bin/sh", "-c", commandLine}, nil
	}
	return words, nil
}
