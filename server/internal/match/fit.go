package match

import (
	"sort"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

// A mode's own board is made for up to this many snakes.
const presetSnakes = 8

// Fitted returns the rules of one round for that many snakes, of which the largest
// team has largestTeam, or 0 without teams. It starts from the mode's preset, so
// rules that were fitted before can be fitted again.
func (r Rules) Fitted(snakes, largestTeam int) (Rules, *protocol.Error) {
	preset, _ := engine.ModeNamed(r.Name)
	if r.Fits() {
		fitBoard(&r.Settings, &preset.Settings, max(snakes, presetSnakes))
	}
	r.Settings.Target = r.target(largestTeam)
	if r.Settings.Validate(snakes) != nil {
		return Rules{}, r.tooSmall(snakes)
	}
	return r, nil
}

// Fits reports whether the board is sized anew for each round.
func (r *Rules) Fits() bool {
	o := &r.Options
	return o.Fit && o.Map == "" && o.Width == nil && o.Height == nil && !r.Endless && !r.Daily
}

// fitBoard gives each snake as much room and food as it has in a full preset.
func fitBoard(s, preset *engine.Settings, snakes int) {
	scaled := func(n int) int { return (n*snakes + presetSnakes/2) / presetSnakes }
	s.Width, s.Height = widen(preset.Width, preset.Height, scaled(preset.Width*preset.Height))
	s.MinFood, s.FoodChance = scaled(preset.MinFood), min(scaled(preset.FoodChance), 100)
	// There are more rings to close, in the same time.
	s.CloseEvery = preset.CloseEvery * min(preset.Width, preset.Height) / min(s.Width, s.Height)
}

// widen grows a board toward 16:9 until it has that area. So the board for more
// snakes is never smaller on either side.
func widen(width, height, area int) (int, int) {
	// Steps of two keep opposite places on the same checkerboard colour.
	const step = 2
	for width*height < area && height+step <= protocol.MaxSide {
		if 9*width < 16*height && width+step <= protocol.MaxSide {
			width += step
		} else {
			height += step
		}
	}
	return width, height
}

// jointTarget returns the points for a team that take about as long as target does
// for one snake. A plain round ends with its luckiest snake, when the others have
// about two fifths as much.
func jointTarget(target, members int) int { return target + target*max(members-1, 0)*2/5 }

func (r *Rules) tooSmall(snakes int) *protocol.Error {
	s := &r.Settings
	seats := sort.Search(snakes, func(n int) bool { return s.Validate(n+1) != nil })
	if r.Options.Map != "" {
		return badOption("The map %s seats %d, but there are %d snakes. Choose a larger map, or let some watch.", r.Options.Map, seats, snakes)
	}
	return badOption("A %d×%d board seats %d, but there are %d snakes. Choose a larger board, or let some watch.", s.Width, s.Height, seats, snakes)
}
