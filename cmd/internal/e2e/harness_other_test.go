//go:build !linux

package e2e

import "syscall"

// endWithTests does nothing here: only Linux ties a child's life to its parent's.
func endWithTests() *syscall.SysProcAttr { return nil }
