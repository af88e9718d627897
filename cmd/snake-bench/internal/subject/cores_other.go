//go:build !linux

package subject

import "os/exec"

// Cores says where servers and the load run. Only Linux pins them.
type Cores struct{}

// SplitCores pins nothing here.
func SplitCores() (Cores, error) { return Cores{}, nil }

// Pinned reports whether servers get a core to themselves.
func (Cores) Pinned() bool { return false }

func (Cores) start(command *exec.Cmd) error { return command.Start() }
