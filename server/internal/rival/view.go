package rival

import (
	"math"

	"snake.example/snake/engine"
)

// Scratch is working memory, which all rivals of a match can share from one
// goroutine. The zero value is ready, and no move depends on what it holds.
type Scratch struct{ view view }

// A view is the board as one rival believes it to be.
type view struct {
	game  *engine.Game
	rules engine.Settings
	me    *engine.Snake
	head  engine.Point

	// busyFor holds, for each cell, the moves for which a snake is still on it.
	busyFor []uint16
	// neighbors are the other heads nearby.
	neighbors []neighbor
	search    search
}

// A neighbor is another snake's head, where it is believed to be.
type neighbor struct {
	at      engine.Point
	heading engine.Dir
	doubt   int  // the moves that it has made unseen
	deadly  bool // it would win or draw a head-on crash
}

const forever = math.MaxUint16

// ghostMargin is how many moves a ghost must have left for a rival to count on it.
const ghostMargin = 4

// look takes in the game, seeing the other snakes lag ticks late.
func (v *view) look(g *engine.Game, me *engine.Snake, lag int) {
	v.game, v.rules, v.me, v.head = g, g.Settings(), me, me.At(0)
	if cells := len(g.Cells()); cells != len(v.busyFor) {
		v.busyFor, v.search = make([]uint16, cells), newSearch(cells)
	}
	if snakes := len(g.Snakes()); snakes > cap(v.neighbors) {
		v.neighbors = make([]neighbor, 0, 2*snakes)
	}
	clear(v.busyFor)
	v.neighbors = v.neighbors[:0]
	if v.rules.PassThrough {
		return
	}
	// The later it sees, the sooner it stops counting on a ghost.
	trusted := ghostMargin + lag
	if !me.Passes(me, trusted) {
		v.markBody(me, 0)
	}
	for _, s := range g.Snakes() {
		if me.Passes(s, trusted) {
			continue
		}
		if s != me && s.Alive() {
			v.markOther(s, lag)
		}
		for _, p := range s.Entry() {
			v.mark(p, v.rules.EntryBlink+len(s.Entry()))
		}
	}
}

// markOther marks s as it was lag ticks ago, which its body still tells, and
// supposes that it has gone straight on since.
func (v *view) markOther(s *engine.Snake, lag int) {
	lag = max(0, min(lag, s.Len()-2))
	v.markBody(s, lag)
	head, heading := s.At(lag), s.Heading()
	if lag > 0 {
		for d := engine.Up; d <= engine.Left; d++ {
			if v.game.Next(s.At(lag+1), d) == head {
				heading = d
			}
		}
	}
	for range lag {
		next := v.game.Next(head, heading)
		if v.game.Cell(next).Solid() {
			break
		}
		head = next
		v.mark(head, s.Len()-1)
	}
	if v.distance(head, v.head) <= lag+3 {
		v.neighbors = append(v.neighbors, neighbor{head, heading, lag, s.Len() >= v.me.Len()})
	}
}

func (v *view) markBody(s *engine.Snake, from int) {
	for i := from; i < s.Len(); i++ {
		v.mark(s.At(i), s.Len()-1-i)
	}
}

func (v *view) mark(p engine.Point, moves int) {
	if v.rules.AlwaysGrow {
		moves = forever
	}
	busy := &v.busyFor[v.index(p)]
	*busy = max(*busy, uint16(min(moves, forever)))
}

func (v *view) index(p engine.Point) int { return p.Y*v.rules.Width + p.X }

// open reports whether a head may enter p on that move from now.
func (v *view) open(p engine.Point, move int) bool {
	return !v.game.Cell(p).Solid() && int(v.busyFor[v.index(p)]) < move
}

// run counts the open cells from the head in direction d, up to limit.
func (v *view) run(d engine.Dir, limit int) int {
	p := v.head
	for n := range limit {
		if p = v.game.Next(p, d); !v.open(p, n+1) {
			return n
		}
	}
	return limit
}

// offset returns the way from a to b, the short way round if the board wraps.
func (v *view) offset(a, b engine.Point) (dx, dy int) {
	dx, dy = b.X-a.X, b.Y-a.Y
	if v.rules.Wrap {
		return shortWay(dx, v.rules.Width), shortWay(dy, v.rules.Height)
	}
	return dx, dy
}

func shortWay(delta, side int) int {
	switch {
	case 2*delta > side:
		return delta - side
	case 2*delta < -side:
		return delta + side
	}
	return delta
}

func (v *view) distance(a, b engine.Point) int {
	dx, dy := v.offset(a, b)
	return abs(dx) + abs(dy)
}

func abs(n int) int { return max(n, -n) }
