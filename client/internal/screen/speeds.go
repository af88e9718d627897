package screen

import (
	"slices"

	"snake.example/snake/protocol"
)

// speedsOf lists the speeds that the server has for a mode. The zero mode has those
// that all modes have.
func speedsOf(mode protocol.ModeInfo) []protocol.Speed {
	speeds := []protocol.Speed{protocol.Easy, protocol.Normal, protocol.Hard}
	if mode.Goals.Rising != (protocol.Goal{}) {
		speeds = append(speeds, protocol.Rising)
	}
	return speeds
}

// speedIn returns a speed that was chosen earlier, or Normal if the mode lacks it.
func speedIn(mode protocol.ModeInfo, wanted protocol.Speed) protocol.Speed {
	if slices.Contains(speedsOf(mode), wanted) {
		return wanted
	}
	return protocol.Normal
}

func goalAt(goals protocol.Goals, speed protocol.Speed) protocol.Goal {
	switch speed {
	case protocol.Easy:
		return goals.Easy
	case protocol.Hard:
		return goals.Hard
	case protocol.Rising:
		return goals.Rising
	}
	return goals.Normal
}

// pacedBy returns the mode whose speeds a room can have.
func (c catalog) pacedBy(mode string, plan evening) protocol.ModeInfo {
	if plan.mixed() {
		return protocol.ModeInfo{}
	}
	return c.modeNamed(mode)
}
