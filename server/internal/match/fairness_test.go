package match

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
)

var rounds = flag.Int("rounds", 0, "play this many bot rounds of survival and tron for each number of snakes from 2 to 32, and in teams")

func TestStartsOnFittedBoardsHaveEqualRunsOnOneColour(t *testing.T) {
	for _, mode := range []string{"race", "battlesnake", "traps", "garden"} {
		for snakes := 9; snakes <= 32; snakes++ {
			g := fitted(t, mode, 1, snakes, 0).Game()
			type start struct{ run, colour int }
			starts := map[start]bool{}
			for _, s := range g.Snakes() {
				run := 0
				for p := g.Next(s.At(0), s.Heading()); isFree(g, p); p = g.Next(p, s.Heading()) {
					run++
				}
				if starts[start{run, (s.At(0).X + s.At(0).Y) % 2}] = true; len(starts) > 1 || run < 5 {
					t.Fatalf("%d snakes start %s with %+v", snakes, mode, starts)
				}
			}
		}
	}
}

// A crowd is so many snakes, in so many teams.
type crowd struct{ snakes, teams int }

func crowds() (all []crowd, games int) {
	if *rounds == 0 {
		return []crowd{{4, 0}, {9, 3}}, 24
	}
	for snakes := 2; snakes <= 32; snakes++ {
		all = append(all, crowd{snakes, 0})
	}
	return append(all, crowd{4, 2}, crowd{12, 2}, crowd{12, 3}, crowd{12, 4}, crowd{24, 3}, crowd{32, 4}), *rounds
}

func TestBotRoundsEndAndNoStartingPlaceOrTeamIsFavoured(t *testing.T) {
	all, games := crowds()
	for _, mode := range []string{"survival", "tron"} {
		for _, c := range all {
			t.Run(fmt.Sprintf("%s/teams=%d/snakes=%d", mode, c.teams, c.snakes), func(t *testing.T) {
				byPlace, byTeam, won, longest := map[engine.Point]int{}, map[int]int{}, 0, 0
				for round := range games {
					g := fitted(t, mode, uint64(c.snakes<<32+round), c.snakes, c.teams).Game()
					starts := playBots(t, g, uint64(c.snakes<<32+round))
					for id, start := range starts {
						if byPlace[start] += 0; slices.Contains(g.Winners(), id) {
							byPlace[start]++
						}
					}
					if len(g.Winners()) > 0 {
						won++
						byTeam[g.Snake(g.Winners()[0]).Team()]++
					}
					longest = max(longest, g.Tick())
				}
				t.Logf("%d of %d rounds won, the longest in %d ticks", won, games, longest)
				expect(t, "places", len(byPlace), c.snakes)
				expect(t, "most rounds are won", won >= games/2, true)
				if c.teams == 0 {
					expectEvenWins(t, "place", byPlace, won, c.snakes)
				} else {
					expectEvenWins(t, "place", byPlace, won, c.teams)
					expectEvenWins(t, "team", byTeam, won, c.teams)
				}
			})
		}
	}
}

// expectEvenWins fails if any has won three standard deviations more than its share
// among so many sides. A fair one does that about once in 700 runs.
func expectEvenWins[K comparable](t *testing.T, what string, wins map[K]int, won, sides int) {
	t.Helper()
	best, share := 0, 1/float64(sides)
	for _, n := range wins {
		best = max(best, n)
	}
	sigmas := (float64(best) - share*float64(won)) / math.Sqrt(float64(won)*share*(1-share))
	t.Logf("the best %s is %.1f standard deviations over its share: %v", what, sigmas, wins)
	if sigmas > 3 {
		t.Errorf("one %s is favoured", what)
	}
}

// playBots plays a game to its end, and returns where each snake started.
func playBots(t *testing.T, g *engine.Game, seed uint64) map[int]engine.Point {
	starts := map[int]engine.Point{}
	for _, snake := range g.Snakes() {
		starts[snake.ID()] = snake.At(0)
	}
	// Every cell is a hazard long before this, or in tron a trail.
	const limit = 3000
	player, random := bot.New(bot.Normal), rand.New(rand.NewPCG(seed, 0))
	for moves := make([]engine.Dir, len(starts)); !g.Over(); g.Step() {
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
	return starts
}

func isFree(g *engine.Game, p engine.Point) bool {
	return !g.Cell(p).Solid() && g.Cell(p).Segments() == 0
}
