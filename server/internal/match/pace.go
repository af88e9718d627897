package match

import (
	"strings"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

// CheckSpeed refuses a speed that does not exist, or that the mode does not have.
func CheckSpeed(mode engine.Mode, speed protocol.Speed) *protocol.Error {
	switch {
	case speed == protocol.Rising && !rises(mode):
		var others []string
		for _, other := range engine.Modes() {
			if rises(other) {
				others = append(others, other.Name)
			}
		}
		return clash(protocol.ReasonNoRising, "The speed rising is only for the modes %s. For %s, choose easy, normal or hard.",
			strings.Join(others, ", "), mode.Name)
	case speed != protocol.Rising && speed != protocol.Easy && speed != protocol.Normal && speed != protocol.Hard:
		return badOption("There is no speed %q. Choose easy, normal or hard, or in a classic rising.", protocol.CleanName(string(speed)))
	}
	return nil
}

func rises(mode engine.Mode) bool { return mode.Rise != engine.Rise{} }

// firstTickMS is the tick with which a mode begins at a speed that it has.
func firstTickMS(mode engine.Mode, speed protocol.Speed) int {
	if speed == protocol.Rising {
		return mode.Rise.StartMS
	}
	return mode.TickMS * tickPercent(speed) / 100
}

// tickPercent returns a steady speed's tick as a share of the Normal one.
func tickPercent(speed protocol.Speed) int {
	switch speed {
	case protocol.Easy:
		return 150
	case protocol.Hard:
		return 60
	}
	return 100
}

// GoalAt returns a mode's own goal at a speed, or the zero Goal if it lacks that speed.
func GoalAt(mode engine.Mode, speed protocol.Speed) protocol.Goal {
	if CheckSpeed(mode, speed) != nil {
		return protocol.Goal{}
	}
	mode.TickMS = firstTickMS(mode, speed)
	return (&Rules{Mode: mode, Speed: speed}).Goal()
}

// rise is zero at a steady speed. The option tick_ms moves its start, and its floor in proportion.
func (r *Rules) rise() protocol.Rise {
	if r.Speed != protocol.Rising {
		return protocol.Rise{}
	}
	floor := max(r.TickMS*r.Rise.FloorMS/r.Rise.StartMS, protocol.MinTickMS)
	return protocol.Rise{StartMS: r.TickMS, FloorMS: floor, Points: r.Rise.Points}
}

// tickMSAt returns the tick once a snake has that score.
func (r *Rules) tickMSAt(score int) int {
	if r.Speed != protocol.Rising {
		return r.TickMS
	}
	rise := r.rise()
	// The rate of ticks grows evenly, so the first points are felt, and the last ask little more.
	score = min(score, rise.Points)
	return rise.StartMS * rise.FloorMS * rise.Points / (rise.FloorMS*(rise.Points-score) + rise.StartMS*score)
}

// A pace is a tick that has quickened, and holds from the tick Since, Millis into
// the match. It is zero while the rules' own tick holds.
type pace struct {
	TickMS int `json:"tick_ms"`
	Since  int `json:"since"`
	Millis int `json:"millis"`
}

func (p pace) possible(tick int) bool {
	return p == pace{} || p.TickMS >= protocol.MinTickMS && p.TickMS <= protocol.MaxTickMS && p.Since >= 0 && p.Since <= tick && p.Millis >= 0
}

func (m *Match) tickMS() int {
	if m.pace.TickMS == 0 {
		return m.rules.TickMS
	}
	return m.pace.TickMS
}

// Period is the time from the latest tick to the next.
func (m *Match) Period() time.Duration { return time.Duration(m.tickMS()) * time.Millisecond }

func (m *Match) playedMS() int { return m.pace.Millis + (m.Tick()-m.pace.Since)*m.tickMS() }

// quicken follows a snake's score. The pace never drops, even if that snake leaves.
func (m *Match) quicken(score int) {
	if tickMS := m.rules.tickMSAt(score); tickMS < m.tickMS() {
		m.pace = pace{TickMS: tickMS, Since: m.Tick(), Millis: m.playedMS()}
	}
}

func (m *Match) drawPace(f *protocol.Frame) {
	if m.pace != (pace{}) {
		f.TickMS, f.PaceTick, f.PaceMillis = m.pace.TickMS, m.pace.Since, m.pace.Millis
	}
}
