package match

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/calendar"
	"snake.example/snake/server/internal/coursetest"
)

var rivalDays = flag.Int("days", 7, "the number of daily courses that rivals try")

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
func runCourse(m *Match, see func(*protocol.Frame)) {
	var bot coursetest.Bot
	f := &protocol.Frame{Status: m.rules.Status(), Snakes: []protocol.Snake{{Seat: protocol.Seat{ID: 1}}}}
	for m.Draw(f); !m.Over(); see(f) {
		m.Turn(1, bot.Move(f), 0)
		m.Step()
		m.Draw(f)
	}
}

func rivalsTime(t *testing.T, rules Rules, level int, seed uint64) (millis int) {
	m := startCourse(t, rules, seed)
	m.SetDriver(1, BuiltIn)
	for m.MakeRival(1, level); !m.Over(); {
		m.Step()
	}
	return m.Millis(1)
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
		runCourse(m, func(f *protocol.Frame) {
			if len(f.Winners) > 0 && !coursetest.CanGoOn(f, f.Snakes[0].Body) {
				t.Errorf("%s: the last food lies in a dead end", day)
			}
		})
		millis := m.Millis(1)
		if times = append(times, millis); millis < 40_000 || millis > 120_000 {
			t.Errorf("%s: %d foods in %d ticks, for a time of %d ms", day, m.Score(1), m.Tick(), millis)
		}
	}
	t.Log(spread(times))
}

func TestRivalsFinishCoursesInAboutAMinute(t *testing.T) {
	const mostTries = 1000
	for _, level := range []int{6, 8, 10} {
		var times []int
		tries, hardest := 0, 0
		for day := firstCourse; day < firstCourse+calendar.Day(*rivalDays); day++ {
			rules, try, millis := courseRules(t, day), 0, 0
			for ; millis == 0 && try < mostTries; try++ {
				millis = rivalsTime(t, rules, level, uint64(day)*mostTries+uint64(try))
			}
			if times, tries, hardest = append(times, millis), tries+try, max(hardest, try); millis < 40_000 || millis > 120_000 {
				t.Errorf("level %d on %s: %d ms after %d tries", level, day, millis, try)
			}
		}
		t.Logf("level %d: %.1f tries to a finish, at most %d; %s", level, float64(tries)/float64(len(times)), hardest, spread(times))
	}
}
