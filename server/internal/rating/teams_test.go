package rating

import (
	"math"
	"testing"
)

func TestATeamSharesItsChangeAndTheLeastKnownGetsMost(t *testing.T) {
	before := []Rating{{6, 1}, {6, 3}, {6, 2}, {6, 2}}
	after := UpdateTeams(before, []int{3, 3, 1, 1}, []int{1, 1, 3, 3})
	gain := func(i int) float64 { return after[i].Mu - before[i].Mu }
	alone := Update([]Rating{{6, math.Sqrt(5)}, {6, 2}}, []int{1, 2})
	if math.Abs(gain(0)+gain(1)-(alone[0].Mu-6)) > 1e-9 || math.Abs(gain(1)-9*gain(0)) > 1e-9 || gain(2) >= 0 || gain(2) != gain(3) {
		t.Errorf("%v became %v, where the teams as players get %v", before, after, alone)
	}
}
