package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"time"

	"snake.example/snake/protocol"
)

const (
	headerTimeout  = 10 * time.Second
	idleTimeout    = time.Minute
	maxHeaderBytes = 16 << 10
)

// Host opens the inner server, web page included, to the network until Close,
// and returns the ways in. Calling it again returns the same.
func (s *servers) Host(ctx context.Context) (protocol.Invitation, error) {
	inner, err := s.start(ctx)
	if err != nil {
		return protocol.Invitation{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.door != nil {
		return s.invitation, nil
	}
	listener, err := s.listen(ctx, s.LocalPort)
	if err != nil {
		// The invitation names the port, so any other serves as well.
		listener, err = s.listen(ctx, 0)
	}
	if err != nil {
		return protocol.Invitation{}, fmt.Errorf("can't host: %w", err)
	}
	door := &http.Server{
		Handler: inner.Handler(), ReadHeaderTimeout: headerTimeout, IdleTimeout: idleTimeout, MaxHeaderBytes: maxHeaderBytes,
		// The default log would write over the game.
		ErrorLog: slog.NewLogLogger(slog.DiscardHandler, slog.LevelError),
	}
	s.door, s.invitation = door, inner.Invitation(listener.Addr())
	go func() { _ = door.Serve(listener) }() // it ends with Close
	return s.invitation, nil
}

func (s *servers) listen(ctx context.Context, port uint16) (net.Listener, error) {
	return new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(s.HostOn, strconv.Itoa(int(port))))
}
