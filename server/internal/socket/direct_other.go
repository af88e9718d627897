//go:build !unix

package socket

import "net"

// A directWriter needs a Unix socket; elsewhere everything goes by the backlog.
type directWriter struct{}

func newDirectWriter(net.Conn) *directWriter { return nil }

func (*directWriter) write([]byte) int { return 0 }
