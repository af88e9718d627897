package bot

import (
	"flag"
	"testing"

	"snake.example/snake/engine"
)

var duels = flag.Int("duels", 0, "play this many Battlesnake duels between levels, Hard at full effort")

func settingsOf(t testing.TB, mode string) engine.Settings {
	t.Helper()
	m, ok := engine.ModeNamed(mode)
	if !ok {
		t.Fatalf("no mode %q", mode)
	}
	return m.Settings
}

func newGame(t testing.TB, rules engine.Settings, seed, snakes int) *engine.Game {
	t.Helper()
	ids := make([]int, snakes)
	for i := range ids {
		ids[i] = i + 1
	}
	g, err := engine.New(rules, uint64(seed), ids)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// step plays one tick, in which snake 1 is the first bot's, and so on.
func step(g *engine.Game, bots ...*Bot) {
	var dirs [100]engine.Dir
	for i, b := range bots {
		dirs[i] = b.Move(g, i+1)
	}
	for i := range bots {
		g.Steer(i+1, dirs[i])
	}
	g.Step()
}

type tally struct{ wins, draws, losses, ticks, positions, searches, turns int }

// match plays seeded games, and counts them for the first bot.
func match(t testing.TB, rules engine.Settings, firstSeed, games int, bots ...*Bot) (sum tally) {
	for seed := range games {
		g := newGame(t, rules, firstSeed+seed, len(bots))
		for !g.Over() && g.Tick() < 3000 {
			step(g, bots...)
			if s := bots[0].battle; s != nil && s.Turns > 0 && g.Snake(1).Alive() {
				sum.searches, sum.positions, sum.turns = sum.searches+1, sum.positions+s.Positions, sum.turns+s.Turns
			}
		}
		sum.ticks += g.Tick()
		switch winners := g.Winners(); {
		case len(winners) != 1:
			sum.draws++
		case winners[0] == 1:
			sum.wins++
		default:
			sum.losses++
		}
	}
	return sum
}

func hardWithBudget(positions int) *Bot {
	b := New(Hard)
	b.battle.Effort = positions
	return b
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	hard, hardGames, normalGames := hardWithBudget(500), 20, 100
	if *duels > 0 {
		hard, hardGames, normalGames = New(Hard), *duels, *duels
	}
	for _, pair := range []struct {
		strong, weak *Bot
		games        int
	}{{New(Normal), New(Easy), normalGames}, {hard, New(Normal), hardGames}} {
		sum := match(t, settingsOf(t, "battlesnake"), 0, pair.games, pair.strong, pair.weak)
		t.Logf("%v against %v: %d wins, %d draws, %d losses in %d ticks", pair.strong.level, pair.weak.level, sum.wins, sum.draws, sum.losses, sum.ticks)
		if sum.searches > 0 {
			t.Logf("%d positions in %d searches, %.1f turns deep on average", sum.positions, sum.searches, float64(sum.turns)/float64(sum.searches))
		}
		if sum.wins*100 < pair.games*85 {
			t.Errorf("%v won under 85%%", pair.strong.level)
		}
	}
}
