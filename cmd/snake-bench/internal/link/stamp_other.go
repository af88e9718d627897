//go:build !linux

package link

import (
	"net"
	"time"
)

// A stampedConn knows when it was last read.
type stampedConn struct {
	*net.TCPConn
	arrived time.Time
}

func stamp(conn *net.TCPConn) *stampedConn { return &stampedConn{TCPConn: conn} }

func (c *stampedConn) Read(p []byte) (int, error) {
	n, err := c.TCPConn.Read(p)
	c.arrived = time.Now()
	return n, err
}
