package e2e

import (
	"context"
	"crypto/rand"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/jackc/pgx/v5"
)

// A postgres is a private PostgreSQL with one empty database, at URL.
type postgres struct {
	*process // the latest
	URL      string
	t        testing.TB
	command  []string
}

func startPostgres(t testing.TB) *postgres {
	t.Helper()
	initdb, server := need(t, "initdb"), need(t, "postgres")
	// Not t.TempDir, which another user can't enter.
	dir, err := os.MkdirTemp("", "snake-postgres")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	setup, asUser := [][]string{}, []string{"env"}
	if os.Geteuid() == 0 { // which PostgreSQL refuses
		setup = append(setup, []string{"chown", "postgres", dir})
		asUser = []string{need(t, "setpriv"), "--reuid=postgres", "--regid=postgres", "--clear-groups", "--pdeathsig=keep"}
	}
	data, passwordFile, password := filepath.Join(dir, "data"), filepath.Join(dir, "password"), rand.Text()
	if err := os.WriteFile(passwordFile, []byte(password), 0o644); err != nil {
		t.Fatal(err)
	}
	setup = append(setup, append(asUser, initdb, "-D", data, "-U", "snake", "--auth=md5", "--pwfile", passwordFile,
		"--no-sync", "--no-locale", "--encoding=UTF8"))
	for _, words := range setup {
		if output, err := exec.Command(words[0], words[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", words, err, output)
		}
	}
	address := freeAddress(t)
	host, port, _ := net.SplitHostPort(address)
	p := &postgres{
		t: t, URL: "postgres://snake:" + password + "@" + address + "/postgres?sslmode=disable",
		command: append(asUser, server, "-D", data, "-h", host, "-p", port, "-k", ""),
	}
	p.Start()
	return p
}

func (p *postgres) Start() {
	p.t.Helper()
	p.process = startProcess(p.t, scratchEnv(p.t), p.command[0], p.command[1:]...)
	p.t.Cleanup(p.Stop) // a kill would leave its shared memory behind
	p.AwaitOutput("ready to accept connections")
}

// Stop cuts every connection and stops the server, keeping its data.
func (p *postgres) Stop() {
	if p.Running() {
		p.Signal(os.Interrupt)
		p.Wait()
	}
}

// Number returns the one number that a query selects.
func (p *postgres) Number(query string, args ...any) (n int) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), patience)
	defer cancel()
	conn, err := pgx.Connect(ctx, p.URL)
	if err == nil {
		defer func() { _ = conn.Close(ctx) }()
		err = conn.QueryRow(ctx, query, args...).Scan(&n)
	}
	if err != nil {
		p.t.Fatalf("%s: %v", query, err)
	}
	return n
}
