package load

import (
	"context"
	crand "crypto/rand"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"snake.example/snake/protocol"
)

// RoomSize is the number of players in each room.
const RoomSize = 8

const turnEvery = 500 * time.Millisecond

// A Room is RoomSize players of a crowd.
type Room struct {
	// Name is the one that the server gave the room.
	Name  string
	crowd *Crowd
	seats [RoomSize]atomic.Pointer[player]
}

// NewRoomName returns a name that nobody else uses.
func NewRoomName() string { return "bench-" + crand.Text()[:10] }

// OpenRoom fills a new room, whose players wait in its lobby.
func (c *Crowd) OpenRoom(ctx context.Context) (*Room, error) {
	r := &Room{Name: NewRoomName(), crowd: c}
	for i := range r.seats {
		p, err := c.connect(ctx, r.Name, c.newJoin())
		if err != nil {
			return nil, err
		}
		r.Name = p.joined.Room
		r.seats[i].Store(p)
	}
	return r, nil
}

// Play starts the round, and steers until the context ends. It starts at a
// random point of a tick, as rooms of people do.
func (r *Room) Play(ctx context.Context) {
	if Sleep(ctx, rand.N(r.crowd.Tick)) != nil {
		return
	}
	for i := range r.seats {
		r.seats[i].Load().ready()
	}
	turns := time.NewTicker(turnEvery / RoomSize)
	defer turns.Stop()
	for i := 0; ctx.Err() == nil; i++ {
		<-turns.C
		r.seats[i%RoomSize].Load().turn()
	}
}

// Replace has a player leave, and a new one take the place.
func (r *Room) Replace(ctx context.Context, seat int) error {
	r.seats[seat].Load().leave(patience)
	p, err := r.crowd.connect(ctx, r.Name, r.crowd.newJoin())
	if err == nil {
		r.seats[seat].Store(p)
		p.ready()
	}
	return err
}

// Abandon ends every connection: half say goodbye, and half just vanish.
func (r *Room) Abandon() {
	for i := range r.seats {
		if p := r.seats[i].Load(); i%2 == 0 {
			p.leave(patience)
		} else {
			p.drop()
		}
	}
}

// Resume takes a seat back on a new connection. Like the real client, it tries
// again after a failure that may pass; it returns how often it had to.
func (r *Room) Resume(ctx context.Context, seat int) (retries int, err error) {
	old := r.seats[seat].Load()
	old.drop()
	join := old.join
	join.Resume = old.joined.Resume
	for deadline := time.Now().Add(protocol.SeatHold); ; retries++ {
		p, err := r.crowd.connect(ctx, r.Name, join)
		if err == nil {
			r.seats[seat].Store(p)
			if p.joined.You != old.joined.You || p.joined.Room != r.Name {
				err = fmt.Errorf("snake %d came back as snake %d of room %s", old.joined.You, p.joined.You, p.joined.Room)
			}
			return retries, err
		}
		refusal, refused := errors.AsType[*protocol.Error](err)
		if refused && !refusal.Code.Temporary() || time.Now().After(deadline) || Sleep(ctx, rand.N(time.Second)) != nil {
			return retries, err
		}
	}
}
