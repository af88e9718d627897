// Package standings lists a round's snakes in the order that the server gave
// them. It never ranks by itself.
package standings

import (
	"cmp"
	"slices"

	"snake.example/snake/protocol"
)

// Of returns those who take part, best first, to be read only. A frame from before
// there were places gives the winners and then the seats in order, with Place 0.
// Merit is known only once the frame has Results.
func Of(f *protocol.Frame) []protocol.Result {
	if len(f.Results) > 0 {
		return f.Results
	}
	var rows []protocol.Result
	for i := range f.Snakes {
		if s := &f.Snakes[i]; !s.Benched {
			rows = append(rows, protocol.Result{
				ID: s.ID, Name: s.Name, Color: s.Color, Bot: s.Bot, Place: s.Place, Score: s.Score, Wins: s.Wins, Death: s.Death, Team: s.Team,
			})
		}
	}
	order := func(row protocol.Result) int {
		if slices.Contains(f.Winners, row.ID) {
			return -1
		}
		return row.Place
	}
	slices.SortStableFunc(rows, func(a, b protocol.Result) int { return cmp.Compare(order(a), order(b)) })
	return rows
}
