package engine

import "math/bits"

// On a board that is half free, one pick in 65,000 needs the scan.
const samplesBeforeScan = 16

// intN returns a number in [0,n). It is spelled out because a saved game must
// draw the same numbers under any version of Go.
func (g *Game) intN(n int) int {
	high, _ := bits.Mul64(g.random.Uint64(), uint64(n))
	return int(high)
}

func (g *Game) anyCell() Point { return g.board.point(g.intN(len(g.board.cells))) }

func (g *Game) shuffle(places []place) {
	for i := len(places) - 1; i > 0; i-- {
		j := g.intN(i + 1)
		places[i], places[j] = places[j], places[i]
	}
}

// pickFree chooses uniformly among the free cells that suit. Sampling takes
// constant time until the board is nearly full, and unlike a list of free
// cells it has no order that a snapshot would have to keep.
func (g *Game) pickFree(suits func(Point) bool) (Point, bool) {
	b := &g.board
	for range samplesBeforeScan {
		if p := g.anyCell(); b.at(p) == 0 && suits(p) {
			return p, true
		}
	}
	var chosen Point
	found := 0
	for i, c := range b.cells {
		if c != 0 || !suits(b.point(i)) {
			continue
		}
		if found++; g.intN(found) == 0 {
			chosen = b.point(i)
		}
	}
	return chosen, found > 0
}
