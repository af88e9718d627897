package engine

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// laps is a race of 8 snakes that go round a wrapping board in lanes of their
// own, each a staircase. They turn on every tick, and neither eat nor die.
type laps struct{ *Game }

func newLaps(t testing.TB, length int) laps {
	s := preset("race")
	s.Width, s.Height, s.Wrap = 160, 160, true
	s.FoodPerSnake, s.TimeLimit = false, 0
	var position Position
	for i := range 8 {
		snake := Placed{ID: i + 1, Heading: Right}
		for n := length; n > 0; n-- {
			snake.Body = append(snake.Body, Point{(20*i + (n+length%2)/2) % 160, (n + 1 - length%2) / 2 % 160})
		}
		position.Snakes = append(position.Snakes, snake)
	}
	return laps{arranged(t, s, 1, position)}
}

func (l laps) tick() {
	turn := [2]Dir{Down, Right}[l.Tick()%2]
	for id := 1; id <= 8; id++ {
		l.Steer(id, turn)
	}
	l.Step()
}

// BenchmarkTick times steering 8 snakes and playing the tick.
func BenchmarkTick(b *testing.B) {
	for _, length := range []int{3, 300} {
		b.Run(fmt.Sprint("length=", length), func(b *testing.B) {
			l := newLaps(b, length)
			b.ReportAllocs()
			for b.Loop() {
				l.tick()
			}
			for _, s := range l.Snakes() {
				expect(b, "length", s.Len(), length)
				expect(b, "cause", causeOf(s), "")
			}
		})
	}
}

// recordedRace returns an endless race of 8 and the turns of its next ticks,
// which eat, crash and return, after enough play for its buffers to have grown.
func recordedRace(t testing.TB, mode string, ticks int, teams string) (*Game, [][8]Dir) {
	s := preset(mode)
	s.Target, s.TimeLimit = 0, 0
	g, random := teamUp(started(t, s, 1, 8), teams), rand.New(rand.NewPCG(1, 0))
	for range 3000 {
		wanderAll(g, random)
	}
	ahead, turns := g.Clone(), make([][8]Dir, ticks)
	for tick := range turns {
		for i, snake := range ahead.Snakes() {
			turns[tick][i] = wander(ahead, snake, random)
		}
		playTurns(ahead, turns[tick])
	}
	return g, turns
}

func playTurns(g *Game, turns [8]Dir) {
	for i, d := range turns {
		g.Steer(i+1, d)
	}
	g.Step()
}

func BenchmarkRaceTick(b *testing.B) {
	start, turns := recordedRace(b, "race", 20_000, "")
	g, tick := start.Clone(), 0
	b.ReportAllocs()
	for b.Loop() {
		if tick == len(turns) {
			g, tick = start.Clone(), 0
		}
		playTurns(g, turns[tick])
		tick++
	}
}

func TestATickAllocatesNothingEvenToEatCrashAndReturn(t *testing.T) {
	t.Run("alone", func(t *testing.T) { expectNoAllocation(t, "race", "") })
	t.Run("in teams", func(t *testing.T) { expectNoAllocation(t, "race", "ABCD EFGH") })
	t.Run("with bonuses", func(t *testing.T) { expectNoAllocation(t, "party", "ABCD EFGH") })
}

func expectNoAllocation(t *testing.T, mode, teams string) {
	g, turns := recordedRace(t, mode, 400, teams)
	deadTicks := 0
	allocations := testing.AllocsPerRun(1, func() {
		for range 200 {
			playTurns(g, turns[0])
			if turns = turns[1:]; !g.Snake(1).Alive() {
				deadTicks++
			}
		}
	})
	expect(t, "allocations in 200 ticks", allocations, 0)
	expect(t, "there was a crash", deadTicks > 0, true)
}

// snapshotSubjects are a race of 8 and an arena of 100, well into play.
func snapshotSubjects(t testing.TB) map[string]*Game {
	race, _ := recordedRace(t, "race", 0, "")
	arena, random := started(t, preset("arena"), 1, 100), rand.New(rand.NewPCG(1, 0))
	for range 300 {
		wanderAll(arena, random)
	}
	return map[string]*Game{"race": race, "arena": arena}
}

func BenchmarkSnapshot(b *testing.B) {
	for name, g := range snapshotSubjects(b) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				g.Snapshot()
			}
			b.ReportMetric(float64(len(g.Snapshot())), "bytes")
		})
	}
}
