package tournament

import (
	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
)

// BuiltIn returns the built-in bot of a level as a function of a frame and its own
// snake's id, so that it can take a seat in a room as other entrants do. It is for
// one game at a time, and returns "" for a frame that it can't read.
func BuiltIn(level bot.Level) func(frame *protocol.Frame, you int) protocol.Dir {
	mind := bot.New(level)
	return func(frame *protocol.Frame, you int) protocol.Dir {
		game, err := gameShown(frame)
		if err != nil {
			return ""
		}
		return match.WireDir(mind.Move(game, you))
	}
}

func gameShown(f *protocol.Frame) (*engine.Game, error) {
	mode, _ := engine.ModeNamed(f.Mode) // without one, Arrange refuses the settings
	rules := mode.Settings
	rules.Width, rules.Height, rules.Wrap, rules.Walls = f.Width, f.Height, f.Wrap, points(f.Walls)
	position := engine.Position{Tick: f.Tick, Traps: points(f.Traps), Hazards: points(f.Hazards)}
	for _, food := range f.Food {
		position.Food = append(position.Food, engine.Food{At: engine.Point{X: food.X, Y: food.Y}, Size: food.Size})
	}
	for i := range f.Snakes {
		if s := &f.Snakes[i]; s.Alive {
			heading, _ := match.EngineDir(s.Dir)
			position.Snakes = append(position.Snakes, engine.Placed{ID: s.ID, Body: points(s.Body), Heading: heading, Score: s.Score, Health: s.Health})
		}
	}
	return engine.Arrange(rules, 0, position)
}

func points(cells []protocol.Cell) []engine.Point {
	list := make([]engine.Point, len(cells))
	for i, cell := range cells {
		list[i] = engine.Point(cell)
	}
	return list
}
