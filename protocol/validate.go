package protocol

const (
	// maxListed bounds each list in a frame. Twice the largest board leaves
	// room for stacked hazards and doubled tails.
	maxListed   = 2 * MaxSide * MaxSide
	maxFoodSize = 8
)

// Validate checks what drawing a frame relies on: sizes are within the limits,
// every cell but a Death's is on the board, and a living snake has a head.
// Decode and Apply call it. Its error is an *Error.
func (f *Frame) Validate() error {
	if problem := f.problem(); problem != "" {
		return Errorf(CodeBadMessage, "This frame can't be right: %s.", problem)
	}
	return nil
}

func (f *Frame) problem() string {
	switch {
	case min(f.Width, f.Height) < 1 || max(f.Width, f.Height) > MaxSide:
		return "its board has an impossible size"
	case f.Tick < 0 || f.TickMS < 0:
		return "its time runs backward"
	case max(len(f.Snakes), len(f.Results)) > MaxPlayers || len(f.Food) > maxListed:
		return "it has too many snakes or too much food"
	case !f.holds(f.Traps) || !f.holds(f.Hazards) || !f.holds(f.Walls):
		return "its traps, hazards or walls don't fit on the board"
	case !f.Series.possible() || !possibleTeam(f.Teams):
		return "its series or its teams are past the limits"
	}
	for _, food := range f.Food {
		if !f.Contains(Cell{food.X, food.Y}) || food.Size < 1 || food.Size > maxFoodSize {
			return "its food doesn't fit on the board"
		}
	}
	for i := range f.Snakes {
		switch s := &f.Snakes[i]; {
		case !f.holds(s.Body) || !f.holds(s.Entry):
			return "a snake doesn't fit on the board"
		case s.Alive && (len(s.Body) == 0 || !s.Dir.Valid()):
			return "a living snake has no body or no heading"
		case s.Color < 0 || !possibleTeam(s.Team):
			return "a snake has no such color or team"
		}
	}
	for i := range f.Results {
		if f.Results[i].Color < 0 || !possibleTeam(f.Results[i].Team) {
			return "a snake has no such color or team"
		}
	}
	return ""
}

func (f *Frame) holds(cells []Cell) bool {
	for _, c := range cells {
		if !f.Contains(c) {
			return false
		}
	}
	return len(cells) <= maxListed
}
