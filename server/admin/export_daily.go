package admin

import (
	"context"

	"snake.example/snake/protocol"
)

type exportedDaily struct {
	// Days are those that the streak is made of.
	Days     []string         `json:"days"`
	Finishes []exportedFinish `json:"finishes"`
}

type exportedFinish struct {
	// Game is an id in the history.
	Game int64 `json:"game"`
	protocol.Path
}

func (a *Admin) exportDaily(ctx context.Context, t *trail, e *export) error {
	e.Daily = exportedDaily{Days: []string{}, Finishes: []exportedFinish{}}
	for _, g := range t.games {
		if g.Day == 0 {
			continue
		}
		if path, finished, err := a.db.FinishPath(ctx, g.ID); err != nil {
			return err
		} else if finished {
			e.Daily.Finishes = append(e.Daily.Finishes, exportedFinish{g.ID, path})
		}
	}
	record, err := a.db.FinishedDays(ctx, t.person)
	for _, day := range record.Days() {
		e.Daily.Days = append(e.Daily.Days, day.String())
	}
	return err
}
