package engine

import (
	"fmt"
	"testing"
)

// onLine starts a snake of that length at (10,5), heading right, on a course of those cells.
func onLine(t *testing.T, length int, food ...Point) *Game {
	s := preset("daily")
	s.StartLength, s.Starts, s.Course, s.Target = length, []Start{{Point{10, 5}, Right}}, food, len(food)
	return started(t, s, 1, 1)
}

func drive(g *Game, headings ...Dir) {
	for _, d := range headings {
		g.Steer(1, d)
		g.Step()
	}
}

func TestACoursesFoodComesInOrderEvenUnderTheBody(t *testing.T) {
	g := onLine(t, 3, Point{11, 5}, Point{10, 5}, Point{10, 3})
	drive(g, Right)
	expect(t, "the second food", fmt.Sprint(len(g.Food()), g.Food()[0].At, g.Cell(Point{10, 5}).Segments()), "1 {10 5} 1")
	g, err := Restore(g.Snapshot())
	expect(t, "error", err, nil)
	drive(g, Down, Down, Left, Up, Up)
	expect(t, "the third", fmt.Sprint(len(g.Food()), g.Food()[0].At, g.Over()), "1 {10 3} false")
	drive(g, Up, Up)
	expectWinners(t, g, 1)
	expect(t, "food after the finish", len(g.Food()), 0)
}

func TestBitingOneselfOnTheLastFoodIsNoFinish(t *testing.T) {
	g := onLine(t, 6, Point{9, 5})
	drive(g, Down, Left, Up)
	expect(t, "over, cause and score", fmt.Sprint(g.Over(), causeOf(g.Snake(1)), g.Snake(1).Score()), fmt.Sprint(false, HitSelf, 0))
}

func TestACrashOnACourseCostsOnlyTime(t *testing.T) {
	for name, c := range map[string]struct {
		next Point
		wait int
	}{
		"the start is farther from the food": {Point{20, 1}, 22},
		"the start is 3 moves nearer":        {Point{12, 9}, 22 + 3},
		"the food lies on the start":         {Point{9, 5}, 22 + 7},
	} {
		t.Run(name, func(t *testing.T) {
			g := onLine(t, 3, Point{11, 5}, Point{12, 5}, c.next)
			drive(g, Right, Right, Up, Up, Up, Up, Up, Up)
			crashedAt, blinked := g.Tick(), 0
			for !g.Snake(1).Alive() && !g.Over() {
				if fmt.Sprint(g.Snake(1).Entry()) == "[{10 5} {9 5} {8 5}]" {
					blinked++
				}
				var err error
				g, err = Restore(g.Snapshot())
				expect(t, "error", err, nil)
				drive(g, Left)
			}
			s := g.Snake(1)
			expect(t, "ticks waited and blinked", fmt.Sprint(g.Tick()-crashedAt, blinked), fmt.Sprint(c.wait, 13))
			expect(t, "head, heading, length and score", fmt.Sprint(s.At(0), s.Heading(), s.Len(), s.Score()), fmt.Sprint(Point{10, 5}, Right, 5, 2))
			expect(t, "the food", fmt.Sprint(len(g.Food()), g.Food()[0].At), fmt.Sprint(1, c.next))
		})
	}
}

func TestACourseTooLongToCoilIsRefused(t *testing.T) {
	s := preset("daily")
	s.Course = make([]Point, maxCourse+1)
	expect(t, "error", fmt.Sprint(s.Validate(1)), "a course has at most 256 foods, not 257")
}

func TestNobodyWinsACourseAtItsTimeLimit(t *testing.T) {
	g := onLine(t, 3, Point{20, 15})
	for !g.Over() {
		circle(g)
	}
	expect(t, "tick", g.Tick(), 2000)
	expectWinners(t, g)
}

func TestTheSeedChangesNothingOnACourse(t *testing.T) {
	s := preset("daily").WithCourse(20812)
	for seed := range uint64(5) {
		g := started(t, s, seed, 1)
		expect(t, "head, length and food", fmt.Sprint(g.Snake(1).At(0), g.Snake(1).At(2) != g.Snake(1).At(1), g.Food()[0].At),
			fmt.Sprint(s.Starts[0].At, true, s.Course[0]))
	}
}
