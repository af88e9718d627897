package engine

// A Bonus is what a piece of food gives besides. None changes a snake's speed or
// heading, so a client that knows geometry alone still draws it truly.
type Bonus uint8

// The bonuses.
const (
	NoBonus Bonus = iota
	Golden        // it is worth GoldenPoints
	Shield        // the next crash costs nothing
	Ghost         // the snake touches no snake, itself included, for GhostTicks
)

const (
	// Trailing by more than this brings no more bonuses.
	maxBehind = 15
	// A bonus appears this many moves from its snake: further than a client draws
	// it ahead of the server, and near enough to be seen from the head.
	nearestBonus, furthestBonus = 4, 7
	// Places tried per tick for a bonus that is due.
	bonusSamples = 8
)

// Shielded reports whether the snake's next crash is free. For a snake that is
// not alive, it reports that the last one was.
func (s *Snake) Shielded() bool { return s.shield }

// GhostTicks counts the coming moves for which the snake is a ghost. It stays at
// 1 for as long as the snake is tangled up with a body.
func (s *Snake) GhostTicks() int { return s.ghost }

// Passes reports whether the two snakes cannot harm each other for that many moves
// from now. They may be one and the same.
func (s *Snake) Passes(other *Snake, moves int) bool {
	return max(s.ghost, other.ghost) >= moves || s.Teammate(other)
}

// grant gives s the bonus of a piece, and returns the points that it is worth.
func (g *Game) grant(s *Snake, f Food) (points int) {
	switch f.Bonus {
	case Golden:
		return g.rules.GoldenPoints
	case Shield:
		s.shield = true
	case Ghost:
		s.ghost = max(s.ghost, g.rules.GhostTicks)
	}
	return f.Size
}

// breakShields lets a shielded snake through the snake that it has hit. A wall
// can't be passed like that: the snake would have to stop, turn or jump.
func (g *Game) breakShields() {
	for _, s := range g.snakes {
		if s.alive && s.shield && s.doomed() {
			s.death, s.shield, s.ghost = Death{}, false, g.rules.ShieldTicks
		}
	}
}

// fadeGhosts keeps a ghost until it is clear, so that turning solid is never itself a crash.
func (g *Game) fadeGhosts() {
	for _, s := range g.snakes {
		if s.ghost > 1 || s.ghost == 1 && !g.tangled(s) {
			s.ghost--
		}
	}
}

// tangled reports whether the head of s is in a snake, or another's head is in s.
func (g *Game) tangled(s *Snake) bool {
	for _, r := range g.snakes {
		if r.alive && !s.Teammate(r) && (r.bodyCovers(s.to) || r != s && (r.to == s.to || s.bodyCovers(r.to))) {
			return true
		}
	}
	return false
}

func (g *Game) fadeBonuses() {
	for i := len(g.food) - 1; i >= 0; i-- {
		if f := &g.food[i]; f.Bonus != NoBonus && f.Until <= g.tick {
			g.removeFood(i)
		}
	}
}

func (g *Game) plainFood() int {
	pieces := len(g.food)
	for i := 0; g.rules.BonusEvery > 0 && i < len(g.food); i++ {
		if g.food[i].Bonus != NoBonus {
			pieces--
		}
	}
	return pieces
}

// dealBonuses brings each snake nearer to its next, and the faster the further it trails.
func (g *Game) dealBonuses() {
	_, best, _ := g.standing()
	for _, s := range g.snakes {
		if !s.alive || s.away {
			continue
		}
		behind := min((best-g.sideScore(s))/g.sideSize(s), maxBehind)
		s.credit = min(s.credit+1+behind, g.rules.BonusEvery)
		if s.credit == g.rules.BonusEvery && g.dropBonus(s) {
			s.credit = 0
		}
	}
}

// dropBonus places one for s, where no other head is nearer. Anyone may eat it.
func (g *Game) dropBonus(s *Snake) bool {
	for range bonusSamples {
		p, moves := g.placeAhead(s)
		if moves >= nearestBonus && g.board.at(p) == 0 && g.nearestHead(p) == moves {
			g.addFood(Food{At: p, Size: 1, Bonus: g.pickBonus(s), Until: g.tick + g.rules.BonusTicks})
			return true
		}
	}
	return false
}

// placeAhead returns a cell that s can reach with one turn, and stop short of a wall.
func (g *Game) placeAhead(s *Snake) (p Point, moves int) {
	p = s.At(0)
	walk := func(d Dir, most int) {
		for range g.board.run(p, d, most+1, closedCell) - 1 {
			p, moves = g.board.next(p, d), moves+1
		}
	}
	wanted := nearestBonus + g.intN(furthestBonus-nearestBonus+1)
	walk(s.heading, 1+g.intN(wanted))
	walk((s.heading+1+2*Dir(g.intN(2)))%4, wanted-moves)
	return p, moves
}

// pickBonus gives gold half of the time, and in place of what s holds already.
func (g *Game) pickBonus(s *Snake) Bonus {
	bonus := [...]Bonus{Golden, Golden, Shield, Ghost}[g.intN(4)]
	if bonus == Shield && s.shield || bonus == Ghost && s.ghost > 0 {
		return Golden
	}
	return bonus
}

// playBonuses is their part of the refill.
func (g *Game) playBonuses() {
	if g.rules.BonusEvery > 0 {
		g.fadeGhosts()
		g.fadeBonuses()
		g.dealBonuses()
	}
}
