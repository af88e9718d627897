package match

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/calendar"
	"snake.example/snake/server/internal/coursetest"
)

var courseDays = flag.Int("days", 7, "the number of daily courses that rivals try, and that crashes are tried on")

const firstCourse calendar.Day = 20812 // 25 December 2026

func courseRules(t *testing.T, day calendar.Day) Rules {
	t.Helper()
	rules, refusal := Resolve("daily", "", protocol.Options{}, nil)
	if refusal != nil {
		t.Fatal(refusal)
	}
	rules.Deal(day)
	return rules
}

func startCourse(t *testing.T, rules Rules, seed uint64) *Match {
	t.Helper()
	m, err := New(rules, seed, []int{1})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// runCourse has the test bot play to the end, and shows it each frame after the first.
func runCourse(m *Match, bot coursetest.Bot, see func(*protocol.Frame)) {
	f := &protocol.Frame{Status: m.rules.Status(), Snakes: []protocol.Snake{{Seat: protocol.Seat{ID: 1}}}}
	for m.Draw(f); !m.Over(); see(f) {
		m.Turn(1, bot.Move(f), 0)
		m.Step()
		m.Draw(f)
	}
}

func spread(millis []int) string {
	slices.Sort(millis)
	at := func(percent int) float64 { return float64(millis[(len(millis)-1)*percent/100]) / 1000 }
	return fmt.Sprintf("least %.1f s, 5%% %.1f, median %.1f, 95%% %.1f, most %.1f", at(0), at(5), at(50), at(95), at(100))
}

func TestABotFinishesAThousandCourses(t *testing.T) {
	var times []int
	for day := firstCourse; day < firstCourse+1000; day++ {
		m := startCourse(t, courseRules(t, day), 0)
		runCourse(m, coursetest.Bot{}, func(f *protocol.Frame) {
			if len(f.Winners) > 0 && !coursetest.CanGoOn(f, f.Snakes[0].Body) {
				t.Errorf("%s: the last food lies in a dead end", day)
			}
		})
		millis := m.Millis(1)
		if times = append(times, millis); millis < 40_000 || millis > 120_000 || m.racers[0].Crashes > 0 {
			t.Errorf("%s: %d foods in %d ticks, for a time of %d ms", day, m.Score(1), m.Tick(), millis)
		}
	}
	t.Log(spread(times))
}

// The fewest ticks that a course could take are its legs round the walls. A crash adds
// more than ReturnAfter to those, wherever it happens, and some run without one adds less.
func TestACrashNeverPays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for day := firstCourse; day < firstCourse+calendar.Day(*courseDays); day++ {
		rules := courseRules(t, day)
		s, board := &rules.Settings, &protocol.Frame{Status: rules.Status()}
		rules.DrawEmpty(board)
		way := func(from, to engine.Point) int {
			return coursetest.Distance(board, protocol.Cell(from), protocol.Cell(to))
		}
		fewest, from := 0, s.Starts[0].At
		for _, food := range s.Course {
			fewest, from = fewest+way(from, food), food
		}

		m := startCourse(t, rules, 0)
		runCourse(m, coursetest.Bot{}, func(f *protocol.Frame) {
			if m.Over() || f.Tick%7 != 0 {
				return
			}
			before, after := crashAndReturn(m.Game().Clone())
			if after.Over() { // it ran into the last food
				return
			}
			if food := after.Food()[0].At; after.Tick()+way(after.Snake(1).At(0), food) <= before.tick+way(before.head, food)+s.ReturnAfter {
				t.Errorf("%s: a crash from %v on tick %d is back on tick %d", day, before.head, before.tick, after.Tick())
			}
		})
		if m.Tick() <= fewest+s.ReturnAfter && m.racers[0].Crashes == 0 {
			continue
		}
		if best := quickestRun(startCourse(t, rules, 0), random); best > fewest+s.ReturnAfter {
			t.Errorf("%s: the best run takes %d ticks, and its legs %d", day, best, fewest)
		}
	}
}

// quickestRun tries many ways to each food, and goes on from the best of them. It returns
// the ticks of the best without a crash.
func quickestRun(start *Match, random *rand.Rand) int {
	const kept, triesEach = 30, 8
	runs, f := []*Match{start}, &protocol.Frame{Status: start.rules.Status(), Snakes: []protocol.Snake{{Seat: protocol.Seat{ID: 1}}}}
	for eaten := range start.rules.Settings.Target {
		var fed []*Match
		for _, run := range slices.Repeat(runs, triesEach) {
			m, bot := Of(run.rules, run.game.Clone()), coursetest.Bot{Random: random}
			for m.Score(1) == eaten && m.Alive(1) && !m.Over() {
				m.Draw(f)
				m.Turn(1, bot.Move(f), 0)
				m.Step()
			}
			if m.Score(1) > eaten {
				fed = append(fed, m)
			}
		}
		slices.SortStableFunc(fed, func(a, b *Match) int { return a.Tick() - b.Tick() })
		runs = fed[:min(len(fed), kept)]
	}
	return runs[0].Tick()
}

type moment struct {
	tick int
	head engine.Point
}

// crashAndReturn goes straight on, and returns the snake's last moment and the game once it is back.
func crashAndReturn(g *engine.Game) (last moment, back *engine.Game) {
	for g.Snake(1).Alive() && !g.Over() {
		last = moment{g.Tick(), g.Snake(1).At(0)}
		g.Step()
	}
	for !g.Snake(1).Alive() && !g.Over() {
		g.Step()
	}
	return last, g
}

func TestRivalsFinishCoursesAtTheirFirstTry(t *testing.T) {
	for level := 2; level <= 10; level++ {
		var times []int
		crashes := 0
		for day := firstCourse; day < firstCourse+calendar.Day(*courseDays); day++ {
			m := startCourse(t, courseRules(t, day), uint64(day))
			m.SetDriver(1, BuiltIn)
			for m.MakeRival(1, level); !m.Over(); {
				m.Step()
			}
			if crashes += m.racers[0].Crashes; m.Millis(1) > 0 {
				times = append(times, m.Millis(1))
			}
		}
		if finished := len(times); 4*finished < *courseDays || level >= 4 && 100*finished < 99**courseDays {
			t.Fatalf("level %d finishes %d of %d", level, finished, *courseDays)
		}
		t.Logf("level %d finishes %d, with %.1f crashes a run; %s", level, len(times), float64(crashes)/float64(*courseDays), spread(times))
	}
}
