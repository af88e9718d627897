package engine

// Damage returns the health that a head on p loses to hazards in one tick,
// unless it finds food there.
func (g *Game) Damage(p Point) int { return g.hazardsOn(p) * g.rules.HazardDamage }

func (g *Game) hazardsOn(p Point) int {
	if g.hazardDepth == nil || !g.board.contains(p) {
		return 0
	}
	return int(g.hazardDepth[g.board.index(p)])
}

func (g *Game) addHazard(p Point) {
	if g.hazardDepth == nil {
		g.hazardDepth = make([]uint8, len(g.board.cells))
	}
	g.hazards = append(g.hazards, p)
	// More hazards than points of health make no difference.
	depth := &g.hazardDepth[g.board.index(p)]
	*depth = min(*depth+1, fullHealth)
}

// closeIn turns the next ring of the board into a hazard when that is due.
func (g *Game) closeIn() {
	since, every := g.tick-g.rules.CloseAfter, g.rules.CloseEvery
	if every == 0 || since < 0 || since%every != 0 {
		return
	}
	b, ring := &g.board, since/every
	for i, c := range b.cells {
		p := b.point(i)
		if min(p.X, p.Y, b.width-1-p.X, b.height-1-p.Y) == ring && c&wallCell == 0 {
			g.addHazard(p)
		}
	}
}
