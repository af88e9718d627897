package text

import (
	"fmt"
	"slices"
	"strings"

	"snake.example/snake/protocol"
)

// edgesWarningMS is how long before the edges first close in that players are warned.
const edgesWarningMS = 5000

// Goal says in a few words how a round is won. It is empty for a server that
// states no goal, or one of a kind that this client doesn't know.
func (l Language) Goal(goal protocol.Goal) string {
	switch goal.Kind {
	case protocol.GoalPoints:
		if goal.Course {
			return l.Say("goal.course", "foods", goal.Points)
		}
		return l.Say("game.first_to", "target", goal.Points)
	case protocol.GoalOutlast:
		return l.Say("game.last_alive")
	case protocol.GoalLength:
		return l.Say("goal.length", "length", goal.Length)
	case protocol.GoalScore:
		return l.Say("goal.score")
	case protocol.GoalEndless:
		return l.Say("goal.endless")
	}
	return ""
}

// GoalRules tells the rest of a goal, in a sentence for each rule that applies.
func (l Language) GoalRules(goal protocol.Goal) string {
	var rules []string
	add := func(applies bool, rule string) {
		if applies {
			rules = append(rules, rule)
		}
	}
	add(goal.Rise != protocol.Rise{}, l.Rise(goal.Rise))
	add(goal.Trails, l.Say("goal.trails"))
	add(goal.Harmless, l.Say("goal.harmless"))
	add(goal.Hunger, l.Say("goal.hunger"))
	add(goal.EdgesEveryTicks > 0, l.Say("goal.edges", "count", goal.EdgesSeconds))
	add(goal.PointsPerTrap > 0, l.Say("goal.traps", "count", goal.PointsPerTrap))
	add(goal.Bonuses != protocol.Bonuses{}, l.Say("goal.bonuses"))
	add(goal.Returns && goal.CrashPercent > 0, l.Say("goal.crash_costs", "percent", goal.CrashPercent))
	add(goal.Returns && goal.Course, l.Say("goal.course_crash"))
	add(goal.Returns && goal.CrashPercent == 0 && !goal.Course, l.Say("goal.returns"))
	add(goal.Seconds > 0 && !goal.Course, l.Say("goal.time_limit", "time", Clock(goal.Seconds*1000)))
	return l.Sentences(rules...)
}

// EdgesWarning counts the last seconds before the edges first close in. It is
// empty at all other times.
func (l Language) EdgesWarning(f *protocol.Frame) string {
	leftMS := (f.Goal.EdgesTick - f.Tick) * f.TickMS
	if f.Goal.EdgesEveryTicks == 0 || leftMS <= 0 || leftMS > edgesWarningMS {
		return ""
	}
	return l.Say("goal.edges_warning", "seconds", (leftMS+999)/1000)
}

// Sentences joins those that are not empty, as this language does.
func (l Language) Sentences(sentences ...string) string {
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), l.Say("common.sentence_separator"))
}

// Clock writes milliseconds as minutes and seconds.
func Clock(ms int) string {
	seconds := max(ms, 0) / 1000
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
