package engine

// Step advances the game by one tick, unless it is over. Every stage ends for
// all snakes before the next begins, so their order never decides who survives.
func (g *Game) Step() {
	if g.over {
		return
	}
	g.tick++
	g.move()
	g.drainHealth()
	g.feed()
	g.findCrashes()
	g.bury()
	g.findCollisions()
	g.breakShields()
	g.bury()
	g.refill()
	g.judge()
}

func (g *Game) move() {
	b := &g.board
	for _, s := range g.snakes {
		if !s.alive {
			continue
		}
		s.from, s.facing, s.solid = s.body.at(0), s.heading, s.body.length
		s.to = b.next(s.from, s.heading)
		head := s.to
		if !b.contains(head) {
			// A body holds only real cells, and this one is about to be buried.
			head = s.from
		}
		*b.cell(s.body.tail()) -= oneSegment
		s.body.advance(head)
		*b.cell(head) += oneSegment
	}
}

// drainHealth applies hunger, then hazards.
func (g *Game) drainHealth() {
	if !g.rules.Hunger && g.hazardDepth == nil {
		return
	}
	for _, s := range g.snakes {
		if !s.alive {
			continue
		}
		if g.rules.Hunger {
			s.health--
		}
		if g.hazardsOn(s.to) == 0 || g.board.at(s.to).Food() {
			continue
		}
		s.health = min(max(s.health-g.Damage(s.to), 0), fullHealth)
		if s.health == 0 {
			s.doom(Hazard, 0)
		}
	}
}

// findCrashes dooms the snakes that die whatever the others do.
func (g *Game) findCrashes() {
	for _, s := range g.snakes {
		if !s.alive || s.doomed() {
			continue
		}
		switch cell := g.board.at(s.to); {
		case s.health <= 0:
			s.doom(Starved, 0)
		case cell&wallCell != 0:
			s.doom(HitWall, 0)
		case cell&trapCell != 0:
			s.doom(HitTrap, 0)
		}
	}
}

// findCollisions dooms the snakes that met one. A doomed snake stays on the
// board until it is buried, so all are judged on the same picture.
func (g *Game) findCollisions() {
	if g.rules.PassThrough {
		return
	}
	for _, s := range g.snakes {
		// Bodies are searched only when the grid shows that something was hit.
		if s.alive && g.board.cell(s.to).Segments() != 1 && s.ghost == 0 {
			g.collide(s)
		}
	}
	for _, s := range g.snakes {
		if s.alive && s.solid == 1 {
			g.findSwap(s)
		}
	}
}

func (g *Game) collide(s *Snake) {
	if s.bodyCovers(s.to) {
		s.doom(HitSelf, s.id)
	} else if k := g.longestRival(s, func(r *Snake) bool { return r.bodyCovers(s.to) }); k != nil {
		s.doom(HitSnake, k.id)
	} else if k := g.longestRival(s, func(r *Snake) bool { return r.to == s.to }); k != nil && k.Len() >= s.Len() {
		s.doom(HitHead, k.id)
	}
}

// findSwap covers the one collision that the grid cannot show: a snake of one
// segment leaves no neck behind for the head that it swaps cells with.
func (g *Game) findSwap(s *Snake) {
	for _, rival := range g.snakes {
		if rival != s && rival.alive && rival.to == s.from && rival.from == s.to && !rival.doomed() && !s.Passes(rival, 1) {
			rival.doom(HitHead, s.id)
		}
	}
}

// longestRival returns the longest living snake that can harm s and matches,
// and among equals the first.
func (g *Game) longestRival(s *Snake, matches func(*Snake) bool) *Snake {
	var longest *Snake
	for _, r := range g.snakes {
		if r != s && r.alive && !s.Passes(r, 1) && (longest == nil || r.Len() > longest.Len()) && matches(r) {
			longest = r
		}
	}
	return longest
}

func (s *Snake) bodyCovers(p Point) bool {
	for i := 1; i < s.solid; i++ {
		if s.body.at(i) == p {
			return true
		}
	}
	return false
}

func (s *Snake) doom(cause Cause, by int) { s.death = Death{cause, by, s.to} }
func (s *Snake) doomed() bool             { return s.death.Cause != "" }

// bury takes the doomed off the grid. Their bodies are kept until the refill,
// which may turn them into food.
func (g *Game) bury() {
	for _, s := range g.snakes {
		if s.alive && s.doomed() {
			g.lift(s)
			s.alive, s.ghost = false, 0
			if !s.shield {
				s.score = int(int64(s.score) * int64(100-g.rules.CrashPenalty) / 100)
			}
			g.scheduleReturn(s)
		}
	}
}

func (g *Game) refill() {
	g.clearRemains()
	g.growAll()
	g.closeIn()
	g.playBonuses()
	g.admit()
	g.spawnFood()
	g.spawnTraps()
}

func (g *Game) growAll() {
	if !g.rules.AlwaysGrow {
		return
	}
	for len(g.food) > 0 {
		g.removeFood(len(g.food) - 1)
	}
	for _, s := range g.snakes {
		if !s.alive {
			continue
		}
		s.health = fullHealth
		if tail := s.body.tail(); s.Len() == 1 || s.At(s.Len()-2) != tail {
			g.extend(s, tail)
		}
	}
}
