package rating

import (
	"math/rand/v2"
	"slices"
	"testing"

	"snake.example/snake/engine"
	"snake.example/snake/server/internal/rival"
)

var race, lastAlive = &engine.Settings{Target: 20}, &engine.Settings{LastAlive: true}

func settled(mu float64) Rating { return Rating{mu, 1} }

func TestRivalsSuitThePeople(t *testing.T) {
	for _, c := range []struct {
		name   string
		people []Rating
		rules  *engine.Settings
		want   []int
	}{
		{"someone new", []Rating{New()}, race, []int{1, 2, 3}},
		{"someone new, where one slip is the end", []Rating{New()}, lastAlive, []int{1, 1, 2}},
		{"a beginner", []Rating{settled(4)}, race, []int{1, 3, 5}},
		{"an expert", []Rating{settled(11)}, race, []int{10, 10, 11}},
		{"someone past the dial", []Rating{settled(15)}, race, []int{12, 12, 12}},
		{"a duel", []Rating{settled(7)}, race, []int{7}},
		{"a beginner and an expert", []Rating{settled(11), settled(4)}, race, []int{1, 11}},
		{"nobody", nil, race, []int{6, 7, 8}},
		{"no seats", []Rating{New()}, race, []int{}},
	} {
		if got := Rivals(c.people, len(c.want), c.rules); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestTheWeakestHasARivalToBeatAndTheStrongestAContest(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		people, strengths := make([]Rating, 1+random.IntN(7)), []int{}
		for i := range people {
			people[i] = settled(14 * random.Float64())
			strengths = append(strengths, people[i].Level())
		}
		levels := Rivals(people, 1+random.IntN(20), race)
		n := len(levels)
		if !slices.IsSorted(levels) || levels[0] < 1 || levels[n-1] > rival.Levels ||
			levels[0] > slices.Min(strengths) || n > 1 && levels[n-1] < slices.Max(strengths)-1 {
			t.Fatalf("people of levels %v get rivals %v", strengths, levels)
		}
	}
}

// afterRaces returns the rating of someone who always beats the rivals that are
// weaker than strength, and never the others.
func afterRaces(r Rating, races int, strength float64) Rating {
	for range races {
		ratings, places := []Rating{r}, []int{1}
		for i, level := range Rivals(ratings, 3, race) {
			place := 4 - i
			if float64(level) > strength {
				place--
				places[0]++
			}
			ratings, places = append(ratings, OfLevel(level)), append(places, place)
		}
		r = Update(ratings, places)[0]
	}
	return r
}

func TestAStrongNewcomerReachesTheTopInThreeRaces(t *testing.T) {
	if got := afterRaces(New(), 3, 13); got.Level() != rival.Levels {
		t.Errorf("three wins lead to %v", got)
	}
}

func TestARatingFollowsSomeoneWhoImproves(t *testing.T) {
	for _, strength := range []float64{0, 4.5} {
		stuck := afterRaces(New(), 200, strength)
		better := afterRaces(stuck, 15, strength+4)
		if stuck.Mu > strength+1 || better.Mu < strength+3 {
			t.Errorf("200 races at %v lead to %v, and 15 at four levels more to %v", strength, stuck, better)
		}
	}
}
