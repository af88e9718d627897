package bot

import (
	"flag"
	"slices"
	"testing"

	"snake.example/snake/engine"
)

var days = flag.Int("days", 7, "the number of daily courses that Normal runs")

func TestNormalFinishesCourses(t *testing.T) {
	const first, trap = 20812, 20883 // 25 December 2026, and a day on which the shortest way is fatal
	b, slowest, courses := New(Normal), 0, []int{trap}
	for day := range *days {
		courses = append(courses, first+day)
	}
	for _, day := range courses {
		rules := settingsOf(t, "daily").WithCourse(day)
		rules.ReturnAfter = 0
		g := newGame(t, rules, 0, 1)
		for !g.Over() {
			step(g, b)
		}
		if slowest = max(slowest, g.Tick()); len(g.Winners()) == 0 || g.Tick() > 450 {
			t.Errorf("day %d: %d foods in %d ticks", day, g.Snake(1).Score(), g.Tick())
		}
	}
	t.Logf("the slowest run took %d ticks", slowest)
}

// In each of these games, the shortest way to some food fences it in on every lap.
func TestNormalDoesNotCircleAmongWalls(t *testing.T) {
	const patience = 400
	maps := engine.Maps()
	lattice, err := engine.ParseMap("lattice", append(slices.Repeat([]byte("..........\n.##.##.##.\n.##.##.##.\n"), 3), ".........."...))
	if err != nil {
		t.Fatal(err)
	}
	seeds := map[string][]int{"lanes": {2, 18}, "pinwheel": {4, 13}, "rooms": {0}, "lattice": {0, 1, 2}}
	for _, m := range append(maps, lattice) {
		for _, seed := range seeds[m.Name] {
			g, b, ateAt := newGame(t, settingsOf(t, "classic").WithMap(m), seed, 1), New(Normal), 0
			for me := g.Snake(1); !g.Over() && g.Tick() < 2000 && 3*me.Len() < m.Width*m.Height-len(m.Walls); {
				score := me.Score()
				if step(g, b); me.Score() > score {
					ateAt = g.Tick()
				} else if g.Tick()-ateAt > patience {
					t.Fatalf("%s, seed %d: no food since tick %d, at a length of %d", m.Name, seed, ateAt, me.Len())
				}
			}
		}
	}
}
