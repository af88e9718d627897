package archive

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/outbox"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/store"
)

func folder(t *testing.T) (dir, url string) {
	dir = t.TempDir()
	return dir, "sqlite:" + filepath.Join(dir, store.FileName)
}

func TestAReaderSeesTheResultThatWasJustQueued(t *testing.T) {
	a := open(t, Config{DataDir: t.TempDir()})
	again := result("round", "ada")
	again.Attempt = "again"
	a.lone("otter").Finished(result("round", "ada"))
	a.lone("otter").Finished(again)
	db, err := a.Store(t.Context(), outbox.AboutPlayer("ada"))
	ok(t, err)
	_, total, _, err := db.History(t.Context(), "ada", store.Page{})
	equal(t, []any{total, err}, []any{2, nil})
	a.awaitOutcomes("round", room.Stored, room.StoredAsPractice)
}

func TestOnlyOneServerKeepsADatabasesRooms(t *testing.T) {
	dir, url := folder(t)
	other := "sqlite:" + filepath.Join(dir, "other.db")
	equal(t, open(t, Config{DatabaseURL: url}).KeepsRooms(), true)
	equal(t, open(t, Config{DatabaseURL: other}).KeepsRooms(), true)
	seconds := []Config{{DatabaseURL: url}, {DataDir: dir}, {DatabaseURL: other}}
	if link := filepath.Join(t.TempDir(), "link.db"); os.Symlink(filepath.Join(dir, store.FileName), link) == nil {
		seconds = append(seconds, Config{DatabaseURL: "sqlite:" + link})
	}
	for _, config := range seconds {
		second := open(t, config)
		equal(t, second.KeepsRooms(), false)
		second.expectLog("another server")
	}
}

func TestALockThatCannotBeTakenIsReported(t *testing.T) {
	dir := t.TempDir()
	if err := os.Symlink("rooms.lock", filepath.Join(dir, "rooms.lock")); err != nil {
		t.Skip(err)
	}
	a := open(t, Config{DataDir: dir})
	equal(t, []bool{a.KeepsRooms(), a.Available()}, []bool{false, true})
	a.expectLog("can't be locked")
}

func TestTheCheckpointOfARoomThatFailsIsSetAside(t *testing.T) {
	dir, url := folder(t)
	a := open(t, Config{DataDir: dir})
	otter, direct := a.lone("otter"), connect(t, url)
	otter.Checkpointed(state(1), room.Listing{})
	a.flush()
	otter.Failed("index out of range")
	a.flush()
	equal(t, direct.count(`rooms`), 0)
	equal(t, direct.count(`set_aside WHERE reason LIKE '%out of range' AND checkpoint = $1`, state(1).Encode()), 1)
}

func TestADatabaseThatOpensLateGetsWhatWaitedAndGivesItsRoomsBack(t *testing.T) {
	t.Parallel()
	dir, url := folder(t)
	before := open(t, Config{DataDir: dir})
	before.lone("otter").Checkpointed(state(1), room.Listing{})
	before.lone("lynx").Checkpointed(state(1), room.Listing{})
	before.flush()
	before.stop()
	file := filepath.Join(dir, store.FileName)
	ok(t, errors.Join(os.Rename(file, file+".good"), os.WriteFile(file, []byte("damaged"), 0o600)))

	a, adopted := open(t, Config{DataDir: dir}), make(chan store.Checkpoint, 2)
	a.AdoptRooms(t.Context(), func(_ context.Context, c store.Checkpoint) { adopted <- c })
	lynx := a.lone("lynx")
	equal(t, lynx.Available(), false)
	lynx.Finished(result("round", "ada"))
	lynx.Checkpointed(state(2), room.Listing{})
	a.awaitOutcomes("round", room.Delayed)

	ok(t, os.Rename(file+".good", file))
	equal(t, <-adopted, store.Checkpoint{Claim: store.Claim{Room: "otter"}, Owner: "home", Data: state(1).Encode()})
	a.awaitOutcomes("round", room.Delayed, room.Stored)
	a.flush()
	direct := connect(t, url)
	equal(t, direct.count(`rooms WHERE name = 'lynx' AND checkpoint = $1`, state(2).Encode()), 1)
	equal(t, direct.count(`set_aside WHERE room = 'lynx' AND checkpoint = $1`, state(1).Encode()), 1)
	equal(t, []any{len(adopted), lynx.Available()}, []any{0, true})
}

func TestANewerDatabaseStopsAServerButNotASoloGame(t *testing.T) {
	dir, url := folder(t)
	open(t, Config{DataDir: dir}).stop()
	connect(t, url).exec(`INSERT INTO snake_version (version_id, is_applied) VALUES (999, TRUE)`)
	if _, err := Open(t.Context(), Config{DataDir: dir}); !errors.Is(err, store.ErrNewer) {
		t.Errorf("got %v", err)
	}
	solo := open(t, Config{DataDir: dir, Ephemeral: true})
	_, refusal := solo.lone("otter").Save("", &room.Save{ID: "a", Player: "ada", State: state(1)})
	equal(t, []bool{solo.Available(), strings.Contains(refusal.Message, "newer version")}, []bool{false, true})
}

func TestASavePastTheShareIsRefusedByName(t *testing.T) {
	dir, url := folder(t)
	otter := open(t, Config{DataDir: dir}).lone("otter")
	connect(t, url).exec(`INSERT INTO holdings VALUES ('save_bytes', 'heavy', 256 << 20)`)
	save := &room.Save{ID: "a", Player: "ada", State: state(1)}
	_, refusal := otter.Save("heavy", save)
	equal(t, refusal, protocol.Errorf(protocol.CodeSaveFailed,
		"The game was not saved: your address has used its share of the server's space for saves (256.0 MiB). Delete some saves first."))
	id, refusal := otter.Save("home", save)
	equal(t, []any{id, refusal == nil}, []any{"a", true})
}
