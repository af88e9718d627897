package e2e

import (
	"bufio"
	"bytes"
	"context"
	endian "encoding/binary"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
	"snake.example/snake/server"
)

var traceFolder = flag.String("record-traces", "", "write the traces that this `folder` lacks, for the lead's test in package client")

// A traceScript is fifteen seconds of a careless player on a bad link.
type traceScript struct {
	mode        string
	speed       protocol.Speed
	options     protocol.Options
	rtt, jitter time.Duration
	// burst is the most keys that are pressed in quick succession.
	burst   int
	company bool
	// player, if set, presses the keys instead, for a minute.
	player func(*protocol.Frame, *protocol.Snake) protocol.Dir
	// events happen at those seconds.
	events map[int]func(*simRoute, *client.Session)
}

func traceScripts() map[string]traceScript {
	const ms = time.Millisecond
	type events = map[int]func(*simRoute, *client.Session)
	delay := func(oneWay time.Duration) func(*simRoute, *client.Session) {
		return func(r *simRoute, _ *client.Session) { r.delay(oneWay) }
	}
	stall := func(span time.Duration) func(*simRoute, *client.Session) {
		return func(r *simRoute, _ *client.Session) { r.stall(span) }
	}
	pause := func(_ *simRoute, s *client.Session) { s.Send(&protocol.Pause{}) }
	cut := func(r *simRoute, _ *client.Session) { r.cut(time.Second) }
	blip := func(r *simRoute, _ *client.Session) { r.cut(0) }
	small := protocol.Options{Width: new(10), Height: new(10), Bots: new(0), MaxPlayers: new(2)}
	return map[string]traceScript{
		"nearby":           {mode: "classic", rtt: 4 * ms, jitter: 2 * ms},
		"jitter":           {mode: "race", rtt: 150 * ms, jitter: 120 * ms},
		"late-turns":       {mode: "race", options: small, rtt: 30 * ms, jitter: 10 * ms, burst: 2, events: events{3: delay(140 * ms), 12: delay(20 * ms)}},
		"stalls":           {mode: "pond", rtt: 100 * ms, jitter: 20 * ms, events: events{3: stall(300 * ms), 6: stall(900 * ms), 10: stall(2500 * ms)}},
		"lockstep":         {mode: "race", options: protocol.Options{Lockstep: new(true), TickMS: new(400)}, rtt: 80 * ms, jitter: 20 * ms, burst: 2},
		"wrap":             {mode: "pond", options: protocol.Options{Width: new(6), Height: new(6), TickMS: new(90)}, rtt: 250 * ms, jitter: 30 * ms},
		"rising":           {mode: "pond", speed: protocol.Rising, options: protocol.Options{Width: new(6), Height: new(6)}, rtt: 150 * ms, jitter: 30 * ms},
		"death-and-return": {mode: "race", options: small, rtt: 150 * ms, jitter: 30 * ms},
		"pause":            {mode: "race", rtt: 150 * ms, jitter: 30 * ms, events: events{3: pause, 5: pause, 10: pause, 11: pause}},
		"u-turns":          {mode: "race", options: protocol.Options{Wrap: new(true)}, rtt: 150 * ms, jitter: 30 * ms, burst: 6},
		"trails":           {mode: "tron", options: protocol.Options{Bots: new(0)}, rtt: 200 * ms, jitter: 30 * ms},
		"walls":            {mode: "race", options: protocol.Options{Map: "pillars"}, rtt: 300 * ms, jitter: 30 * ms},
		"bonuses":          {mode: "party", options: trailingParty(), rtt: 300 * ms, jitter: 30 * ms, player: daredevil},
		"longest-lead":     {mode: "pond", options: protocol.Options{TickMS: new(40)}, rtt: 500 * ms, jitter: 40 * ms},
		"slower-link":      {mode: "pond", rtt: 40 * ms, jitter: 10 * ms, events: events{3: delay(200 * ms), 7: delay(20 * ms), 11: delay(170 * ms)}},
		"many-drops":       {mode: "pond", rtt: 100 * ms, jitter: 20 * ms, company: true, events: events{3: blip, 5: blip, 7: blip, 9: blip, 11: blip, 13: blip}},
		"reconnection":     {mode: "race", options: small, rtt: 150 * ms, jitter: 30 * ms, company: true, events: events{3: cut, 9: cut}},
	}
}

func TestRecordTraces(t *testing.T) {
	if *traceFolder == "" {
		t.Skip("-record-traces FOLDER records traces, as docs/lag.md says")
	}
	for name, script := range traceScripts() {
		path := filepath.Join(*traceFolder, name+".trace")
		if _, err := os.Stat(path); err == nil {
			continue
		}
		synctest.Test(t, func(t *testing.T) {
			if err := os.WriteFile(path, script.record(t), 0o600); err != nil {
				t.Error(err)
			}
		})
	}
}

func (script traceScript) record(t *testing.T) []byte {
	world := newSimWorld(t, server.Config{Ephemeral: true})
	route, trace := world.route(script.rtt/2, script.jitter/2), &traceWriter{start: time.Now()}
	route.Dial = func(ctx context.Context) (net.Conn, error) {
		conn, err := route.dial(ctx)
		if err != nil {
			return nil, err
		}
		return trace.listenTo(conn), nil
	}
	script.options.Seed, script.options.Countdown = new(int64(1)), new(1)
	session := route.join("trace", protocol.Join{Name: "ada", Mode: script.mode, Speed: script.speed, Options: script.options})
	if script.company {
		world.nearby().join("trace", protocol.Join{Name: "lin"}).Send(&protocol.Ready{})
	}
	draw, second := time.Tick(16*time.Millisecond), time.Tick(time.Second)
	random, key := rand.New(rand.NewPCG(5, 6)), time.NewTimer(time.Second)
	length, decidedAt := 15, protocol.Cell{}
	if script.player != nil {
		length = 60
		key.Stop()
	}
	for seconds, keysLeft := 0, 0; seconds < length; {
		select {
		case now := <-draw:
			f := session.View(now).Frame
			if me := f.Snake(session.Joined().You); script.player != nil && me.Alive && f.Phase == protocol.PhasePlaying && me.Body[0] != decidedAt {
				dir := script.player(f, me)
				decidedAt = me.Body[0]
				trace.add("key", string(dir))
				session.Steer(dir)
			}
		case <-second:
			seconds++
			if event := script.events[seconds]; event != nil {
				event(route, session)
			}
			if phase := simLatest(session).Phase; phase == protocol.PhaseLobby || phase == protocol.PhaseOver {
				session.Send(&protocol.Ready{})
			}
		case <-key.C:
			dir := []protocol.Dir{protocol.Up, protocol.Right, protocol.Down, protocol.Left}[random.IntN(4)]
			trace.add("key", string(dir))
			session.Steer(dir)
			longest := 40 * time.Millisecond
			if keysLeft--; keysLeft <= 0 {
				keysLeft, longest = 1+random.IntN(max(script.burst, 1)), 300*time.Millisecond
			}
			key.Reset(time.Duration(random.Int64N(int64(longest))))
		}
	}
	trace.mu.Lock()
	defer trace.mu.Unlock()
	return bytes.Clone(trace.lines)
}

// A traceWriter notes what a client gets, from its server and from its keyboard.
type traceWriter struct {
	start time.Time
	mu    sync.Mutex
	lines []byte
}

func (w *traceWriter) add(kind, content string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lines = fmt.Appendf(w.lines, "%.3f %s %s\n", time.Since(w.start).Seconds()*1000, kind, content)
}

type overheardConn struct {
	net.Conn
	reader io.Reader
}

func (c overheardConn) Read(p []byte) (int, error) { return c.reader.Read(p) }

func (w *traceWriter) listenTo(conn net.Conn) net.Conn {
	heard, passed := io.Pipe()
	go func() { passed.CloseWithError(w.noteMessages(bufio.NewReader(io.TeeReader(conn, passed)))) }()
	return overheardConn{conn, heard}
}

// noteMessages reads a server's handshake and then its websocket frames, which
// are never masked, and in a trace always shorter than 64 KiB.
func (w *traceWriter) noteMessages(stream *bufio.Reader) error {
	handshake, err := http.ReadResponse(stream, nil)
	if err != nil {
		return err
	}
	defer handshake.Body.Close()
	for {
		var header struct{ Kind, Length uint8 }
		_ = endian.Read(stream, endian.BigEndian, &header)
		length := uint16(header.Length)
		if length == 126 {
			_ = endian.Read(stream, endian.BigEndian, &length)
		}
		message := make([]byte, length)
		if _, err := io.ReadFull(stream, message); err != nil || header.Kind == 0 {
			return io.EOF
		}
		switch header.Kind & 0x0f {
		case websocket.TextMessage:
			w.add("message", string(message))
		case websocket.BinaryMessage:
			w.add("step", fmt.Sprintf("%x", message))
		}
	}
}
