package battle

import (
	"math/rand/v2"
	"strings"
	"testing"

	"snake.example/snake/engine"
)

// pictured reads a board. A capital is a head, with A as snake 1, and each
// arrow is a segment that points to the one before it. * is food and # a wall.
func pictured(t *testing.T, mode, picture string, healthOfA int) *engine.Game {
	t.Helper()
	rules, marks, rows := rulesOf(t, mode), map[engine.Point]string{}, strings.Split(picture, "\n")
	rules.Width, rules.Height = len(strings.Fields(rows[0])), len(rows)
	var position engine.Position
	for y, row := range rows {
		for x, mark := range strings.Fields(row) {
			p := engine.Point{X: x, Y: y}
			switch marks[p] = mark; {
			case mark == "*":
				position.Food = append(position.Food, engine.Food{At: p})
			case mark == "#":
				rules.Walls = append(rules.Walls, p)
			case mark >= "A" && mark <= "H":
				position.Snakes = append(position.Snakes, engine.Placed{ID: int(mark[0]-'A') + 1, Body: []engine.Point{p}})
			}
		}
	}
	for i := range position.Snakes {
		s := &position.Snakes[i]
		for n := 0; n < len(s.Body); n++ {
			for arrow, by := range map[string]engine.Point{"^": {Y: 1}, ">": {X: -1}, "v": {Y: -1}, "<": {X: 1}} {
				if p := (engine.Point{X: s.Body[n].X + by.X, Y: s.Body[n].Y + by.Y}); marks[p] == arrow {
					s.Body = append(s.Body, p)
				}
			}
		}
		if s.ID == 1 {
			s.Health = healthOfA
		}
	}
	g, err := engine.Arrange(rules, 1, position)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestPositionsWithOneGoodMove(t *testing.T) {
	for _, c := range []struct {
		name, mode, picture string
		health              int
		want                engine.Dir
	}{
		{"it keeps clear of two longer heads at once", "battlesnake",
			`. . . . . . . . . . .
			 . . . . . . . . . . .
			 > > > B . . . . . . .
			 . . . . . . . . . . .
			 . > > A . . . . . . .
			 . . . . . . . . . . .
			 > > > C . . . . . . .
			 . . . . . . . . . . .
			 . . . . . . . . . . .`, 0, engine.Right},
		{"it risks a longer head rather than enter a dead end", "battlesnake",
			`# # # # # # # . . . .
			 . > > A . . # . . . .
			 # . . . # # # . . . .
			 > > > B . . . . . . .
			 ^ . . . . . . . . . .
			 . . . . . . . . . . .
			 . . . . . . . > > C .`, 0, engine.Down},
		{"it shuts a rival in against the edge", "battlesnake",
			`> > > B . . .
			 > > > > > A .
			 . . . . . . .
			 . . . . . . .
			 . . . . . . .
			 . . . . . . .
			 . . . . . . .`, 0, engine.Up},
		{"it eats through the edge rather than starve", "wrapped",
			`. . . . . . .
			 . * . . > > A
			 . . . . . . .
			 . . . . . . .
			 . . B < < . .
			 . . . . . . .
			 . > > C . . .`, 2, engine.Right},
		{"it takes the room that it can fill, not the one with more cells", "constrictor",
			`# . # . # v . . . # B
			 . . . . . A . . . # .
			 # . # . # # # # # # .
			 # # # # # # # # # # .
			 # # # # # # # # # . .`, 0, engine.Right},
		{"it does so in a crowd too", "constrictor",
			`# . # . # v . . . # B
			 . . . . . A . . . # .
			 # . # . # # # # # # .
			 # # # # # # # # # # .
			 C . . . . . # # # . .`, 0, engine.Right},
	} {
		if got := (&Searcher{Effort: 10_000}).Move(pictured(t, c.mode, c.picture, c.health), 1); got != c.want {
			t.Errorf("%s: it heads %d, not %d", c.name, got, c.want)
		}
	}
}

func TestFillableKnowsOfChambersAndColours(t *testing.T) {
	for picture, want := range map[string]int32{
		`A . .
		 . . .
		 . . .`: 8,
		`. A .
		 . . .
		 . . .`: 7, // five cells of one colour, and three of the other
		`. . # . # . .
		 . . . . . . .
		 # # # A # . .`: 8, // only the larger chamber
	} {
		var b board
		p := b.setUp(pictured(t, "constrictor", picture, 0), 1)
		if got := b.fillable(p.snakes[me].at, b.open(&p)); got != want {
			t.Errorf("%d moves, not %d, in\n%s", got, want, picture)
		}
	}
}

func TestAMoveDependsOnThePositionAloneAndKeepsToItsEffort(t *testing.T) {
	const effort = 600
	used := &Searcher{Effort: effort}
	for i, snakes := range []int{2, 3, 8, 4, 2, 8, 8, 4, 2} {
		for g := newGame(t, variants[i%3], i, snakes); !g.Over() && g.Tick() < 40; g.Step() {
			for n, s := range living(g) {
				d := used.Move(g, s.ID())
				// A line that is under way when the effort runs out is finished.
				if used.Positions > effort+maxTurns {
					t.Fatalf("it looked at %d positions", used.Positions)
				}
				if fresh := (&Searcher{Effort: effort}); n == 0 && (fresh.Move(g, s.ID()) != d || fresh.Positions != used.Positions) {
					t.Fatalf("%s, tick %d: a fresh searcher thinks otherwise", variants[i%3], g.Tick())
				}
				g.Steer(s.ID(), d)
			}
		}
	}
}

func TestThePackedNetworkAgreesWithItsWeights(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for _, w := range []*weights{feedingWeights(), constrictingWeights()} {
		for range 200 {
			var input traits
			for i := range input {
				input[i] = dice.Int32N(60) - 10
			}
			want := int64(0)
			for u := range units {
				sum := w.biases[u]
				for i, amount := range input {
					sum += amount * w.inputs[i][u]
				}
				if u == 0 || sum > 0 {
					want += int64(sum) * int64(w.outputs[u])
				}
			}
			if got := w.pack().strength(&input); int64(got) != want/(unitScale*16) {
				t.Fatalf("%v has the strength %d, not %d", input, got, want/(unitScale*16))
			}
		}
	}
}

func TestOnlySmallGamesByBattlesnakesRulesSuit(t *testing.T) {
	large := rulesOf(t, "battlesnake")
	large.Width = 12
	for name, g := range map[string]*engine.Game{
		"a race": newGame(t, "race", 1, 2), "a lone snake": newGame(t, "wrapped", 1, 1), "a board of 132 cells": gameBy(t, large, 1, 2),
	} {
		if Suits(g) {
			t.Errorf("%s suits", name)
		}
	}
	for _, mode := range variants {
		if !Suits(newGame(t, mode, 1, 8)) {
			t.Errorf("%s does not suit", mode)
		}
	}
}
