package store

import (
	"context"
	"errors"

	"snake.example/snake/server/internal/calendar"
)

// FinishedDays returns the days on which a player has finished the course. They outlast
// the games that Trim drops.
func (s *Store) FinishedDays(ctx context.Context, player string) (calendar.Record, error) {
	return s.read(ctx).finishedDays(player)
}

func (q session) finishedDays(player string) (days calendar.Record, err error) {
	err = q.row(`SELECT first_day, days FROM streaks WHERE player = $1`, player).Scan(&days.First, &days.Marks)
	if errors.Is(err, ErrNotFound) {
		return days, nil
	}
	return days, err
}

// changeDays edits a player's days. The total of games must be locked.
func (q session) changeDays(player string, change func(calendar.Record) calendar.Record) error {
	before, err := q.finishedDays(player)
	switch after := change(before); {
	case err != nil || after == before:
		return err
	case after.Marks == "":
		_, err = q.exec(`DELETE FROM streaks WHERE player = $1`, player)
	default:
		_, err = q.exec(`INSERT INTO streaks VALUES ($1, $2, $3) ON CONFLICT (player) DO UPDATE SET first_day = $2, days = $3`,
			player, int(after.First), after.Marks)
	}
	return err
}

func (q session) dropDays(player string, gone func(calendar.Day) bool) error {
	return q.changeDays(player, func(days calendar.Record) calendar.Record { return days.Without(gone) })
}
