package engine

import "slices"

const maxFoodSize = 16

// Food is a square that is eaten on any of its cells. It is worth its side in
// points unless it is Golden, and one segment.
type Food struct {
	At   Point // the top left cell
	Size int
	// A piece with a Bonus is gone after the tick Until.
	Bonus Bonus
	Until int
}

func (f Food) covers(p Point) bool {
	return uint(p.X-f.At.X) < uint(f.Size) && uint(p.Y-f.At.Y) < uint(f.Size)
}

func (f Food) cells(yield func(Point) bool) {
	for y := range f.Size {
		for x := range f.Size {
			if !yield(Point{f.At.X + x, f.At.Y + y}) {
				return
			}
		}
	}
}

// feed removes food only after every head has eaten, so that heads which reach
// a piece together all get it.
func (g *Game) feed() {
	for _, s := range g.snakes {
		if !s.alive || !g.board.at(s.to).Food() || g.foodCovered(s.to) {
			continue
		}
		for i, f := range g.food {
			if f.covers(s.to) {
				g.eat(s, f)
				g.eaten = append(g.eaten, i)
			}
		}
	}
	if len(g.eaten) == 0 {
		return
	}
	slices.Sort(g.eaten)
	for _, i := range slices.Backward(slices.Compact(g.eaten)) {
		g.removeFood(i)
	}
	g.eaten = g.eaten[:0]
}

func (g *Game) eat(s *Snake, f Food) {
	s.health = fullHealth
	g.extend(s, s.body.tail())
	if s.away {
		return
	}
	points := g.grant(s, f)
	s.score = min(s.score+points, maxCount)
	if g.rules.PointsPerTrap > 0 {
		g.trapPoints += points
	}
}

func (g *Game) addFood(f Food) {
	g.food = append(g.food, f)
	for p := range f.cells {
		*g.board.cell(p) |= foodCell
	}
}

func (g *Game) removeFood(i int) {
	gone := g.food[i]
	g.food = slices.Delete(g.food, i, i+1)
	for p := range gone.cells {
		// Pieces can overlap in an arranged position.
		if g.foodOn(p) < 0 {
			*g.board.cell(p) &^= foodCell
		}
	}
}

// foodOn returns the index of a piece that covers p, or -1.
func (g *Game) foodOn(p Point) int {
	return slices.IndexFunc(g.food, func(f Food) bool { return f.covers(p) })
}

// clearRemains forgets the bodies of those who died on this tick.
func (g *Game) clearRemains() {
	for _, s := range g.snakes {
		if s.alive {
			continue
		}
		for i := 2; g.rules.CrashFood && !s.shield && i < s.body.length; i += 3 {
			if p := s.body.at(i); g.board.at(p) == 0 {
				g.addFood(Food{At: p, Size: 1})
			}
		}
		s.body.length = 0
	}
}

func (g *Game) spawnFood() {
	if g.plainFood() < g.foodWanted() || g.onCourse() {
		g.topUpFood()
	} else if g.rules.FoodChance > 0 && !g.rules.AlwaysGrow && g.intN(100) < g.rules.FoodChance {
		g.dropFood()
	}
}

func (g *Game) foodWanted() int {
	rules := &g.rules
	if rules.AlwaysGrow {
		return 0
	}
	wanted := rules.MinFood
	if rules.FoodPerSnake {
		wanted = max(wanted, len(g.snakes))
	}
	if rules.CellsPerFood > 0 {
		wanted = max(wanted, g.board.area/rules.CellsPerFood)
	}
	return wanted
}

func (g *Game) topUpFood() {
	if g.onCourse() {
		g.serveCourse()
		return
	}
	for range g.foodWanted() - g.plainFood() {
		if !g.dropFood() {
			return
		}
	}
}

// dropFood places one piece, smaller than drawn if that is all that fits.
func (g *Game) dropFood() bool {
	size := 1
	if g.rules.MaxFoodSize > 1 {
		size += g.intN(g.rules.MaxFoodSize)
	}
	for ; size > 0; size-- {
		if p, ok := g.pickFree(func(p Point) bool { return g.foodFits(Food{At: p, Size: size}) }); ok {
			g.addFood(Food{At: p, Size: size})
			return true
		}
	}
	return false
}

func (g *Game) foodFits(f Food) bool {
	for p := range f.cells {
		if g.board.at(p) != 0 || g.rules.FoodAwayFromHeads && g.nearestHead(p) <= 1 {
			return false
		}
	}
	return true
}

// nearestHead counts the moves from p to the closest living head.
func (g *Game) nearestHead(p Point) int {
	nearest := 2 * maxSide
	for _, s := range g.snakes {
		if s.alive {
			nearest = min(nearest, g.board.distance(p, s.At(0)))
		}
	}
	return nearest
}
