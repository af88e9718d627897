package scene

import (
	"snake.example/snake/client/internal/board"
	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/palette"
	"snake.example/snake/client/internal/ui"
	"snake.example/snake/protocol"
)

// Preview draws a whole board at the top of r, as large as fits, and returns
// what is left of r below it.
func Preview(c *ui.Canvas, r grid.Rect, f *protocol.Frame) grid.Rect {
	p := board.Picture{Frame: f, Theme: c.Theme}
	if fit := board.Choose(f, c.Theme, r.W, r.H); !fit.Follows {
		if len(f.Snakes) > 0 {
			p.You = f.Snakes[0].ID
		}
		p.Draw(c.Grid, r.X, r.Y, fit)
		return r.Below(fit.H)
	}
	return r.Below(p.DrawSmall(c.Grid, r).H)
}

// MapSample is a map's empty board.
func MapSample(m protocol.MapInfo) *protocol.Frame {
	f := &protocol.Frame{Status: protocol.Status{Width: m.Width, Height: m.Height}, Walls: m.Walls}
	if f.Validate() != nil {
		return &protocol.Frame{Status: protocol.Status{Width: protocol.MinSide, Height: protocol.MinSide}}
	}
	return f
}

// Sample is a posed corner of a game, w by h cells, that shows a mode's look.
func Sample(mode protocol.ModeInfo, w, h int) *protocol.Frame {
	w, h = max(w, 10), max(h, 6)
	f := &protocol.Frame{Status: protocol.Status{Mode: mode.Name, Width: w, Height: h, Wrap: mode.Wrap}}
	at := func(x, y int) protocol.Cell { return protocol.Cell{X: x * (w - 1) / 20, Y: y * (h - 1) / 10} }
	feed := func(c protocol.Cell, size int) { f.Food = append(f.Food, protocol.Food{X: c.X, Y: c.Y, Size: size}) }
	pose(f, at(2, 7), at(6, 7), at(6, 3), at(12, 3))
	if !mode.Solo {
		pose(f, at(18, 6), at(18, 8), at(10, 8), at(10, 6))
	}
	goal := mode.Goals.Normal
	if size := max(palette.Get().Look(mode.Name).SampleFoodSize, 1); !goal.Trails {
		feed(at(16, 4-size), size)
	}
	switch {
	case goal.Trails:
		pose(f, at(0, 5), at(3, 5), at(3, 0), at(19, 0), at(19, 3))
	case goal.PointsPerTrap > 0:
		f.Traps = []protocol.Cell{at(2, 1), at(11, 7), at(17, 9), at(19, 0)}
	case goal.EdgesEveryTicks > 0:
		for y := range h {
			f.Hazards = append(f.Hazards, protocol.Cell{Y: y}, protocol.Cell{X: w - 1, Y: y})
		}
		for x := range w {
			f.Hazards = append(f.Hazards, protocol.Cell{X: x}, protocol.Cell{X: x, Y: h - 1})
		}
	case goal.Bonuses != protocol.Bonuses{}:
		bonus := func(kind string, c protocol.Cell) protocol.Food {
			return protocol.Food{X: c.X, Y: c.Y, Size: 1, Kind: kind}
		}
		f.Food = append(f.Food, bonus(protocol.FoodGolden, at(19, 2)), bonus(protocol.FoodShield, at(3, 2)), bonus(protocol.FoodGhost, at(14, 6)))
	case mode.Endless:
		pose(f, at(0, 3), at(0, 0), at(7, 0))
		feed(at(14, 10), 1)
	}
	return f
}

// pose adds a snake that has crawled from corner to corner.
func pose(f *protocol.Frame, corners ...protocol.Cell) {
	s := protocol.Snake{Seat: protocol.Seat{ID: len(f.Snakes) + 1, Color: len(f.Snakes)}, Alive: true, Body: corners[:1:1]}
	for _, corner := range corners[1:] {
		for head := s.Body[0]; head != corner; head = s.Body[0] {
			switch {
			case head.X < corner.X:
				s.Dir = protocol.Right
			case head.X > corner.X:
				s.Dir = protocol.Left
			case head.Y < corner.Y:
				s.Dir = protocol.Down
			default:
				s.Dir = protocol.Up
			}
			s.Body = append([]protocol.Cell{f.Neighbor(head, s.Dir)}, s.Body...)
		}
	}
	f.Snakes = append(f.Snakes, s)
}
