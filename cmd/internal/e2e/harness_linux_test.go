package e2e

import "syscall"

// endWithTests keeps a test run that times out from leaving programs behind.
func endWithTests() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
