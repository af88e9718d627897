package e2e

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
)

// startClusterNodes starts nodes on one new database, all at the same moment.
func startClusterNodes(t testing.TB, db *postgres, count int, flags ...string) []*testServer {
	t.Helper()
	nodes := make([]*testServer, count)
	for i := range nodes {
		n := newServer(t, "--database", db.URL, "--cluster-secret", "a secret that the nodes share", "--max-per-address", "0")
		n.Args = append(append(n.Args, "--advertise", n.Address), flags...)
		n.process = startProcess(t, n.Env, binary(t, "snake-server"), append([]string{"--listen", n.Address, "--data", n.Data}, n.Args...)...)
		nodes[i] = n
	}
	for _, n := range nodes {
		n.AwaitOutput("Ctrl-C")
	}
	return nodes
}

func clusterClient(t testing.TB, address, name string) client.Server {
	t.Helper()
	parsed, err := client.ParseAddress(address)
	if err != nil {
		t.Fatal(err)
	}
	return client.Server{Address: parsed, Token: "the secret token of " + name}
}

// A clusterCrowd plays round after round with the real client, which reconnects
// by itself.
type clusterCrowd struct {
	t       testing.TB
	players []*clusterPlayer
	playing sync.WaitGroup
}

type clusterPlayer struct {
	*client.Session
	name   string
	seat   protocol.Joined
	frame  atomic.Pointer[protocol.Frame]
	frames atomic.Int64 // of play
	lost   atomic.Pointer[error]
	// lastRound, once set, is the one after which the player stays idle.
	lastRound atomic.Int64
}

func newClusterCrowd(t testing.TB) *clusterCrowd {
	c := &clusterCrowd{t: t}
	t.Cleanup(c.leave)
	return c
}

func (c *clusterCrowd) seat(address, room string, join protocol.Join) {
	c.t.Helper()
	join.Name = fmt.Sprint(room, "/", len(c.players))
	session, err := clusterClient(c.t, address, join.Name).Join(c.t.Context(), room, join)
	if err != nil {
		c.t.Fatalf("%s: %v", join.Name, err)
	}
	c.players = append(c.players, &clusterPlayer{Session: session, name: join.Name, seat: session.Joined()})
}

func (c *clusterCrowd) play() {
	for _, p := range c.players {
		c.playing.Go(func() {
			for {
				frame, err := p.Next(context.Background())
				if err != nil {
					p.lost.Store(&err)
					return
				}
				p.frame.Store(frame)
				p.react(frame)
			}
		})
	}
}

// react heads for some food, or gets ready.
func (p *clusterPlayer) react(f *protocol.Frame) {
	me := f.Snake(p.seat.You)
	switch f.Phase {
	case protocol.PhaseLobby, protocol.PhaseOver:
		if last := int(p.lastRound.Load()); !me.Ready && (last == 0 || f.Round < last) {
			p.Send(&protocol.Ready{})
		}
	case protocol.PhasePlaying:
		p.frames.Add(1)
		if !me.Alive || len(f.Food) == 0 {
			return
		}
		head, food := me.Body[0], f.Food[me.ID%len(f.Food)]
		switch {
		case food.X < head.X && me.Dir != protocol.Right:
			p.Steer(protocol.Left)
		case food.X > head.X && me.Dir != protocol.Left:
			p.Steer(protocol.Right)
		case food.Y < head.Y:
			p.Steer(protocol.Up)
		default:
			p.Steer(protocol.Down)
		}
	}
}

// await waits until done holds for every player, who must all keep their seats.
func (c *clusterCrowd) await(what string, done func(*clusterPlayer) bool) {
	c.t.Helper()
	for _, p := range c.players {
		eventually(c.t, p.name+" "+what, func() bool { return p.lost.Load() != nil || done(p) })
		if err := p.lost.Load(); err != nil {
			c.t.Fatalf("%s lost the seat %s: %v", p.name, what, *err)
		}
		if now := p.Joined(); now.You != p.seat.You || now.Resume != p.seat.Resume {
			c.t.Fatalf("%s had the seat %+v, and has %+v %s", p.name, p.seat, now, what)
		}
	}
}

// awaitPlay waits until everyone has seen more play than could be in a buffer.
func (c *clusterCrowd) awaitPlay(when string) {
	c.t.Helper()
	start, before := time.Now(), map[*clusterPlayer]int64{}
	for _, p := range c.players {
		before[p] = p.frames.Load()
	}
	c.await("playing "+when, func(p *clusterPlayer) bool { return p.frames.Load() > before[p]+5 })
	c.t.Logf("all %d are playing %s, %.1f s later", len(c.players), when, time.Since(start).Seconds())
}

func (c *clusterCrowd) leave() {
	for _, p := range c.players {
		c.playing.Go(p.Close)
	}
	c.playing.Wait()
}

// keepSaving starts and saves one solo game after another. Stop returns the ids
// of the saves that were acknowledged.
func keepSaving(t testing.TB, server client.Server) (stop func() []string) {
	ctx, cancel := context.WithCancel(t.Context())
	var ids []string
	var saving sync.WaitGroup
	saving.Go(func() {
		for ctx.Err() == nil && len(ids) < 90 { // a player may keep 100
			if id := saveOnce(ctx, server); id != "" {
				ids = append(ids, id)
			}
			time.Sleep(700 * time.Millisecond)
		}
	})
	t.Cleanup(saving.Wait)
	return func() []string {
		cancel()
		saving.Wait()
		return ids
	}
}

// saveOnce returns "" if the game was not saved, whatever the reason.
func saveOnce(ctx context.Context, server client.Server) string {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	session, err := server.Join(ctx, "", protocol.Join{Name: "saver", Mode: "classic", Options: protocol.Options{Private: true}})
	if err != nil {
		return ""
	}
	defer session.Close()
	session.Send(&protocol.Ready{})
	session.Send(&protocol.Save{})
	select {
	case answer := <-session.Events():
		if saved, ok := answer.(*protocol.Saved); ok {
			return saved.ID
		}
	case <-ctx.Done():
	}
	return ""
}
