package rival_test

import (
	"testing"

	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
)

func TestRivalsAndBotsUseBonuses(t *testing.T) {
	at := func(x, y int) engine.Point { return engine.Point{X: x, Y: y} }
	// A long snake crawls down between the player and its food.
	barrier := engine.Placed{ID: 2, Heading: engine.Down}
	for y := 39; y >= 0; y-- {
		barrier.Body = append(barrier.Body, at(10, y))
	}
	for _, c := range []struct {
		name   string
		food   []engine.Food
		others []engine.Placed
		ticks  int
		score  int
	}{
		{"gold before nearer food", []engine.Food{{At: at(5, 28)}, {At: at(7, 34), Bonus: engine.Golden, Until: 50}}, nil, 7, 5},
		{"no gold that will be gone", []engine.Food{{At: at(5, 27)}, {At: at(7, 34), Bonus: engine.Golden, Until: 4}}, nil, 4, 1},
		{"through a snake as a ghost", []engine.Food{{At: at(6, 30), Bonus: engine.Ghost, Until: 50}, {At: at(11, 30)}}, []engine.Placed{barrier}, 7, 2},
	} {
		for name, p := range map[string]player{"a rival": ofLevel(12, 1), "normal": ofBot(bot.Normal), "hard": ofBot(bot.Hard)} {
			rules := rulesOf(t, "party")
			rules.Height, rules.FoodPerSnake = 60, false
			g, err := engine.Arrange(rules, 1, engine.Position{Snakes: append([]engine.Placed{row(1, 5, 30, 3)}, c.others...), Food: c.food})
			if err != nil {
				t.Fatal(err)
			}
			for range c.ticks {
				g.Steer(1, p(g, 1))
				g.Step()
			}
			if got := g.Snake(1).Score(); got != c.score {
				t.Errorf("%s: %s has %d points, want %d", c.name, name, got, c.score)
			}
		}
	}
}
