package battle

import (
	"math/rand/v2"
	"testing"

	"snake.example/snake/engine"
)

var variants = []string{"battlesnake", "wrapped", "constrictor"}

func rulesOf(t testing.TB, mode string) engine.Settings {
	t.Helper()
	m, ok := engine.ModeNamed(mode)
	if !ok {
		t.Fatalf("no mode %q", mode)
	}
	return m.Settings
}

func newGame(t testing.TB, mode string, seed, snakes int) *engine.Game {
	t.Helper()
	return gameBy(t, rulesOf(t, mode), seed, snakes)
}

func gameBy(t testing.TB, rules engine.Settings, seed, snakes int) *engine.Game {
	t.Helper()
	g, err := engine.New(rules, uint64(seed), []int{1, 2, 3, 4, 5, 6, 7, 8}[:snakes])
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func living(g *engine.Game) (snakes []*engine.Snake) {
	for _, s := range g.Snakes() {
		if s.Alive() {
			snakes = append(snakes, s)
		}
	}
	return snakes
}

func TestTheSearchPlaysATurnAsTheEngineDoes(t *testing.T) {
	var b, fresh board
	deaths := map[engine.Cause]int{}
	for seed := range 300 {
		dice, rules := rand.New(rand.NewPCG(uint64(seed), 0)), rulesOf(t, variants[seed%3])
		size := [][2]int{{11, 11}, {7, 7}, {16, 8}, {8, 9}}[seed%4]
		rules.Width, rules.Height = size[0], size[1]
		for g := gameBy(t, rules, seed, 2+seed%5); !g.Over(); {
			snakes := living(g)
			p := b.setUp(g, snakes[0].ID())
			var headings plan
			var cornered crew
			for i, s := range snakes {
				options := b.options(&p, &p.snakes[i], b.open(&p))
				if options == 0 {
					cornered |= 1 << i
					// Into its neck, where it can't take another with it.
					for headings[i] = 0; g.Next(s.At(0), headings[i]) != s.At(1); {
						headings[i]++
					}
				}
				for options != 0 {
					if headings[i] = engine.Dir(dice.IntN(4)); options.has(headings[i]) {
						break
					}
				}
				g.Steer(s.ID(), headings[i])
			}
			b.advance(&p, &headings, cornered)
			g.Step()
			for i, s := range snakes {
				got := p.snakes[i]
				if death, dead := s.Death(); dead == (p.alive&(1<<i) != 0) {
					t.Fatalf("seed %d, tick %d: snake %d has the death %+v, but %08b live", seed, g.Tick(), s.ID(), death, p.alive)
				} else if dead {
					deaths[death.Cause]++
				} else if got.at != b.cellAt(s.At(0)) || !b.growing && (int(got.length) != s.Len() || int(got.health) != s.Health()) {
					t.Fatalf("seed %d, tick %d: snake %d is %+v", seed, g.Tick(), s.ID(), got)
				}
			}
			if left := living(g); len(left) > 0 {
				if want := fresh.setUp(g, left[0].ID()); p.bodies != want.bodies || b.open(&p) != fresh.open(&want) {
					t.Fatalf("seed %d, tick %d: the bodies are %x, not %x", seed, g.Tick(), p.bodies, want.bodies)
				}
			}
		}
	}
	if deaths[engine.HitHead] == 0 || deaths[engine.HitSelf] == 0 || deaths[engine.Starved] == 0 {
		t.Errorf("the games had only these deaths: %v", deaths)
	}
}

func TestABitboardSpreadsToTheCellsThatTheEngineMovesTo(t *testing.T) {
	for _, size := range [][2]int{{11, 11}, {16, 8}, {8, 16}, {8, 9}, {7, 7}, {25, 5}, {5, 25}, {42, 3}} {
		for _, wrap := range []bool{false, true} {
			g, err := engine.Arrange(engine.Settings{Width: size[0], Height: size[1], Wrap: wrap, StartLength: 3}, 1, engine.Position{})
			if err != nil {
				t.Fatal(err)
			}
			b := newGrid(g)
			for c := range cell(size[0] * size[1]) {
				if got := b.around(only(c)).and(b.all); got != b.neighbors[c] {
					t.Fatalf("%v, wrap %v: %v spreads to %x, not %x", size, wrap, b.pointAt(c), got, b.neighbors[c])
				}
			}
		}
	}
}
