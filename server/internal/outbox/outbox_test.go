package outbox

import (
	"database/sql"
	"errors"
	"log/slog"
	"testing"
	"time"

	"snake.example/snake/server/internal/metrics"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

func open(t *testing.T, dir string) (*Outbox, *store.Store) {
	t.Helper()
	db, err := store.Open(t.Context(), dir, "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	limits := store.Limits{ReplayBytes: 1 << 20, Games: 100}
	return New(Config{Store: db, Limits: limits, Metrics: metrics.New(), Log: slog.New(slog.DiscardHandler)}), db
}

func result(round string) room.Result {
	return room.Result{Round: round, Mode: "race", Speed: "normal", At: time.Now(), Entries: []room.Entry{{Player: "ada", Name: "ada", Score: 3}}}
}

func expectGames(t *testing.T, db *store.Store, want int) {
	t.Helper()
	if _, got, _, err := db.History(t.Context(), "ada", store.Page{Limit: 1}); got != want || err != nil {
		t.Fatalf("%d games are stored, want %d: %v", got, want, err)
	}
}

func TestTheLastWordOnARoomStandsAndEveryResultIsKept(t *testing.T) {
	o, db := open(t, t.TempDir())
	reborn, gone := store.Claim{Room: "reborn"}, store.Claim{Room: "gone"}
	last := &room.State{Version: 2, Chosen: true}
	for _, claim := range []store.Claim{reborn, gone} {
		o.Checkpoint(claim, room.Listing{}, &room.State{Version: 2}, nil)
		o.Result(claim, room.Listing{}, result(claim.Room))
		o.Closed(claim)
	}
	o.Checkpoint(reborn, room.Listing{}, last, nil)
	if err := o.Close(t.Context()); err != nil {
		t.Fatal(err)
	}
	stored, err := db.Checkpoints(t.Context())
	if err != nil || len(stored) != 1 || stored[0].Room != "reborn" || string(stored[0].Data) != string(last.Encode()) {
		t.Fatalf("got %+v, %v", stored, err)
	}
	expectGames(t, db, 2)
}

func TestAReaderSeesTheResultThatWasJustQueued(t *testing.T) {
	o, db := open(t, t.TempDir())
	defer o.Close(t.Context())
	o.Result(store.Claim{Room: "otter"}, room.Listing{}, result("first"))
	if _, err := o.Store(t.Context()); err != nil {
		t.Fatal(err)
	}
	expectGames(t, db, 1)
}

func TestResultsWaitForADatabaseThatRefusesThem(t *testing.T) {
	dir := t.TempDir()
	o, db := open(t, dir)
	path, _ := store.SQLitePath(dir, "")
	other, err := sql.Open("sqlite", "file:"+path+"?_pragma=busy_timeout(5000)")
	if err != nil {
		t.Fatal(err)
	}
	defer other.Close()
	exec := func(statement string) {
		if _, err := other.Exec(statement); err != nil {
			t.Fatal(err)
		}
	}
	exec(`CREATE TRIGGER refuse BEFORE INSERT ON games BEGIN SELECT RAISE(FAIL, 'out of order'); END`)
	o.Result(store.Claim{Room: "otter"}, room.Listing{}, result("first"))
	if err := o.Flush(t.Context()); !errors.Is(err, ErrBehind) {
		t.Fatalf("got %v", err)
	}
	o.Result(store.Claim{Room: "otter"}, room.Listing{}, result("second"))
	expectGames(t, db, 0)
	exec(`DROP TRIGGER refuse`)
	if err := o.Close(t.Context()); err != nil {
		t.Fatal(err)
	}
	expectGames(t, db, 2)
}
