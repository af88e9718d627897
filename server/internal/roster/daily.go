package roster

import "snake.example/snake/server/internal/calendar"

// A DayBest is a person's quickest ranked run of the latest course that they have finished.
type DayBest struct {
	Day   calendar.Day `json:"day"`
	Ticks int          `json:"ticks"`
}

// ImproveDay keeps a run if it was finished and is the person's best of its day, and
// says so.
func (p *Profile) ImproveDay(run DayBest) bool {
	best := p.DayBest
	better := run.Ticks > 0 && (run.Day > best.Day || run.Day == best.Day && run.Ticks < best.Ticks)
	if better {
		p.DayBest = run
	}
	return better
}
