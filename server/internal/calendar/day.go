// Package calendar counts the days of the daily course, which are those of UTC.
package calendar

import (
	"errors"
	"time"
)

const (
	secondsPerDay = 24 * 60 * 60
	// Grace is how long after its day a run may still be finished. It covers a pause or
	// a restart, and is too short to put a run by for mending a streak later.
	Grace = time.Hour
)

// A Day counts from 1 January 1970. The zero Day stands for none.
type Day int

// DayOf returns the day that t falls on.
func DayOf(t time.Time) Day { return Day(t.Unix() / secondsPerDay) }

// Parse reads a date such as 2026-12-25.
func Parse(date string) (Day, error) {
	t, err := time.Parse(time.DateOnly, date)
	if err == nil && DayOf(t) <= 0 {
		err = errors.New("the date is before the first day")
	}
	return DayOf(t), err
}

// End is the midnight that follows d.
func (d Day) End() time.Time { return time.Unix(int64(d+1)*secondsPerDay, 0).UTC() }

// String returns the date, or "" for none.
func (d Day) String() string {
	if d == 0 {
		return ""
	}
	return (d - 1).End().Format(time.DateOnly)
}
