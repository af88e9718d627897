package rating

import (
	"math"
	"slices"
)

const (
	// beta is how far one round's play strays from someone's strength.
	beta = 0.8
	// In a field larger than usualField a place owes more to luck, and beta
	// squared grows in proportion.
	usualField = 4.0
	// tau is how far strength may drift between rounds. It keeps Sigma from
	// shrinking so far that a rating stops following someone who improves.
	tau = 0.3
	// kappa is the least share of its variance that a rating keeps in one round.
	kappa = 0.4
)

// Update returns the ratings after a round in which ratings[i] came in
// places[i]. Lower places are better, and equal ones are ties.
//
// It is the Plackett–Luce update of Weng and Lin with γ = 1, within bounds: a shared first
// place costs nothing, a shared last place gains nothing, Mu stops at zero so
// that a bad run digs no hole, and nobody is less known than someone new.
func Update(ratings []Rating, places []int) []Rating {
	if len(ratings) < 2 {
		return slices.Clone(ratings)
	}
	updated := plackettLuce(ratings, places)
	first, last := slices.Min(places), slices.Max(places)
	for i, before := range ratings {
		updated[i] = Rating{max(updated[i].Mu, 0), min(updated[i].Sigma, newSigma)}
		if places[i] == first {
			updated[i].Mu = max(updated[i].Mu, before.Mu)
		}
		if places[i] == last {
			updated[i].Mu = min(updated[i].Mu, before.Mu)
		}
	}
	return updated
}

// plackettLuce sees a round as a series of contests: everyone for first place,
// the rest for second, and so on. A rating moves by how much better or worse it
// did than its chances in the contests that it took part in.
func plackettLuce(ratings []Rating, places []int) []Rating {
	variance := func(r Rating) float64 { return r.Sigma*r.Sigma + tau*tau }
	luck := beta * beta * max(1, float64(len(ratings))/usualField)
	scale := 0.0
	for _, r := range ratings {
		scale += variance(r) + luck
	}
	scale = math.Sqrt(scale)

	weights := make([]float64, len(ratings))
	for i, r := range ratings {
		weights[i] = math.Exp(r.Mu / scale)
	}
	contests := contestsOf(weights, places)

	updated := make([]Rating, len(ratings))
	for i, r := range ratings {
		surprise, information := 1/contests[i].winners, 0.0
		for j, c := range contests {
			if places[j] <= places[i] {
				chance := weights[i] / c.weight
				surprise -= chance / c.winners
				information += chance * (1 - chance) / c.winners
			}
		}
		v := variance(r)
		updated[i] = Rating{
			Mu:    r.Mu + v/scale*surprise,
			Sigma: math.Sqrt(v * max(1-v/(scale*scale)*information, kappa)),
		}
	}
	return updated
}

// A contest is for one entrant's place.
type contest struct {
	weight  float64 // of all who did no better
	winners float64 // how many share the place
}

func contestsOf(weights []float64, places []int) []contest {
	contests := make([]contest, len(places))
	for i, place := range places {
		for j, other := range places {
			if other >= place {
				contests[i].weight += weights[j]
			}
			if other == place {
				contests[i].winners++
			}
		}
	}
	return contests
}
