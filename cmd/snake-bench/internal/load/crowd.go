// Package load plays on a server as thousands of clients would, and counts what
// arrives. Its players join, steer and answer pings as the real client does,
// but draw nothing, so that one core can carry them all.
package load

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"snake.example/snake/protocol"
)

// patience bounds every wait for the server.
const patience = time.Minute

// A Workload is the kind of room that a crowd plays in.
type Workload struct {
	Mode    string
	Tick    time.Duration
	Options protocol.Options
}

// A Crowd is the connections whose frames are counted together.
type Crowd struct {
	Workload
	server atomic.Pointer[string]
	tally  atomic.Pointer[Tally]

	mu       sync.Mutex
	players  map[*player]struct{}
	joins    int
	lost     int
	lastLoss error
}

// NewCrowd returns an empty crowd for the server at an http, https or tcp URL.
func NewCrowd(server string, workload Workload) *Crowd {
	c := &Crowd{Workload: workload, players: map[*player]struct{}{}}
	c.MoveTo(server)
	c.NewTally()
	return c
}

// MoveTo sends later connections to another URL.
func (c *Crowd) MoveTo(server string) { c.server.Store(&server) }

// NewTally starts counting afresh, and returns what was counted so far.
func (c *Crowd) NewTally() *Tally { return c.tally.Swap(&Tally{}) }

// Watch adds a watcher to a room, which is made if it is new.
func (c *Crowd) Watch(ctx context.Context, room string) error {
	join := c.newJoin()
	join.Watch = true
	_, err := c.connect(ctx, room, join)
	return err
}

// Census is a crowd's state at one moment.
type Census struct {
	// Connected counts open connections, and Playing those in a running round.
	Connected, Playing int
	// Joins counts every connection so far, and Lost those that the server ended.
	Joins, Lost int
	LastLoss    error
}

// Census counts the crowd.
func (c *Crowd) Census() Census {
	c.mu.Lock()
	defer c.mu.Unlock()
	census := Census{Connected: len(c.players), Joins: c.joins, Lost: c.lost, LastLoss: c.lastLoss}
	for p := range c.players {
		if p.playing.Load() {
			census.Playing++
		}
	}
	return census
}

// AwaitPlay waits until every connection is in a running round.
func (c *Crowd) AwaitPlay(ctx context.Context) error {
	for deadline := time.Now().Add(patience); ; {
		census := c.Census()
		if census.Playing == census.Connected {
			return nil
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("after %v only %d of %d connections are in a running round", patience, census.Playing, census.Connected)
		}
		if err := Sleep(ctx, 20*time.Millisecond); err != nil {
			return err
		}
	}
}

// Leave gives up every seat, so that the server closes the rooms at once.
func (c *Crowd) Leave() {
	var leaving sync.WaitGroup
	c.mu.Lock()
	for p := range c.players {
		leaving.Go(func() { p.leave(time.Second) })
	}
	c.mu.Unlock()
	leaving.Wait()
}

func (c *Crowd) add(p *player) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.players[p] = struct{}{}
	c.joins++
}

func (c *Crowd) remove(p *player, cause error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.players, p)
	if !p.quitting.Load() {
		c.lost, c.lastLoss = c.lost+1, cause
	}
}

// Sleep waits for a while, or returns the context's error.
func Sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Ramp calls start count times, an interval apart, without waiting for one call
// before making the next. The first error ends it.
func Ramp(ctx context.Context, count int, interval time.Duration, start func(ctx context.Context, i int) error) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var started sync.WaitGroup
	for i, began := 0, time.Now(); i < count && ctx.Err() == nil; i++ {
		started.Go(func() {
			if err := start(ctx, i); err != nil {
				fail(err)
			}
		})
		if wait := time.Until(began.Add(time.Duration(i+1) * interval)); wait > 0 {
			_ = Sleep(ctx, wait) // the loop checks the context
		}
	}
	started.Wait()
	return context.Cause(ctx)
}
