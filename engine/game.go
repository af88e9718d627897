// Package engine holds the rules of Snake. Every mode is a preset of
// [Settings], and [Game.Step] plays one tick of any of them.
//
// The package has no clock and does no I/O: the same settings, seed and turns
// give the same game. Several goroutines may read a Game at once, as long as
// none changes it. The slices that it returns are its own, to be read only,
// and are valid until it next changes.
package engine

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// Game is one round in progress.
type Game struct {
	rules  Settings
	board  board
	random rand.PCG
	tick   int

	snakes  []*Snake
	crowd   int   // the most snakes that were ever in the game at once
	teams   []int // all that were ever in the game
	food    []Food
	traps   []Point
	hazards []Point

	trapPoints int // scored since the last trap was due

	over, filled bool
	winners      []int

	// These follow from the rest, so a snapshot leaves them out.
	hazardDepth []uint8 // hazards per cell; nil until there is one
	longestLane int     // 0 until a snake has had to enter
	eaten       []int   // indexes into food, within one stage
}

// New starts a round with a snake for each id. Which snake gets which starting
// place depends on the seed.
func New(s Settings, seed uint64, ids []int) (*Game, error) { return NewInTeams(s, seed, ids, nil) }

// NewInTeams is New with ids[i] in the team teams[i], counted from 1. A snake
// with 0 plays for itself, as all do if teams is empty. Team-mates pass through
// each other, add up their points, and win or lose together.
func NewInTeams(s Settings, seed uint64, ids, teams []int) (*Game, error) {
	if len(teams) > 0 && len(teams) != len(ids) {
		return nil, fmt.Errorf("there are %d snakes, but teams are given for %d", len(ids), len(teams))
	}
	if err := s.check(); err != nil {
		return nil, err
	}
	g := newGame(s, startingBoard(&s), seed)
	if err := s.checkRoom(&g.board, len(ids)); err != nil {
		return nil, err
	}
	for i, place := range g.startingPlaces(len(ids)) {
		snake, err := g.add(ids[i])
		if err != nil {
			return nil, err
		}
		if len(teams) > 0 {
			g.enlist(snake, teams[i])
		}
		g.hatch(snake, place.appendCells(nil, &g.board), place.Heading)
	}
	g.serveOpeningFood()
	g.topUpFood()
	return g, nil
}

func newGame(s Settings, b board, seed uint64) *Game {
	s.Walls, s.Starts, s.Course = slices.Clone(s.Walls), slices.Clone(s.Starts), slices.Clone(s.Course)
	g := &Game{rules: s, board: b}
	// The odd multiplier spreads neighbouring seeds over the generator's state.
	g.random.Seed(seed, seed*0x9e3779b97f4a7c15+1)
	return g
}

func (g *Game) add(id int) (*Snake, error) {
	if g.Snake(id) != nil {
		return nil, fmt.Errorf("two snakes have the id %d", id)
	}
	s := &Snake{id: id, health: fullHealth}
	g.snakes = append(g.snakes, s)
	g.crowd = max(g.crowd, len(g.snakes))
	return s, nil
}

// hatch brings s to life on cells, stacking on the last whatever is left of
// its starting length.
func (g *Game) hatch(s *Snake, cells []Point, heading Dir) {
	for i := range g.rules.StartLength {
		g.extend(s, cells[min(i, len(cells)-1)])
	}
	s.alive, s.health, s.death, s.shield = true, fullHealth, Death{}, false
	s.heading, s.facing = heading, heading
}

func (g *Game) extend(s *Snake, tail Point) {
	s.body.extend(tail)
	*g.board.cell(tail) += oneSegment
}

// lift takes the body of s off the grid.
func (g *Game) lift(s *Snake) {
	for i := range s.body.length {
		*g.board.cell(s.body.at(i)) -= oneSegment
	}
}

// Join adds a snake to a running round, in no team. It enters once a safe place
// has been found and has blinked. An id already in the game is left as it is.
func (g *Game) Join(id int) {
	if s, err := g.add(id); err == nil {
		s.wait = 1
	}
}

// Leave removes a snake and every trace of it.
func (g *Game) Leave(id int) {
	s := g.Snake(id)
	if s == nil {
		return
	}
	g.lift(s)
	g.clearEntry(s)
	s.alive, s.body.length = false, 0
	g.snakes = slices.DeleteFunc(g.snakes, func(other *Snake) bool { return other == s })
}

// SetAway marks a snake whose player is not there. It eats but scores nothing.
func (g *Game) SetAway(id int, away bool) {
	if s := g.Snake(id); s != nil {
		s.away = away
	}
}

// CanTurn reports whether going from one heading to another is a turn that the
// snake may take: not the same way, and not backward unless it is one segment
// long or the rules carry out reversals.
func (g *Game) CanTurn(id int, from, to Dir) bool {
	s := g.Snake(id)
	return s != nil && to != from && g.mayHead(s, from, to)
}

func (g *Game) mayHead(s *Snake, from, to Dir) bool {
	return to <= Left && (to != from.Opposite() || g.rules.Reversal || s.Len() == 1)
}

// Steer sets a living snake's heading for the next Step. It is judged against
// the snake's last move, so two calls within a tick cannot reverse it. A
// heading that is not allowed is ignored.
func (g *Game) Steer(id int, d Dir) {
	if s := g.Snake(id); s != nil && s.alive && g.mayHead(s, s.facing, d) {
		s.heading = d
	}
}

// Tick counts the steps played.
func (g *Game) Tick() int { return g.tick }

// Settings returns the rules of this game.
func (g *Game) Settings() Settings { return g.rules }

// Snakes returns every snake, alive or not, in the order of joining.
func (g *Game) Snakes() []*Snake { return g.snakes }

// Snake returns the snake with that id, or nil.
func (g *Game) Snake(id int) *Snake {
	for _, s := range g.snakes {
		if s.id == id {
			return s
		}
	}
	return nil
}

// Food returns the food, oldest first.
func (g *Game) Food() []Food { return g.food }

// Traps returns the traps, oldest first.
func (g *Game) Traps() []Point { return g.traps }

// Hazards returns the hazards, oldest first. A cell hurts once per mention.
func (g *Game) Hazards() []Point { return g.hazards }

// Walls returns the walls inside the board.
func (g *Game) Walls() []Point { return g.rules.Walls }

// Cell returns what p holds. A point off the board is solid.
func (g *Game) Cell(p Point) Cell { return g.board.at(p) }

// Cells returns the whole board, with (x,y) at index y*Width+x.
func (g *Game) Cells() []Cell { return g.board.cells }

// Next returns the cell that a head on p reaches by moving d: through the edge
// if the board wraps, and otherwise perhaps off the board.
func (g *Game) Next(p Point, d Dir) Point { return g.board.next(p, d) }

// Clone returns a copy that continues exactly as g would, independently of it.
func (g *Game) Clone() *Game {
	c := *g
	c.board.cells = slices.Clone(g.board.cells)
	c.food, c.traps, c.hazards = slices.Clone(g.food), slices.Clone(g.traps), slices.Clone(g.hazards)
	c.hazardDepth, c.winners, c.eaten = slices.Clone(g.hazardDepth), slices.Clone(g.winners), nil
	c.teams = slices.Clone(g.teams)
	c.snakes = make([]*Snake, len(g.snakes))
	for i, s := range g.snakes {
		twin := *s
		twin.body.segments, twin.entry = slices.Clone(s.body.segments), slices.Clone(s.entry)
		c.snakes[i] = &twin
	}
	return &c
}
