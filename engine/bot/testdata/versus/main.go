// Versus plays one of today's hard bot against those of a past commit. The
// script beside it supplies their package, and runs this.
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/engine/bot/internal/battle"
	past "snake.example/snake/engine/bot/past"
)

var (
	modeName = flag.String("mode", "battlesnake", "battlesnake, wrapped or constrictor")
	snakes   = flag.Int("snakes", 4, "snakes in a game")
	games    = flag.Int("games", 200, "games to play")
	seed     = flag.Uint64("seed", 1, "the first game's seed")
	percent  = flag.Int("percent", 100, "of their full effort: for today's, and for the past one in a battlesnake duel")
	scatter  = flag.Int("scatter", 0, "first moves made at random, since games with no food differ only in their starts")
	verbose  = flag.Bool("v", false, "say when each snake goes out, why, and how long the others are then")
)

const maxTicks = 5000

// A player is a bot with a stopwatch.
type player struct {
	move           func(*engine.Game, int) engine.Dir
	moves          int
	spent, longest time.Duration
}

func (p *player) think(g *engine.Game, id int) engine.Dir {
	start := time.Now()
	d := p.move(g, id)
	took := time.Since(start)
	p.moves, p.spent, p.longest = p.moves+1, p.spent+took, max(p.longest, took)
	return d
}

func (p *player) String() string {
	return fmt.Sprintf("%v on average and at most %v", p.spent/time.Duration(max(p.moves, 1)), p.longest)
}

func main() {
	flag.Parse()
	mode, known := engine.ModeNamed(*modeName)
	if !known {
		log.Fatalf("there is no mode %q", *modeName)
	}
	old := past.New(past.Hard)
	old.ScaleDuels(*percent)
	today, rivals := &player{move: (&battle.Searcher{Effort: battle.FullEffort * *percent / 100}).Move}, &player{move: old.Move}
	var wins, draws int
	for played := 1; played <= *games; played++ {
		g := play(mode.Settings, *seed+uint64(played-1), today, rivals)
		if winners := g.Winners(); len(winners) == 1 && winners[0] == 1 {
			wins++
		} else if g.Snake(1).Alive() || g.Over() && len(winners) == 0 {
			draws++
		}
		if played%10 == 0 || played == *games {
			low, high := wilson(wins, played)
			fmt.Printf("%d wins, %d draws and %d losses: %.0f%% to %.0f%% won\n", wins, draws, played-wins-draws, low, high)
		}
	}
	fmt.Printf("Today's moves took %v, and the past ones %v.\n", today, rivals)
}

// play goes on until snake 1, which is today's, has won or is out.
func play(rules engine.Settings, seed uint64, today, rivals *player) *engine.Game {
	ids := make([]int, *snakes)
	for i := range ids {
		ids[i] = i + 1
	}
	g, err := engine.New(rules, seed, ids)
	if err != nil {
		log.Fatal(err)
	}
	dice, headings := rand.New(rand.NewPCG(seed, 0)), make([]engine.Dir, len(ids))
	for !g.Over() && g.Snake(1).Alive() && g.Tick() < maxTicks {
		for i, s := range g.Snakes() {
			switch {
			case !s.Alive():
			case g.Tick() < *scatter:
				headings[i] = anyFreeWay(g, s, dice)
			case s.ID() == 1:
				headings[i] = today.think(g, s.ID())
			default:
				headings[i] = rivals.think(g, s.ID())
			}
		}
		for i, id := range ids {
			g.Steer(id, headings[i])
		}
		before := lengths(g)
		g.Step()
		for i, s := range g.Snakes() {
			if death, _ := s.Death(); *verbose && before[i] > 0 && !s.Alive() {
				fmt.Printf("seed %d, tick %d, lengths %v: snake %d is out (%s)\n", seed, g.Tick(), before, s.ID(), death.Cause)
			}
		}
	}
	return g
}

func lengths(g *engine.Game) (all []int) {
	for _, s := range g.Snakes() {
		all = append(all, s.Len())
	}
	return all
}

func anyFreeWay(g *engine.Game, s *engine.Snake, dice *rand.Rand) engine.Dir {
	for _, d := range dice.Perm(4) {
		if c := g.Cell(g.Next(s.At(0), engine.Dir(d))); !c.Solid() && c.Segments() == 0 {
			return engine.Dir(d)
		}
	}
	return s.Heading()
}

// wilson returns the 95% interval of a share, in percent.
func wilson(wins, games int) (low, high float64) {
	const z = 1.96
	w, n := float64(wins), float64(games)
	middle, margin := w+z*z/2, z*math.Sqrt(w*(n-w)/n+z*z/4)
	return 100 * (middle - margin) / (n + z*z), 100 * (middle + margin) / (n + z*z)
}
