package server

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"sync"
)

// Dial connects to Handler from within this process, as solo play and SSH do.
// The limits on rooms and requests of the address from apply; nil has none. To
// count a player's connection too, call Admit. A server for members wants its key
// here as anywhere.
func (s *Server) Dial(ctx context.Context, from net.Addr) (net.Conn, error) {
	near, far := net.Pipe()
	if from != nil {
		far = &connFrom{far, from}
	}
	select {
	case s.pipes.listener.conns <- far:
		return near, nil
	case <-s.pipes.listener.closed:
		return nil, net.ErrClosed
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

type connFrom struct {
	net.Conn
	from net.Addr
}

func (c *connFrom) RemoteAddr() net.Addr { return c.from }

// A pipeServer serves HTTP on the connections that Dial makes.
type pipeServer struct {
	http.Server
	listener *pipeListener
}

func servePipes(handler http.Handler, log *slog.Logger) *pipeServer {
	s := &pipeServer{listener: &pipeListener{conns: make(chan net.Conn), closed: make(chan struct{})}}
	s.Handler, s.ErrorLog = handler, slog.NewLogLogger(log.Handler(), slog.LevelWarn)
	go func() { _ = s.Serve(s.listener) }() // it ends with Close
	return s
}

type pipeListener struct {
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}

func (*pipeListener) Addr() net.Addr { return &net.UnixAddr{Net: "pipe", Name: "pipe"} }
