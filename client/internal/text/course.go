package text

import (
	"strings"
	"time"

	"snake.example/snake/protocol"
)

// CourseRun is what a list says of a run: its time, or else how far it came.
func (l Language) CourseRun(millis, foods int) string {
	if millis > 0 {
		return l.RaceTime(millis)
	}
	return l.Say("course.foods", "count", foods)
}

// Crashes is empty for none.
func (l Language) Crashes(count int) string {
	if count == 0 {
		return ""
	}
	return l.Say("course.crashes", "count", count)
}

// Streak is empty for none.
func (l Language) Streak(days int) string {
	if days == 0 {
		return ""
	}
	return l.Say("course.streak", "count", days)
}

// Gap stands by a ghost's name, and says how far it leads, or if that is negative trails.
func (l Language) Gap(leadMS int) string {
	switch {
	case leadMS > 0:
		return l.Say("course.ahead", "time", l.RaceTime(leadMS))
	case leadMS < 0:
		return l.Say("course.behind", "time", l.RaceTime(-leadMS))
	}
	return l.Say("course.level")
}

// NextCourse counts down in whole minutes, rounded up.
func (l Language) NextCourse(left time.Duration) string {
	if left <= 0 {
		return l.Say("course.new")
	}
	minutes := int((left + time.Minute - 1) / time.Minute)
	return l.Say("course.next", "hours", minutes/60, "minutes", minutes%60)
}

// CourseStatus says where the player stands with today's course.
func (l Language) CourseStatus(today protocol.Daily) string {
	switch you := today.You; {
	case you.Place > 0:
		return l.Say("course.done", "time", l.RaceTime(you.Millis), "place", you.Place, "total", today.Players)
	case you.Ticks > 0:
		return l.Say("game.best_is", "score", l.RaceTime(you.Millis))
	case today.Streak > 0:
		return l.Say("course.keep_streak")
	}
	return l.Say("course.note")
}

// CourseResult is the line to paste into a chat. It is empty until the player has a place.
func (l Language) CourseResult(day protocol.Daily, link string) string {
	if day.You.Place == 0 {
		return ""
	}
	return strings.TrimSpace(l.Say("course.result",
		"day", day.Day, "time", l.RaceTime(day.You.Millis), "place", day.You.Place, "total", day.Players, "streak", day.Streak, "link", link))
}
