package engine

import "fmt"

// Position is what lies on a board at one moment.
type Position struct {
	Tick           int
	Snakes         []Placed
	Food           []Food
	Traps, Hazards []Point
}

// Placed is a snake in a Position.
type Placed struct {
	ID      int
	Body    []Point // head first; empty for a snake that is not alive
	Heading Dir
	Score   int
	Health  int // 0 stands for 100
	Team    int // from 1; 0 for none
}

// Arrange starts a game from a given position, adding nothing to it. Things
// may overlap, but must be on the board.
func Arrange(s Settings, seed uint64, p Position) (*Game, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	g := newGame(s, newBoard(&s), seed)
	if err := g.arrange(p); err != nil {
		return nil, err
	}
	var homes []Point
	for _, placed := range p.Snakes {
		homes = append(homes, placed.Body...)
		if s.PointsPerTrap > 0 {
			g.trapPoints = (g.trapPoints + placed.Score) % s.PointsPerTrap
		}
	}
	g.board.seal(homes...)
	return g, nil
}

func (g *Game) arrange(p Position) error {
	if p.Tick < 0 {
		return fmt.Errorf("the tick, %d, is negative", p.Tick)
	}
	g.tick = p.Tick
	for _, placed := range p.Snakes {
		if err := g.place(placed); err != nil {
			return err
		}
	}
	for _, f := range p.Food {
		if f.Size == 0 {
			f.Size = 1
		}
		if f.Size < 0 || f.Size > maxFoodSize {
			return fmt.Errorf("the size of food must be from 1 to %d, not %d", maxFoodSize, f.Size)
		}
		if f.Bonus > Ghost {
			return fmt.Errorf("the bonus %d is unknown", f.Bonus)
		}
		if err := g.rules.checkCells("food", f.At, Point{f.At.X + f.Size - 1, f.At.Y + f.Size - 1}); err != nil {
			return err
		}
		g.addFood(f)
	}
	if err := g.rules.checkCells("a trap", p.Traps...); err != nil {
		return err
	}
	for _, trap := range p.Traps {
		g.addTrap(trap)
	}
	if err := g.rules.checkCells("a hazard", p.Hazards...); err != nil {
		return err
	}
	for _, hazard := range p.Hazards {
		g.addHazard(hazard)
	}
	return nil
}

func (g *Game) place(p Placed) error {
	switch {
	case p.Heading > Left:
		return fmt.Errorf("snake %d has the unknown heading %d", p.ID, p.Heading)
	case p.Health < 0 || p.Health > fullHealth:
		return fmt.Errorf("the health of snake %d must be from 0 to %d, not %d", p.ID, fullHealth, p.Health)
	case p.Score < 0 || p.Score > maxCount:
		return fmt.Errorf("the score of snake %d must be from 0 to %d, not %d", p.ID, maxCount, p.Score)
	}
	if err := g.rules.checkCells("a segment", p.Body...); err != nil {
		return fmt.Errorf("snake %d: %w", p.ID, err)
	}
	s, err := g.add(p.ID)
	if err != nil {
		return err
	}
	for _, cell := range p.Body {
		g.extend(s, cell)
	}
	g.enlist(s, p.Team)
	s.alive, s.score = len(p.Body) > 0, p.Score
	s.heading, s.facing = p.Heading, p.Heading
	if p.Health > 0 {
		s.health = p.Health
	}
	if !s.alive {
		g.scheduleReturn(s)
	}
	return nil
}
