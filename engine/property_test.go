package engine

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

type gameMaker func(t testing.TB, seed uint64) (*Game, *rand.Rand)

func aloneAndInTeams(t *testing.T, test func(*testing.T, gameMaker)) {
	t.Run("alone", func(t *testing.T) { test(t, anyGame) })
	t.Run("in teams", func(t *testing.T) { test(t, anyTeamGame) })
}

func TestSeatOrderNeverChangesWhoSurvives(t *testing.T) { aloneAndInTeams(t, playInTwoOrders) }

func playInTwoOrders(t *testing.T, makeGame gameMaker) {
	collisions := 0
	for seed := range uint64(450) {
		g, random := makeGame(t, seed)
		// Returning snakes draw their places in seat order, so from then on the games differ by luck.
		// So do bonuses, whose crashes have a table in every order.
		g.rules.ReturnAfter, g.rules.BonusEvery = 0, 0
		shuffled := g.Clone()
		for !g.Over() && g.Tick() < 60 {
			random.Shuffle(len(shuffled.snakes), func(i, j int) { shuffled.snakes[i], shuffled.snakes[j] = shuffled.snakes[j], shuffled.snakes[i] })
			for _, s := range g.Snakes() {
				d := wander(g, s, random)
				g.Steer(s.ID(), d)
				shuffled.Steer(s.ID(), d)
			}
			g.Step()
			shuffled.Step()
			for _, s := range g.Snakes() {
				if twin := shuffled.Snake(s.ID()); causeOf(twin) != causeOf(s) || twin.Score() != s.Score() || !slices.Equal(bodyOf(twin), bodyOf(s)) {
					t.Fatalf("seed %d, tick %d: one order gives%v\nand another%v", seed, g.Tick(), draw(g), draw(shuffled))
				}
			}
		}
		expect(t, "the same winners", slices.Equal(g.Winners(), slices.Sorted(slices.Values(shuffled.Winners()))), true)
		for _, s := range g.Snakes() {
			if cause := causeOf(s); cause == HitHead || cause == HitSnake {
				collisions++
			}
		}
	}
	expect(t, "there were collisions to judge", collisions > 300, true)
}

// meddle plays a tick with everything that a room may do between ticks.
func meddle(g *Game, random *rand.Rand) {
	switch id := 1 + random.IntN(10); random.IntN(30) {
	case 0:
		g.Join(id)
	case 1:
		g.Leave(id)
	case 2:
		g.SetAway(id, random.IntN(2) == 0)
	}
	wanderAll(g, random)
}

// The restored game builds its grid afresh, so this also shows that the grid
// which Step keeps up never drifts from the bodies and lists.
func TestASnapshotAndACloneContinueIdentically(t *testing.T) { aloneAndInTeams(t, playWithCopies) }

func playWithCopies(t *testing.T, makeGame gameMaker) {
	for seed := range uint64(180) {
		g, random := makeGame(t, seed)
		for range random.IntN(60) {
			meddle(g, random)
		}
		g.Steer(1, Dir(random.IntN(4)))
		restored, err := Restore(g.Snapshot())
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		games := []*Game{g, restored, g.Clone()}
		for tick := range uint64(60) {
			for _, other := range games[1:] {
				if !bytes.Equal(g.Snapshot(), other.Snapshot()) || !slices.Equal(g.Cells(), other.Cells()) || g.board.area != other.board.area {
					t.Fatalf("seed %d, tick %d: the game is%v\nand its copy%v", seed, g.Tick(), draw(g), draw(other))
				}
			}
			for _, game := range games {
				meddle(game, rand.New(rand.NewPCG(seed, tick)))
			}
		}
	}
}

func TestLivingSnakesAreUnbrokenAndOverlapNothing(t *testing.T) {
	for seed := range uint64(270) {
		g, random := anyGame(t, seed)
		for ; !g.Over() && g.Tick() < 80; meddle(g, random) {
			for _, s := range g.Snakes() {
				body := slices.Compact(bodyOf(s))
				for i, p := range body {
					cell, stacked := g.Cell(p), 1
					if i == len(body)-1 {
						stacked += s.Len() - len(body)
					}
					if cell.Solid() || cell.Food() || !g.rules.PassThrough && g.rules.BonusEvery == 0 && cell.Segments() != stacked || i > 0 && g.board.distance(p, body[i-1]) != 1 {
						t.Fatalf("seed %d, tick %d: snake %d is wrong at %v on%v", seed, g.Tick(), s.ID(), p, draw(g))
					}
				}
			}
		}
	}
}
