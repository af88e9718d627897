package botrun

import (
	"context"
	"slices"

	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
	"snake.example/snake/protocol"
)

// A builtIn is one of the server's own bots, seeing only what a frame shows.
// It knows no deadline, since its effort is fixed.
type builtIn struct {
	bot   *bot.Bot
	rules engine.Settings
}

// NewBuiltIn returns a built-in bot for rooms of the given mode.
func NewBuiltIn(level bot.Level, mode engine.Mode) Player {
	return &builtIn{bot: bot.New(level), rules: mode.Settings}
}

func (b *builtIn) Begin(_ context.Context, q Question) error {
	f := q.Frame
	b.rules.Width, b.rules.Height, b.rules.Wrap, b.rules.Walls = f.Width, f.Height, f.Wrap, points(f.Walls)
	return nil
}

func (b *builtIn) Move(_ context.Context, q Question) (protocol.Dir, error) {
	headings := [...]protocol.Dir{engine.Up: protocol.Up, engine.Right: protocol.Right, engine.Down: protocol.Down, engine.Left: protocol.Left}
	f := q.Frame
	position := engine.Position{Tick: f.Tick, Traps: points(f.Traps), Hazards: points(f.Hazards)}
	for _, food := range f.Food {
		position.Food = append(position.Food, engine.Food{At: engine.Point{X: food.X, Y: food.Y}, Size: food.Size})
	}
	for i := range f.Snakes {
		if s := &f.Snakes[i]; s.Alive {
			heading := engine.Dir(slices.Index(headings[:], s.Dir))
			position.Snakes = append(position.Snakes, engine.Placed{ID: s.ID, Body: points(s.Body), Heading: heading, Score: s.Score, Health: s.Health})
		}
	}
	game, err := engine.Arrange(b.rules, 0, position)
	if err != nil {
		return "", faultf(Crash, "can't read the board: %v", err)
	}
	return headings[b.bot.Move(game, q.You)], nil
}

func (*builtIn) End(context.Context, Question) {}
func (*builtIn) Close()                        {}

func points(cells []protocol.Cell) []engine.Point {
	list := make([]engine.Point, len(cells))
	for i, c := range cells {
		list[i] = engine.Point(c)
	}
	return list
}
