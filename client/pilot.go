package client

import (
	"slices"
	"time"

	"snake.example/snake/protocol"
)

// A late turn is blamed for a crash up to this many ticks after its tag.
const blameTicks = 3

// A pilot tags the player's turns and draws their snake ahead of the server.
// It knows geometry only, and has no goroutine and no time of its own.
type pilot struct {
	you   int
	frame *protocol.Frame
	clock clock
	// shown is the tick of the own snake that the player last saw.
	shown int
	// pending holds the turns that no frame has shown yet, in order.
	pending []turn
	// growing counts the latest ticks that each made the snake longer.
	growing int
	// lateTag is the tag of the latest turn that missed its tick, or 0.
	lateTag   int
	lateCrash bool
	// returned says that no key has been sent since the player came back to a
	// living snake, for which the server may still be dodging.
	returned bool
}

type turn struct {
	dir protocol.Dir
	// tag is the tick asked for, and tick the one now expected.
	tag, tick int
}

// restart forgets what belonged to the last connection.
func (p *pilot) restart(you int) {
	p.you, p.pending, p.returned = you, nil, true
	p.clock.stop()
}

// living returns the player's snake in f, or nil unless it is alive.
func (p *pilot) living(f *protocol.Frame) *protocol.Snake {
	if f == nil {
		return nil
	}
	if snake := f.Snake(p.you); snake != nil && snake.Alive {
		return snake
	}
	return nil
}

func (p *pilot) timing(t *protocol.Timing) {
	p.clock.measure(t)
	p.lateTag = max(p.lateTag, t.Late)
}

func (p *pilot) show(f *protocol.Frame) { p.shown = f.Tick }

func (p *pilot) observe(f *protocol.Frame, now time.Time) {
	last := p.frame
	p.frame = f
	if last == nil || f.Round != last.Round || f.Tick < last.Tick {
		p.clock.stop()
		p.shown, p.pending, p.growing, p.lateTag, p.lateCrash = f.Tick, nil, 0, 0, false
		last = f
	}
	p.clock.observe(f, now)
	if snake := f.Snake(p.you); snake != nil {
		p.reconcile(snake, f.Tick-last.Tick)
	}
	switch before, after := p.living(last), p.living(f); {
	case after == nil:
		if before != nil {
			p.lateCrash = p.lateTag > 0 && f.Tick-p.lateTag <= blameTicks
		}
		p.pending, p.returned = nil, false
	case before == nil:
		p.growing, p.lateTag, p.lateCrash = 0, 0, false
	case len(after.Body) > len(before.Body):
		p.growing++
	case f.Tick > last.Tick:
		p.growing = 0
	}
}

// reconcile drops the turns that the frame shows. One that is due but not shown
// is still on its way, so it and those behind it are expected a tick later.
func (p *pilot) reconcile(snake *protocol.Snake, passed int) {
	now := p.frame.Tick
	for len(p.pending) > 0 && p.pending[0].tick <= now {
		first := p.pending[0]
		if first.dir != snake.Dir && passed == 1 && !p.frame.Lockstep {
			p.lateTag = max(p.lateTag, first.tag)
			if time.Duration(now-first.tag)*p.clock.period <= p.clock.lead() {
				break
			}
		}
		p.pending = p.pending[1:]
	}
	// After a dodge, the next turn may lead into the neck, and the server drops it.
	for len(p.pending) > 0 && reverses(snake, snake.Dir, p.pending[0].dir) && !p.frame.Lockstep {
		p.pending = p.pending[1:]
	}
	for i := range p.pending {
		p.pending[i].tick = max(p.pending[i].tick, now+1+i)
	}
}

func reverses(snake *protocol.Snake, heading, dir protocol.Dir) bool {
	return dir == heading.Opposite() && len(snake.Body) > 1
}

// steer queues a turn as the server will, and returns its tag.
func (p *pilot) steer(dir protocol.Dir, now time.Time) (tag int, worthSending bool) {
	snake, phase := p.living(p.frame), p.frame.Phase
	if snake == nil || phase != protocol.PhasePlaying && phase != protocol.PhaseCountdown && phase != protocol.PhaseWaiting {
		return 0, false
	}
	if p.frame.Lockstep {
		// An answer to an older frame must not be taken for this one's.
		if len(p.pending) > 0 || p.shown < p.frame.Tick {
			return 0, false
		}
		tag = p.frame.Tick + 1
		p.pending = append(p.pending, turn{dir, tag, tag})
		return tag, true
	}
	seen := p.seen(now)
	heading, tag := snake.Dir, seen+1
	if n := len(p.pending); n > 0 {
		heading, tag = p.pending[n-1].dir, max(tag, p.pending[n-1].tick+1)
	}
	// Any key starts a game that waits for one, and ends the server's dodging.
	awaited := p.returned || phase == protocol.PhaseWaiting && len(p.pending) == 0
	p.returned = false
	if dir == heading || reverses(snake, heading, dir) {
		return tag, awaited
	}
	if tag > seen+protocol.MaxQueuedTurns {
		return 0, false
	}
	p.pending = append(p.pending, turn{dir, tag, tag})
	return tag, true
}

// seen returns the tick that was on the screen when a key that is here now was
// pressed, or the latest frame's if that is later.
func (p *pilot) seen(now time.Time) int {
	shown := p.shown
	if lag := p.clock.screenLag; lag > 0 {
		shown = min(shown, p.frame.Tick+p.clock.ahead(now.Add(-lag)))
	}
	return max(shown, p.frame.Tick)
}

// draw returns the latest frame with the own snake led, how far it is led, and
// when it moves next.
func (p *pilot) draw(now time.Time) (led *protocol.Frame, ahead int, until time.Time) {
	f, snake := p.frame, p.living(p.frame)
	want := p.clock.ahead(now)
	if p.clock.leading() {
		// A correction of the clock may hold the snake, but not pull it back.
		want = max(want, min(p.shown-f.Tick, p.clock.maxAhead()))
	}
	p.shown = f.Tick
	if snake == nil {
		return f, 0, time.Time{}
	}
	heading, path := snake.Dir, []protocol.Cell{snake.Body[0]}
	for {
		if i := slices.IndexFunc(p.pending, func(t turn) bool { return t.tick == f.Tick+ahead+1 }); i >= 0 {
			heading = p.pending[i].dir
		}
		next := f.Neighbor(path[ahead], heading)
		if !f.Contains(next) || slices.Contains(f.Walls, next) {
			break
		}
		if ahead == want {
			until = p.clock.after(ahead)
			break
		}
		path, ahead = append(path, next), ahead+1
	}
	p.shown += ahead
	if ahead == 0 && heading == snake.Dir {
		return f, 0, until
	}
	return p.overlay(path, heading), ahead, until
}

// overlay returns a frame whose own snake has gone along path, which starts at
// its head. All else is shared with the latest frame.
func (p *pilot) overlay(path []protocol.Cell, heading protocol.Dir) *protocol.Frame {
	led := *p.frame
	led.Snakes = slices.Clone(led.Snakes)
	snake := led.Snake(p.you)
	length := len(snake.Body)
	slices.Reverse(path)
	snake.Dir, snake.Body = heading, append(path, snake.Body[1:]...)
	// A snake that grows on every tick leaves its tail where it is.
	if p.growing < 2 {
		snake.Body = snake.Body[:length]
	}
	return &led
}
