package animation

import (
	"bytes"
	"testing"

	"snake.example/snake/client/internal/text"
	"snake.example/snake/protocol"
)

func TestEachBonusHasAShapeOfItsOwn(t *testing.T) {
	const soon, later = 3, 40
	seen := map[string][]byte{}
	for name, c := range map[string]struct {
		kind  string
		until int
		held  protocol.Held
	}{
		"nothing":       {},
		"golden":        {kind: protocol.FoodGolden, until: later},
		"fading golden": {kind: protocol.FoodGolden, until: soon},
		"shield":        {kind: protocol.FoodShield, until: later},
		"ghost":         {kind: protocol.FoodGhost, until: later},
		"held shield":   {held: protocol.Held{Shield: true}},
		"held ghost":    {held: protocol.Held{GhostUntil: later}},
	} {
		frame := survival(1, 2, 3)
		frame.Mode, frame.TickMS, frame.Phase = "party", 120, protocol.PhasePlaying
		scene := newScene(frame, Script{Language: text.English})
		bare := bytes.Clone(scene.draw(frame, 0).Pix)
		frame.Food = []protocol.Food{{X: 9, Y: 9, Size: 1, Kind: c.kind, Until: c.until}}
		ada := &frame.Snakes[0]
		ada.Alive, ada.Dir, ada.Held, ada.Body = true, protocol.Right, c.held, []protocol.Cell{{X: 5, Y: 3}, {X: 4, Y: 3}, {X: 3, Y: 3}}

		// Only which pixels are painted counts, and not their colours.
		shape := bytes.Clone(scene.draw(frame, 0).Pix)
		for i := range shape {
			shape[i] = min(shape[i]^bare[i], 1)
		}
		for other, earlier := range seen {
			if bytes.Equal(shape, earlier) {
				t.Errorf("%s has the shape of %s", name, other)
			}
		}
		seen[name] = shape
	}
}
