package match

import (
	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

// maxDrawnFood is the largest side of food that a frame may hold. The engine
// allows twice that, but released clients refuse it.
const maxDrawnFood = 8

// appendFood draws food that is too large as four squares, one in each of its
// corners, which together cover the same cells.
func appendFood(drawn []protocol.Food, food engine.Food) []protocol.Food {
	piece := protocol.Food{X: food.At.X, Y: food.At.Y, Size: min(food.Size, maxDrawnFood)}
	if food.Bonus != engine.NoBonus {
		kinds := [...]string{engine.Golden: protocol.FoodGolden, engine.Shield: protocol.FoodShield, engine.Ghost: protocol.FoodGhost}
		piece.Kind, piece.Until = kinds[food.Bonus], food.Until
	}
	drawn = append(drawn, piece)
	if over := food.Size - piece.Size; over > 0 {
		for _, corner := range [...]engine.Point{{X: over}, {Y: over}, {X: over, Y: over}} {
			piece.X, piece.Y = food.At.X+corner.X, food.At.Y+corner.Y
			drawn = append(drawn, piece)
		}
	}
	return drawn
}

// heldBy states when a ghost ends, which unlike the time left needs no word in each step.
func heldBy(snake *engine.Snake, tick int) protocol.Held {
	held := protocol.Held{Shield: snake.Shielded()}
	if left := snake.GhostTicks(); left > 0 {
		held.GhostUntil = tick + left
	}
	return held
}
