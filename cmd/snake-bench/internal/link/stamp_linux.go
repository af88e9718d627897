package link

import (
	"io"
	"net"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A stampedConn knows when the kernel received what was last read, so that the
// time a player waits for its turn on the load's core is not taken for jitter.
type stampedConn struct {
	*net.TCPConn
	arrived time.Time

	raw syscall.RawConn
	// One read's state lives here, so that reading allocates nothing.
	attempt func(fd uintptr) bool
	into    []byte
	n       int
	err     error
	control struct {
		header unix.Cmsghdr
		stamp  unix.Timespec
	}
}

func stamp(conn *net.TCPConn) *stampedConn {
	c := &stampedConn{TCPConn: conn}
	c.attempt = c.tryRead
	c.raw, _ = conn.SyscallConn() // fails only for a nil connection
	// Where this fails, no stamps come and the clock is read instead.
	_ = c.raw.Control(func(fd uintptr) { _ = unix.SetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_TIMESTAMPNS, 1) })
	return c
}

func (c *stampedConn) Read(p []byte) (int, error) {
	c.into = p
	switch err := c.raw.Read(c.attempt); {
	case err != nil:
		return 0, err
	case c.err != nil:
		return 0, c.err
	case c.n == 0 && len(p) > 0:
		return 0, io.EOF
	case c.control.header.Type == unix.SCM_TIMESTAMPNS:
		c.arrived = time.Unix(c.control.stamp.Unix())
	default:
		c.arrived = time.Now()
	}
	return c.n, nil
}

func (c *stampedConn) tryRead(fd uintptr) (done bool) {
	c.control.header.Type = 0
	control := unsafe.Slice((*byte)(unsafe.Pointer(&c.control)), unsafe.Sizeof(c.control))
	c.n, _, _, _, c.err = unix.Recvmsg(int(fd), c.into, control, 0)
	return c.err != unix.EAGAIN //nolint:errorlint // a bare errno
}
