package server_test

import (
	"fmt"
	"testing"

	"snake.example/snake/protocol"
)

// Database 6 has ada's finishes of two days, a guest's and a program's, and a run of
// hers that was saved at tick 100.
func TestDatabase6OpensWhole(t *testing.T) {
	onDay(t, copyFixture(t, "snake-6.db"), "25 18:00:00", func(h host) {
		t, day := h.t, h.daily("")
		expectText(t, "2026-12-25 2 [1.ada 1.guest best:ada] place 1, tries 1, streak 2 of 2", standings(day))
		saves, err := h.Saves(t.Context())
		expectText(t, "1 <nil>", len(saves), err)
		picture, err := h.SavedGame(t.Context(), saves[0].ID)
		expectText(t, "<nil> 100", err, picture.Tick)
		expectText(t, fmt.Sprint(picture.Snakes[0].Body, picture.Walls), day.Ghosts[0].Body(100), day.Walls)

		f := runCourse(t, h.join("", protocol.Join{Name: "ada", Load: saves[0].ID}), toTheEnd)
		expectText(t, "true true 2", f.Ranked, f.Results[0].Ticks == f.Tick, h.daily("").You.Tries)
	})
}
