package calendar

import (
	"fmt"
	"testing"
	"time"
)

func TestADayIsUTCsInEveryZone(t *testing.T) {
	day := DayOf(time.Date(2026, 12, 26, 7, 59, 59, 0, time.FixedZone("Shanghai", 8*60*60)))
	if parsed, err := Parse("2026-12-25"); day.String() != "2026-12-25" || parsed != day || err != nil || DayOf(day.End()) != day+1 {
		t.Errorf("got %s, which ends at %s; parsed %s, %v", day, day.End(), parsed, err)
	}
	for _, date := range []string{"", "today", "2026-02-30", "2026-1-2", "1970-01-01", "1969-12-31", "0000-01-01"} {
		if _, err := Parse(date); err == nil {
			t.Errorf("%q passes for a day", date)
		}
	}
}

func TestAStreakIsAliveUntilTodayHasEnded(t *testing.T) {
	var r Record
	for _, day := range []Day{108, 101, 103, 102, 107, 107} {
		r = r.Union(Only(day))
	}
	got := fmt.Sprint(r.Marks, " ", r.BestStreak(), r.Streak(103), r.Streak(107), r.Streak(108), r.Streak(109), r.Streak(110))
	if want := "11100011 3 3 1 2 2 0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if rest := r.Without(func(day Day) bool { return day < 104 || day == 108 }); rest != Only(107) {
		t.Errorf("the rest is %+v", rest)
	}
	if late := r.Union(Only(107 + MaxDays)); late.First != 108 || len(late.Marks) != MaxDays {
		t.Errorf("after %d days, it has %d from day %d", MaxDays, len(late.Marks), late.First)
	}
}
