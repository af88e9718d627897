package match

import (
	"slices"
	"testing"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

func TestFoodOfAnySizeThatTheEngineAllowsFitsAFrame(t *testing.T) {
	const side = 40
	for size := 1; ; size++ {
		food := engine.Food{At: engine.Point{X: 2, Y: 3}, Size: size}
		game, err := engine.Arrange(engine.Settings{Width: side, Height: side, StartLength: 1}, 1, engine.Position{Food: []engine.Food{food}})
		if err != nil {
			if size <= 16 {
				t.Errorf("the engine no longer takes a side of %d: %v", size, err)
			}
			return
		}
		frame := protocol.Frame{Status: protocol.Status{Width: side, Height: side}, Food: appendFood(nil, food)}
		if err := frame.Validate(); err != nil {
			t.Fatalf("side %d: %v", size, err)
		}
		for i, cell := range game.Cells() {
			x, y := i%side, i/side
			covers := func(f protocol.Food) bool { return f.X <= x && x < f.X+f.Size && f.Y <= y && y < f.Y+f.Size }
			if slices.ContainsFunc(frame.Food, covers) != cell.Food() {
				t.Fatalf("side %d is drawn as %v, which is wrong at %d,%d", size, frame.Food, x, y)
			}
		}
	}
}
