package store

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"snake.example/snake/server/internal/pgtest"
)

// suite runs every test that holds for both databases, each on a new one.
func suite(t *testing.T, newDatabase func(testing.TB) string) {
	for name, test := range map[string]func(*testing.T, *Store){
		"the first result of a round stands":                     testFirstResultStands,
		"a later attempt is stored once, unranked":               testLaterAttempts,
		"bots stay off the lists":                                testBotsStayOffTheLists,
		"games in points follow those in seconds":                testUnits,
		"older state never replaces newer":                       testWhichSaveStands,
		"a result deletes only a rescued save":                   testObsoleteSaves,
		"heavy owners can't end saving for others":               testSaveShares,
		"trimming takes from the biggest user":                   testTheBiggestUserGoesFirst,
		"among small users the oldest goes first":                testAmongSmallUsersTheOldestGoesFirst,
		"scores page through ties":                               testScores,
		"lists show each person's best game":                     testListsAgainstAModel,
		"racing guests are listed once":                          testRacingGuests,
		"a round changes a rating once":                          testRatedOnce,
		"rounds that overlap both count":                         testOverlappingRounds,
		"racing writers rate each round once":                    testRacingRatings,
		"a profile goes with the last game":                      testTrimProfiles,
		"all nodes get one secret":                               testOwnerSecret,
		"leaders follow time, links and trimming":                testLeadersAgainstAModel,
		"a private room's table stays with its people":           testClubs,
		"linking keeps all of both":                              testMerge,
		"a code is refused with its cause":                       testCodeRefusals,
		"racing nodes use a code once and lose no game":          testRacingLinks,
		"deleting and renaming games keeps the lists":            testSweptLists,
		"old data goes, and the rest stays right":                testRetention,
		"a write from before an order is refused":                testMissedOrders,
		"days' tables and streaks follow every change":           testDaysAgainstAModel,
		"a day's ghosts are one's best, the leader and the next": testGhosts,
		"a streak outlasts trimming but not retention":           testStreakAndOldGames,
		"racing nodes list a runner once":                        testRacingRunners,
		"history is the player's own":                            testHistory,
		"a bad cursor is refused":                                testBadCursor,
		"odd text stays text":                                    testOddText,
		"racing writers store each result once":                  testRacingWriters,
		"a failed batch writes nothing":                          testFailedBatch,
		"saves are their player's alone":                         testSaves,
		"a save past a limit is refused":                         testSaveLimits,
		"private replays are listed for their own":               testReplays,
		"trimming drops the oldest replays":                      testTrimReplays,
		"trimming keeps best scores":                             testTrimGames,
		"checkpoints last until their room closes":               testCheckpoints,
		"only the newest rooms set aside are kept":               testSetAside,
		"lists read an index range and little else":              testPlans,
		"a best on a map follows links and removals":             testMapBests,
		"bests on maps are bounded":                              testMapBestsAreBounded,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, open(t, newDatabase(t)))
		})
	}
	t.Run("many open a new database at once", func(t *testing.T) { testOpenTogether(t, newDatabase(t)) })
	t.Run("the games of version 2 are listed once for each person", func(t *testing.T) { testMigratedLists(t, newDatabase(t)) })
	t.Run("the games of version 3 count for the server", func(t *testing.T) { testMigratedLeaders(t, newDatabase(t)) })
	t.Run("a newer schema is refused", func(t *testing.T) {
		url := newDatabase(t)
		execute(t, open(t, url), `INSERT INTO snake_version (version_id, is_applied) VALUES (999, TRUE)`)
		_, err := Open(t.Context(), "", url)
		is(t, err, ErrNewer)
	})
}

func testOpenTogether(t *testing.T, url string) {
	together(t, 6, func(int) error {
		s, err := Open(t.Context(), "", url)
		if err != nil {
			return err
		}
		return errors.Join(s.Ping(t.Context()), s.Close())
	})
}

func TestSQLite(t *testing.T) { suite(t, newSQLite) }

func TestPostgreSQL(t *testing.T) { postgresSuite(t, pgtest.Start(t).NewDatabase) }

func TestThroughPgBouncerAsTheManualSays(t *testing.T) {
	if os.Getenv("SNAKE_TEST_ALL") != "1" {
		t.Skip("this repeats all of TestPostgreSQL; SNAKE_TEST_ALL=1 runs it")
	}
	manual, err := os.ReadFile("../../../docs/cluster.md")
	ok(t, err)
	_, settings, _ := strings.Cut(string(manual), "```ini\n")
	settings, _, _ = strings.Cut(settings, "```")
	if !strings.Contains(settings, "pool_mode = transaction") {
		t.Fatalf("the manual's settings are %q", settings)
	}
	pg := pgtest.Start(t, "max_connections=400")
	postgresSuite(t, pg.StartBouncer(t, settings).NewDatabase)
	t.Run("more nodes start at once than the pool has connections", func(t *testing.T) {
		testOpenTogether(t, pg.StartBouncer(t, settings+"default_pool_size = 2").NewDatabase(t))
	})
}

func postgresSuite(t *testing.T, newDatabase func(testing.TB) string) {
	suite(t, newDatabase)
	for name, test := range map[string]func(*testing.T, *Store){
		"rooms are matched by their listings":      testListings,
		"rooms are matched by their misfit":        testMisfit,
		"a lapsed claim writes nothing":            testLapsedClaim,
		"racing nodes get one owner for a room":    testOneOwner,
		"a frozen transaction lets go of its room": testFrozenTransaction,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, open(t, newDatabase(t)))
		})
	}
	t.Run("move", func(t *testing.T) { testMove(t, newDatabase(t)) })
	t.Run("a wrong password is not shown", func(t *testing.T) { testWrongPassword(t, newDatabase(t)) })
}

func newSQLite(t testing.TB) string { return "sqlite:" + filepath.Join(t.TempDir(), FileName) }

func open(t testing.TB, url string) *Store {
	t.Helper()
	s, err := Open(t.Context(), "", url)
	ok(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func is(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

func together(t *testing.T, n int, work func(i int) error) {
	t.Helper()
	errs := make([]error, n)
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() { errs[i] = work(i) })
	}
	group.Wait()
	ok(t, errors.Join(errs...))
}

func execute(t testing.TB, s *Store, query string) {
	t.Helper()
	_, err := s.db.ExecContext(t.Context(), query)
	ok(t, err)
}

func count(t testing.TB, s *Store, query string) int {
	t.Helper()
	var n sql.NullInt64
	ok(t, s.db.QueryRowContext(t.Context(), query).Scan(&n))
	return int(n.Int64)
}

func write(t testing.TB, s *Store, updates ...Update) {
	t.Helper()
	receipts, err := s.Write(t.Context(), updates)
	ok(t, err)
	equal(t, receipts, make([]Receipt, len(updates)))
}

func put(t testing.TB, s *Store, v Save) error {
	_, err := s.PutSave(t.Context(), Claim{}, "", v)
	return err
}

func trim(t testing.TB, s *Store, l Limits) {
	t.Helper()
	for more := true; more; {
		var err error
		more, err = s.Trim(t.Context(), l)
		ok(t, err)
	}
}

func at(second int) time.Time { return time.UnixMilli(1_800_000_000_123 + int64(second)*1000).UTC() }

// solo is the nth round, a ranked classic played by one player.
func solo(n int, player, speed string, score int) Update {
	return Update{Result: &Result{
		Round: fmt.Sprint("round", n), Mode: "classic", Speed: speed, Ranked: true, At: at(n),
		Entries: []Entry{{Player: player, Name: fmt.Sprint("game", n), Score: score, Merit: score}},
	}}
}

// walk collects a whole list, two items at a time.
func walk[T any](t testing.TB, name func(T) string, page func(Page) ([]T, string, error)) (names []string) {
	t.Helper()
	for p := (Page{Limit: 2}); ; {
		items, next, err := page(p)
		ok(t, err)
		if len(items) > 2 || len(items) == 0 && p.After != "" {
			t.Fatalf("a page of %d after %q", len(items), p.After)
		}
		for _, item := range items {
			names = append(names, name(item))
		}
		if p.After = next; next == "" {
			return names
		}
	}
}

func scoreNames(t testing.TB, s *Store, speed string) []string {
	t.Helper()
	return walk(t, func(g Game) string { return g.Name }, func(p Page) ([]Game, string, error) {
		return s.Scores(t.Context(), Ranking{Mode: "classic", Speed: speed}, p)
	})
}

func replayIDs(t testing.TB, s *Store, player string) []string {
	t.Helper()
	return walk(t, func(r Replay) string { return r.ID }, func(p Page) ([]Replay, string, error) {
		return s.Replays(t.Context(), player, p)
	})
}

func best(t testing.TB, s *Store, player, speed string) int {
	t.Helper()
	return profile(t, s, player).Bests[Ranking{Mode: "classic", Speed: speed}].Merit
}

func profile(t testing.TB, s *Store, player string) Profile {
	t.Helper()
	p, err := s.Profile(t.Context(), player)
	ok(t, err)
	return p
}
