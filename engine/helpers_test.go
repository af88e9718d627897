package engine

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func expect[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

func expectWinners(t testing.TB, g *Game, want ...int) {
	t.Helper()
	if !g.Over() || !slices.Equal(g.Winners(), want) {
		t.Fatalf("over is %v and the winners are %v, want an end with %v", g.Over(), g.Winners(), want)
	}
}

func preset(name string) Settings {
	mode, _ := ModeNamed(name)
	return mode.Settings
}

func firstIDs(n int) []int {
	ids := make([]int, n)
	for i := range ids {
		ids[i] = i + 1
	}
	return ids
}

func started(t testing.TB, s Settings, seed uint64, snakes int) *Game {
	t.Helper()
	g, err := New(s, seed, firstIDs(snakes))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func arranged(t testing.TB, s Settings, seed uint64, p Position) *Game {
	t.Helper()
	g, err := Arrange(s, seed, p)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func bodyOf(s *Snake) (body []Point) {
	for i := range s.Len() {
		body = append(body, s.At(i))
	}
	return body
}

func causeOf(s *Snake) Cause {
	death, _ := s.Death()
	return death.Cause
}

// line returns a straight snake.
func line(id int, head Point, heading Dir, length int) Placed {
	p := Placed{ID: id, Heading: heading}
	for i := range length {
		p.Body = append(p.Body, head.moved(heading, -i))
	}
	return p
}

// circle takes a snake of up to four segments round a square, and plays a tick.
func circle(g *Game) {
	for _, s := range g.Snakes() {
		g.Steer(s.ID(), (s.Heading()+1)%4)
	}
	g.Step()
}

// serve puts food right in front of a snake, in place of any other.
func serve(g *Game, s *Snake) {
	for len(g.food) > 0 {
		g.removeFood(0)
	}
	g.addFood(Food{At: g.Next(s.At(0), s.Heading()), Size: 1})
}

// wander chooses a heading that leads to food and is mostly safe.
func wander(g *Game, s *Snake, random *rand.Rand) Dir {
	best, bestWorth := s.Heading(), -1<<30
	for d := Up; d <= Left && s.Alive(); d++ {
		p := g.Next(s.At(0), d)
		worth := random.IntN(3)
		if food := g.Food(); len(food) > 0 {
			worth -= g.board.distance(p, food[s.ID()%len(food)].At)
		}
		if cell := g.Cell(p); (cell.Solid() || cell.Segments() > 0) && random.IntN(100) > 0 {
			worth -= 1000
		}
		if worth > bestWorth {
			best, bestWorth = d, worth
		}
	}
	return best
}

func wanderAll(g *Game, random *rand.Rand) {
	for _, s := range g.Snakes() {
		g.Steer(s.ID(), wander(g, s, random))
	}
	g.Step()
}

// anyGame starts some mode for some players, often on a small or walled board.
func anyGame(t testing.TB, seed uint64) (*Game, *rand.Rand) {
	random := rand.New(rand.NewPCG(seed, 0))
	modes := Modes()
	s := modes[seed%uint64(len(modes))].Settings
	if random.IntN(4) > 0 {
		s.Width, s.Height, s.Wrap = 5+random.IntN(12), 5+random.IntN(12), random.IntN(3) == 0
		s.CloseAfter, s.CloseEvery = s.CloseAfter/20, s.CloseEvery/10
		s.BonusEvery /= 10
	}
	for range random.IntN(2) * random.IntN(s.Width*s.Height/4) {
		s.Walls = append(s.Walls, Point{random.IntN(s.Width), random.IntN(s.Height)})
	}
	snakes := 1 + random.IntN(8)
	for ; s.Validate(snakes) != nil; snakes-- {
		if snakes == 1 {
			s.Walls, snakes = nil, 2
		}
	}
	return started(t, s, seed, snakes), random
}

func forEachOrder[T any](items []T, visit func([]T)) {
	var permute func(from int)
	permute = func(from int) {
		if from == len(items) {
			visit(items)
		}
		for i := from; i < len(items); i++ {
			items[from], items[i] = items[i], items[from]
			permute(from + 1)
			items[from], items[i] = items[i], items[from]
		}
	}
	permute(0)
}
