package match

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"

	"snake.example/snake/engine"
)

// LayoutOf stands for all that a map's file decides about a game, so it changes with
// the drawing, but not with comments or line ends. Stored bests are found by it, so
// it must never be worked out in another way.
func LayoutOf(m engine.Map) string {
	numbers := []int{m.Width, m.Height, len(m.Walls)}
	for _, wall := range m.Walls {
		numbers = append(numbers, wall.X, wall.Y)
	}
	for _, start := range m.Starts {
		numbers = append(numbers, start.At.X, start.At.Y, int(start.Heading))
	}
	var drawing []byte
	for _, n := range numbers {
		drawing = binary.AppendVarint(drawing, int64(n))
	}
	sum := sha256.Sum256(drawing)
	return hex.EncodeToString(sum[:8])
}

// Layout is that of the board in play, which a save keeps when its map's file
// changes. It is "" unless a map is all that keeps these rules from being Ordinary.
func (r *Rules) Layout() string {
	bare := Rules{Options: r.Options}
	if bare.Options.Map = ""; r.Options.Map == "" || !bare.Ordinary() {
		return ""
	}
	s := &r.Settings
	return LayoutOf(engine.Map{Width: s.Width, Height: s.Height, Walls: s.Walls, Starts: s.Starts})
}
