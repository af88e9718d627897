//go:build !unix

package socket

import "net"

// A directWriter needs a Unix socket; elsewhere everything goes by the backlog.
type directWriter struct{}

func (*directWriter) open(net.Conn) {}

func (*directWriter) write([]byte) int { return 0 }
