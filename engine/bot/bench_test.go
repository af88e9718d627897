package bot

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

// BenchmarkHard searches positions from all through games, at full effort.
func BenchmarkHard(b *testing.B) {
	for _, mode := range []string{"battlesnake", "wrapped", "constrictor"} {
		for _, snakes := range []int{2, 4, 8} {
			b.Run(fmt.Sprintf("%s/%d", mode, snakes), func(b *testing.B) { benchmarkHard(b, mode, snakes) })
		}
	}
}

func benchmarkHard(b *testing.B, mode string, snakes int) {
	g, hard := newGame(b, settingsOf(b, mode), 1, snakes), New(Hard)
	quick := slices.Repeat([]*Bot{hardWithBudget(300)}, snakes)
	var positions, turns, searches int
	var spent, longest time.Duration
	for b.Loop() {
		for range 7 {
			if step(g, quick...); g.Over() || !g.Snake(1).Alive() {
				g = newGame(b, g.Settings(), g.Tick()+searches, snakes)
			}
		}
		start := time.Now()
		if hard.Move(g, 1); hard.battle.Turns > 0 {
			spent, longest = spent+time.Since(start), max(longest, time.Since(start))
			positions, turns, searches = positions+hard.battle.Positions, turns+hard.battle.Turns, searches+1
		}
	}
	b.ReportMetric(float64(positions)/spent.Seconds(), "positions/s")
	b.ReportMetric(float64(turns)/float64(searches), "turns/search")
	b.ReportMetric(longest.Seconds()*1000, "longest-ms")
}

// BenchmarkArena times one tick of an arena of 100 normal bots, which has 100 ms.
func BenchmarkArena(b *testing.B) {
	g, normal := newGame(b, settingsOf(b, "arena"), 1, 100), New(Normal)
	bots := make([]*Bot, 100)
	for i := range bots {
		bots[i] = normal
	}
	for range 300 { // until the snakes have their usual lengths
		step(g, bots...)
	}
	for b.Loop() {
		step(g, bots...)
	}
}
