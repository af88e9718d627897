package tournament

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestEveryBotPlaysEquallyOftenInEverySeat(t *testing.T) {
	schedule := newSchedule(&Config{Entrants: make([]Entrant, 5), Seats: 2, Seed: 3})
	var played [2][5]int
	for range 100 {
		for seat, entrant := range schedule.next().entrants {
			played[seat][entrant]++
		}
	}
	if even := [5]int{20, 20, 20, 20, 20}; played != [2][5]int{even, even} {
		t.Errorf("the games by seat and bot are %v", played)
	}
}

func TestEveryoneMeetsEveryoneAboutEqually(t *testing.T) {
	for _, test := range []struct{ bots, seats, games, gamesApart, meetingsApart int }{
		{20, 4, 5, 0, 1}, {20, 4, 100, 0, 2}, {20, 4, 200, 0, 1}, {20, 4, 1000, 0, 1}, {23, 4, 100, 2, 3}, {21, 2, 210, 0, 0}, {20, 2, 380, 0, 0}, {30, 8, 150, 0, 4},
	} {
		schedule := newSchedule(&Config{Entrants: make([]Entrant, test.bots), Seats: test.seats, Seed: 1})
		met := make([]int, test.bots*test.bots)
		for range test.games {
			entrants := schedule.next().entrants
			for _, a := range entrants {
				for _, b := range entrants {
					met[a*test.bots+b]++
				}
			}
		}
		var games, meetings []int
		for i, count := range met {
			if i/test.bots == i%test.bots {
				games = append(games, count)
			} else {
				meetings = append(meetings, count)
			}
		}
		if slices.Max(games)-slices.Min(games) > test.gamesApart || slices.Max(meetings)-slices.Min(meetings) > test.meetingsApart {
			t.Errorf("%+v: the games are %v, and pairs meet %d to %d times", test, games, slices.Min(meetings), slices.Max(meetings))
		}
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
	tally := newTally(&Config{Entrants: make([]Entrant, 2), Seats: 2, Games: 2})
	tally.add(Game{Number: 1, Results: []Result{{Entrant: 0, Place: 1}, {Entrant: 1, Place: 1}}})
	tally.add(Game{Number: 2, Results: []Result{{Entrant: 1, Place: 1, Score: 3, Survived: 9}, {Entrant: 0, Place: 2}}})
	table := tally.table()
	if table.Rows[0] != (Row{Games: 2, Draws: 1}) || table.Rows[1] != (Row{Games: 2, Wins: 1, Draws: 1, Score: 3}) {
		t.Errorf("the rows are %+v", table.Rows)
	}
	if first, second := table.Standings[0], table.Standings[1]; first.Entrant != 1 || first.MeanSurvival != 4.5 || second.MeanPlace != 1.5 {
		t.Errorf("the standings are %+v", table.Standings)
	}
}

// In these games each bot's form is its true rating plus luck, at the odds that ratings stand for.
func TestTheMarginHoldsTheTrueRatingAtLeastNineteenTimesInTwenty(t *testing.T) {
	const bots, contests = 20, 15
	truth := func(entrant int) float64 { return averageRating + 40*(float64(entrant)-9.5) }
	for _, seats := range []int{2, 4, 8} {
		random, held := rand.New(rand.NewPCG(1, 2)), 0
		for seed := range contests {
			config := &Config{Entrants: make([]Entrant, bots), Seats: seats, Games: 200, Seed: int64(seed)}
			schedule, tally := newSchedule(config), newTally(config)
			for range config.Games {
				f, form := schedule.next(), map[int]float64{}
				for _, entrant := range f.entrants {
					form[entrant] = truth(entrant) - pointsPerLog*math.Log(random.ExpFloat64())
				}
				slices.SortFunc(f.entrants, func(a, b int) int { return int(1e6 * (form[b] - form[a])) })
				game := Game{Number: f.number}
				for i, entrant := range f.entrants {
					game.Results = append(game.Results, Result{Entrant: entrant, Place: i + 1})
				}
				tally.add(game)
			}
			for _, s := range tally.table().Standings {
				if math.Abs(s.Rating-truth(s.Entrant)) <= s.Margin {
					held++
				}
			}
		}
		share := float64(held) / (bots * contests)
		if share < 0.93 || share > 0.995 {
			t.Errorf("with %d seats, %.1f%% of the margins hold", seats, 100*share)
		}
	}
}

func TestNoCellOfACSVIsAFormula(t *testing.T) {
	tally := newTally(&Config{Entrants: []Entrant{{Name: "=1+1"}, {Name: "a;@b"}}, Seats: 2, Games: 1, KeepGames: true})
	tally.add(Game{Number: 1, Ticks: 7, Results: []Result{
		{Entrant: 0, Place: 1, Survived: 7, Failure: "-x"}, {Entrant: 1, Place: 2, Survived: 7, Death: "snake", By: 1},
	}})
	var files strings.Builder
	if table := tally.table(); table.WriteCSV(&files) != nil || table.WriteGamesCSV(&files) != nil {
		t.Fatal("a write failed")
	}
	for _, want := range []string{"failure\na;'@b,1,0,", "\n'=1+1,1,1,", ",,,1.0000,7.0000,'-x\n", "\n1,7,2,a;'@b,2,0,7,snake,'=1+1,0,0,0\n"} {
		if !strings.Contains(files.String(), want) {
			t.Errorf("%q is not in\n%s", want, &files)
		}
	}
}
