package series

import (
	"slices"

	"snake.example/snake/server/internal/orders"
	"snake.example/snake/server/internal/roster"
)

// Amend renames or erases a person, whose points stay. Amended gives each row's name.
func (t *Table) Amend(o *orders.Order, amended func(id int) (shown string)) {
	t.Snakes = slices.Clone(t.Snakes)
	for i := range t.Snakes {
		if r := &t.Snakes[i]; r.Who.Amend(o) {
			r.Name = amended(r.ID)
		}
	}
}

// Roles says whom the standings name.
func (t *Table) Roles() (roles []roster.Role) {
	for _, r := range t.Snakes {
		roles = append(roles, roster.Role{ID: r.ID, Who: r.Who})
	}
	return roles
}
