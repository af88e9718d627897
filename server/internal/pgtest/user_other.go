//go:build !linux

package pgtest

import "syscall"

// unprivileged changes nothing: only on Linux are tests commonly run as root.
func unprivileged(string) (*syscall.SysProcAttr, error) { return nil, nil }
