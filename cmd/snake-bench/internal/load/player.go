package load

import (
	"bytes"
	"context"
	crand "crypto/rand"
	"fmt"
	"math/rand/v2"
	"strconv"
	"sync/atomic"
	"time"

	"snake.example/snake/protocol"
)

// A player is one connection, seated or watching.
type player struct {
	crowd  *Crowd
	link   *link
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
	return protocol.Join{Name: "bench", Mode: c.Mode, Options: c.Options, Steps: true, Timing: true, Token: crand.Text()}
}

// connect returns once the server has accepted the join.
func (c *Crowd) connect(ctx context.Context, room string, join protocol.Join) (*player, error) {
	l, err := dial(ctx, *c.server.Load(), room)
	if err != nil {
		return nil, err
	}
	p := &player{crowd: c, link: l, join: join, ended: make(chan struct{})}
	if l.bare() {
		p.playing.Store(true)
	} else if err := p.enter(ctx); err != nil {
		l.Close()
		return nil, err
	}
	c.add(p)
	go func() {
		defer close(p.ended)
		defer l.Close()
		c.remove(p, p.follow())
	}()
	return p, nil
}

func (p *player) enter(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	defer context.AfterFunc(ctx, func() { p.link.Close() })()
	p.link.send(protocol.Encode(&p.join))
	text, _, err := p.link.receive()
	if err != nil {
		return fmt.Errorf("the server did not answer a join: %w", err)
	}
	switch answer, _ := protocol.Decode(text); answer := answer.(type) {
	case *protocol.Joined:
		p.joined = *answer
		return nil
	case *protocol.Error:
		return answer
	}
	return fmt.Errorf("the server answered a join with %.80q", text)
}

// follow counts what arrives until the connection ends, and returns why it did.
func (p *player) follow() error {
	for {
		message, isText, err := p.link.receive()
		if err != nil {
			return err
		}
		tally := p.crowd.tally.Load()
		tally.Bytes.Add(int64(len(message)))
		if !isText {
			p.countFrame(tally, p.tick.Load()+1, true)
		} else if tick, phase, isFrame := glance(message); isFrame {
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
			tally.addJitter(p.link.arrived.Sub(p.tickedAt) - p.crowd.Tick)
		}
		p.tickedAt = p.link.arrived
	}
}

// glance reads a frame's tick and phase from its start. Decoding all of it would
// cost the load more than it cost the server to send.
func glance(text []byte) (tick int64, phase protocol.Phase, isFrame bool) {
	rest, isFrame := bytes.CutPrefix(text, []byte(`{"type":"frame","tick":`))
	digits, rest, _ := bytes.Cut(rest, []byte(`,"phase":"`))
	name, _, closed := bytes.Cut(rest, []byte(`"`))
	if !isFrame || !closed {
		return 0, "", false
	}
	tick, err := strconv.ParseInt(string(digits), 10, 64)
	return tick, protocol.Phase(name), err == nil
}

func (p *player) ready() { p.link.send(protocol.Encode(&protocol.Ready{})) }

// turn steers left or right at random, tagged as by a client on a short path.
func (p *player) turn() {
	if !p.playing.Load() {
		return
	}
	dirs := [2]protocol.Dir{protocol.Left, protocol.Right}
	if p.vertical = !p.vertical; p.vertical {
		dirs = [2]protocol.Dir{protocol.Up, protocol.Down}
	}
	p.link.send(fmt.Appendf(nil, `{"type":"turn","dir":"%s","tick":%d}`, dirs[rand.N(2)], p.tick.Load()+2))
}

// leave gives up the seat, and waits for the server to hang up.
func (p *player) leave(wait time.Duration) {
	p.quitting.Store(true)
	if p.link.bare() {
		wait = 0
	}
	_ = p.link.SetDeadline(time.Now().Add(wait)) // fails only once it has ended
	p.link.send(protocol.Encode(&protocol.Leave{}))
	<-p.ended
}

// drop hangs up without a word, so the server holds the seat.
func (p *player) drop() {
	p.quitting.Store(true)
	p.link.Close()
	<-p.ended
}
