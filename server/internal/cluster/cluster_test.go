package cluster

import (
	"errors"
	"net/http"
	"testing"

	"go.uber.org/goleak"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/pgtest"
	"snake.example/snake/server/internal/store"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestNodes(t *testing.T) {
	pg := pgtest.Start(t)
	for name, test := range map[string]func(*testing.T, database){
		"any node seats a player in any room":             testAnyNode,
		"a hop passes refusals and goodbyes on":           testHopIsTransparent,
		"a hop's receipts come from the player":           testReceipts,
		"a hop needs the secret":                          testHopNeedsSecret,
		"people who arrive together share a room":         testQuickMatch,
		"quick match finds people of like strength":       testLikeStrength,
		"a rating follows its player between nodes":       testRatingAcrossNodes,
		"quick match passes over a dead node":             testQuickMatchFallsBack,
		"quick match does not run out of names":           testQuickMatchNames,
		"every node knows which rooms exist, and how":     testIntent,
		"a room is charged to its maker on any node":      testShares,
		"a node that stops hands its rooms over":          testHandOver,
		"a node that wakes writes nothing":                testFencing,
		"a node without the database is told of its end":  testDismissal,
		"a restarted node need not wait for its old self": testRestart,
		"a claim without a room is cleared":               testStrayClaim,
		"an unreadable room is set aside":                 testUnreadableRoom,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, database{t, pg.NewDatabase(t)})
		})
	}
	// This one stops the database, so it is over before the others begin.
	t.Run("an outage costs no room and no result", func(t *testing.T) { testOutage(t, database{t, pg.NewDatabase(t)}, pg) })
}

const solo = `,"mode":"classic","token":"a token of some length"`

func testHandOver(t *testing.T, d database) {
	a, b, c := d.start(), d.start(), d.start()
	direct, forwarded, unvisited := a.join("mink", ""), b.join("mink", ""), a.join("lynx", "")
	passing := a.join(b.join("heron", "").Room, "")
	a.shutDown()
	for _, p := range []*player{direct, forwarded, passing} {
		p.dismissed(protocol.CodeShuttingDown, protocol.CloseRetry)
	}

	c.resume(direct)
	b.resume(forwarded)
	c.resume(passing)
	equal(t, []bool{c.Registry.Runs("mink"), b.Registry.Runs("mink"), b.Registry.Runs("lynx")}, []bool{true, false, false})
	b.look()
	equal(t, b.Registry.Runs("lynx"), true)
	c.resume(unvisited)
}

func testFencing(t *testing.T, d database) {
	a, b := d.start(), d.start()
	saver, idler, forwarded := a.join("mink", solo), a.join("lynx", ""), b.join("lynx", "")
	saver.send(`{"type":"ready"}`)
	saver.awaitPhase(protocol.PhaseWaiting)
	a.flush()
	a.http.Listener.Close() // so that it is not told
	claim := a.Registry.Claims()[0]

	d.runOut(a)
	b.look()
	equal(t, b.Registry.Runs("mink"), false)
	b.age()
	b.look()
	equal(t, len(b.Registry.Claims()), 2)
	forwarded.dismissed(protocol.CodeRoomMoved, protocol.CloseRetry)

	receipts, err := a.Store.Write(t.Context(), []store.Update{{Claim: claim, Closed: true}})
	ok(t, err)
	equal(t, receipts, []store.Receipt{{Fenced: true}})
	saver.send(`{"type":"save"}`)
	saver.dismissed(protocol.CodeRoomMoved, protocol.CloseRetry)
	equal(t, d.number(`SELECT count(*) FROM saves`), 0)

	equal(t, a.renew(t.Context()), true)
	a.look()
	idler.dismissed(protocol.CodeRoomMoved, protocol.CloseRetry)
	equal(t, len(a.Registry.Claims()), 0)
	b.resume(saver).awaitPhase(protocol.PhaseWaiting)
	b.resume(idler)
}

func testDismissal(t *testing.T, d database) {
	a, b := d.start(), d.start()
	p := a.join("mink", "")
	a.flush()
	reachable := a.Store
	var err error
	a.Store, err = store.Open(t.Context(), "", d.url)
	ok(t, errors.Join(err, a.Store.Close()))
	equal(t, a.renew(t.Context()), false)
	a.Store = reachable

	d.runOut(a)
	b.age()
	b.look()
	p.dismissed(protocol.CodeRoomMoved, protocol.CloseRetry)
	b.resume(p)
}

func testRestart(_ *testing.T, d database) {
	for _, address := range []string{"http://127.0.0.1:1", ""} {
		at := func(c *Config) { c.Address = address }
		old := d.start(at)
		p := old.join("", `,"options":{"private":true}`)
		old.flush()
		d.start(at).resume(p)
	}
}

func testStrayClaim(t *testing.T, d database) {
	a, b := d.start(), d.start()
	for _, room := range []string{"mink", "lynx"} {
		_, err := a.Store.Found(t.Context(), a.self.ID, room, store.Listing{}, nil)
		ok(t, err)
	}
	b.join("mink", "")
	a.needsAudit.Store(true)
	a.look()
	equal(t, d.number(`SELECT count(*) FROM rooms WHERE name = 'lynx'`), 0)
	equal(t, a.Registry.Runs("mink"), true)
}

func testUnreadableRoom(t *testing.T, d database) {
	a := d.start()
	d.number(`INSERT INTO rooms (name, checkpoint) VALUES ('mink', '{"version":999}') RETURNING 1`)
	equal(t, a.join("mink", "").You, 1)
	equal(t, d.number(`SELECT count(*) FROM set_aside WHERE reason LIKE '%newer version%'`), 1)
}

func testOutage(t *testing.T, d database, pg *pgtest.Server) {
	a, b := d.start(), d.start()
	a.age()
	b.age()
	host, guest := a.join("mink", `,"mode":"tron","options":{"tick_ms":20,"countdown":0,"bots":0}`), b.join("mink", "")
	d.runOut(a)
	d.runOut(b)
	pg.Stop()
	for _, n := range []*testNode{a, b} {
		equal(t, n.renew(t.Context()), false)
		equal(t, []int{n.status("/healthz", nil), n.status("/readyz", nil)}, []int{http.StatusOK, http.StatusServiceUnavailable})
		n.knock("lynx", "").dismissed(protocol.CodeUnavailable, protocol.CloseRetry)
	}
	host.send(`{"type":"ready"}`)
	guest.send(`{"type":"ready"}`)
	replay := guest.awaitPhase(protocol.PhaseOver).Replay
	equal(t, await[*protocol.Error](guest).Code, protocol.CodeNotStored)
	a.resume(host)

	pg.Restart(t)
	for _, n := range []*testNode{b, a} {
		eventually(t, "the lease", func() bool { return n.renew(t.Context()) })
		// After so short an outage, each pooled connection fails once.
		eventually(t, "a look at the others", func() bool {
			_, err := n.watch(t.Context())
			return err == nil
		})
	}
	equal(t, []bool{a.Registry.Runs("mink"), b.Registry.Runs("mink")}, []bool{true, false})
	eventually(t, "the result", func() bool { return d.number(`SELECT count(*) FROM games`) == 2 })
	eventually(t, "the replay", func() bool { return b.status("/api/v1/replays/"+replay, nil) == http.StatusOK })
	guest.send(`{"type":"chat","text":"still here"}`)
	equal(t, await[*protocol.Chat](guest).Text, "still here")
}
