package rating

import "snake.example/snake/engine"

var (
	topGap    = 0.2
	bottomGap = 1.8
	caution   = 0.3
)

// Rivals returns the levels of n rivals for those people, weakest first.
func Rivals(people []Rating, n int, rules *engine.Settings) []int {
	weakest, strongest := 5.0, 8.0
	for i, p := range people {
		mu := p.Mu - caution*max(0, p.Sigma-1.5)
		if i == 0 {
			weakest, strongest = mu, mu
		}
		weakest, strongest = min(weakest, mu), max(strongest, mu)
	}
	low, high := weakest-bottomGap, strongest-topGap
	levels := make([]int, max(n, 0))
	for i := range levels {
		levels[i] = nearestLevel(low + (high-low)*float64(i)/float64(max(n-1, 1)))
	}
	return levels
}
