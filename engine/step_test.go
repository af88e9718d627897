package engine

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// A tickCase is played once in every seat order.
type tickCase struct {
	name   string
	rules  Settings
	before picture
	fed    string // the snakes that ate on the tick before
	health int    // of every snake; 0 is full
	turns  string // a letter and an arrow for each snake that turns
	after  picture
	deaths string
}

func (c tickCase) run(t *testing.T) {
	s, position := c.before.read(c.rules)
	for i := range position.Snakes {
		snake := &position.Snakes[i]
		if snake.Health = c.health; strings.Contains(c.fed, letter(snake.ID)) {
			snake.Body = append(snake.Body, snake.Body[len(snake.Body)-1])
		}
	}
	forEachOrder(position.Snakes, func([]Placed) {
		g := arranged(t, s, 1, position)
		for turn := range strings.FieldsSeq(c.turns) {
			g.Steer(int(turn[0]-'A')+1, Dir(strings.IndexByte(startMarks, turn[1])))
		}
		g.Step()
		expectPicture(t, g, c.after)
		expect(t, "deaths", obituaries(g), c.deaths)
	})
}

func obituaries(g *Game) string {
	var all []string
	for _, s := range g.Snakes() {
		if death, dead := s.Death(); dead && death.By != 0 {
			all = append(all, fmt.Sprintf("%s %s by %s", letter(s.ID()), death.Cause, letter(death.By)))
		} else if dead {
			all = append(all, fmt.Sprintf("%s %s", letter(s.ID()), death.Cause))
		}
	}
	slices.Sort(all)
	return strings.Join(all, ", ")
}

func runCases(t *testing.T, cases []tickCase) {
	for _, c := range cases {
		t.Run(c.name, c.run)
	}
}

func TestMoving(t *testing.T) {
	runCases(t, []tickCase{
		{name: "a snake keeps its heading", before: `> > A .`, after: `. > > A`},
		{name: "the edge kills", before: `. > > A`, after: `. . . .`, deaths: "A wall"},
		{name: "a wrapping edge leads to the other side", rules: Settings{Wrap: true}, before: `. > > A`, after: `A . > >`},
		{name: "a wall kills", before: `> > A #`, after: `. . . #`, deaths: "A wall"},
		{name: "a trap kills and stays", before: `> > A x`, after: `. . . x`, deaths: "A trap"},
		{name: "a reversal is ignored", before: `> > A .`, turns: "A<", after: `. > > A`},
		{name: "one segment may reverse", before: `. A .`, turns: "A<", after: `A . .`},
		{name: "one segment that has just eaten may not", before: `. A .`, fed: "A", turns: "A<", after: `. > A`},
		{
			name:  "a reversal that is carried out hits the neck",
			rules: Settings{Reversal: true}, before: `> > A .`, turns: "A<", after: `. . . .`, deaths: "A self by A",
		},
		{
			name: "two turns within a tick cannot reverse",
			before: `. . .
			         > > A`,
			turns: "A^ A<",
			after: `. . A
			        . > ^`,
		},
		{
			name:  "a snake crosses itself where nothing kills",
			rules: Settings{PassThrough: true},
			before: `> > v
			         . A <`,
			turns: "A^",
			after: `. A v
			        . ^ <`,
		},
	})
}

func TestEating(t *testing.T) {
	hungry, hazardous := Settings{Hunger: true}, Settings{Hunger: true, HazardDamage: 14}
	runCases(t, []tickCase{
		{name: "the tail moves on the tick of eating", before: `> > A * .`, after: `. > > A .`},
		{name: "and rests on the next", before: `. > > A .`, fed: "A", after: `. > > > A`},
		{name: "the new segment collides with nothing", before: `A *`, after: `. A`},
		{name: "hunger kills at 0", rules: hungry, health: 1, before: `> A .`, after: `. . .`, deaths: "A starved"},
		{name: "eating at health 1 saves", rules: hungry, health: 1, before: `> A *`, after: `. > A`},
		{name: "starving comes before the wall", rules: hungry, health: 1, before: `> A`, after: `. .`, deaths: "A starved"},
		{name: "a hazard takes the last health", rules: hazardous, health: 15, before: `> A ~`, after: `. . ~`, deaths: "A hazard"},
		{name: "a hazard leaves one point", rules: hazardous, health: 16, before: `> A ~`, after: `. > A`},
		{name: "starving on a hazard is the hazard's doing", rules: hungry, health: 1, before: `> A ~`, after: `. . ~`, deaths: "A hazard"},
	})
}

func TestTheCellThatATailIsLeaving(t *testing.T) {
	const ring = `A v
	              ^ <`
	runCases(t, []tickCase{
		{
			name: "is safe", before: ring, turns: "A>",
			after: `> A
			        ^ <`,
		},
		{
			name: "kills after a meal", before: ring, fed: "A", turns: "A>", deaths: "A self by A",
			after: `. .
			        . .`,
		},
		{name: "is safe behind another", before: `> A > B .`, after: `. > A > B`},
		{name: "is safe behind one who is eating", before: `> A > B *`, after: `. > A > B`},
		{name: "kills behind one who ate", before: `> A > B .`, fed: "B", after: `. . > > B`, deaths: "A snake by B"},
	})
}

func TestHeadOnCrashesIgnoreJoinOrder(t *testing.T) {
	const both = "A head by B, B head by A"
	runCases(t, []tickCase{
		{name: "equals meet in a cell", before: `> A . B <`, after: `. . . . .`, deaths: both},
		{name: "the longer survives", before: `> > A . B <`, after: `. > > A . .`, deaths: "B head by A"},
		{name: "a doubled tail counts", before: `> A . B <`, fed: "B", after: `. . B < <`, deaths: "A head by B"},
		{name: "both eat the food between them", before: `> A * B <`, after: `. . . . .`, deaths: both},
		{name: "equals swap cells", before: `> A B <`, after: `. . . .`, deaths: "A snake by B, B snake by A"},
		{name: "single segments swap cells", before: `A B`, turns: "B<", after: `. .`, deaths: both},
		{name: "length is no help in a swap", before: `> > A B`, turns: "B<", after: `. . . .`, deaths: "A head by B, B snake by A"},
		{name: "they meet across the edge", rules: Settings{Wrap: true}, before: `A < > B .`, after: `. . . . .`, deaths: both},
		{
			name: "the longest of three survives",
			before: `> > A . B <
			         . . . C . .`,
			turns: "C^",
			after: `. > > A . .
			        . . . . . .`,
			deaths: "B head by A, C head by A",
		},
	})
}

func TestCollisionsAreJudgedOnOnePicture(t *testing.T) {
	runCases(t, []tickCase{
		{
			name: "a snake that hit a wall is no obstacle",
			before: `> > A #
			         . . B .`,
			turns: "B^",
			after: `. . B #
			        . . . .`,
			deaths: "A wall",
		},
		{
			name: "a snake that dies in a collision still kills",
			before: `> A . C < <
			         . B . . . .`,
			turns: "B^",
			after: `. . C < < .
			        . . . . . .`,
			deaths: "A head by C, B snake by A",
		},
		{
			name: "a body comes before a head",
			before: `. B . .
			         > > A .
			         . C . .`,
			turns: "Bv C^",
			after: `. . . .
			        . > > A
			        . . . .`,
			deaths: "B snake by A, C snake by A",
		},
	})
}

func TestHeadsThatReachOneFoodAllScore(t *testing.T) {
	g := picture(`> > A * B <`).game(t, Settings{}, 1)
	g.Step()
	expect(t, "scores", [2]int{g.Snake(1).Score(), g.Snake(2).Score()}, [2]int{1, 1})
	expect(t, "the survivor's length", g.Snake(1).Len(), 4)
}

func TestAHazardHurtsOncePerMentionUnlessItHasFood(t *testing.T) {
	s, position := picture(`> A ~ ~`).read(Settings{HazardDamage: 14})
	position.Hazards, position.Food = append(position.Hazards, Point{2, 0}), []Food{{At: Point{3, 0}}}
	position.Snakes[0].Health = 29
	g := arranged(t, s, 1, position)
	g.Step()
	expect(t, "health after two hazards", g.Snake(1).Health(), 1)
	g.Step()
	expect(t, "health after food", g.Snake(1).Health(), 100)
}

func TestAnAwaySnakeEatsButScoresNothing(t *testing.T) {
	g := picture(`> A * .`).game(t, Settings{}, 1)
	g.SetAway(1, true)
	g.Step()
	expect(t, "score and length", [2]int{g.Snake(1).Score(), g.Snake(1).Len()}, [2]int{0, 3})
}
