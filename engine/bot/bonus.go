package bot

import "snake.example/snake/engine"

// ghostMargin is how many moves a ghost must have left for a bot to count on it.
const ghostMargin = 4

// noPrize is a cell that no board has.
const noPrize cell = -1

// prize returns the nearest bonus that is worth leaving other food for: one that
// is near, will still be there, and that no other snake gets to first.
func (f *field) prize() cell {
	const furthest = 10
	best, least := noPrize, furthest+1
	for _, food := range f.game.Food() {
		if food.Bonus == engine.NoBonus || food.Bonus == engine.Shield && f.me.Shielded() {
			continue
		}
		c, away := f.cellAt(food.At), distance(&f.rules, f.me.At(0), food.At)
		if away < least && away <= food.Until-f.game.Tick() && !f.anotherIsNearer(c, away) {
			best, least = c, away
		}
	}
	return best
}
