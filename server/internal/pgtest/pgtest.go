// Package pgtest runs a private PostgreSQL for a test, from the binaries
// installed on this machine, on a free loopback port.
package pgtest

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// A Server is a PostgreSQL that lasts as long as the test that started it.
type Server struct {
	bin, dir, password string
	port               int
	settings           []string
	attributes         *syscall.SysProcAttr
	process            *os.Process
	exited             chan struct{}
}

// Start starts a server with the given settings, each NAME=VALUE. It does not
// sync to disk unless they include fsync=on. If PostgreSQL is not installed it
// skips the test, or fails it when SNAKE_TEST_ALL is 1.
func Start(t testing.TB, settings ...string) *Server {
	t.Helper()
	s := &Server{bin: findBinaries(t), password: rand.Text(), settings: settings}

	// Not t.TempDir: when the test is root, the server's user can't enter that.
	dir, err := os.MkdirTemp("", "pgtest")
	must(t, err)
	s.dir = dir
	t.Cleanup(func() {
		s.stopWith(syscall.SIGQUIT) // which writes nothing out
		_ = os.RemoveAll(dir)
	})
	s.attributes, err = unprivileged(dir)
	must(t, err)

	must(t, os.WriteFile(filepath.Join(dir, "password"), []byte(s.password), 0o644))
	// SCRAM is slow on purpose, and the tests connect a thousand times.
	initdb := s.command("initdb", "-D", "data", "-U", "snake", "--auth=md5", "--pwfile=password",
		"--no-sync", "--no-locale", "--encoding=UTF8")
	if output, err := initdb.CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, output)
	}
	// Another program may take the port between its choice and its use.
	for range 3 {
		s.port = freePort(t)
		if err = s.run(); err == nil {
			break
		}
	}
	must(t, err)
	return s
}

// NewDatabase creates an empty database and returns its URL.
func (s *Server) NewDatabase(t testing.TB) string {
	t.Helper()
	name := "test_" + strings.ToLower(rand.Text())
	must(t, s.exec("CREATE DATABASE "+name))
	return s.url(name)
}

// Stop cuts every connection and stops the server, keeping its data.
func (s *Server) Stop() { s.stopWith(os.Interrupt) }

func (s *Server) stopWith(signal os.Signal) {
	if s.process == nil {
		return
	}
	if s.process.Signal(signal) != nil {
		_ = s.process.Kill()
	}
	<-s.exited
	s.process = nil
}

// Restart stops the server if it is running, and starts it on the same port.
func (s *Server) Restart(t testing.TB) {
	t.Helper()
	s.Stop()
	must(t, s.run())
}

func (s *Server) run() error {
	cmd := s.command("postgres", "-D", "data", "-h", "127.0.0.1", "-p", fmt.Sprint(s.port), "-k", "")
	for _, setting := range append([]string{"fsync=off", "full_page_writes=off", "autovacuum=off"}, s.settings...) {
		cmd.Args = append(cmd.Args, "-c", setting)
	}
	var log strings.Builder
	cmd.Stderr = &log
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan struct{})
	s.process, s.exited = cmd.Process, exited
	go func() {
		_ = cmd.Wait()
		close(exited)
	}()
	for deadline := time.After(time.Minute); s.exec("SELECT 1") != nil; {
		select {
		case <-exited:
			return fmt.Errorf("PostgreSQL did not start:\n%s", &log)
		case <-deadline:
			s.Stop()
			return fmt.Errorf("PostgreSQL did not answer within a minute:\n%s", &log)
		case <-time.After(25 * time.Millisecond):
		}
	}
	return nil
}

func (s *Server) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(s.bin, name), args...)
	cmd.Dir, cmd.SysProcAttr = s.dir, s.attributes
	return cmd
}

func (s *Server) url(database string) string {
	return fmt.Sprintf("postgres://snake:%s@127.0.0.1:%d/%s?sslmode=disable", s.password, s.port, database)
}

func (s *Server) exec(statement string) error { return execAt(s.url("postgres"), statement) }

func execAt(url, statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	_, err = conn.Exec(ctx, statement)
	return err
}

func findBinaries(t testing.TB) string {
	t.Helper()
	// Debian keeps the server's programs off the PATH.
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1])
	}
	path, err := exec.LookPath("initdb")
	if err != nil {
		missing(t, "PostgreSQL is not installed (on Debian: apt-get install postgresql)")
	}
	return filepath.Dir(path)
}

func missing(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("SNAKE_TEST_ALL") == "1" {
		t.Fatal(why)
	}
	t.Skip(why)
}

func freePort(t testing.TB) int {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
