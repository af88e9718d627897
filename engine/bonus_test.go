package engine

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// undealt is the party's rules with no food and no bonus due, but for what a test lays out.
func undealt() Settings {
	s := preset("party")
	s.FoodPerSnake, s.BonusEvery = false, maxCount
	return s
}

// holdings describes the living snakes' bonuses.
func holdings(g *Game) string {
	var all []string
	for id := 1; id <= len(g.Snakes()); id++ {
		s := g.Snake(id)
		if s.Alive() && s.Shielded() {
			all = append(all, letter(s.ID())+" shield")
		}
		if s.GhostTicks() > 0 {
			all = append(all, fmt.Sprint(letter(s.ID()), " ghost ", s.GhostTicks()))
		}
	}
	return strings.Join(all, ", ")
}

func TestShieldsAndGhostsInACrash(t *testing.T) {
	const crossing = `
		. . v
		> A v
		. . B
		. . .`
	for _, c := range []struct {
		name                   string
		before                 picture
		shields, ghosts, teams string
		deaths, after          string
	}{
		{name: "a shield breaks on a body", before: crossing, shields: "A", after: "A ghost 7"},
		{name: "it guards only its holder", before: crossing, shields: "B", deaths: "A snake by B", after: "B shield"},
		{name: "two shields head on", before: `> A . B <`, shields: "AB", after: "A ghost 7, B ghost 7"},
		{name: "one shield head on", before: `> A . B <`, shields: "A", deaths: "B head by A", after: "A ghost 7"},
		{name: "a longer head needs no shield", before: `> > A . B <`, shields: "A", deaths: "B head by A", after: "A shield"},
		{name: "a team-mate breaks none", before: crossing, shields: "A", teams: "AB", after: "A shield"},
		{name: "nor does a ghost", before: crossing, shields: "A", ghosts: "B", after: "A shield, B ghost 4"},
		{name: "a ghost keeps its own", before: crossing, shields: "A", ghosts: "A", after: "A shield, A ghost 4"},
		{name: "a ghost meets no head", before: `> A . B < <`, ghosts: "A", after: "A ghost 4"},
		{name: "and swaps with none", before: `A B <`, ghosts: "A", after: "A ghost 4"},
		{name: "a ghost crosses itself", before: `
			. v < <
			. A . ^
			> > > ^`, ghosts: "A", after: "A ghost 4"},
		{name: "but no wall", before: `> A #`, ghosts: "A", deaths: "A wall"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, position := c.before.read(undealt())
			forEachOrder(position.Snakes, func([]Placed) {
				g := teamUp(arranged(t, s, 1, position), c.teams)
				for _, s := range g.Snakes() {
					s.shield = strings.Contains(c.shields, letter(s.id))
					s.ghost = 5 * strings.Count(c.ghosts, letter(s.id))
				}
				g.Step()
				expect(t, "deaths", obituaries(g), c.deaths)
				expect(t, "holdings", holdings(g), c.after)
			})
		})
	}
}

func TestEachBonusIsFoodAndGivesWhatItSays(t *testing.T) {
	for bonus, want := range map[Bonus]string{Golden: "5 ", Shield: "1 A shield", Ghost: "1 A ghost 41"} {
		for _, away := range []bool{false, true} {
			g := arranged(t, undealt(), 1, Position{Snakes: []Placed{line(1, Point{5, 5}, Right, 3)}, Food: []Food{{At: Point{6, 5}, Bonus: bonus, Until: 1}}})
			g.SetAway(1, away)
			g.Step()
			expect(t, "length", g.Snake(1).Len(), 4)
			expect(t, "score and holdings", fmt.Sprint(g.Snake(1).Score(), " ", holdings(g)), map[bool]string{false: want, true: "0 "}[away])
		}
	}
}

func TestABonusFadesAndIsNoPartOfTheUsualFood(t *testing.T) {
	s := undealt()
	s.MinFood = 1
	g := arranged(t, s, 1, Position{Snakes: []Placed{line(1, Point{5, 5}, Right, 3)}, Food: []Food{{At: Point{0, 0}, Bonus: Golden, Until: 2}}})
	g.Step()
	expect(t, "pieces", len(g.Food()), 2)
	g.Step()
	expect(t, "pieces", len(g.Food()), 1)
	expect(t, "food on its cell", g.Cell(Point{0, 0}).Food(), false)
}

func TestAShieldAtAWallKeepsThePointsAndBringsTheSnakeBackSooner(t *testing.T) {
	g := arranged(t, undealt(), 1, Position{Snakes: []Placed{scored(line(1, Point{29, 5}, Right, 7), 7)}})
	me := g.Snake(1)
	me.shield = true
	g.Step()
	expect(t, "the crash", fmt.Sprint(causeOf(me), " ", me.Score(), me.Shielded(), len(g.Food())), "wall 7 true 0")
	for !me.Alive() && g.Tick() < 100 {
		g.Step()
	}
	expect(t, "ticks away, score and shield", fmt.Sprint(g.Tick()-1, me.Score(), me.Shielded()), "8 7 false")
}

func TestAGhostTurnsSolidOnlyOnceItIsClear(t *testing.T) {
	// A follows in B's body, or B in A's, until one of them turns off.
	for _, ghost := range []int{1, 2} {
		g := arranged(t, undealt(), 1, Position{Snakes: []Placed{line(1, Point{8, 5}, Right, 3), line(2, Point{10, 5}, Right, 6)}})
		g.Snake(ghost).ghost = 2
		for range 5 {
			g.Step()
		}
		expect(t, "while tangled", holdings(g), letter(ghost)+" ghost 1")
		g.Steer(1, Down)
		g.Step()
		expect(t, "once clear", holdings(g), "")
		g.Step()
		expect(t, "deaths", obituaries(g), "")
	}
}

// dealt lets snakes circle, and counts the bonuses that appear next to each.
func dealt(t *testing.T, teams string, scores ...int) (counts [4]int) {
	s := preset("party")
	s.FoodPerSnake, s.Target, s.TimeLimit, s.Width = false, 0, 0, 80
	var position Position
	for i, score := range scores {
		position.Snakes = append(position.Snakes, scored(line(i+1, Point{10 + 20*i, 10}, Right, 2), score))
	}
	g := teamUp(arranged(t, s, 1, position), teams)
	g.SetAway(4, teams == "")
	for range 1700 {
		circle(g)
		for _, f := range g.Food() {
			if f.Until == g.Tick()+s.BonusTicks {
				counts[f.At.X/20]++
			}
		}
	}
	return counts
}

func TestThoseWhoTrailGetMoreBonuses(t *testing.T) {
	expect(t, "for the leader, 3 and 30 behind, and away", dealt(t, "", 30, 27, 0, 0), [4]int{10, 40, 154, 0})
	expect(t, "for a team that trails by 3 a member", dealt(t, "AB CD", 20, 0, 14, 0), [4]int{10, 10, 40, 40})
}

func TestABonusAppearsWithinReachOfTheNearestHeadOnEveryMap(t *testing.T) {
	for i, m := range Maps() {
		s := preset("party").WithMap(m)
		s.Target = 0
		g, random, kinds := started(t, s, uint64(i), 4), rand.New(rand.NewPCG(1, 0)), map[Bonus]bool{}
		for g.Tick() < 500 {
			meddle(g, random)
			for _, f := range g.Food() {
				if away := g.nearestHead(f.At); f.Until == g.Tick()+s.BonusTicks {
					kinds[f.Bonus] = true
					expect(t, m.Name+" has it in reach on an open cell", away <= furthestBonus && g.board.open(f.At), true)
				}
			}
		}
		expect(t, m.Name+" has every kind", len(kinds), 3)
	}
}

func TestNoBonusChangesASnakesSpeedOrHeading(t *testing.T) {
	s := preset("party")
	s.Width, s.Height, s.Target, s.BonusEvery = 14, 14, 0, 20
	g, random, saved := started(t, s, 1, 6), rand.New(rand.NewPCG(1, 0)), 0
	for !g.Over() {
		heads, shields := map[*Snake]Point{}, map[*Snake]bool{}
		for _, s := range g.Snakes() {
			if g.Steer(s.ID(), Dir(random.IntN(12))); s.Alive() {
				heads[s], shields[s] = g.Next(s.At(0), s.Heading()), s.Shielded()
			}
		}
		g.Step()
		for s, want := range heads {
			death, crashed := s.Death()
			if !crashed {
				death.At = s.At(0)
			}
			if expect(t, "head", death.At, want); shields[s] && !s.Shielded() {
				saved++
			}
		}
	}
	expect(t, "shields broke", saved > 3, true)
}
