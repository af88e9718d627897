package pgtest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A Bouncer is a PgBouncer in transaction mode, in front of a Server.
type Bouncer struct {
	server *Server
	port   int
}

// StartBouncer starts PgBouncer with settings, a NAME = VALUE on each line. It
// hands out connections in turn, so that whatever is bound to one goes astray.
func (s *Server) StartBouncer(t testing.TB, settings string) *Bouncer {
	t.Helper()
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/pgbouncer")
	}
	if err != nil {
		missing(t, "PgBouncer is not installed (on Debian: apt-get install pgbouncer)")
	}
	b := &Bouncer{s, freePort(t)}
	must(t, os.WriteFile(filepath.Join(s.dir, "users"), fmt.Appendf(nil, "\"snake\" %q\n", s.password), 0o644))
	must(t, os.WriteFile(filepath.Join(s.dir, "pgbouncer.ini"), fmt.Appendf(nil, `
[databases]
* = host=127.0.0.1 port=%d
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = plain
auth_file = users
server_round_robin = 1
server_idle_timeout = 2
log_connections = 0
log_disconnections = 0
%s
`, s.port, b.port, settings), 0o644))
	cmd, log := exec.Command(program, "pgbouncer.ini"), new(strings.Builder)
	cmd.Dir, cmd.SysProcAttr, cmd.Stderr = s.dir, s.attributes, log
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		if _ = cmd.Wait(); t.Failed() {
			t.Logf("PgBouncer said:\n%s", log)
		}
	})
	for deadline := time.Now().Add(time.Minute); execAt(b.through(s.url("postgres")), "SELECT 1") != nil; time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("PgBouncer did not answer within a minute")
		}
	}
	return b
}

// NewDatabase creates an empty database and returns its URL through PgBouncer.
func (b *Bouncer) NewDatabase(t testing.TB) string {
	t.Helper()
	return b.through(b.server.NewDatabase(t))
}

func (b *Bouncer) through(url string) string {
	return strings.Replace(url, fmt.Sprintf(":%d/", b.server.port), fmt.Sprintf(":%d/", b.port), 1)
}
