package engine

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func expectStart(t *testing.T, g *Game, want Placed) {
	t.Helper()
	if me := g.Snake(1); !slices.Equal(bodyOf(me), want.Body) || me.Heading() != want.Heading {
		t.Fatalf("the snake starts on %v heading %d, want %+v", bodyOf(me), me.Heading(), want)
	}
	expect(t, "food", len(g.Food()), 1)
}

func TestClassicStartsAsOneSegmentAnywhereAndGrowsByThePoint(t *testing.T) {
	starts := map[Point]bool{}
	for seed := range uint64(200) {
		g := started(t, preset("classic"), seed, 1)
		me := g.Snake(1)
		starts[me.At(0)] = true
		expect(t, "length and food", [2]int{me.Len(), len(g.Food())}, [2]int{1, 1})
		expect(t, "may reverse", g.CanTurn(1, me.Heading(), me.Heading().Opposite()), true)
		serve(g, me)
		g.Step()
		expect(t, "score, length and food", [3]int{me.Score(), me.Len(), len(g.Food())}, [3]int{1, 2, 1})
	}
	expect(t, "the starts are spread over the board", len(starts) > 150, true)
}

func TestPondKillsNothingAndIsWonAtLength500(t *testing.T) {
	g, random := started(t, preset("pond"), 1, 1), rand.New(rand.NewPCG(1, 0))
	expectStart(t, g, line(1, Point{4, 2}, Right, 3))
	me, sizes, crossed := g.Snake(1), map[int]bool{}, false
	for !g.Over() && g.Tick() < 200_000 {
		food, score, length := g.Food()[0], me.Score(), me.Len()
		wanderAll(g, random)
		if food.covers(me.At(0)) {
			score, length, sizes[food.Size] = score+food.Size, length+1, true
		}
		if me.Score() != score || me.Len() != length || len(g.Food()) != 1 {
			t.Fatalf("near %v the score is %d and the length %d, want %d and %d", food, me.Score(), me.Len(), score, length)
		}
		crossed = crossed || g.Cell(me.At(0)).Segments() > 1
	}
	expectWinners(t, g, 1)
	expect(t, "length", me.Len(), 500)
	expect(t, "it crossed itself", crossed, true)
	expect(t, "food of sides 1 to 3", len(sizes) == 3 && sizes[1] && sizes[2] && sizes[3], true)
}

func TestTrapsAddsOneForEveryTwoPoints(t *testing.T) {
	g := started(t, preset("traps"), 1, 1)
	expectStart(t, g, line(1, Point{30, 9}, Right, 3))
	for points := 1; points <= 10; points++ {
		serve(g, g.Snake(1))
		g.Step()
		expect(t, "score and traps", [2]int{g.Snake(1).Score(), len(g.Traps())}, [2]int{points, points / 2})
	}
}

func TestGardenStartsTenLongHeadingLeft(t *testing.T) {
	g := started(t, preset("garden"), 1, 1)
	expectStart(t, g, line(1, Point{9, 14}, Left, 10))
	for range 10 {
		g.Step()
	}
	expect(t, "cause", causeOf(g.Snake(1)), HitWall)
	expectWinners(t, g)
}

func TestAClassicInCompanyEndsWithTheLastSnakeAndGoesToTheBestScore(t *testing.T) {
	for _, name := range []string{"classic", "traps", "garden"} {
		s := preset(name)
		g := arranged(t, s, 1, Position{Snakes: []Placed{scored(line(1, Point{0, 2}, Left, 3), 5), scored(line(2, Point{2, 6}, Left, 3), 1)}})
		g.Step()
		g.Step()
		expect(t, name+" is over with one snake left", g.Over(), false)
		g.Step()
		expectWinners(t, g, 1)
	}
}
