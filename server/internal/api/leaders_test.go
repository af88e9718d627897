package api

import (
	"slices"
	"testing"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/store"
)

func TestEqualLeadersShareAPlace(t *testing.T) {
	rows := placed([]store.Leader{
		{Wins: 3, Games: 4}, {Wins: 3, Games: 4}, {Wins: 3, Games: 5, Rating: 1500}, {Wins: 3, Games: 5}, {Games: 1}, {Games: 1}, {Games: 1},
	})
	if places := convert(rows, func(l protocol.Leader) int { return l.Place }); !slices.Equal(places, []int{1, 1, 3, 4, 5, 5, 5}) {
		t.Errorf("the places are %v", places)
	}
}
