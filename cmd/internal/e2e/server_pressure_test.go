package e2e

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"snake.example/snake/protocol"
)

const memoryCap = 512 << 20

// The kernel enforces the cap as RLIMIT_DATA, which needs no privileges and
// counts all that the server maps, used or not. Past it, the server dies.
func startCappedServer(t *testing.T, env []string, flags ...string) *testServer {
	if os.Getenv("SNAKE_PRESSURE") == "" {
		t.Skip("set SNAKE_PRESSURE=1 to fill a server under a 512 MiB cap; it takes a minute and a quiet machine, so .ci/run runs it alone")
	}
	s := newServer(t)
	args := []string{fmt.Sprint("--data=", memoryCap), plainBinary(t, "snake-server"), "--listen", s.Address, "--data", s.Data, "--trusted-proxies", "127.0.0.1"}
	s.process = startProcess(t, append(s.Env, env...), need(t, "prlimit"), append(args, flags...)...)
	s.AwaitOutput("Ctrl-C")
	return s
}

func TestUnderPressureFromOneAddressOnDefaultSettings(t *testing.T) {
	s := startCappedServer(t, nil)
	racer := startRound(s.site, "race", `"name":"ada"`, `,"target":10000`)
	awaitTicks(racer, 1)
	const largest = `"name":"zed","steps":true,"mode":"arena",` +
		`"options":{"private":true,"width":256,"height":256,"bots":100,"tick_ms":20,"countdown":0}`
	greedy := s.With("X-Forwarded-For", "192.0.2.1")
	for made := 0; ; made++ {
		if _, refusal := greedy.TryJoin("", largest); refusal != nil {
			if t.Logf("after %d rooms: %s", made, refusal.Message); refusal.Code != protocol.CodeShareUsed {
				t.Errorf("the refusal is %s", refusal.Code)
			}
			break
		}
	}
	time.Sleep(20 * time.Second)
	expectPace(t, racer, time.Now())
	t.Logf("%d MiB resident at most", peakResident(t, s)>>20)
	s.Stop()
}

func TestUnderPressurePastEveryLimitOfASmallMachine(t *testing.T) {
	command := regexp.MustCompile(`(?m)^(GOMEMLIMIT=\S+) snake-server (.*)$`).FindStringSubmatch(readManual(t, "limits.md"))
	if command == nil {
		t.Fatal("docs/limits.md has no command for a small machine")
	}
	s := startCappedServer(t, command[1:2], strings.Fields(command[2])...)
	racer := startRound(s.site, "race", `"name":"ada"`, `,"target":10000`)
	awaitTicks(racer, 1)
	start := time.Now()
	crowd := &pressingCrowd{site: s.site}
	for _, press := range []struct {
		limit string
		run   func()
	}{
		{"one address", crowd.passLimitsOfOneAddress},
		{"one connection", crowd.passLimitsOfOneConnection},
		{"watchers", func() {
			crowd.fill("stage", `"watch":true,"mode":"pond"`, protocol.CodeWatchersFull, "watchers")
		}},
		{"bots", func() { crowd.fill("", `"options":{"private":true,"bots":8}`, protocol.CodeServerFull, "bots") }},
		{"cells", func() {
			last := crowd.fill("", `"mode":"pond","options":{"private":true,"width":256,"height":256,"countdown":0}`, protocol.CodeServerFull, "board cells")
			// That leaves the cells for enough tiny rooms to reach their own limit.
			last.Send(`{"type":"leave"}`)
			last.AwaitClose()
		}},
		{"rooms", func() {
			crowd.fill("", `"mode":"classic","options":{"private":true,"width":5,"height":5}`, protocol.CodeServerFull, "rooms")
		}},
		{"requests that never come", func() { crowd.passLimitOfSilentConnections(s.Address) }},
	} {
		press.run()
		t.Logf("%3.0f s: past the limits on %s, with %d MiB resident at most", time.Since(start).Seconds(), press.limit, peakResident(t, s)>>20)
	}
	time.Sleep(10 * time.Second) // two rounds of checkpoints at full load
	expectStatus(t, s.Get("/readyz"), http.StatusOK)
	expectPace(t, racer, time.Now())
	t.Logf("%d clients; the slowest refusal took %v; %d MiB resident at most", crowd.size, crowd.slowestRefusal, peakResident(t, s)>>20)
	if crowd.slowestRefusal > time.Second {
		t.Error("a refusal must be quick")
	}
	s.Stop()
}

func peakResident(t testing.TB, s *testServer) (bytes int) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.command.Process.Pid))
	peak := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)
	if peak == nil {
		t.Fatalf("the server is gone (%v)", err)
	}
	kiB, _ := strconv.Atoi(string(peak[1]))
	return kiB << 10
}

// expectPace judges the frames that a player has received until end.
func expectPace(t *testing.T, p *player, end time.Time) {
	tick := time.Duration(p.Frame.TickMS) * time.Millisecond
	var gaps []time.Duration
	start := p.Await("frame").At
	for last, shown := start, p.Frame.Tick; last.Before(end); {
		if at := p.Await("frame").At; p.Frame.Tick > shown {
			gaps = append(gaps, at.Sub(last))
			last, shown = at, p.Frame.Tick
		}
	}
	slices.Sort(gaps)
	due, p99 := int(end.Sub(start)/tick), gaps[len(gaps)*99/100]
	t.Logf("the race had %d of %d ticks; between frames %v at the median, %v at p99, %v at most", len(gaps), due, gaps[len(gaps)/2], p99, gaps[len(gaps)-1])
	if len(gaps) < due*98/100 || p99 > 2*tick {
		t.Error("the race lost its pace")
	}
}

// A pressingCrowd is clients from as many addresses as it takes, named by X-Forwarded-For.
type pressingCrowd struct {
	site
	size           int
	slowestRefusal time.Duration
}

func (c *pressingCrowd) newcomer() site {
	c.size++
	return c.With("X-Forwarded-For", fmt.Sprintf("10.0.%d.%d", c.size/256, c.size%256))
}

// fill adds players who stay and play, until one is refused, and returns the last.
func (c *pressingCrowd) fill(room, fields string, code protocol.Code, says string) (last *player) {
	for range 10_000 {
		asked := time.Now()
		p, refusal := c.newcomer().TryJoin(room, `"name":"zed","steps":true,%s`, fields)
		if refusal == nil {
			p.Send(`{"type":"ready"}`)
			last = p
			continue
		}
		c.slowestRefusal = max(c.slowestRefusal, time.Since(asked))
		if refusal.Code != code || !strings.Contains(refusal.Message, says) {
			c.t.Fatalf("got %+v, want the limit on %s", *refusal, says)
		}
		return last
	}
	c.t.Fatalf("there is no limit on %s", says)
	return nil
}

func (c *pressingCrowd) passLimitsOfOneAddress() {
	one := c.newcomer()
	if _, refusal := makeRooms(one, 1000); refusal == nil || refusal.Code != protocol.CodeTooManyRooms {
		c.t.Errorf("making rooms ended with %v", refusal)
	}
	eventually(c.t, "requests to be refused", func() bool {
		for range 500 {
			if one.Get("/api/v1/scores").Status == http.StatusTooManyRequests {
				return true
			}
		}
		return false
	})
	one = c.newcomer()
	var silent []*player
	for range 64 {
		silent = append(silent, one.Dial(""))
	}
	eventually(c.t, "connections to be refused", func() bool {
		_, refusal := one.TryJoin("stage", `"name":"zed","watch":true,"mode":"pond"`)
		return refusal != nil && refusal.Code == protocol.CodeTooManyConnections
	})
	silent[0].AwaitError(protocol.CodeJoinTimeout)
}

func (c *pressingCrowd) passLimitsOfOneConnection() {
	for range 20 {
		p := c.newcomer().Join("race", `"name":"zed","watch":true`)
		flood(p, websocket.TextMessage)
		for decodeAs[protocol.Error](c.t, p.Await("error").Raw).Code != protocol.CodeTooFast {
			continue // a watcher's turns are refused one by one first
		}
		p = c.newcomer().Join("race", `"name":"zed","watch":true`)
		p.Send("%s", strings.Repeat("x", 1<<20))
		p.AwaitError(protocol.CodeTooBig)
	}
}

func (c *pressingCrowd) passLimitOfSilentConnections(address string) {
	var first net.Conn
	for i := range 5000 {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			c.t.Fatal(err)
		}
		c.t.Cleanup(func() { conn.Close() })
		if _, err := fmt.Fprintf(conn, "GET / HTTP/1.1\r\nCookie: %s", strings.Repeat("x", 30<<10)); err != nil {
			c.t.Fatal(err)
		}
		if i == 0 {
			first = conn
		}
	}
	_ = first.SetDeadline(time.Now().Add(time.Second))
	if _, err := first.Read(make([]byte, 1)); os.IsTimeout(err) {
		c.t.Error("the stalest connection is still open")
	}
}
