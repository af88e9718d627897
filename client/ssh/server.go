// Package ssh serves the terminal client over SSH, and nothing else: no shell,
// forwarding or files. Any key is an identity, and no key is a guest. If the
// game is for members, the login asks for its password.
package ssh

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"snake.example/snake/protocol"
)

const (
	defaultMaxConnections = 500
	acceptPause           = 100 * time.Millisecond
)

// A Game is the snake server that players are led to. A *server.Server is one.
type Game interface {
	// Dial connects to the game's routes on behalf of an address.
	Dial(ctx context.Context, from net.Addr) (net.Conn, error)
	// Admit counts a connection against its address's limit until release.
	Admit(from net.Addr) (release func(), err error)
}

// Config describes a Server. Game and HostKeyFile are required.
type Config struct {
	Game Game
	// HostKeyFile holds the private key, and is made if it is missing. Players'
	// identities are derived from it, so with another key they all start anew.
	// Keys for clients without Ed25519 are made beside it when they are needed.
	HostKeyFile string
	// Version is shown under About.
	Version string
	// MaxConnections bounds the connections from all addresses; 0 means 500.
	MaxConnections int
	// Logger gets the server's log; nil discards it.
	Logger *slog.Logger
}

// A Server runs one terminal client for each SSH connection.
type Server struct {
	game      Game
	key       hostKey
	spareKeys []spareKey
	version   string
	log       *slog.Logger
	// slots holds one element for each connection.
	slots chan struct{}

	// Games end with stopping, and connections with stopped at the latest.
	stopping, stopped context.Context
	stop, hangUp      context.CancelFunc
	// mu keeps a connection from starting while Shutdown waits for the last.
	mu      sync.Mutex
	running sync.WaitGroup
}

// New reads the host key, or makes it. It opens no port.
func New(config Config) (*Server, error) {
	if config.Game == nil || config.HostKeyFile == "" || config.MaxConnections < 0 {
		return nil, errors.New("an SSH server needs a Game, a HostKeyFile and a MaxConnections of 0 or more")
	}
	key, err := loadHostKey(config.HostKeyFile)
	if err != nil {
		return nil, err
	}
	s := &Server{
		game: config.Game, key: key, version: config.Version, log: cmp.Or(config.Logger, slog.New(slog.DiscardHandler)),
		slots: make(chan struct{}, cmp.Or(config.MaxConnections, defaultMaxConnections)),
	}
	s.spareKeys = spareKeys(config.HostKeyFile, s.log)
	s.stopping, s.stop = context.WithCancel(context.Background())
	s.stopped, s.hangUp = context.WithCancel(context.Background())
	return s, nil
}

// Fingerprint returns the host key's, as ssh shows it on a first visit.
func (s *Server) Fingerprint() string { return ssh.FingerprintSHA256(s.key.signer.PublicKey()) }

// Serve accepts players until the listener is closed, which Shutdown does too.
// It then returns an error that is net.ErrClosed.
func (s *Server) Serve(listener net.Listener) error {
	defer context.AfterFunc(s.stopping, func() { _ = listener.Close() })()
	for {
		conn, err := listener.Accept()
		switch {
		case err == nil:
			s.welcome(conn)
		case errors.Is(err, net.ErrClosed):
			return err
		case s.stopping.Err() != nil:
			return net.ErrClosed
		default:
			// Running out of file descriptors passes.
			s.log.Warn("an SSH connection could not be accepted", "error", err)
			time.Sleep(acceptPause)
		}
	}
}

func (s *Server) welcome(conn net.Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopping.Err() != nil {
		_ = conn.Close()
		return
	}
	s.running.Go(func() {
		defer conn.Close()
		defer context.AfterFunc(s.stopped, func() { _ = conn.Close() })()
		release, err := s.admit(conn.RemoteAddr())
		if err != nil {
			refuse(conn, err.Error())
			return
		}
		defer release()
		s.handle(conn)
	})
}

func (s *Server) admit(from net.Addr) (release func(), err error) {
	releaseAddress, err := s.game.Admit(from)
	if err != nil {
		return nil, err
	}
	select {
	case s.slots <- struct{}{}:
		return func() { <-s.slots; releaseAddress() }, nil
	default:
		releaseAddress()
		return nil, protocol.Errorf(protocol.CodeServerFull,
			"This server is at its limit of %d SSH connections. Try again later, or join in a browser.", cap(s.slots))
	}
}

// Shutdown saves solo games, restores each player's terminal and hangs up. Call
// it before shutting the Game down. Once ctx ends, it just hangs up.
func (s *Server) Shutdown(ctx context.Context) error {
	s.mu.Lock()
	s.stop()
	s.mu.Unlock()
	defer s.hangUp()
	done := make(chan struct{})
	go func() {
		s.running.Wait()
		close(done)
	}()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
