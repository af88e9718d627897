package load

import (
	"context"
	crand "crypto/rand"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"snake.example/snake/cmd/snake-bench/internal/link"
	"snake.example/snake/protocol"
)

// A player is one connection, seated or watching.
type player struct {
	crowd  *Crowd
	link   *link.Link
	join   protocol.Join
	joined protocol.Joined
	ended  chan struct{}

	tick              atomic.Int64
	playing, quitting atomic.Bool
	tickedAt          time.Time // zero unless the last frame was of a running round
	over              bool
	vertical          bool
}

func (c *Crowd) newJoin() protocol.Join {
	return protocol.Join{Name: "bench", Mode: c.Mode, Options: c.Options, Steps: true, Extended: true, Timing: true, Token: crand.Text()}
}

// connect returns once the server has accepted the join.
func (c *Crowd) connect(ctx context.Context, room string, join protocol.Join) (*player, error) {
	l, joined, err := link.Enter(ctx, nil, *c.server.Load(), room, &join)
	if err != nil {
		return nil, err
	}
	p := &player{crowd: c, link: l, join: join, joined: *joined, ended: make(chan struct{})}
	p.playing.Store(l.Bare())
	c.add(p)
	go func() {
		defer close(p.ended)
		defer l.Close()
		c.remove(p, p.follow())
	}()
	return p, nil
}

// follow counts what arrives until the connection ends, and returns why it did.
func (p *player) follow() error {
	for {
		message, isText, err := p.link.Receive()
		if err != nil {
			return err
		}
		tally := p.crowd.tally.Load()
		tally.Bytes.Add(int64(len(message)))
		if !isText {
			p.countFrame(tally, p.tick.Load()+1, true)
		} else if tick, phase, isFrame := link.Glance(message); isFrame {
			p.countFrame(tally, tick, phase == protocol.PhasePlaying)
			if phase == protocol.PhaseOver && !p.over && !p.join.Watch {
				p.ready()
			}
			p.over = phase == protocol.PhaseOver
		}
	}
}

func (p *player) countFrame(tally *Tally, tick int64, playing bool) {
	tally.Frames.Add(1)
	p.playing.Store(playing)
	switch ticked := p.tick.Swap(tick) != tick; {
	case !playing:
		p.tickedAt = time.Time{}
	case ticked:
		if !p.tickedAt.IsZero() {
			tally.addJitter(p.link.Arrived().Sub(p.tickedAt) - p.crowd.Tick)
		}
		p.tickedAt = p.link.Arrived()
	}
}

func (p *player) ready() { p.link.Send(protocol.Encode(&protocol.Ready{})) }

// turn steers left or right at random, tagged as by a client on a short path.
func (p *player) turn() {
	if !p.playing.Load() {
		return
	}
	dirs := [2]protocol.Dir{protocol.Left, protocol.Right}
	if p.vertical = !p.vertical; p.vertical {
		dirs = [2]protocol.Dir{protocol.Up, protocol.Down}
	}
	p.link.Send(fmt.Appendf(nil, `{"type":"turn","dir":"%s","tick":%d}`, dirs[rand.N(2)], p.tick.Load()+2))
}

// leave gives up the seat, and waits for the server to hang up.
func (p *player) leave(wait time.Duration) {
	p.quitting.Store(true)
	if p.link.Bare() {
		wait = 0
	}
	_ = p.link.SetDeadline(time.Now().Add(wait)) // fails only once it has ended
	p.link.Send(protocol.Encode(&protocol.Leave{}))
	<-p.ended
}

// drop hangs up without a word, so the server holds the seat.
func (p *player) drop() {
	p.quitting.Store(true)
	p.link.Close()
	<-p.ended
}
