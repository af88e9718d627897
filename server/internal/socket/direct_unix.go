//go:build unix

package socket

import (
	"net"
	"syscall"
)

// A directWriter makes single, non-blocking writes to a raw socket.
type directWriter struct {
	raw syscall.RawConn
	// attempt is bound once, since a closure for each write would allocate.
	attempt func(fd uintptr)
	data    []byte
	sent    int
}

// open finds conn's raw socket. Without one, the writer takes nothing.
func (d *directWriter) open(conn net.Conn) {
	socket, ok := conn.(syscall.Conn)
	if !ok {
		return
	}
	if raw, err := socket.SyscallConn(); err == nil {
		d.raw, d.attempt = raw, func(fd uintptr) { d.sent = writeNow(fd, d.data) }
	}
}

// write returns how much the kernel took. An error counts as nothing, and the
// blocking write that follows meets it again.
func (d *directWriter) write(data []byte) int {
	if d.raw == nil {
		return 0
	}
	d.data, d.sent = data, 0
	_ = d.raw.Control(d.attempt)
	d.data = nil
	return max(d.sent, 0)
}
