package e2e

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"sync"
	"testing"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
	"snake.example/snake/server"
)

// A simWorld is a real server inside a synctest bubble, where time is fake.
type simWorld struct {
	t      *testing.T
	config server.Config

	mu     sync.Mutex
	server *server.Server
}

func newSimWorld(t *testing.T, config server.Config) *simWorld {
	config.DataDir = t.TempDir()
	w := &simWorld{t: t, config: config}
	w.start()
	t.Cleanup(func() {
		w.stop()
		time.Sleep(time.Minute) // for what is still on its way
	})
	return w
}

func (w *simWorld) start() {
	started, err := server.New(w.t.Context(), w.config)
	if err != nil {
		w.t.Fatal(err)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.server = started
}

func (w *simWorld) stop() {
	if err := w.current().Shutdown(context.Background()); err != nil {
		w.t.Error(err)
	}
}

func (w *simWorld) current() *server.Server {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.server
}

// A simRoute is one player's way to the server. It keeps data in order, as TCP
// does, and holds it for oneWay ± jitter in each direction.
type simRoute struct {
	client.Server
	world *simWorld

	mu             sync.Mutex
	oneWay, jitter time.Duration
	stalledUntil   time.Time
	cutUntil       time.Time
	conns          []net.Conn
	dials          int
}

func (w *simWorld) route(oneWay, jitter time.Duration) *simRoute {
	r := &simRoute{world: w, oneWay: oneWay, jitter: jitter}
	r.Dial = r.dial
	return r
}

func (r *simRoute) join(room string, join protocol.Join) *client.Session {
	t := r.world.t
	t.Helper()
	session, err := r.Join(t.Context(), room, join)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	return session
}

// stall passes nothing on for a while, but keeps connections open.
func (r *simRoute) stall(span time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stalledUntil = time.Now().Add(span)
}

// cut breaks every connection, and refuses new ones for a while.
func (r *simRoute) cut(span time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cutUntil = time.Now().Add(span)
	for _, conn := range r.conns {
		conn.Close()
	}
}

func (r *simRoute) delay(oneWay time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.oneWay = oneWay
}

func (r *simRoute) dialCount() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.dials
}

func (r *simRoute) dial(ctx context.Context) (net.Conn, error) {
	r.mu.Lock()
	r.dials++
	cut := time.Now().Before(r.cutUntil)
	r.mu.Unlock()
	if cut {
		return nil, errors.New("network is unreachable")
	}
	far, err := r.world.current().Dial(ctx, nil)
	if err != nil {
		return nil, err
	}
	own, near := net.Pipe()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.conns = append(r.conns, near, far)
	go r.carry(near, far, rand.New(rand.NewPCG(1, uint64(r.dials))))
	go r.carry(far, near, rand.New(rand.NewPCG(2, uint64(r.dials))))
	return own, nil
}

func (r *simRoute) carry(from, to net.Conn, random *rand.Rand) {
	latency := func() time.Duration {
		r.mu.Lock()
		defer r.mu.Unlock()
		return r.oneWay - r.jitter + time.Duration(random.Int64N(int64(2*r.jitter)+1))
	}
	carryLate(from, to, latency, r.awaitFlow)
	to.Close()
}

func (r *simRoute) awaitFlow() {
	r.mu.Lock()
	stall := time.Until(r.stalledUntil)
	r.mu.Unlock()
	time.Sleep(stall)
}

// simAwait returns the first view that matches, within ten fake minutes.
func simAwait(t *testing.T, session *client.Session, what string, matches func(client.View) bool) client.View {
	t.Helper()
	deadline := time.After(10 * time.Minute)
	for {
		view := session.View(time.Now())
		if matches(view) {
			return view
		}
		select {
		case <-session.Changed():
		case <-deadline:
			t.Fatalf("gave up waiting for %s: %+v\n%+v", what, view, view.Frame)
		}
	}
}

// simStart makes everyone ready, and returns once play has begun.
func simStart(t *testing.T, sessions ...*client.Session) {
	t.Helper()
	for _, session := range sessions {
		session.Send(&protocol.Ready{})
	}
	for _, session := range sessions {
		simAwait(t, session, "play", func(v client.View) bool { return v.Frame.Phase == protocol.PhasePlaying })
	}
}

// simPond is a game in which nothing kills, so a test can last.
func simPond(name string) protocol.Join {
	return protocol.Join{Name: name, Mode: "pond", Options: protocol.Options{TickMS: new(120), Seed: new(int64(1))}}
}

// simLatest returns the last frame as the server sent it.
func simLatest(session *client.Session) *protocol.Frame {
	frames := session.Recent()
	return frames[len(frames)-1]
}
