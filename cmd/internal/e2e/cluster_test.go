//go:build unix

package e2e

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"snake.example/snake/protocol"
)

const (
	clusterRoomSize = 5
	clusterLease    = 10 * time.Second
	clusterTakeover = 15 * time.Second
)

// A clusterTrial is three nodes behind nginx, and a crowd that plays on them.
type clusterTrial struct {
	*clusterCrowd
	db       *postgres
	nodes    []*testServer
	balancer string
}

// SNAKE_CLUSTER_PLAYERS=300 makes this the full-sized trial.
func TestThreeNodesLoseNothing(t *testing.T) {
	onlyInFullRun(t, "this waits for a minute while leases run out")
	t.Parallel()
	players, err := strconv.Atoi(cmp.Or(os.Getenv("SNAKE_CLUSTER_PLAYERS"), "15"))
	if err != nil {
		t.Fatal(err)
	}
	c := startClusterTrial(t, players)
	savers := map[string]func() []string{}
	for _, name := range []string{"ada", "bo"} {
		savers[name] = keepSaving(t, clusterClient(t, c.balancer, name))
	}

	c.restartInTurn()
	c.kill()
	c.freeze()
	c.restartDatabase()

	for name, stop := range savers {
		ids := stop()
		for _, id := range ids {
			if _, err := clusterClient(t, c.balancer, name).SavedGame(t.Context(), id); err != nil {
				t.Errorf("%s's acknowledged save %s: %v", name, id, err)
			}
		}
		if t.Logf("%s had %d saves acknowledged", name, len(ids)); len(ids) == 0 {
			t.Error("that proves nothing")
		}
	}
	c.countResults()
}

func startClusterTrial(t *testing.T, players int) *clusterTrial {
	need(t, "nginx")
	c := &clusterTrial{db: startPostgres(t), balancer: freeAddress(t)}
	c.nodes = startClusterNodes(t, c.db, 3)
	startNginx(t, c.balancer, fmt.Sprintf(`
		upstream snake { server %s max_fails=0; server %s max_fails=0; server %s max_fails=0; }
		server {
			listen %s;
			location / {
				proxy_pass http://snake;
				proxy_http_version 1.1;
				proxy_set_header Upgrade $http_upgrade;
				proxy_set_header Connection upgrade;
				proxy_set_header Host $http_host;
				proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
				proxy_connect_timeout 2s;
				proxy_read_timeout 7s;
			}
		}`, c.nodes[0].Address, c.nodes[1].Address, c.nodes[2].Address, c.balancer))

	c.clusterCrowd = newClusterCrowd(t)
	for i := range players {
		// Nobody steers in tron, so a round is over in two seconds.
		c.seat(c.balancer, fmt.Sprint("room", i/clusterRoomSize), protocol.Join{Mode: "tron", Options: protocol.Options{Countdown: new(1)}})
	}
	eventually(t, "every seat to be checkpointed", func() bool { return c.db.Number(`SELECT sum(players) FROM rooms`) == players })
	for _, n := range c.nodes {
		var list protocol.RoomList
		if n.GetJSON("/api/v1/rooms", &list); len(list.Rooms) != (players+clusterRoomSize-1)/clusterRoomSize {
			t.Fatalf("%s lists %+v", n.Address, list.Rooms)
		}
	}
	c.play()
	c.awaitPlay("at the start")
	return c
}

func (c *clusterTrial) roomsOf(n *testServer) int {
	return c.db.Number(`SELECT count(*) FROM rooms JOIN nodes ON id = node WHERE address = $1 AND NOT private`, n.URL)
}

func (c *clusterTrial) busiest() *testServer {
	return slices.MaxFunc(c.nodes, func(a, b *testServer) int { return c.roomsOf(a) - c.roomsOf(b) })
}

func (c *clusterTrial) restartInTurn() {
	for _, n := range c.nodes {
		n.Stop()
		if left := c.db.Number(`SELECT count(*) FROM nodes`); left != 2 {
			c.t.Fatalf("%d leases are left after one of three nodes has stopped", left)
		}
		n.Start()
	}
	c.awaitPlay("after a rolling restart")
}

// awaitTakeover strikes a node, and waits until the others have all its rooms.
func (c *clusterTrial) awaitTakeover(n *testServer, strike func()) {
	rooms, start := c.roomsOf(n), time.Now()
	strike()
	eventually(c.t, "the takeover", func() bool {
		time.Sleep(200 * time.Millisecond)
		return c.db.Number(`SELECT count(*) FROM rooms LEFT JOIN nodes ON id = node WHERE address = $1 OR node IS NULL`, n.URL) == 0
	})
	took := time.Since(start)
	if c.t.Logf("%d rooms were taken over after %.1f s", rooms, took.Seconds()); took > clusterTakeover {
		c.t.Errorf("that is over %v", clusterTakeover)
	}
}

func (c *clusterTrial) kill() {
	n := c.busiest()
	c.awaitTakeover(n, n.Kill)
	c.awaitPlay("after a kill")
	n.Start()
}

func (c *clusterTrial) freeze() {
	n := c.busiest()
	// Unlike our client, this one waits for ever on a silent socket.
	patient := n.Join("patience", `"name":"ada"`)
	eventually(c.t, "a checkpoint", func() bool {
		return c.db.Number(`SELECT count(checkpoint) FROM rooms WHERE name = 'patience'`) == 1
	})
	c.awaitTakeover(n, func() { n.Signal(syscall.SIGSTOP) })
	c.awaitPlay("while a node is frozen")

	n.Signal(syscall.SIGCONT)
	if code := patient.AwaitClose(); code != protocol.CloseRetry {
		c.t.Errorf("the node that woke up closed with %d", code)
	}
	n.AwaitOutput("lease had been ended")
	c.awaitPlay("after it woke up")
}

func (c *clusterTrial) restartDatabase() {
	const epochs = `SELECT sum(epoch) FROM rooms WHERE name LIKE 'room%'`
	before := c.db.Number(epochs)
	c.db.Stop()
	back := time.After(clusterLease + time.Second)
	for _, n := range c.nodes {
		eventually(c.t, "/readyz to fail", func() bool { return n.Get("/readyz").Status == http.StatusServiceUnavailable })
	}
	_, refusal := siteAt(c.t, "http://"+c.balancer).TryJoin("new", `"name":"ada"`)
	if refusal == nil || refusal.Code != protocol.CodeUnavailable || !strings.Contains(refusal.Message, "database") {
		c.t.Errorf("a new room without a database was answered with %+v", refusal)
	}
	c.awaitPlay("without a database")
	<-back

	c.db.Start()
	for _, n := range c.nodes {
		eventually(c.t, "/readyz to pass", func() bool { return n.Get("/readyz").Status == http.StatusOK })
	}
	c.awaitPlay("with the database back")
	if c.db.Number(epochs) != before {
		c.t.Error("the outage made rooms change hands")
	}
}

// countResults ends the play, and expects one result for each round of each room.
func (c *clusterTrial) countResults() {
	lastRound := map[string]int{}
	for _, p := range c.players {
		lastRound[p.seat.Room] = max(lastRound[p.seat.Room], p.frame.Load().Round+2)
	}
	for _, p := range c.players {
		p.lastRound.Store(int64(lastRound[p.seat.Room]))
	}
	c.await("to finish", func(p *clusterPlayer) bool {
		f := p.frame.Load()
		return f.Phase == protocol.PhaseOver && f.Round == lastRound[p.seat.Room]
	})
	for _, n := range c.nodes {
		n.Stop() // which writes all that is left
	}
	for room, played := range lastRound {
		if stored := c.db.Number(`SELECT count(DISTINCT round) FROM games WHERE name LIKE $1`, room+"/%"); stored != played {
			c.t.Errorf("%s played %d rounds, and %d are stored", room, played, stored)
		}
	}
	if twice := c.db.Number(`SELECT count(*) - count(DISTINCT (round, player)) FROM games`); twice != 0 {
		c.t.Errorf("%d games are stored twice", twice)
	}
	c.t.Logf("%d rounds are stored", c.db.Number(`SELECT count(DISTINCT round) FROM games`))
}
