package calendar

import "strings"

// MaxDays is how far back a Record goes from its last day.
const MaxDays = 4000

const done, missed = "1", "0"

// A Record is a set of days, as a mark for each from the First on: 1 if it is in the
// set, and 0 if not. It begins and ends with a 1, or is empty.
type Record struct {
	First Day
	Marks string
}

// Only returns the record of one day.
func Only(day Day) Record { return Record{day, done} }

func (r Record) has(day Day) bool {
	i := int(day - r.First)
	return i >= 0 && i < len(r.Marks) && r.Marks[i:i+1] == done
}

// Last is the latest day of a record that is not empty.
func (r Record) Last() Day { return r.First + Day(len(r.Marks)) - 1 }

// Days lists the set in order.
func (r Record) Days() (days []Day) {
	for day := r.First; day <= r.Last(); day++ {
		if r.has(day) {
			days = append(days, day)
		}
	}
	return days
}

func collect(first, last Day, has func(Day) bool) Record {
	first = max(first, last+1-MaxDays)
	var marks strings.Builder
	for day := first; day <= last; day++ {
		if has(day) {
			marks.WriteString(done)
		} else {
			marks.WriteString(missed)
		}
	}
	rest := strings.TrimLeft(marks.String(), missed)
	return Record{last + 1 - Day(len(rest)), strings.TrimRight(rest, missed)}
}

// Union returns the days that are in either.
func (r Record) Union(other Record) Record {
	return collect(min(r.First, other.First), max(r.Last(), other.Last()), func(day Day) bool { return r.has(day) || other.has(day) })
}

// Without returns the days of r that are not gone.
func (r Record) Without(gone func(Day) bool) Record {
	return collect(r.First, r.Last(), func(day Day) bool { return r.has(day) && !gone(day) })
}

// Streak counts the days in a row up to today. Today does not break it before it has ended.
func (r Record) Streak(today Day) (days int) {
	if r.has(today) {
		days++
	}
	for day := today - 1; r.has(day); day-- {
		days++
	}
	return days
}

// BestStreak is the most days in a row.
func (r Record) BestStreak() (days int) {
	for streak := range strings.SplitSeq(r.Marks, missed) {
		days = max(days, len(streak))
	}
	return days
}
