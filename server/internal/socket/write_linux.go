package socket

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// writeNow returns -1 for an error. The socket does not block, so the scheduler
// need not be told; told, it would often wake another thread to stand in.
// Unlike write, sendto skips the checks that are meant for files.
// BenchmarkWriteNow measures the gain, and docs/performance.md states it.
func writeNow(fd uintptr, data []byte) int {
	sent, _, _ := syscall.RawSyscall6(unix.SYS_SENDTO, fd, uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)), unix.MSG_NOSIGNAL, 0, 0)
	return int(sent)
}
