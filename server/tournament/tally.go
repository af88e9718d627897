package tournament

import "slices"

// A tally adds up games. It holds only whole numbers, so the order in which the
// games end makes no difference to the table.
type tally struct {
	seats   int
	games   int
	counted []bool // by number, from 0
	bots    []totals
	// ahead[a][b] is twice the games in which a finished before b, plus those in
	// which they shared a place.
	ahead [][]int
	keep  bool
	kept  []Game
}

type totals struct {
	Row
	places, survived int
	moved            bool
	failure          string // in the game with the lowest number, which is failedIn
	failedIn         int
}

func newTally(c *Config) *tally {
	t := &tally{seats: c.Seats, counted: make([]bool, c.Games), keep: c.KeepGames}
	for _, e := range c.Entrants {
		t.bots, t.ahead = append(t.bots, totals{Row: Row{Name: e.Name}}), append(t.ahead, make([]int, len(c.Entrants)))
	}
	return t
}

// takes reports whether that is a game of this tournament which is yet to be counted.
func (t *tally) takes(game Game) bool {
	return game.Number >= 1 && game.Number <= len(t.counted) && !t.counted[game.Number-1] && len(game.Results) == t.seats &&
		!slices.ContainsFunc(game.Results, func(r Result) bool {
			return r.Entrant < 0 || r.Entrant >= len(t.bots) || r.By < 0 || r.By > t.seats
		})
}

func (t *tally) add(game Game) {
	t.games++
	if t.counted[game.Number-1] = true; t.keep {
		t.kept = append(t.kept, game)
	}
	for seat, r := range game.Results {
		shared := false
		for otherSeat, other := range game.Results {
			if r.Place < other.Place {
				t.ahead[r.Entrant][other.Entrant] += 2
			} else if r.Place == other.Place && seat != otherSeat {
				t.ahead[r.Entrant][other.Entrant]++
				shared = true
			}
		}
		t.bots[r.Entrant].add(game.Number, r, shared)
	}
}

func (b *totals) add(number int, r Result, shared bool) {
	b.Games++
	b.Score += r.Score
	b.Timeouts += r.Timeouts
	b.Crashes += r.Crashes
	b.BadAnswers += r.BadAnswers
	b.places += r.Place
	b.survived += r.Survived
	if r.Place == 1 && shared {
		b.Draws++
	} else if r.Place == 1 {
		b.Wins++
	}
	if r.Failure == "" {
		b.moved = true
	} else if b.failure == "" || number < b.failedIn {
		b.failure, b.failedIn = r.Failure, number
	}
}

func (t *tally) table() *Table {
	table := &Table{Games: t.games, Played: t.kept}
	slices.SortFunc(table.Played, func(a, b Game) int { return a.Number - b.Number })
	// To outlast a bot that never moved shows nothing, so such bots are not rated.
	var field []int
	for i, b := range t.bots {
		s := Standing{Row: b.Row, Entrant: i, MeanPlace: b.perGame(b.places), MeanSurvival: b.perGame(b.survived)}
		if b.moved {
			field = append(field, i)
		} else {
			s.Failure = b.failure
		}
		table.Rows, table.Standings = append(table.Rows, b.Row), append(table.Standings, s)
	}
	ahead := func(a, b int) float64 { return float64(t.ahead[field[a]][field[b]]) / 2 }
	for i, r := range rate(len(field), t.seats, ahead) {
		s := &table.Standings[field[i]]
		s.Rating, s.Margin = r.value, r.margin
	}
	table.Standings = table.ranked()
	return table
}
