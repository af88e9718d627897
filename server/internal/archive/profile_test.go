package archive

import (
	"testing"
	"time"

	"snake.example/snake/server/internal/pgtest"
	"snake.example/snake/server/internal/room"
	"snake.example/snake/server/internal/roster"
)

func TestAProfileHoldsQueuedResultsButIsNotAwaitedForLong(t *testing.T) {
	url := pgtest.Start(t).NewDatabase(t)
	a, won := open(t, Config{DatabaseURL: url}), result("first", "ada")
	won.Entries[0].Millis = 61_000
	a.lone("den").Finished(won)
	profileOf := func(player string) *roster.Profile {
		e := room.Entrant{Player: player}
		a.Recognize(t.Context(), &e)
		return e.Profile
	}
	var profile *roster.Profile
	eventually(t, "the profile", func() bool {
		start := time.Now()
		profile = profileOf("ada")
		// Only a machine too busy to keep to the wait may miss the queued result.
		return time.Since(start) < profileWait/2
	})
	equal(t, profile, &roster.Profile{Stored: true, Bests: map[string]roster.Best{roster.List("race", "normal", ""): {Merit: 3, Millis: 61_000}}})

	stall, err := connect(t, url).db.BeginTx(t.Context(), nil)
	ok(t, err)
	_, err = stall.ExecContext(t.Context(), `LOCK TABLE ratings`)
	ok(t, err)
	equal(t, profileOf("ada"), nil)
	ok(t, stall.Rollback())
}

func TestEachDatabaseKeepsAnOwnerSecretOfItsOwn(t *testing.T) {
	dir := t.TempDir()
	secretIn := func(dir string) string {
		a := open(t, Config{DataDir: dir})
		defer a.stop()
		return a.OwnerSecret(t.Context())
	}
	first := secretIn(dir)
	equal(t, []bool{secretIn(dir) == first, secretIn(t.TempDir()) == first}, []bool{true, false})
}
