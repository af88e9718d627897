package match

import (
	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

// Import returns a match that goes on from the picture of a solo game, and its
// rules. The one snake gets that id.
func Import(f *protocol.Frame, id int, seed uint64) (*Match, Rules, *protocol.Error) {
	rules, refusal := Resolve(f.Mode, f.Speed, protocol.Options{Private: true}, nil)
	if refusal == nil {
		refusal = rules.checkImport(f)
	}
	if refusal != nil {
		return nil, Rules{}, refusal
	}
	game, err := engine.Arrange(rules.Settings, seed, position(f, id))
	if err != nil {
		return nil, Rules{}, protocol.Errorf(protocol.CodeBadSave, "This game can't be imported: %v.", err)
	}
	return Of(rules, game), rules, nil
}

func (r *Rules) checkImport(f *protocol.Frame) *protocol.Error {
	board := &r.Settings
	switch {
	case r.Daily:
		return badOption("A run of %s can't be imported, since a picture doesn't hold its course.", r.Name)
	case !r.Solo:
		return badOption("Only the solo games can be imported, and %s is not one.", r.Name)
	case f.Width != board.Width || f.Height != board.Height:
		return badOption("The board of %s is %d×%d, not %d×%d.", r.Name, board.Width, board.Height, f.Width, f.Height)
	case len(f.Snakes) != 1 || !f.Snakes[0].Alive:
		return protocol.Errorf(protocol.CodeBadSave, "A game to import must have exactly one snake, and a living one.")
	}
	// A room is counted by its cells, so it may hold no more than fits on them. A
	// tail that has just grown lies double.
	if things, cells := len(f.Snakes[0].Body)-1+len(f.Food)+len(f.Traps), f.Width*f.Height; things > cells {
		return protocol.Errorf(protocol.CodeBadSave,
			"This game can't be imported: its %d traps, %d pieces of food and %d segments don't fit on %d cells.",
			len(f.Traps), len(f.Food), len(f.Snakes[0].Body), cells)
	}
	return nil
}

func position(f *protocol.Frame, id int) engine.Position {
	points := func(cells []protocol.Cell) (points []engine.Point) {
		for _, cell := range cells {
			points = append(points, engine.Point(cell))
		}
		return points
	}
	snake := &f.Snakes[0]
	heading, _ := EngineDir(snake.Dir) // a valid frame's living snakes have one
	p := engine.Position{
		Snakes: []engine.Placed{{ID: id, Body: points(snake.Body), Heading: heading, Score: snake.Score, Health: fullHealth}},
		Traps:  points(f.Traps),
	}
	for _, food := range f.Food {
		p.Food = append(p.Food, engine.Food{At: engine.Point{X: food.X, Y: food.Y}, Size: food.Size})
	}
	return p
}
