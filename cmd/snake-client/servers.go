package main

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"os"
	"strconv"
	"sync"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/console"
	"snake.example/snake/client/web"
	"snake.example/snake/cmd/internal/cli"
	"snake.example/snake/protocol"
	"snake.example/snake/server"
)

const (
	// A closed port refuses at once, so only a busy or mute listener takes this long.
	probeTimeout    = 2 * time.Second
	shutdownTimeout = 10 * time.Second
	maxPerAddress   = 64
	// innerName is the inner server's key among the tokens. No URL looks like it.
	innerName = "this machine"
)

// servers finds the servers that a command can use, each with the player's
// token for it. Any goroutine may use it.
type servers struct {
	*globals
	// scratch, if set, is a temporary folder in place of the data folder.
	scratch string
	// probeWait, if set, is in place of probeTimeout.
	probeWait time.Duration

	mu    sync.Mutex
	inner *server.Server
	// door is set while the inner server is open to the network.
	door       *http.Server
	invitation protocol.Invitation
	// tokenErr is why the player had to be a guest somewhere, or a key was not kept.
	tokenErr error
}

// servers starts nothing yet. The caller must Close the result.
func (g *globals) servers() *servers { return &servers{globals: g} }

// scratchServers is servers for games that count for nothing: its inner server
// knows nobody, and forgets all at Close.
func (g *globals) scratchServers() (*servers, error) {
	dir, err := os.MkdirTemp("", "snake-games-")
	return &servers{globals: g, scratch: dir}, err
}

// Inner returns the server inside this process, which starts on first use. It
// keeps the saves and scores of the data folder, and opens no port.
func (s *servers) Inner(ctx context.Context) (client.Server, error) {
	inner, err := s.start(ctx)
	if err != nil {
		return client.Server{}, err
	}
	return client.Server{
		Token: s.token(innerName),
		Dial:  func(ctx context.Context) (net.Conn, error) { return inner.Dial(ctx, nil) },
	}, nil
}

// At returns the server at an address, without trying it.
func (s *servers) At(address client.Address) client.Server {
	address.Key = cmp.Or(address.Key, s.keptKey(address))
	return client.Server{Address: address, Token: s.token(storedName(address))}
}

// storedName is a server's name among the tokens. However this machine is
// spelled, the player on it is the same.
func storedName(address client.Address) string {
	if host, port, _ := net.SplitHostPort(address.Host); host == "127.0.0.1" || host == "::1" {
		address.Host = net.JoinHostPort("localhost", port)
	}
	return address.URL()
}

// Nearby returns the server for races and rooms: the one on this machine's
// --local-port if it answers, and otherwise the inner one. It looks each time.
func (s *servers) Nearby(ctx context.Context) (client.Server, error) {
	s.mu.Lock()
	hosting := s.door != nil
	s.mu.Unlock()
	if s.LocalPort == 0 || hosting {
		return s.Inner(ctx)
	}
	probe, cancel := context.WithTimeout(ctx, cmp.Or(s.probeWait, probeTimeout))
	defer cancel()
	address := client.Address{Host: net.JoinHostPort("localhost", strconv.Itoa(int(s.LocalPort)))}
	_, err := client.Server{Address: address}.Info(probe)
	if needsPassword(err) {
		return s.Enter(ctx, address, s.Password)
	}
	// Racing bots instead of a server of another version would hide the mismatch.
	if failure, ok := errors.AsType[*client.Error](err); err == nil || ok && failure.Kind == client.WrongVersion {
		return s.At(address), nil
	}
	return s.Inner(ctx)
}

func (s *servers) start(ctx context.Context) (*server.Server, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.inner != nil {
		return s.inner, nil
	}
	config := server.Config{DataDir: cmp.Or(s.scratch, s.Data), Ephemeral: true, Page: web.Handler(), Version: cli.Version(), MaxPerAddress: maxPerAddress}
	config.MapsDir = s.mapsDir()
	var err error
	s.inner, err = server.New(ctx, config)
	return s.inner, err
}

// token falls back on a guest's empty one: a full disk must not stop play.
func (s *servers) token(name string) string {
	token, err := console.Token(cmp.Or(s.scratch, s.Data), name)
	s.noteUnkept(err)
	return token
}

func (s *servers) noteUnkept(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tokenErr = cmp.Or(err, s.tokenErr)
}

// Close stops the inner server. Its error says what could not be stored, the
// player's token included.
func (s *servers) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), shutdownTimeout)
	defer cancel()
	err := s.tokenErr
	if s.inner != nil {
		err = errors.Join(err, s.inner.Shutdown(ctx))
	}
	if s.door != nil {
		err = errors.Join(err, s.door.Close())
	}
	return errors.Join(err, os.RemoveAll(s.scratch))
}
