package bot

import "testing"

// BenchmarkHardDuel searches positions from all through a duel at full effort.
func BenchmarkHardDuel(b *testing.B) {
	g, quick, hard := newGame(b, settingsOf(b, "battlesnake"), 1, 2), hardWithBudget(300), New(Hard)
	var positions, turns, searches int
	for b.Loop() {
		for range 10 {
			if step(g, quick, quick); g.Over() {
				g = newGame(b, g.Settings(), g.Tick(), 2)
			}
		}
		if hard.Move(g, 1); hard.search.turns > 0 {
			positions, turns, searches = positions+hard.search.positions, turns+hard.search.turns, searches+1
		}
	}
	b.ReportMetric(float64(positions)/b.Elapsed().Seconds(), "positions/s")
	b.ReportMetric(float64(positions)/float64(searches), "positions/search")
	b.ReportMetric(float64(turns)/float64(searches), "turns/search")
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
