// Package battle is how the hard bot plays by Battlesnake's rules, on a board
// small enough for bitboards: a search of every snake's moves, in a duel or a
// crowd, that ends in an estimate of the odds to win.
package battle

import (
	"runtime"
	"slices"

	"snake.example/snake/engine"
)

// FullEffort is the most positions that a move in a duel looks at.
const FullEffort = 240_000

// Suits reports whether a Searcher can play g.
func Suits(g *engine.Game) bool {
	rules, alive := g.Settings(), 0
	for _, s := range g.Snakes() {
		if !s.Alive() {
			continue
		}
		if alive++; slices.ContainsFunc(g.Snakes(), func(mate *engine.Snake) bool { return mate.Alive() && s.Teammate(mate) }) {
			return false // they pass through each other, which a position can't hold
		}
	}
	return rules.Hunger && rules.Reversal && !rules.PassThrough && rules.MaxFoodSize <= 1 &&
		rules.Width*rules.Height <= maxCells && min(rules.Width, rules.Height) >= 3 &&
		alive >= 2 && alive <= maxSnakes && len(g.Hazards())+len(g.Traps()) == 0
}

// A Searcher finds moves. Nothing that it keeps from one changes the next.
type Searcher struct {
	// Effort is FullEffort, or less to play faster and worse.
	Effort int
	// Positions and Turns tell how many the last search looked at, and how deep
	// its last finished round went, not counting forced moves.
	Positions, Turns int

	judge
	tree
	network, feeding, constricting *network // the first is one of the others

	table   []entry
	shallow [2048]entry
	history [maxSnakes][maxCells][4]int32

	hungry      bool  // the root is a crowd in which I am not well ahead
	firstLength int16 // mine, at the root

	budget, estimates int
	score             int32 // of the last finished round
}

// Move returns the heading for the living snake with that id, in a game that suits.
func (s *Searcher) Move(g *engine.Game, id int) engine.Dir {
	s.Positions, s.Turns = 0, 0
	root := s.setUp(g, id)
	options := s.options(&root, &root.snakes[me], s.open(&root))
	switch {
	case options == 0:
		return g.Snake(id).Heading()
	case options.rest() == 0:
		return options.first()
	}
	s.chooseNetwork()
	s.budget = s.budgetFor(&root)
	// Where all are always of one length, any rival can block me by dying with
	// me. A search that expects the worst would give up every contested cell.
	if s.growing && root.alive.size() > 2 {
		return s.sample(&root)
	}
	return s.search(&root, options)
}

func (s *Searcher) chooseNetwork() {
	if s.feeding == nil {
		s.feeding, s.constricting = feedingWeights().pack(), constrictingWeights().pack()
	}
	if s.network = s.feeding; s.growing {
		s.network = s.constricting
	}
}

// budgetFor returns the positions that a move may look at. They cost more in a
// crowd, and a room must find moves for all its hard bots within one tick.
func (s *Searcher) budgetFor(p *position) int {
	snakes := int(p.alive.size())
	budget := s.Effort * 4 / (snakes * snakes)
	if s.growing {
		return budget / 2 // chambers take long to survey
	}
	length := 0
	for _, each := range p.snakes {
		length += int(each.length)
	}
	// Short snakes can't close a trap from afar, and food that has yet to appear
	// upsets any long plan.
	return min(budget, 4*length*length*length)
}

func (s *Searcher) exhausted() bool { return s.Positions >= s.budget }

// yield lets other goroutines run about once a millisecond. Left alone, a
// search would hold its processor for ten, and make other games' ticks late.
func (s *Searcher) yield() {
	if s.estimates++; s.estimates%1024 == 0 {
		runtime.Gosched()
	}
}

// zeroed returns n zero values, in list's memory if they fit.
func zeroed[T any](list []T, n int) []T {
	if cap(list) < n {
		return make([]T, n)
	}
	clear(list[:n])
	return list[:n]
}
