package engine

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFoodNeverAppearsInASnake(t *testing.T) {
	for seed := range uint64(500) {
		g := picture(`> > > > v
		              v < < < <
		              > > > A *`).game(t, Settings{MinFood: 1}, seed)
		g.Step()
		expectPicture(t, g, `* > > > v
		                     v < < < <
		                     > > > > A`)
	}
}

// tour steers along a cycle through every cell of a board with an even height.
func tour(p Point, width, height int) Dir {
	switch {
	case p.X == 0 && p.Y > 0:
		return Up
	case p.Y%2 == 0 && p.X < width-1:
		return Right
	case p.Y%2 == 1 && (p.X > 1 || p.Y == height-1):
		return Left
	}
	return Down
}

func TestTheLastFoodWinsInsteadOfHanging(t *testing.T) {
	s := preset("classic")
	s.Width, s.Height = 5, 6
	for seed := range uint64(50) {
		g := started(t, s, seed, 1)
		for !g.Over() && g.Tick() < 30*30 {
			g.Steer(1, tour(g.Snake(1).At(0), s.Width, s.Height))
			g.Step()
		}
		expectWinners(t, g, 1)
		expect(t, "filled", g.Filled(), true)
		expect(t, "length", g.Snake(1).Len(), 30)
	}
}

func TestNothingAppearsWithoutAFreeCell(t *testing.T) {
	g := picture(`A v # *
	              ^ < # #`).game(t, Settings{MinFood: 5, PassThrough: true, EntryBlink: 1}, 1)
	g.Join(2)
	for range 8 {
		circle(g)
	}
	expect(t, "food", len(g.Food()), 1)
	expect(t, "the joiner is alive", g.Snake(2).Alive(), false)
}

func TestFreeCellsAreChosenUniformly(t *testing.T) {
	// On the second board most picks fall back from sampling to the scan.
	for _, width := range []int{10, 250} {
		s := Settings{Width: width, Height: 1, StartLength: 1}
		for x := 10; x < width; x++ {
			s.Walls = append(s.Walls, Point{x, 0})
		}
		g := arranged(t, s, 1, Position{})
		var counts [10]int
		for range 10_000 {
			p, _ := g.pickFree(func(Point) bool { return true })
			counts[p.X]++
		}
		if slices.Min(counts[:]) < 880 || slices.Max(counts[:]) > 1120 {
			t.Errorf("10 free cells of %d were chosen %v times", width, counts)
		}
	}
}

// reachable finds the cells that a head on p can get to, bodies aside.
func reachable(g *Game, p Point) map[Point]bool {
	seen := map[Point]bool{p: true}
	for queue := []Point{p}; len(queue) > 0; queue = queue[1:] {
		for d := Up; d <= Left; d++ {
			if q := g.Next(queue[0], d); !seen[q] && !g.Cell(q).Solid() {
				seen[q], queue = true, append(queue, q)
			}
		}
	}
	return seen
}

func TestFoodAppearsOnlyWhereItCanBeReached(t *testing.T) {
	walledOff := 0
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		s := Settings{Width: 12, Height: 9, Wrap: seed%2 == 0, StartLength: 3, MinFood: 20, MaxFoodSize: int(seed % 3)}
		for range 40 {
			s.Walls = append(s.Walls, Point{random.IntN(s.Width), random.IntN(s.Height)})
		}
		if s.Validate(1) != nil {
			continue
		}
		g := started(t, s, seed, 1)
		open := reachable(g, g.Snake(1).At(0))
		if slices.ContainsFunc(g.Cells(), func(c Cell) bool { return c&sealedCell != 0 }) {
			walledOff++
		}
		for range 30 {
			for _, f := range g.Food() {
				if slices.ContainsFunc(slices.Collect(f.cells), func(p Point) bool { return !open[p] }) {
					t.Fatalf("seed %d: %v is out of reach on%v", seed, f, draw(g))
				}
			}
			wanderAll(g, random)
		}
	}
	expect(t, "most boards had a walled-off part", walledOff > 100, true)
}

func TestTrapsNeverCutTheBoardOrCrowdAHead(t *testing.T) {
	for seed := range uint64(60) {
		s := preset("traps")
		s.Width, s.Height, s.Wrap = 12+int(seed%5), 2+int(seed%9), seed%3 == 0
		g := arranged(t, s, seed, Position{Snakes: []Placed{line(1, Point{2, 1}, Right, 3)}})
		head := g.Snake(1).At(0)
		for range s.Width * s.Height {
			g.trapPoints = s.PointsPerTrap
			g.spawnTraps()
			if len(reachable(g, head))+len(g.Traps()) != s.Width*s.Height {
				t.Fatalf("seed %d: traps cut the board%v", seed, draw(g))
			}
		}
		expect(t, "some traps appeared", len(g.Traps()) > 4, true)
		for _, trap := range g.Traps() {
			if dx, dy := g.board.gap(trap, head); dx <= 3 && dy <= 3 {
				t.Fatalf("seed %d: a trap is within 3 cells of the head%v", seed, draw(g))
			}
		}
	}
}

func TestNobodySpawnsInAnothersFace(t *testing.T) {
	const joiner = 99
	entered, waited := 0, 0
	for seed := range uint64(300) {
		s := preset("race")
		s.Width, s.Height, s.Wrap, s.Target = 9+int(seed%8), 9, seed%3 == 0, 0
		g, random := started(t, s, seed, 8), rand.New(rand.NewPCG(seed, 0))
		g.Join(joiner)
		var blinked []Point
		blinks := 0
		for me := g.Snake(joiner); !me.Alive() && g.Tick() < 200; wanderAll(g, random) {
			if !slices.Equal(blinked, me.Entry()) {
				blinked, blinks = slices.Clone(me.Entry()), 0
			}
			blinks++
		}
		if !g.Snake(joiner).Alive() {
			continue
		}
		if entered++; g.Tick() > s.EntryBlink+1 {
			waited++
		}
		if blinks < s.EntryBlink || !slices.Equal(blinked, bodyOf(g.Snake(joiner))) {
			t.Fatalf("seed %d: %v blinked for %d ticks, and the snake is on %v", seed, blinked, blinks, bodyOf(g.Snake(joiner)))
		}
		for range 5 {
			g.Step()
			for _, snake := range g.Snakes() {
				if death, dead := snake.Death(); dead && (snake.ID() == joiner || death.By == joiner) {
					t.Fatalf("seed %d: snake %d died of the entry: %+v", seed, snake.ID(), death)
				}
			}
		}
	}
	if entered < 250 || waited < 50 {
		t.Errorf("of 300 joiners %d entered and %d had to wait, which tests too little", entered, waited)
	}
}

func TestASnakeNeverEntersOnTopOfItself(t *testing.T) {
	for seed := range uint64(50) {
		g := started(t, Settings{Width: 30, Height: 5, Wrap: true, StartLength: 10, ReturnAfter: 1}, seed, 0)
		g.Join(1)
		g.Step()
		for _, p := range bodyOf(g.Snake(1)) {
			expect(t, "segments on one cell", g.Cell(p).Segments(), 1)
		}
		expect(t, "alive", g.Snake(1).Alive(), true)
	}
}

func TestASnakeReturnsOnTheSmallestBoard(t *testing.T) {
	s := preset("race")
	s.Width, s.Height = 5, 5
	g := started(t, s, 1, 0)
	g.Join(1)
	for !g.Snake(1).Alive() && g.Tick() < 50 {
		g.Step()
	}
	expect(t, "alive", g.Snake(1).Alive(), true)
}

func TestLeavingTakesEveryTraceAlong(t *testing.T) {
	s := preset("race")
	s.FoodPerSnake = false
	g := started(t, s, 1, 1)
	g.Join(2)
	g.Step()
	expect(t, "blinking cells", len(g.Snake(2).Entry()), 3)
	g.Leave(1)
	g.Leave(2)
	expect(t, "snakes", len(g.Snakes()), 0)
	expect(t, "the fullest cell", slices.Max(g.Cells()), 0)
}
