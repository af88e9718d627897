package e2e

import (
	"math/rand/v2"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
)

// A lagCorner is a turn on a cell.
type lagCorner struct {
	cell protocol.Cell
	dir  protocol.Dir
}

// A lagPlayer picks a cell a little ahead, and presses a key at a random moment
// while the drawn head is on it. It knows only what is drawn.
type lagPlayer struct {
	session *client.Session
	// plain draws frames as they come and sends turns without a tag.
	plain bool
	// screenLag is how long a key takes to arrive after the drawing that
	// prompted it was made, as over SSH.
	screenLag time.Duration
	random    *rand.Rand

	head    protocol.Cell
	heading protocol.Dir
	// stepsLeft counts down to the chosen cell, and is negative until one is chosen.
	stepsLeft int
	pressAt   time.Time
	movedAt   time.Time
	judged    *protocol.Frame

	meant, made []lagCorner
	// dwells is how long each cell was drawn. A jump is a move to a cell that
	// is not the next one.
	dwells []time.Duration
	jumps  int
}

func newLagPlayer(session *client.Session) *lagPlayer {
	return &lagPlayer{session: session, random: rand.New(rand.NewPCG(3, 4)), stepsLeft: -1}
}

func (p *lagPlayer) snake(f *protocol.Frame) *protocol.Snake { return f.Snake(p.session.Joined().You) }

// play makes that many more turns, and returns the share of all its turns that
// the server made on the chosen cell.
func (p *lagPlayer) play(turns int) float64 {
	if p.judged == nil {
		p.judged = simLatest(p.session)
		p.head, p.heading = p.snake(p.judged).Body[0], p.snake(p.judged).Dir
	}
	giveUp := time.Now().Add(time.Duration(turns) * 2 * time.Second)
	for goal := len(p.meant) + turns; len(p.meant) < goal && time.Now().Before(giveUp); {
		p.wait(p.draw())
		p.judge()
	}
	time.Sleep(time.Second)
	p.judge()
	p.movedAt = time.Time{}
	landed := 0
	for i := range min(len(p.meant), len(p.made)) {
		if p.meant[i] == p.made[i] {
			landed++
		}
	}
	return float64(landed) / float64(max(len(p.meant), turns))
}

// draw looks at the picture, and returns when it changes next by itself.
func (p *lagPlayer) draw() (until time.Time) {
	now := time.Now()
	var f *protocol.Frame
	if p.plain {
		f = simLatest(p.session)
	} else {
		view := p.session.View(now)
		f, until = view.Frame, view.Until
	}
	head := p.snake(f).Body[0]
	if head == p.head {
		return until
	}
	// A key that was due on the last cell has missed it, and is counted so.
	if !p.pressAt.IsZero() {
		p.press()
	}
	onward := head == f.Neighbor(p.head, p.heading)
	if !p.movedAt.IsZero() {
		p.dwells = append(p.dwells, now.Sub(p.movedAt))
		if lagWay(f, p.head, head) == "" {
			p.jumps++
		}
	}
	p.head, p.movedAt = head, now
	switch {
	case !onward:
		p.stepsLeft = -1
	case p.stepsLeft < 0:
		p.stepsLeft = p.random.IntN(4)
	default:
		p.stepsLeft--
	}
	if p.stepsLeft == 0 {
		dwell := time.Duration(f.TickMS) * time.Millisecond
		if !until.IsZero() {
			dwell = until.Sub(now)
		}
		p.pressAt = now.Add(time.Duration(p.random.Float64() * float64(dwell)))
	}
	return until
}

func (p *lagPlayer) wait(until time.Time) {
	pressing := !p.pressAt.IsZero() && (until.IsZero() || p.pressAt.Before(until))
	switch {
	case pressing:
		until = p.pressAt
	case until.IsZero():
		until = time.Now().Add(time.Second)
	}
	timer := time.NewTimer(time.Until(until))
	defer timer.Stop()
	select {
	case <-p.session.Changed():
	case <-timer.C:
		if pressing {
			p.press()
		}
	}
}

func (p *lagPlayer) press() {
	sideways := []protocol.Dir{protocol.Up, protocol.Down}
	if p.heading == protocol.Up || p.heading == protocol.Down {
		sideways = []protocol.Dir{protocol.Left, protocol.Right}
	}
	dir := sideways[p.random.IntN(2)]
	p.meant = append(p.meant, lagCorner{p.head, dir})
	p.heading, p.pressAt, p.stepsLeft = dir, time.Time{}, -1
	switch {
	case p.plain:
		p.session.Send(&protocol.Turn{Dir: dir})
	case p.screenLag > 0:
		time.AfterFunc(p.screenLag, func() { p.session.Steer(dir) })
	default:
		p.session.Steer(dir)
	}
}

// judge notes where the server's own frames show the snake turning.
func (p *lagPlayer) judge() {
	for _, f := range p.session.Recent() {
		if f.Tick <= p.judged.Tick {
			continue
		}
		if before, after := p.snake(p.judged), p.snake(f); before.Dir != after.Dir {
			p.made = append(p.made, lagCorner{after.Body[1], after.Dir})
		}
		p.judged = f
	}
}

func lagWay(f *protocol.Frame, from, to protocol.Cell) protocol.Dir {
	for _, dir := range []protocol.Dir{protocol.Up, protocol.Right, protocol.Down, protocol.Left} {
		if f.Neighbor(from, dir) == to {
			return dir
		}
	}
	return ""
}

// steady returns the share of cells that were drawn for a tick, within a tenth.
func (p *lagPlayer) steady(tick time.Duration) float64 {
	steady := 0
	for _, dwell := range p.dwells {
		if (dwell - tick).Abs() <= tick/10 {
			steady++
		}
	}
	return float64(steady) / float64(len(p.dwells))
}
