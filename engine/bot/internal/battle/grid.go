package battle

import "snake.example/snake/engine"

// A grid is the geometry of an empty board. Its tables have a row for every
// value of a cell, which spares the search its bounds checks.
type grid struct {
	width, height uint
	wrap          bool

	all, rim, dark             bitboard // dark is as on a chessboard
	hasRight, firstColumn, top bitboard

	next      [256][4]cell
	single    [256]bitboard
	neighbors [256]bitboard
	offCenter [256]int32
	distance  [maxCells][maxCells]uint8
}

func newGrid(g *engine.Game) *grid {
	rules := g.Settings()
	b := &grid{width: uint(rules.Width), height: uint(rules.Height), wrap: rules.Wrap}
	right, bottom := rules.Width-1, rules.Height-1
	for c := range cell(b.width * b.height) {
		p, bit := b.pointAt(c), only(c)
		mark := func(set *bitboard, belongs bool) {
			if belongs {
				*set = set.or(bit)
			}
		}
		mark(&b.all, true)
		mark(&b.rim, !b.wrap && (p.X == 0 || p.Y == 0 || p.X == right || p.Y == bottom))
		mark(&b.dark, (p.X+p.Y)%2 == 0)
		mark(&b.hasRight, p.X < right)
		mark(&b.firstColumn, p.X == 0)
		mark(&b.top, p.Y == 0)
		b.single[c] = bit
		if !b.wrap {
			b.offCenter[c] = int32(abs(2*p.X-right)+abs(2*p.Y-bottom)) / 2
		}
		for d := range b.next[c] {
			b.next[c][d] = b.cellAt(g.Next(p, engine.Dir(d)))
			b.neighbors[c] = b.neighbors[c].or(only(b.next[c][d]))
		}
		for other := range cell(b.width * b.height) {
			q := b.pointAt(other)
			b.distance[c][other] = uint8(b.gap(p.X-q.X, rules.Width) + b.gap(p.Y-q.Y, rules.Height))
		}
	}
	return b
}

func abs(n int) int { return max(n, -n) }

func (b *grid) fits(rules *engine.Settings) bool {
	return b != nil && int(b.width) == rules.Width && int(b.height) == rules.Height && b.wrap == rules.Wrap
}

func (b *grid) gap(difference, side int) int {
	if b.wrap {
		return min(abs(difference), side-abs(difference))
	}
	return abs(difference)
}

// apart counts the moves between two cells of the board.
func (b *grid) apart(from, to cell) int32 { return int32(b.distance[from%maxCells][to%maxCells]) }

func (b *grid) pointAt(c cell) engine.Point {
	return engine.Point{X: int(uint(c) % b.width), Y: int(uint(c) / b.width)}
}

func (b *grid) cellAt(p engine.Point) cell {
	if uint(p.X) >= b.width || uint(p.Y) >= b.height {
		return outside
	}
	return cell(p.Y*int(b.width) + p.X)
}

// checkered reports whether every move changes colour, which it does not
// through the edge of a board with an odd side.
func (b *grid) checkered() bool { return !b.wrap || (b.width|b.height)%2 == 0 }

// sideways and upAndDown return the neighbors that are not through an edge. The
// second may include cells past the board's last.
func (b *grid) sideways(a bitboard) bitboard {
	low, high := a.low&b.hasRight.low, a.high&b.hasRight.high
	return bitboard{low<<1 | (a.low>>1|a.high<<63)&b.hasRight.low, high<<1 | low>>63 | a.high>>1&b.hasRight.high}
}

func (b *grid) upAndDown(a bitboard) bitboard {
	near, far := b.width&63, -b.width&63
	return bitboard{a.low<<near | a.low>>near | a.high<<far, a.high<<near | a.high>>near | a.low>>far}
}

func (b *grid) throughSides(a bitboard) bitboard {
	return a.and(b.firstColumn).later(b.width - 1).or(a.earlier(b.width - 1).and(b.firstColumn))
}

func (b *grid) throughEnds(a bitboard) bitboard {
	n, top := b.width*(b.height-1), bitboard{low: a.low & b.top.low}
	if n >= 64 {
		return bitboard{a.high >> (n & 63), top.low << (n & 63)}
	}
	return top.later(n).or(a.earlier(n))
}

// around returns the neighbors of some cells, and perhaps cells past the last.
func (b *grid) around(a bitboard) bitboard {
	cells := b.sideways(a).or(b.upAndDown(a))
	if b.wrap {
		return cells.or(b.throughSides(a)).or(b.throughEnds(a))
	}
	return cells
}

// broad returns the cells of a that have a neighbor in it along both axes.
func (b *grid) broad(a bitboard) bitboard {
	across, along := b.sideways(a), b.upAndDown(a)
	if b.wrap {
		across, along = across.or(b.throughSides(a)), along.or(b.throughEnds(a))
	}
	return a.and(across).and(along)
}
