package socket

import (
	"syscall"
	"unsafe"
)

// writeNow returns -1 for an error. The socket does not block, so the scheduler
// need not be told; told, it would often wake another thread to stand in.
// BenchmarkWriteNow measures the gain, and docs/performance.md states it.
func writeNow(fd uintptr, data []byte) int {
	sent, _, _ := syscall.RawSyscall(syscall.SYS_WRITE, fd, uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)))
	return int(sent)
}
