package rating

import (
	"math"

	"snake.example/snake/engine"
)

// Rivals returns the levels of n rivals for those people, weakest first. They
// are evenly spread, from one that the weakest person can beat to one that gives
// the strongest a contest. One person wins about two rounds in five against three.
func Rivals(people []Rating, n int, rules *engine.Settings) []int {
	if len(people) == 0 {
		people = []Rating{OfLevel(showLevel)}
	}
	weakest, strongest := math.Inf(1), math.Inf(-1)
	for _, p := range people {
		strength := p.trusted(rules)
		weakest, strongest = min(weakest, strength), max(strongest, strength)
	}
	low, high := weakest-fieldAt(weakest).below, strongest+fieldAt(strongest).above
	switch {
	case n == 1 && len(people) == 1:
		low = weakest
	case n > crowd:
		low, high = low-crowdVariety, high+crowdVariety
	}
	levels := make([]int, max(n, 0))
	for i := range levels {
		levels[i] = nearestLevel(low + (high-low)*float64(i)/float64(max(n-1, 1)))
	}
	return levels
}

const (
	// showLevel is what rivals are matched to when nobody plays.
	showLevel = 8
	// More rivals than a crowd reach crowdVariety levels further each way, so
	// that there is always someone to hunt and someone to fear.
	crowd        = 7
	crowdVariety = 1.5
)

var (
	// settledSigma is about where Sigma comes to rest.
	settledSigma = 1.5
	// Rivals are easier by these shares of the doubt beyond that. Where one slip
	// ends the round, beginners do worse than in a race.
	caution          = 0.25
	lastAliveCaution = 0.6
)

// trusted returns the strength to match, which errs low until the rating has
// settled, so that someone new meets gentle rivals.
func (r Rating) trusted(rules *engine.Settings) float64 {
	doubt := max(0, r.Sigma-settledSigma)
	if rules.LastAlive {
		return r.Mu - lastAliveCaution*doubt
	}
	return r.Mu - caution*doubt
}

// A field says how many levels the rivals reach below and above someone.
type field struct{ below, above float64 }

var (
	topLow, topHigh = 0.4, -0.1
	botLow, botHigh = 3.0, 1.0
)

// fieldAt returns the field for that strength. A beginner gets one rival who
// sets the pace and others who leave food, which keeps a race from dragging.
// An expert gets close rivals, who keep it from being over at once.
func fieldAt(strength float64) field {
	const beginner, expert = 4, 11
	t := max(0, min((strength-beginner)/(expert-beginner), 1))
	return field{below: botLow + t*(botHigh-botLow), above: topLow + t*(topHigh-topLow)}
}
