package engine

// Over reports whether the round has ended. Only Step ends one.
func (g *Game) Over() bool { return g.over }

// Winners returns the ids of those who won. It is empty until the round is
// over, and stays so if a lone snake crashed or the last ones died together.
// All of a winning team have won, dead or alive.
func (g *Game) Winners() []int { return g.winners }

// Filled reports whether the round was won by length: by filling the board or
// by reaching the target length.
func (g *Game) Filled() bool { return g.filled }

func (g *Game) judge() {
	rules := &g.rules
	playing, bestScore, longest := g.standing()
	switch {
	case g.longEnough(longest):
		g.filled = true
		g.finish(func(s *Snake) bool { return g.longEnough(s.Len()) })
	case rules.Target > 0 && bestScore >= rules.Target:
		g.finish(anyone)
	case playing == 0 && rules.ReturnAfter == 0:
		g.finish(func(*Snake) bool { return !g.alone() && !rules.LastAlive })
	case playing == 1 && rules.LastAlive && !g.alone():
		g.finish((*Snake).playing)
	case rules.TimeLimit > 0 && g.tick >= rules.TimeLimit:
		g.finish(func(s *Snake) bool { return !g.onCourse() && (s.playing() || !rules.LastAlive) })
	}
}

// standing returns the number of sides still playing, the best score of any side,
// and the greatest length.
func (g *Game) standing() (playing, bestScore, longest int) {
	for _, s := range g.snakes {
		if s.team == 0 && s.playing() {
			playing++
		}
		bestScore, longest = max(bestScore, s.score), max(longest, s.Len())
	}
	for _, team := range g.teams {
		if g.teamHas(team, (*Snake).playing) {
			playing++
		}
		bestScore = max(bestScore, g.teamScore(team))
	}
	return playing, bestScore, longest
}

// alone reports whether a snake or a team has had nobody to play against.
func (g *Game) alone() bool {
	return g.crowd <= 1 || len(g.teams) == 1 && !g.teamHas(0, anyone)
}

func anyone(*Snake) bool { return true }

// playing reports whether s is alive or will be.
func (s *Snake) playing() bool { return s.alive || s.wait > 0 }

func (g *Game) longEnough(length int) bool {
	if target := g.rules.TargetLength; target > 0 && length >= target {
		return true
	}
	return length > 0 && length >= g.board.area && !g.rules.PassThrough
}

// finish ends the round in favour of the best score among the sides that have
// an eligible snake.
func (g *Game) finish(eligible func(*Snake) bool) {
	g.over = true
	best := 0
	for _, s := range g.snakes {
		score := g.sideScore(s)
		if score < best || !g.sideHas(s, eligible) {
			continue
		}
		if score > best {
			best, g.winners = score, g.winners[:0]
		}
		g.winners = append(g.winners, s.id)
	}
}
