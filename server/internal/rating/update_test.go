package rating

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
)

// testdata/openskill.mjs says where the cases come from.
func TestUpdateAgreesWithOpenSkill(t *testing.T) {
	data, err := os.ReadFile("testdata/openskill.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Before, After []Rating
		Places        []int
	}
	if err := json.Unmarshal(data, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("%d cases: %v", len(cases), err)
	}
	for n, c := range cases {
		for i, got := range Update(c.Before, c.Places) {
			if want := c.After[i]; !(math.Abs(got.Mu-want.Mu) < 1e-9 && math.Abs(got.Sigma-want.Sigma) < 1e-9) {
				t.Errorf("case %d, entrant %d in place %d: got %v, want %v", n, i, c.Places[i], got, want)
			}
		}
	}
}

func TestAWinNeverCostsAndALastPlaceNeverPays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		size := 2 + random.IntN(1+random.IntN(99))
		before, places := make([]Rating, size), make([]int, size)
		for i := range size {
			before[i] = Rating{20 * random.Float64(), 0.1 + 4.9*random.Float64()}
			places[i] = 1 + random.IntN(1+size/2)
		}
		for i, after := range Update(before, places) {
			change := after.Shown() - before[i].Shown()
			if places[i] == slices.Min(places) && change < 0 || places[i] == slices.Max(places) && change > 0 {
				t.Fatalf("place %d of %v changes %v to %v", places[i], places, before[i], after)
			}
			if !(after.Mu >= 0 && after.Sigma > 0 && after.Sigma <= newSigma) {
				t.Fatalf("%v became %v", before[i], after)
			}
		}
	}
}

func TestOneRoundInACrowdMovesASettledRatingByLessThanALevel(t *testing.T) {
	for _, size := range []int{8, 20, 100} {
		ratings, places := make([]Rating, size), make([]int, size)
		for i := range size {
			ratings[i], places[i] = Rating{7, settledSigma}, i+1
		}
		after := Update(ratings, places)
		if first, last := after[0].Mu, after[size-1].Mu; first <= 7 || first > 8 || last >= 7 || last < 6 {
			t.Errorf("among %d, the first goes to %.2f and the last to %.2f", size, first, last)
		}
	}
}
