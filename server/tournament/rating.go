package tournament

import "math"

const (
	averageRating = 1500
	// pointsPerLog makes 400 points mean odds of ten to one, as in chess.
	pointsPerLog = 400 / math.Ln10
	// z95 standard deviations hold 95% of a normal distribution.
	z95 = 1.959964
)

type rating struct{ value, margin float64 }

// rate fits the Bradley–Terry model to how often each bot finished ahead of each
// other. People's ratings follow them from round to round, but a bot doesn't
// change, so here all games count alike and their order means nothing.
func rate(bots, seats int, ahead func(a, b int) float64) []rating {
	// The pairs of one game are not independent: to come first is to beat them all.
	// With this weight, they say as much about evenly matched bots as the places do.
	weight := 3 / float64(seats+1)
	strengths := make([]float64, bots)
	for i := range strengths {
		strengths[i] = 1
	}
	// meetings yields a bot's record against each strength. One draw with an average
	// bot is added, so that a bot which won every game has a finite rating.
	meetings := func(a int, each func(won, lost, rival float64)) {
		each(0.5, 0.5, 1)
		for b, rival := range strengths {
			each(weight*ahead(a, b), weight*ahead(b, a), rival)
		}
	}
	const maxSweeps, closeEnough = 500, 1e-7
	for sweep, change := 0, 1.0; sweep < maxSweeps && change > closeEnough; sweep++ {
		// Each strength moves half way, in logarithms, to where it explains its record
		// against the others' present ones. All move at once, so equals stay equal.
		logs, mean := make([]float64, bots), 0.0
		for a, own := range strengths {
			var gains, losses float64
			meetings(a, func(won, lost, rival float64) {
				gains, losses = gains+won*rival/(own+rival), losses+lost/(own+rival)
			})
			logs[a] = math.Log(own*gains/losses) / 2
			mean += logs[a] / float64(bots)
		}
		change = 0
		for a := range strengths {
			change = max(change, math.Abs(logs[a]-mean-math.Log(strengths[a])))
			strengths[a] = math.Exp(logs[a] - mean)
		}
	}
	ratings := make([]rating, bots)
	for a, own := range strengths {
		information := 0.0
		meetings(a, func(won, lost, rival float64) {
			chance := own / (own + rival)
			information += (won + lost) * chance * (1 - chance)
		})
		ratings[a] = rating{averageRating + pointsPerLog*math.Log(own), z95 * pointsPerLog / math.Sqrt(information)}
	}
	return ratings
}
