package tournament

import (
	"math"
	"testing"
)

func TestEveryBotPlaysEquallyOftenInEverySeat(t *testing.T) {
	config := Config{Entrants: make([]Entrant, 5), Seats: 2, Seed: 3}
	var played [2][5]int
	for number := 1; number <= 100; number++ {
		for seat, entrant := range config.fixture(number).entrants {
			played[seat][entrant]++
		}
	}
	if even := [5]int{20, 20, 20, 20, 20}; played != [2][5]int{even, even} {
		t.Errorf("the games by seat and bot are %v", played)
	}
}

func TestTheIntervalIsWilsons(t *testing.T) {
	for row, want := range map[Row][2]float64{{Games: 100, Wins: 50}: {0.4038, 0.5962}, {Games: 10}: {0, 0.2775}, {Games: 20, Wins: 19}: {0.7639, 0.9911}} {
		if low, high := row.interval(); math.Abs(low-want[0]) > 1e-4 || math.Abs(high-want[1]) > 1e-4 {
			t.Errorf("%d of %d gives %.4f to %.4f", row.Wins, row.Games, low, high)
		}
	}
}

func TestASharedFirstPlaceIsADrawAndNoWin(t *testing.T) {
	table := newTable(make([]Entrant, 2))
	table.add([]int{0, 1}, []result{{first: true}, {first: true}})
	table.add([]int{1, 0}, []result{{first: true, score: 3}, {}})
	if table.Rows[0] != (Row{Games: 2, Draws: 1}) || table.Rows[1] != (Row{Games: 2, Wins: 1, Draws: 1, Score: 3}) {
		t.Errorf("the rows are %+v", table.Rows)
	}
}
