package engine_test

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
)

var rounds = flag.Int("rounds", 0, "play this many bot rounds of survival and tron for each number of snakes from 2 to 8")

func TestBotRoundsEndAndNoStartingPlaceIsFavoured(t *testing.T) {
	crowds, games := []int{4}, 40
	if *rounds > 0 {
		crowds, games = []int{2, 3, 4, 5, 6, 7, 8}, *rounds
	}
	for _, name := range []string{"survival", "tron"} {
		for _, snakes := range crowds {
			t.Run(fmt.Sprintf("%s/%d", name, snakes), func(t *testing.T) {
				mode, _ := engine.ModeNamed(name)
				wins, won, longest := map[engine.Point]int{}, 0, 0
				for round := range games {
					g, starts := botRound(t, mode.Settings, uint64(snakes<<32+round), snakes)
					for id, start := range starts {
						wins[start] += 0
						if slices.Contains(g.Winners(), id) {
							wins[start], won = wins[start]+1, won+1
						}
					}
					longest = max(longest, g.Tick())
				}
				share := 1 / float64(snakes)
				best := slices.Max(slices.Collect(maps.Values(wins)))
				sigmas := (float64(best) - share*float64(won)) / math.Sqrt(float64(won)*share*(1-share))
				t.Logf("%d of %d rounds won, the longest in %d ticks; by place %v; the best is %.1f standard deviations over its share",
					won, games, longest, wins, sigmas)
				// A fair place passes three deviations about once in 700 runs.
				if len(wins) != snakes || won < games/2 || sigmas > 3 {
					t.Error("the starting places are unfair")
				}
			})
		}
	}
}

// botRound returns a finished game and where each snake started.
func botRound(t *testing.T, s engine.Settings, seed uint64, snakes int) (*engine.Game, map[int]engine.Point) {
	g, err := engine.New(s, seed, []int{1, 2, 3, 4, 5, 6, 7, 8}[:snakes])
	if err != nil {
		t.Fatal(err)
	}
	starts := map[int]engine.Point{}
	for _, snake := range g.Snakes() {
		starts[snake.ID()] = snake.At(0)
	}
	// Every cell is a hazard long before this, or in tron a trail.
	const limit = 2000
	player, random := bot.New(bot.Normal), rand.New(rand.NewPCG(seed, 0))
	for moves := make([]engine.Dir, snakes); !g.Over(); g.Step() {
		if g.Tick() == limit {
			t.Fatalf("seed %d has not ended after %d ticks", seed, limit)
		}
		for i, snake := range g.Snakes() {
			moves[i] = player.Move(g, snake.ID())
			// Bots have no luck of their own, so without a whim now and then
			// every round of tron would be the same round.
			if whim := engine.Dir(random.IntN(4)); snake.Alive() && random.IntN(10) == 0 && g.Tick() < 30 && isFree(g, g.Next(snake.At(0), whim)) {
				moves[i] = whim
			}
		}
		for i, snake := range g.Snakes() {
			g.Steer(snake.ID(), moves[i])
		}
	}
	return g, starts
}

func isFree(g *engine.Game, p engine.Point) bool {
	return !g.Cell(p).Solid() && g.Cell(p).Segments() == 0
}
