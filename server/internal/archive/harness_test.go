package archive

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"snake.example/snake/server/internal/metrics"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

const patience = time.Minute

// A testArchive notes what it logs and what it tells its rooms.
type testArchive struct {
	*Archive
	t *testing.T

	mu       sync.Mutex
	log      strings.Builder
	outcomes map[string][]room.Outcome
}

func open(t *testing.T, config Config) *testArchive {
	t.Helper()
	a := &testArchive{t: t, outcomes: map[string][]room.Outcome{}}
	config.Metrics, config.Log = metrics.New(), slog.New(slog.NewTextHandler(a, &slog.HandlerOptions{Level: slog.LevelWarn}))
	var err error
	a.Archive, err = Open(t.Context(), config)
	ok(t, err)
	t.Cleanup(a.stop)
	return a
}

func (a *testArchive) stop() {
	ended, end := context.WithCancel(context.Background())
	end()
	_ = a.Drain(ended)
	_ = a.Close()
}

func (a *testArchive) Write(line []byte) (int, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.log.Write(line)
}

func (a *testArchive) expectLog(text string) {
	a.t.Helper()
	a.mu.Lock()
	defer a.mu.Unlock()
	if !strings.Contains(a.log.String(), text) {
		a.t.Fatalf("the log lacks %q:\n%s", text, &a.log)
	}
}

func (a *testArchive) room(claim store.Claim, owner string) *Room {
	return a.Room(RoomConfig{Claim: claim, Owner: owner, Stored: func(round string, outcome room.Outcome) {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.outcomes[round] = append(a.outcomes[round], outcome)
	}})
}

func (a *testArchive) lone(name string) *Room { return a.room(store.Claim{Room: name}, "home") }

func (a *testArchive) awaitOutcomes(round string, want ...room.Outcome) {
	a.t.Helper()
	eventually(a.t, fmt.Sprint(want, " for ", round), func() bool {
		a.mu.Lock()
		defer a.mu.Unlock()
		return reflect.DeepEqual(a.outcomes[round], want)
	})
}

func (a *testArchive) flush() {
	a.t.Helper()
	ok(a.t, a.Flush(a.t.Context()))
}

// A direct is a way into the database that goes around the archive.
type direct struct {
	t  *testing.T
	db *sql.DB
}

func connect(t *testing.T, url string) direct {
	driver := "pgx"
	if path, found := strings.CutPrefix(url, "sqlite:"); found {
		driver, url = "sqlite", "file:"+path+"?_pragma=busy_timeout(10000)"
	}
	db, err := sql.Open(driver, url)
	ok(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return direct{t, db}
}

func (d direct) exec(statement string) {
	d.t.Helper()
	_, err := d.db.Exec(statement)
	ok(d.t, err)
}

func (d direct) count(rows string, args ...any) (n int) {
	d.t.Helper()
	ok(d.t, d.db.QueryRow(`SELECT count(*) FROM `+rows, args...).Scan(&n))
	return n
}

func result(round, player string) room.Result {
	return room.Result{
		Round: round, Mode: "race", Speed: "normal", Ranked: true, At: time.Now(),
		Entries: []room.Entry{{Player: player, Name: player, Score: 3, Merit: 3, Place: 1}},
	}
}

// state is told apart from others by its version.
func state(version int) *room.State { return &room.State{Version: version} }

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}
