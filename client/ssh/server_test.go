package ssh

import (
	"context"
	"errors"
	"net"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
)

// A countingGame lets nobody play, and counts who has been admitted.
type countingGame struct{ admitted atomic.Int32 }

func (*countingGame) Dial(context.Context, net.Addr) (net.Conn, error) { return nil, net.ErrClosed }

func (g *countingGame) Admit(net.Addr) (func(), error) {
	g.admitted.Add(1)
	return func() { g.admitted.Add(-1) }, nil
}

func start(t *testing.T, game Game, limit int) (s *Server, login func() (*ssh.Client, error)) {
	s, err := New(Config{Game: game, HostKeyFile: filepath.Join(t.TempDir(), "key"), MaxConnections: limit})
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = s.Serve(listener) }()
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
		defer cancel()
		if err := s.Shutdown(ctx); err != nil {
			t.Errorf("stopping: %v", err)
		}
	})
	guest := ssh.KeyboardInteractive(func(string, string, []string, []bool) ([]string, error) { return nil, nil })
	return s, func() (*ssh.Client, error) {
		return ssh.Dial("tcp", listener.Addr().String(), &ssh.ClientConfig{
			User: "ada", Auth: []ssh.AuthMethod{guest}, HostKeyCallback: ssh.FixedHostKey(s.key.signer.PublicKey()),
		})
	}
}

func TestTenTimesTheLimitOfConnectionsComeAndGoAndAllAreFreeAgain(t *testing.T) {
	const limit = 3
	var game countingGame
	s, login := start(t, &game, limit)
	for round := range 10 {
		var clients []*ssh.Client
		for range limit {
			c, err := login()
			if err != nil {
				t.Fatalf("round %d: %v", round, err)
			}
			clients = append(clients, c)
		}
		if _, err := login(); err == nil || !strings.Contains(err.Error(), "limit of 3 SSH connections") {
			t.Fatalf("round %d: one too many got %v", round, err)
		}
		for _, c := range clients {
			c.Close()
		}
		for deadline := time.Now().Add(time.Minute); game.admitted.Load() != 0 || len(s.slots) != 0; time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("round %d: %d still count for the address, and %d for the server", round, game.admitted.Load(), len(s.slots))
			}
		}
	}
}

func TestTheCommandNamesOneRoomAndPerhapsWatches(t *testing.T) {
	const private = "den--abcdefghijklmnop"
	for command, want := range map[string]destination{
		"":                           {},
		"Friday":                     {room: "friday"},
		"friday --watch":             {room: "friday", watch: true},
		" --watch  friday":           {room: "friday", watch: true},
		"--mode pond --speed rising": {mode: "pond", speed: "rising"},
		"--rounds 5 friday --teams=3 --mix --seats 12 --second bob --mode tron": {room: "friday", mode: "tron", second: "bob", seats: 12, rounds: 5, teams: 3, mix: true},
		"--room friday":                         {room: "friday"},
		"https://example.org/#today":            {course: true},
		"--watch":                               {watch: true},
		"example.org:7654/r/%E5%91%A8%E4%BA%94": {room: "周五"},
		"https://snakes.example.org/games/of/the/office/snake/r/" + private + "?from=chat --watch": {room: private, watch: true},
	} {
		if got, ok := parseCommand(command); !ok || got != want {
			t.Errorf("%q gives %+v, %v", command, got, ok)
		}
	}
	for _, command := range []string{"friday fun", "friday --wacth", "-w", "--help", "friday —watch", "https://example.org/", "???",
		"friday --rounds", "friday --rounds five", "friday --second --mix", "friday --room den",
	} {
		if got, ok := parseCommand(command); ok {
			t.Errorf("%q gives %+v", command, got)
		}
	}
}

func TestAStrayWordGetsTheUsage(t *testing.T) {
	_, login := start(t, &countingGame{}, 1)
	c, err := login()
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	session, err := c.NewSession()
	if err == nil {
		err = session.RequestPty("xterm", 24, 80, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	output, err := session.CombinedOutput("friday --mood tron")
	if exit, ok := errors.AsType[*ssh.ExitError](err); !ok || exit.ExitStatus() != 2 || !strings.Contains(string(output), "[ROOM or LINK] [--watch]") {
		t.Errorf("got %q and %v", output, err)
	}
}
