//go:build unix && !linux

package socket

import "syscall"

// writeNow returns -1 for an error.
func writeNow(fd uintptr, data []byte) int {
	sent, _ := syscall.Write(int(fd), data)
	return sent
}
