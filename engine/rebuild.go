package engine

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// More snakes than any room seats, and few enough to check for repeats.
const maxRestoredSnakes = 1 << 12

// rebuild checks a game whose stored fields have just been read, and works out
// the rest. What can't be reached from home is sealed off.
func (g *Game) rebuild(home Point) error {
	if err := g.rules.check(); err != nil {
		return err
	}
	if !within(g.tick, math.MaxInt/2) || !within(g.crowd, maxCount) ||
		!within(g.trapPoints, max(g.rules.PointsPerTrap-1, 0)) || max(len(g.snakes), len(g.teams)) > maxRestoredSnakes {
		return errors.New("one of its counts is impossible")
	}
	for i, team := range g.teams {
		if team < 1 || slices.Contains(g.teams[:i], team) {
			return fmt.Errorf("team %d is repeated or impossible", team)
		}
	}
	pieces, snakes := Position{Tick: g.tick, Food: g.food, Traps: g.traps, Hazards: g.hazards}, g.snakes
	g.board, g.food, g.traps, g.hazards, g.snakes = newBoard(&g.rules), nil, nil, nil, nil
	if err := g.arrange(pieces); err != nil {
		return err
	}
	g.board.seal(home)
	for _, s := range snakes {
		if err := g.putBack(s); err != nil {
			return fmt.Errorf("snake %d: %w", s.id, err)
		}
	}
	g.crowd = max(g.crowd, len(g.snakes))
	return nil
}

func (g *Game) putBack(s *Snake) error {
	s.alive = s.Len() > 0
	switch {
	case g.Snake(s.id) != nil:
		return errors.New("another has the same id")
	case s.team != 0 && !slices.Contains(g.teams, s.team):
		return errors.New("its team is unknown")
	case s.heading > Left || s.facing > Left:
		return errors.New("its heading is unknown")
	case !within(s.score, maxCount) || !within(s.health, fullHealth) || !within(s.wait, maxCount+1):
		return errors.New("its score, health or wait is impossible")
	case !within(s.ghost, maxCount) || !within(s.credit, g.rules.BonusEvery) || s.ghost > 0 && !s.alive:
		return errors.New("its bonuses are impossible")
	case s.death.Cause != "" && !slices.Contains(causes(), s.death.Cause):
		return errors.New("the cause of its death is unknown")
	case s.alive && (s.health == 0 || s.death != Death{} || s.wait > 0 || len(s.entry) > 0):
		return errors.New("it is both alive and dead")
	}
	for i := range s.Len() {
		if err := g.rules.checkCells("a segment", s.At(i)); err != nil {
			return err
		}
		*g.board.cell(s.At(i)) += oneSegment
	}
	if err := g.rules.checkCells("a blinking place", s.entry...); err != nil {
		return err
	}
	g.setEntry(s, s.entry)
	g.snakes = append(g.snakes, s)
	return nil
}

func within(n, limit int) bool { return n >= 0 && n <= limit }
