//go:build unix && !linux

package botrun

import "syscall"

// dieWithParent has no means here. If this process is killed outright, a bot
// still sees its input end.
func dieWithParent(*syscall.SysProcAttr) {}
