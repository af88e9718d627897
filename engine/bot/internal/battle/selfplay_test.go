package battle

import (
	"encoding/gob"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"snake.example/snake/engine"
)

var (
	lessonsFolder = flag.String("lessons", "", "the folder that self-play adds to, and that training reads")
	playMode      = flag.String("mode", "battlesnake", "the mode of self-play, or of the weights to train")
	playSnakes    = flag.Int("snakes", 4, "snakes in self-play")
	playGames     = flag.Int("games", 200, "games of self-play")
	playEffort    = flag.Int("effort", 600, "the effort in self-play")
	playSeed      = flag.Int("seed", 2_000_000, "the first seed of self-play")
)

const (
	// hindsight is how much a position's worth is taken from what followed
	// rather than from its own search: the λ of TD(λ).
	hindsight            = 0.92
	hindsightWithoutLuck = 0.75 // where no food falls, and games are short
	// A stray move now and then shows what bad positions look like.
	strayPercent = 3
)

// A lesson is a position, and each snake's chance to win from it.
type lesson struct {
	Snapshot []byte
	Chances  [maxSnakes + 1]float64 // by id
	Seed     int                    // of its game
	trust    float64                // in what followed
}

func TestSelfPlay(t *testing.T) {
	if *lessonsFolder == "" {
		t.Skip("a tool, not a check: run it with -lessons FOLDER")
	}
	file, err := os.Create(filepath.Join(*lessonsFolder, fmt.Sprintf("%s-%d-%d", *playMode, *playSnakes, *playSeed)))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	s, encoder := &Searcher{Effort: *playEffort}, gob.NewEncoder(file)
	for seed := *playSeed; seed < *playSeed+*playGames; seed++ {
		for i, l := range selfPlay(s, newGame(t, *playMode, seed, *playSnakes), seed) {
			// Positions that follow each other teach much the same.
			if s.growing || i%3 == seed%3 {
				if err := encoder.Encode(l); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

// selfPlay plays a crowd's game on through its duel, which begins with unequal
// lengths that a duel from the opening seldom has.
func selfPlay(s *Searcher, g *engine.Game, seed int) (lessons []lesson) {
	dice := rand.New(rand.NewPCG(uint64(seed), 0))
	for ; !g.Over() && g.Tick() < 900; g.Step() {
		lessons = append(lessons, steerAll(s, g, dice))
		lessons[len(lessons)-1].Seed = seed
	}
	later := lessons[len(lessons)-1].Chances
	if winners := g.Winners(); len(winners) == 1 {
		clear(later[:])
		later[winners[0]] = 1
	}
	for i, l := range slices.Backward(lessons) {
		for id := range later {
			later[id] = l.trust*later[id] + (1-l.trust)*l.Chances[id]
		}
		lessons[i].Chances = later
	}
	return lessons
}

// steerAll returns the chances as the snakes' own searches see them.
func steerAll(s *Searcher, g *engine.Game, dice *rand.Rand) lesson {
	l, total := lesson{Snapshot: g.Snapshot(), trust: hindsight}, 0.0
	if s.growing {
		l.trust = hindsightWithoutLuck
	}
	for _, each := range living(g) {
		id := each.ID()
		d := s.Move(g, id)
		l.Chances[id] = 1e-4 + searchedChance(s, g, id)
		total += l.Chances[id]
		// With no food to fall, games would be alike unless they began at random.
		strays := dice.IntN(100) < strayPercent || s.growing && g.Tick() < 4
		if stray := engine.Dir(dice.IntN(4)); strays && stray != d && harmless(s, g, id, stray) {
			d, l.trust = stray, 0
		}
		g.Steer(id, d)
	}
	for id := range l.Chances {
		l.Chances[id] /= total
	}
	return l
}

func searchedChance(s *Searcher, g *engine.Game, id int) float64 {
	if s.Turns == 0 {
		s.score = forcedScore(s, g, id)
	} else if s.growing && len(living(g)) > 2 {
		a := &s.arms[rootArm]
		best, _ := a.mostTried()
		return float64(a.won[best]) / float64(a.tries[best]) / (certain + forLiving)
	}
	return 1 / (1 + math.Exp(-float64(s.score)/oddsUnit))
}

// forcedScore searches for a snake that had no choice, and so did not.
func forcedScore(s *Searcher, g *engine.Game, id int) int32 {
	root := s.setUp(g, id)
	s.chooseNetwork()
	s.table, s.budget = make([]entry, 64), math.MaxInt
	return s.enter(&root, 2, -infinite, infinite)
}

func harmless(s *Searcher, g *engine.Game, id int, d engine.Dir) bool {
	root := s.setUp(g, id)
	open := s.open(&root)
	t := turn{position: &root}
	s.foresee(&t, open, 3)
	s.table, s.budget = make([]entry, 64), math.MaxInt
	return s.options(&root, &root.snakes[me], open).has(d) && s.try(&t, choiceOf(me, d), 1, -infinite, infinite) > -decisive
}
