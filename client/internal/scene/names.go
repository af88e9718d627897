package scene

import (
	"cmp"
	"slices"

	"snake.example/snake/client/internal/theme"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// named lists the snakes to name on the board. Where each has a plain colour of
// its own, the sidebar does that. A player who is steering gets only the nearest.
func (s *Scene) named(c *ui.Canvas) (ids []int) {
	const nearest, reach = 5, 16
	f := s.Frame
	alike := len(f.Snakes) > theme.Skins || f.Teams > 0
	// A pattern alone is too little to find oneself by.
	if (s.Second.ID != 0 || alike && c.Depth != theme.Rich) && s.Label == "" {
		ids = append(ids, s.You)
	}
	if s.Second.ID != 0 && s.Second.Label == "" {
		ids = append(ids, s.Second.ID)
	}
	if !alike && !s.Distant {
		return ids
	}
	others := slices.DeleteFunc(Standings(f), func(other *protocol.Snake) bool { return len(other.Body)+len(other.Entry) == 0 || s.yours(other.ID) })
	if own := f.Snake(s.You); own != nil && own.Alive && f.Phase == protocol.PhasePlaying {
		away := func(other *protocol.Snake) int {
			x, y := other.Body[0].X-s.Focus.X, other.Body[0].Y-s.Focus.Y
			return max(x, -x, y, -y)
		}
		others = slices.DeleteFunc(others, func(other *protocol.Snake) bool { return !other.Alive || away(other) > reach })
		slices.SortStableFunc(others, func(a, b *protocol.Snake) int { return cmp.Compare(away(a), away(b)) })
		others = others[:min(len(others), nearest)]
	}
	for _, other := range others {
		ids = append(ids, other.ID)
	}
	return ids
}
