package rating

import (
	"math"
	"slices"
)

// UpdateTeams is Update for a round in which ratings[i] played in teams[i]. A team
// is rated as one player of its members' mean strength. They share its change, and
// the less that is known of someone, the larger their part.
func UpdateTeams(ratings []Rating, teams, places []int) []Rating {
	names := slices.Compact(slices.Sorted(slices.Values(teams)))
	sides, sidePlaces, sizes := make([]Rating, len(names)), make([]int, len(names)), make([]float64, len(names))
	variances := make([]float64, len(names))
	for i, r := range ratings {
		side := slices.Index(names, teams[i])
		sides[side].Mu += r.Mu
		variances[side] += r.Sigma * r.Sigma
		sizes[side]++
		sidePlaces[side] = places[i]
	}
	for side := range sides {
		sides[side] = Rating{sides[side].Mu / sizes[side], math.Sqrt(variances[side] / sizes[side])}
	}
	after := Update(sides, sidePlaces)
	updated := make([]Rating, len(ratings))
	for i, r := range ratings {
		side := slices.Index(names, teams[i])
		part := r.Sigma * r.Sigma / variances[side]
		updated[i] = Rating{
			Mu:    max(r.Mu+part*(after[side].Mu-sides[side].Mu), 0),
			Sigma: min(r.Sigma*(1+part*(after[side].Sigma/sides[side].Sigma-1)), newSigma),
		}
	}
	return updated
}
