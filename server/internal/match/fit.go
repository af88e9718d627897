package match

import (
	"math"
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
	r.Settings.Target = valueOr(r.Options.Target, jointTarget(preset.Settings.Target, largestTeam))
	if r.Settings.Validate(snakes) != nil {
		return Rules{}, r.tooSmall(snakes)
	}
	return r, nil
}

// Fits reports whether the board is sized anew for each round.
func (r *Rules) Fits() bool {
	o := &r.Options
	return o.Fit && o.Map == "" && o.Width == nil && o.Height == nil && !r.Endless
}

// fitBoard gives each snake as much room and food as it has in a full preset.
func fitBoard(s, preset *engine.Settings, snakes int) {
	scaled := func(n int) int { return (n*snakes + presetSnakes/2) / presetSnakes }
	s.Width, s.Height = preset.Width, preset.Height
	if snakes > presetSnakes {
		s.Width, s.Height = widescreen(scaled(preset.Width*preset.Height), preset.Width, preset.Height)
	}
	s.MinFood, s.FoodChance = scaled(preset.MinFood), min(scaled(preset.FoodChance), 100)
	// There are more rings to close, in the same time.
	s.CloseEvery = preset.CloseEvery * min(preset.Width, preset.Height) / min(s.Width, s.Height)
}

// widescreen returns a board of about that area, as near to 16:9 as the least
// width and height allow.
func widescreen(area, leastWidth, leastHeight int) (width, height int) {
	width = min(max(int(math.Sqrt(float64(area*16/9))), leastWidth), protocol.MaxSide)
	height = min(max((area+width/2)/width, leastHeight), protocol.MaxSide)
	width = min(max((area+height/2)/height, leastWidth), protocol.MaxSide)
	// Opposite places have the same checkerboard colour only if the sum is even.
	if (width+height)%2 == 1 && width < protocol.MaxSide {
		width++
	}
	return width, height
}

// jointTarget returns the points for a team that take about as long as target does
// for one snake. A plain round ends with its luckiest snake, when the others have
// about half as much.
func jointTarget(target, members int) int { return target * (max(members, 1) + 1) / 2 }

func (r *Rules) tooSmall(snakes int) *protocol.Error {
	s := &r.Settings
	seats := sort.Search(snakes, func(n int) bool { return s.Validate(n+1) != nil })
	if r.Options.Map != "" {
		return badOption("The map %s seats %d, but there are %d snakes. Choose a larger map, or let some watch.", r.Options.Map, seats, snakes)
	}
	return badOption("A %d×%d board seats %d, but there are %d snakes. Choose a larger board, or let some watch.", s.Width, s.Height, seats, snakes)
}
