package engine

// A new trap keeps more than this many cells from every head, diagonals too.
const trapClearance = 3

func (g *Game) addTrap(p Point) {
	g.traps = append(g.traps, p)
	g.board.close(p, trapCell)
	g.longestLane = 0
}

func (g *Game) spawnTraps() {
	for per := g.rules.PointsPerTrap; per > 0 && g.trapPoints >= per; g.trapPoints -= per {
		if p, ok := g.pickFree(g.trapFits); ok {
			g.addTrap(p)
		}
	}
}

func (g *Game) trapFits(p Point) bool {
	for _, s := range g.snakes {
		if !s.alive {
			continue
		}
		if dx, dy := g.board.gap(p, s.At(0)); max(dx, dy) <= trapClearance {
			return false
		}
	}
	return !g.board.cutsInTwo(p)
}

// cutsInTwo reports whether closing the open cell p would part the open cells.
func (b *board) cutsInTwo(p Point) bool {
	// Most cells can be walked around, which spares the flood fill.
	sides, corners := 0, 0
	var neighbour Point
	for d := Up; d <= Left; d++ {
		q, clockwise := b.next(p, d), (d+1)%4
		if q == p || !b.open(q) {
			continue
		}
		neighbour = q
		sides++
		if b.open(b.next(q, clockwise)) && b.open(b.next(p, clockwise)) {
			corners++
		}
	}
	if sides == 0 || sides-corners <= 1 && min(b.width, b.height) > 2 {
		return false
	}
	seen := make([]bool, len(b.cells))
	seen[b.index(p)] = true
	return b.flood(neighbour, seen) < b.area-1
}
