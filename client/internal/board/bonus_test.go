package board

import (
	"testing"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

func TestEachBonusAndItsEndLookDifferentInEveryTerminal(t *testing.T) {
	const soon, later = 3, 40
	changes := map[string]func(*protocol.Food, *protocol.Held){
		"nothing":         func(*protocol.Food, *protocol.Held) {},
		"golden":          func(f *protocol.Food, _ *protocol.Held) { f.Kind, f.Until = protocol.FoodGolden, later },
		"fading golden":   func(f *protocol.Food, _ *protocol.Held) { f.Kind, f.Until = protocol.FoodGolden, soon },
		"shield":          func(f *protocol.Food, _ *protocol.Held) { f.Kind, f.Until = protocol.FoodShield, later },
		"ghost":           func(f *protocol.Food, _ *protocol.Held) { f.Kind, f.Until = protocol.FoodGhost, later },
		"held shield":     func(_ *protocol.Food, h *protocol.Held) { h.Shield = true },
		"held ghost":      func(_ *protocol.Food, h *protocol.Held) { h.GhostUntil = later },
		"both bonuses on": func(_ *protocol.Food, h *protocol.Held) { h.Shield, h.GhostUntil = true, later },
	}
	for _, look := range []theme.Theme{{}, {ASCII: true}, {Depth: theme.Basic}, colorful, {Depth: theme.Rich, Background: theme.Light}} {
		for _, size := range [][2]int{{50, 15}, {80, 24}, {120, 40}, {130, 44}, {220, 72}} {
			picture := func(change func(*protocol.Food, *protocol.Held)) *grid.Grid {
				f := eightSnakes()
				f.TickMS, f.Food, f.Snakes = 120, []protocol.Food{{X: 6, Y: 4, Size: 1}}, f.Snakes[:2]
				f.Snakes[1].Body = []protocol.Cell{{X: 5, Y: 1}, {X: 4, Y: 1}, {X: 3, Y: 1}, {X: 2, Y: 1}}
				change(&f.Food[0], &f.Snakes[1].Held)
				g, _ := draw(Picture{Frame: f, Theme: look}, size[0], size[1])
				return g
			}
			seen := map[string]*grid.Grid{}
			for name, change := range changes {
				g := picture(change)
				for other, earlier := range seen {
					if !differ(g, earlier) {
						t.Errorf("in %+v at %v, %s looks like %s", look, size, name, other)
					}
				}
				seen[name] = g
			}
			if differ(picture(func(_ *protocol.Food, h *protocol.Held) { h.GhostUntil = soon }), seen["nothing"]) {
				t.Errorf("in %+v at %v, a ghost does not flicker before its end", look, size)
			}
		}
	}
}
