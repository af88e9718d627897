package match

import (
	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

const (
	// A mode's own board is made for up to this many snakes.
	presetSnakes = 8
	// fitSeats is enough for a classroom.
	fitSeats = 32
)

// Fitted returns the rules of one round for up to MaxPlayers snakes, of which the
// largest team has largestTeam, or 0 without teams. It starts from the mode's preset,
// so rules that were fitted before can be fitted again.
func (r Rules) Fitted(snakes, largestTeam int) Rules {
	r.Settings = r.boardFor(snakes)
	r.Settings.Target = r.target(largestTeam)
	return r
}

func (r *Rules) boardFor(snakes int) engine.Settings {
	board := r.Settings
	if r.Fits() {
		fitBoard(&board, new(r.preset().Settings), max(snakes, presetSnakes))
	}
	return board
}

// RankedSeats is how many snakes a round may have, and still be ranked.
func (r *Rules) RankedSeats() int { return r.preset().MaxPlayers }

// Capacity is how many snakes a round's board has room for.
func (r *Rules) Capacity() int {
	if !r.Fits() {
		return r.MaxPlayers
	}
	own := r.preset().Settings
	area, ownArea := r.Settings.Width*r.Settings.Height, own.Width*own.Height
	return (area*presetSnakes + ownArea/2) / ownArea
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
