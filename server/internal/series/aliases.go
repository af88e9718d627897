package series

import "slices"

// Merge lets merge replace each player whom the table knows.
func (t *Table) Merge(merge func(player *string)) {
	t.Snakes = slices.Clone(t.Snakes)
	for i := range t.Snakes {
		merge(&t.Snakes[i].Who.Player)
	}
}
