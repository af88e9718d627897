package bot

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"snake.example/snake/engine"
)

var fitRounds = flag.Int("fit", 0, "improve the duel weights in this many rounds of self-play, and print them")

const (
	fitGames  = 300 // in a round
	fitBudget = 800
	// hindsight is how much a position's worth is taken from what followed
	// rather than from its own search: the λ of TD(λ).
	hindsight = 0.92
	// A stray move now and then shows the fit what bad positions look like.
	strayPercent = 4
	unknowns     = 2 * traitCount
)

// A lesson is a position's traits, by stage, and snake 1's chance to win from it.
type lesson struct {
	traits [unknowns]float64
	chance float64
}

func TestFitDuelWeights(t *testing.T) {
	if *fitRounds == 0 {
		t.Skip("a tool, not a check: run it with -fit ROUNDS")
	}
	b := hardWithBudget(fitBudget)
	var lessons []lesson
	for round := range *fitRounds {
		lessons = lessons[len(lessons)/3:] // older rounds fade
		for game := range fitGames {
			lessons = append(lessons, selfPlay(t, b, 2_000_000+round*fitGames+game)...)
		}
		b.search.duel.weights = fit(lessons)
		t.Logf("round %d, %d positions: %s", round+1, len(lessons), strings.ReplaceAll(fmt.Sprint(b.search.duel.weights), " ", ", "))
	}
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func selfPlay(t *testing.T, b *Bot, seed int) []lesson {
	g, dice := newGame(t, settingsOf(t, "battlesnake"), seed, 2), rand.New(rand.NewPCG(uint64(seed), 0))
	var lessons []lesson
	var trust []float64 // in what followed
	for !g.Over() && g.Tick() < 1000 {
		l, searches, weight := lesson{traits: traitsOf(b, g)}, 0.0, hindsight
		var dirs [2]engine.Dir
		for i, sign := range []float64{1, -1} {
			if dirs[i] = b.Move(g, i+1); b.search.turns > 0 {
				l.chance, searches = l.chance+logistic(sign*float64(b.search.score)/oddsUnit), searches+1
			}
			if d := engine.Dir(dice.IntN(4)); dice.IntN(100) < strayPercent && d != dirs[i] && harmless(b, g, i+1, d) {
				dirs[i], weight = d, 0
			}
		}
		if searches == 0 {
			weight = 1
		}
		l.chance /= max(searches, 1)
		lessons, trust = append(lessons, l), append(trust, weight)
		g.Steer(1, dirs[0])
		g.Steer(2, dirs[1])
		g.Step()
	}
	later := 0.5
	if winners := g.Winners(); len(winners) == 1 {
		later = float64(2 - winners[0])
	}
	for i := len(lessons) - 1; i >= 0; i-- {
		later = trust[i]*later + (1-trust[i])*lessons[i].chance
		lessons[i].chance = later
	}
	return lessons
}

func harmless(b *Bot, g *engine.Game, id int, d engine.Dir) bool {
	b.field.survey(g, g.Snake(id))
	return b.field.assess()[d] < dangerNearHeadOn
}

func traitsOf(b *Bot, g *engine.Game) (staged [unknowns]float64) {
	s := &b.search
	b.field.survey(g, g.Snake(1))
	s.field, s.small, s.budget = &b.field, true, fitBudget
	root := s.setUp(g.Snake(2))
	var edge traits
	s.compare(&root, &edge)
	late := float64(root.stage()) / lastStage
	for i, amount := range edge {
		staged[i], staged[traitCount+i] = float64(amount)*(1-late), float64(amount)*late
	}
	return staged
}

// fit is logistic regression by Newton's method. A penalty holds down weights
// that are large or that differ between the stages without good reason.
func fit(lessons []lesson) (weights [2]traits) {
	const sizePenalty, stagePenalty = 2, 10
	var w [unknowns]float64
	for range 7 {
		var system [unknowns][unknowns + 1]float64
		for n := range lessons {
			l, odds := &lessons[n], 0.0
			for i, x := range &l.traits {
				odds += w[i] * x
			}
			guess := logistic(odds)
			for i, x := range &l.traits {
				if x == 0 {
					continue
				}
				for k, y := range &l.traits {
					system[i][k] += guess * (1 - guess) * x * y
				}
				system[i][unknowns] += (l.chance - guess) * x
			}
		}
		for i := range system {
			twin := (i + traitCount) % unknowns
			system[i][i] += sizePenalty + stagePenalty
			system[i][twin] -= stagePenalty
			system[i][unknowns] -= sizePenalty*w[i] + stagePenalty*(w[i]-w[twin])
		}
		for i, change := range solve(&system) {
			w[i] += change
		}
	}
	for i := range w {
		weights[i/traitCount][i%traitCount] = int32(math.Round(w[i] * oddsUnit * 16))
	}
	return weights
}

// solve is Gauss-Jordan elimination, which needs no pivoting on this system.
func solve(system *[unknowns][unknowns + 1]float64) (x [unknowns]float64) {
	for i := range system {
		for row := range system {
			if row == i {
				continue
			}
			factor := system[row][i] / system[i][i]
			for k := range system[row] {
				system[row][k] -= factor * system[i][k]
			}
		}
	}
	for i := range x {
		x[i] = system[i][unknowns] / system[i][i]
	}
	return x
}
