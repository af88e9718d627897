package archive

import (
	"flag"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"snake.example/snake/server/internal/pgtest"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

var backlog = flag.Int("backlog", 1500, "results to queue while PostgreSQL is down")

func TestABacklogDrainsAfterAnOutageWhileCheckpointsAreStored(t *testing.T) {
	t.Parallel()
	pg := pgtest.Start(t, "fsync=on")
	url := pg.NewDatabase(t)
	a := open(t, Config{DatabaseURL: url, Limits: store.Limits{Games: 2_000_000}})
	db, err := a.Store(t.Context())
	ok(t, err)
	ok(t, db.Enroll(t.Context(), store.Node{ID: "node"}, time.Hour))
	rooms := make([]*Room, 51)
	for i := range rooms {
		claim, err := db.Found(t.Context(), "node", fmt.Sprint("room", i), store.Listing{}, nil)
		ok(t, err)
		rooms[i] = a.room(claim, fmt.Sprint("owner", i%10))
	}
	live, busy := rooms[0], rooms[1:]

	pg.Stop()
	for n := range *backlog {
		busy[n%len(busy)].Finished(result(fmt.Sprint(n), fmt.Sprint("player", n%500)))
	}
	last := fmt.Sprint(*backlog - 1)
	a.awaitOutcomes(last, room.Delayed)
	equal(t, live.Available(), false)
	pg.Restart(t)
	start, direct := time.Now(), connect(t, url)
	eventually(t, "the first results", func() bool { return direct.count(`games`) > 0 })

	storedMeanwhile, slowest := 0, time.Duration(0)
	for version := 1; direct.count(`totals WHERE name = 'games' AND amount = $1`, *backlog) == 0; version++ {
		queuedAt := time.Now()
		live.Checkpointed(state(version), room.Listing{})
		eventually(t, "a fresh checkpoint", func() bool { return direct.count(`rooms WHERE checkpoint = $1`, state(version).Encode()) == 1 })
		storedMeanwhile, slowest = version-1, max(slowest, time.Since(queuedAt))
	}
	t.Logf("%d results took %v; meanwhile %d checkpoints were stored, the slowest in %v", *backlog, time.Since(start), storedMeanwhile, slowest)
	if storedMeanwhile == 0 {
		t.Error("no checkpoint was stored before the last result")
	}
	a.awaitOutcomes(last, room.Delayed, room.Stored)
	equal(t, []any{direct.count(`games`), live.Available()}, []any{*backlog, true})
}

func TestARowThatAlwaysFailsIsSetAsideAndReported(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		url    func(*testing.T) string
		refuse string
	}{
		"SQLite": {
			func(t *testing.T) string { return "sqlite:" + filepath.Join(t.TempDir(), store.FileName) },
			`CREATE TRIGGER refuse BEFORE INSERT ON games WHEN new.name = 'bad' BEGIN SELECT RAISE(FAIL, 'no'); END`,
		},
		"PostgreSQL": {
			func(t *testing.T) string { return pgtest.Start(t).NewDatabase(t) },
			`ALTER TABLE games ADD CHECK (name <> 'bad')`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url := c.url(t)
			a, direct := open(t, Config{DatabaseURL: url}), connect(t, url)
			direct.exec(c.refuse)
			otter := a.lone("otter")
			otter.Finished(result("bad", "bad"))
			otter.Finished(result("next", "ada"))
			otter.Checkpointed(state(1), room.Listing{})
			a.awaitOutcomes("bad", room.Delayed)
			a.lone("lynx").Finished(result("neighbour", "bo"))
			a.awaitOutcomes("neighbour", room.Stored)
			a.awaitOutcomes("bad", room.Delayed, room.Dropped)
			a.flush()
			equal(t, []int{direct.count(`games`), direct.count(`rooms`), direct.count(`set_aside WHERE room = 'otter'`)}, []int{2, 1, 1})
			equal(t, a.Available(), true)
			a.expectLog("set aside")
		})
	}
}
