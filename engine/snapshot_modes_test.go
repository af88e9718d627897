package engine

import (
	"fmt"
	"os"
	"testing"
)

func restoredFixture(t *testing.T, name string) *Game {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	expect(t, "error", err, nil)
	g, err := Restore(data)
	expect(t, "error", err, nil)
	return g
}

func TestTheFixtureOfAPartyInTeamsOpensAndDealsTheSameBonuses(t *testing.T) {
	g := restoredFixture(t, "party-2.bin")
	var teams, scores []int
	for _, s := range g.Snakes() {
		teams, scores = append(teams, s.Team()), append(scores, s.Score())
	}
	expect(t, "tick, teams and scores", fmt.Sprint(g.Tick(), teams, scores), "1472 [1 2 1 2 1 2] [1 4 1 8 7 7]")
	expect(t, "holdings", holdings(g), "E shield, E ghost 40")
	expect(t, "food", fmt.Sprint(g.Food()), "[{{28 1} 1 0 0} {{2 4} 1 0 0} {{16 2} 1 0 0} {{14 18} 1 0 0} {{7 6} 1 0 0} {{19 12} 1 1 1480} {{21 1} 1 2 1482} {{16 3} 1 0 0} {{25 18} 1 3 1496} {{14 1} 1 0 0} {{13 3} 1 0 0} {{5 17} 1 0 0} {{3 16} 1 0 0} {{5 15} 1 0 0} {{4 7} 1 1 1508} {{17 18} 1 0 0}]")
	for range 25 {
		g.Step()
	}
	expect(t, "food, later", fmt.Sprint(g.Food()), "[{{28 1} 1 0 0} {{16 2} 1 0 0} {{14 18} 1 0 0} {{7 6} 1 0 0} {{16 3} 1 0 0} {{14 1} 1 0 0} {{13 3} 1 0 0} {{5 17} 1 0 0} {{3 16} 1 0 0} {{5 15} 1 0 0} {{4 7} 1 1 1508} {{17 18} 1 0 0} {{8 1} 1 0 0} {{20 18} 1 0 0} {{1 7} 1 2 1539} {{18 1} 1 0 0} {{1 4} 1 0 0}]")
}

func TestTheFixtureOfADailyRunOpensWithItsCourse(t *testing.T) {
	g, course := restoredFixture(t, "daily-2.bin"), preset("daily").WithCourse(20812)
	expect(t, "tick and score", [2]int{g.Tick(), g.Snake(1).Score()}, [2]int{1220, 2})
	expect(t, "course and walls", fmt.Sprint(g.Settings().Course, g.Settings().Walls), fmt.Sprint(course.Course, course.Walls))
	expect(t, "the next food", g.Food()[0].At, course.Course[2])
}
