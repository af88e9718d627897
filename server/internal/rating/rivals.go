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
	low, high := weakest-reachBelow(weakest), strongest+reachAbove(strongest, rules)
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

const (
	// A rating counts as settled once its Sigma is down to this.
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

// reachBelow returns how many levels under someone their weakest rival is. Weak
// rivals leave a beginner food, and close ones make an expert work for it.
func reachBelow(strength float64) float64 {
	return 3 - 2*progress(strength, beginner, expert)
}

// reachAbove returns how many levels over someone their strongest rival is. A
// beginner's race would drag without one who sets the pace, but that is no help
// to someone who can hardly steer yet, or where the last snake alive wins.
func reachAbove(strength float64, rules *engine.Settings) float64 {
	const usual, paceSetter = -0.1, 0.7
	if rules.LastAlive {
		return usual
	}
	return usual + paceSetter*(progress(strength, novice, beginner)-progress(strength, beginner, expert))
}

// Strengths between which the reach changes evenly.
const (
	novice   = 2
	beginner = 4
	expert   = 11
)

// progress runs from 0 to 1 as strength goes from one mark to the other.
func progress(strength, from, to float64) float64 { return max(0, min((strength-from)/(to-from), 1)) }
