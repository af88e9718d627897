package server_test

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"database/sql"
	"encoding/base64"
	"flag"
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
	"snake.example/snake/server"
	"snake.example/snake/server/admin"
	"snake.example/snake/server/internal/pgtest"
	"snake.example/snake/server/internal/room"
)

func TestMain(m *testing.M) {
	// The tests of a site mostly wait for its nodes to hear of an order.
	if err := flag.Set("test.parallel", "4"); err != nil {
		panic(err)
	}
	m.Run()
}

// A site is one server on SQLite, which is both near and far, or two nodes.
type site struct {
	*admin.Admin
	t         *testing.T
	config    server.Config
	near, far host
}

func openSite(t *testing.T, config server.Config) *site {
	s := &site{t: t, config: config}
	s.start()
	var err error
	s.Admin, err = admin.Open(t.Context(), config.DataDir, config.DatabaseURL)
	expectText(t, "<nil>", err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func (s *site) start() {
	if s.config.DatabaseURL == "" {
		s.near = startHost(s.t, s.config)
		s.far = s.near
		return
	}
	for _, node := range []*host{&s.near, &s.far} {
		front, config := httptest.NewUnstartedServer(nil), s.config
		config.Advertise, config.ClusterSecret = front.Listener.Addr().String(), "the secret of the two nodes"
		*node = startHost(s.t, config)
		front.Config.Handler = node.rooms.Handler()
		front.Start()
		s.t.Cleanup(front.Close)
	}
}

func (s *site) stop() {
	s.near.stop()
	s.far.stop()
}

func onBothSites(t *testing.T, tests map[string]func(*testing.T, *site)) {
	run := func(t *testing.T, database func(testing.TB) string) {
		for name, test := range tests {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				test(t, openSite(t, server.Config{DataDir: t.TempDir(), DatabaseURL: database(t)}))
			})
		}
	}
	t.Run("SQLite", func(t *testing.T) { run(t, func(testing.TB) string { return "" }) })
	t.Run("two nodes", func(t *testing.T) { run(t, pgtest.Start(t).NewDatabase) })
}

func (h host) guest() host {
	h.Token = ""
	return h
}

// player waits until a device's person, or else the guest of that name, is listed with so many games.
func (s *site) player(device host, guest string, games int) (p admin.Player) {
	s.t.Helper()
	eventually(s.t, "the player to be listed", func() bool {
		var err error
		p, err = s.Find(s.t.Context(), room.Hash(cmp.Or(device.Token, " "+guest))[:8])
		return err == nil && p.Games == games
	})
	return p
}

// await returns the first frame that suits, or the code with which the session ends.
func await(t *testing.T, session *client.Session, suits func(*protocol.Frame) bool) (*protocol.Frame, protocol.Code) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for {
		frame, err := session.Next(ctx)
		if err != nil && codeOf(err) == "" {
			t.Fatal(err)
		}
		if err != nil || suits(frame) {
			return frame, codeOf(err)
		}
	}
}

func ending(t *testing.T, session *client.Session) protocol.Code {
	t.Helper()
	_, code := await(t, session, func(*protocol.Frame) bool { return false })
	return code
}

func (h host) refusal(room string, join protocol.Join) protocol.Code {
	session, err := h.Join(h.t.Context(), room, join)
	if err == nil {
		session.Close()
	}
	return codeOf(err)
}

// quickSeries is a join that makes a room whose rounds end in a moment.
func quickSeries(name string) protocol.Join {
	return protocol.Join{Name: name, Mode: "tron", Options: protocol.Options{Rounds: new(3), Bots: new(0), TickMS: new(protocol.MinTickMS), Countdown: new(0)}}
}

// playRound has the first session start a round, holds the series after it, and returns its replay's id.
func (s *site) playRound(sessions ...*client.Session) string {
	sessions[0].Send(&protocol.Start{})
	end, _ := await(s.t, sessions[0], func(f *protocol.Frame) bool { return f.Phase == protocol.PhaseOver })
	sessions[0].Send(&protocol.Pause{Paused: new(true)})
	_, err := s.near.Replay(s.t.Context(), end.Replay)
	expectText(s.t, "<nil>", err)
	return end.Replay
}

var tapeInState = regexp.MustCompile(`"file":"([^"]+)"`)

// unpacked adds what a replay, or the tape in a stored room, holds.
func unpacked(value []byte) []byte {
	if tape := tapeInState.FindSubmatch(value); tape != nil {
		file, _ := base64.StdEncoding.DecodeString(string(tape[1]))
		return append(unpacked(file), value...)
	}
	if packed, isReplay := bytes.CutPrefix(value, []byte("snake-replay 1\n")); isReplay {
		stream, _ := gzip.NewReader(bytes.NewReader(packed))
		value, _ = io.ReadAll(stream)
	}
	return value
}

func (s *site) sql() *sql.DB {
	driver, source := "pgx", s.config.DatabaseURL
	if source == "" {
		driver, source = "sqlite", filepath.Join(s.config.DataDir, "snake.db")+"?_pragma=busy_timeout(10000)"
	}
	db, err := sql.Open(driver, source)
	expectText(s.t, "<nil>", err)
	s.t.Cleanup(func() { _ = db.Close() })
	return db
}

func (s *site) eachValue(db *sql.DB, query string, visit func([]byte)) {
	rows, err := db.QueryContext(s.t.Context(), query)
	expectText(s.t, "<nil>", err)
	defer rows.Close()
	columns, _ := rows.Columns()
	values := make([]any, len(columns))
	for i := range values {
		values[i] = new([]byte)
	}
	for rows.Next() {
		expectText(s.t, "<nil>", rows.Scan(values...))
		for _, value := range values {
			visit(*value.(*[]byte))
		}
	}
	expectText(s.t, "<nil>", rows.Err())
}

// search names the tables that hold any of the texts, in any case.
func (s *site) search(texts ...string) (tables []string) {
	db, all := s.sql(), `SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name`
	if s.config.DatabaseURL != "" {
		all = `SELECT tablename::text FROM pg_tables WHERE schemaname = 'public' ORDER BY tablename`
	}
	defer db.Close()
	s.eachValue(db, all, func(table []byte) {
		found := false
		s.eachValue(db, fmt.Sprintf(`SELECT * FROM %s`, table), func(value []byte) { found = found || holds(unpacked(value), texts) })
		if found {
			tables = append(tables, string(table))
		}
	})
	return tables
}

// searchFiles looks at SQLite's free pages and log too. Closing a file drops this
// process's locks on it, so nothing may write afterwards.
func (s *site) searchFiles(texts ...string) (files []string) {
	paths, _ := filepath.Glob(filepath.Join(s.config.DataDir, "*"))
	for _, path := range paths {
		if data, _ := os.ReadFile(path); holds(data, texts) {
			files = append(files, filepath.Base(path))
		}
	}
	return files
}

func holds(data []byte, texts []string) bool {
	for _, text := range texts {
		if bytes.Contains(bytes.ToLower(data), bytes.ToLower([]byte(text))) {
			return true
		}
	}
	return false
}
