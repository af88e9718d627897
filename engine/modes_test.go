package engine

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestEachModesBoardTickAndPlayers(t *testing.T) {
	want := []string{
		"race 30x20 wrap=false 120ms for 8, 4 bots",
		"survival 30x20 wrap=false 120ms for 8, 4 bots",
		"tron 30x20 wrap=false 100ms for 8, 4 bots",
		"party 30x20 wrap=false 120ms for 8, 4 bots",
		"arena 96x64 wrap=true 100ms for 100, 20 bots",
		"battlesnake 11x11 wrap=false 500ms for 8, 4 bots",
		"classic 30x20 wrap=false 150ms for 8, 0 bots",
		"pond 64x48 wrap=true 60ms for 8, 0 bots",
		"traps 59x19 wrap=false 300ms for 8, 0 bots",
		"garden 28x28 wrap=false 500ms for 8, 0 bots",
	}
	expect(t, "modes", len(Modes()), len(want))
	for i, m := range Modes() {
		s := m.Settings
		expect(t, "mode", fmt.Sprintf("%s %dx%d wrap=%v %dms for %d, %d bots", m.Name, s.Width, s.Height, s.Wrap, m.TickMS, m.MaxPlayers, m.Bots), want[i])
		expect(t, m.Name+" waits for a key", m.WaitsForKey, m.Name == "classic" || m.Name == "garden")
		expect(t, m.Name+" is lockstep", m.Lockstep, m.Name == "battlesnake")
		expect(t, m.Name+" is endless", m.Endless, m.Name == "arena")
		expect(t, m.Name+" lets joiners in", m.LateEntry, m.Name == "race" || m.Name == "party" || m.Name == "arena" || m.Name == "pond")
	}
	_, found := ModeNamed("chess")
	expect(t, "an unknown mode is found", found, false)
}

func scored(p Placed, score int) Placed {
	p.Score = score
	return p
}

func TestRaceIsWonAtTwentyPointsAndATieIsShared(t *testing.T) {
	g := arranged(t, preset("race"), 1, Position{
		Snakes: []Placed{scored(line(1, Point{5, 2}, Right, 3), 19), scored(line(2, Point{5, 4}, Right, 3), 19), scored(line(3, Point{5, 6}, Right, 3), 19)},
		Food:   []Food{{At: Point{6, 2}}, {At: Point{6, 6}}},
	})
	g.Step()
	expectWinners(t, g, 1, 3)
	expect(t, "food", len(g.Food()), 3)
	g.Step()
	expect(t, "the tick of a finished game", g.Tick(), 1)
}

func TestRaceGoesToTheBestAfterThreeMinutes(t *testing.T) {
	g := arranged(t, preset("race"), 1, Position{Tick: 1498, Snakes: []Placed{scored(line(1, Point{5, 2}, Right, 3), 4), scored(Placed{ID: 2}, 9)}})
	g.Step()
	expect(t, "over a tick early", g.Over(), false)
	g.Step()
	expectWinners(t, g, 2)
}

func TestARaceCrashHalvesThePointsLeavesFoodAndCostsTwoSeconds(t *testing.T) {
	g := arranged(t, preset("race"), 1, Position{Snakes: []Placed{scored(line(1, Point{29, 5}, Right, 7), 7)}})
	g.Step()
	me := g.Snake(1)
	death, _ := me.Death()
	expect(t, "death", death, Death{HitWall, 0, Point{30, 5}})
	expect(t, "score", me.Score(), 3)
	expect(t, "food", fmt.Sprint(g.Food()), fmt.Sprint([]Food{{At: Point{28, 5}, Size: 1}, {At: Point{25, 5}, Size: 1}}))
	for !me.Alive() && g.Tick() < 100 {
		g.Step()
	}
	expect(t, "ticks away, length and score", [3]int{g.Tick() - 1, me.Len(), me.Score()}, [3]int{17, 3, 3})
	expect(t, "cause", causeOf(me), "")
}

func TestARaceCrashOnTheLastPointDoesNotWin(t *testing.T) {
	g := arranged(t, preset("race"), 1, Position{
		Snakes: []Placed{scored(line(1, Point{5, 2}, Right, 3), 19), line(2, Point{7, 2}, Left, 4)},
		Food:   []Food{{At: Point{6, 2}}},
	})
	g.Step()
	expect(t, "score", g.Snake(1).Score(), 10)
	expect(t, "over", g.Over(), false)
}

func TestSurvivalClosesInUntilOneIsLeft(t *testing.T) {
	s := preset("survival")
	s.FoodPerSnake = false
	g := arranged(t, s, 1, Position{Snakes: []Placed{line(1, Point{2, 1}, Right, 3), line(2, Point{15, 9}, Right, 3)}})
	var rings [][2]int
	for !g.Over() && g.Tick() < 1000 {
		before := len(g.Hazards())
		if circle(g); len(g.Hazards()) > before {
			rings = append(rings, [2]int{g.Tick(), len(g.Hazards()) - before})
		}
		if health := g.Snake(1).Health(); (100-health)%14 != 0 && health != 0 {
			t.Fatalf("the health is %d on tick %d", health, g.Tick())
		}
	}
	expect(t, "each ring's tick and cells", fmt.Sprint(rings), "[[375 96] [417 88]]")
	expect(t, "cause", causeOf(g.Snake(1)), Hazard)
	expectWinners(t, g, 2)
}

func TestNobodyWinsWhenTheLastSnakesDieTogether(t *testing.T) {
	g := picture(`> A . B <`).game(t, preset("survival"), 1)
	g.Step()
	expectWinners(t, g)
}

func TestTheLastSnakeWinsWhenItsRivalLeaves(t *testing.T) {
	g := started(t, preset("survival"), 1, 2)
	g.Leave(1)
	g.Step()
	expectWinners(t, g, 2)
}

func TestTronGrowsEveryTickWithoutFood(t *testing.T) {
	g := picture(`> > A . . . .
	              > > B . . . #`).game(t, preset("tron"), 1)
	for length := 4; length <= 6; length++ {
		g.Step()
		expect(t, "length", g.Snake(1).Len(), length)
	}
	g.Step()
	expectPicture(t, g, `. > > > > > A
	                     . . . . . . #`)
	expectWinners(t, g, 1)
}

func TestTheArenaResetsACrashAndNeverEnds(t *testing.T) {
	g := arranged(t, preset("arena"), 1, Position{
		Tick:   1_000_000,
		Snakes: []Placed{scored(line(1, Point{95, 5}, Right, 6), 500), scored(line(2, Point{1, 5}, Left, 6), 40)},
	})
	g.Step()
	expect(t, "deaths", obituaries(g), "A head by B, B head by A")
	expect(t, "score", g.Snake(1).Score(), 0)
	expect(t, "food on the third and sixth cell", g.Cell(Point{94, 5}).Food() && g.Cell(Point{91, 5}).Food(), true)
	for range 20 {
		g.Step()
	}
	expect(t, "length after two seconds", g.Snake(1).Len(), 3)
	g.Leave(1)
	g.Leave(2)
	g.Step()
	expect(t, "over", g.Over(), false)
}

func TestBattlesnakeStartsStackedAndDropsFoodTheOfficialWay(t *testing.T) {
	ticks, extras := 0, 0
	for seed := range uint64(100) {
		g, random := started(t, preset("battlesnake"), seed, 4), rand.New(rand.NewPCG(seed, 0))
		expect(t, "segments on the start", g.Cell(g.Snake(1).At(0)).Segments(), 3)
		for !g.Over() && g.Tick() < 50 {
			before := slices.Clone(g.Food())
			wanderAll(g, random)
			fresh := slices.DeleteFunc(slices.Clone(g.Food()), func(f Food) bool { return slices.Contains(before, f) })
			if len(g.Food()) == 0 || len(fresh) > 1 || len(fresh) == 1 && g.nearestHead(fresh[0].At) <= 1 {
				t.Fatalf("seed %d: %v appeared on%v", seed, fresh, draw(g))
			}
			if len(g.Food()) > len(fresh) {
				ticks, extras = ticks+1, extras+len(fresh)
			}
		}
	}
	if percent := 100 * extras / ticks; percent < 13 || percent > 16 {
		t.Errorf("%d extra pieces in %d ticks, want 15%%", extras, ticks)
	}
}
