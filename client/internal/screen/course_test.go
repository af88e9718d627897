package screen

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

const adasResult = "Snake daily 2026-12-25: 4.8 s, #3 of 12, 4-day streak. http://example.org/#today"

// today has ada third, with ghosts that have parted ways by tick 8.
func today() protocol.Daily {
	ghost := func(role protocol.GhostRole, name, moves string, meals ...int) protocol.Ghost {
		ticks := meals[len(meals)-1]
		return protocol.Ghost{Role: role, Name: name, Ticks: ticks, Path: protocol.Path{
			Start: row(4, 9, 3), Moves: moves + strings.Repeat("rdlu", 10)[:ticks-len(moves)], Meals: meals,
		}}
	}
	return protocol.Daily{
		Day: "2026-12-25", SecondsLeft: 4*3600 + 90, URL: "http://example.org", Foods: 3, TickMS: 120, Walls: courseAt(0).Walls,
		Players: 12, Streak: 4, BestStreak: 6, You: protocol.DailyStanding{Place: 3, Ticks: 40, Millis: 4800, Tries: 2},
		Table: []protocol.DailyRow{
			{Place: 1, Name: "小明", Ticks: 30, Millis: 3600}, {Place: 2, Name: "bob", Ticks: 35, Millis: 4200},
			{Place: 3, Name: "ada", Ticks: 40, Millis: 4800, You: true}, {Place: 3, Name: "eve", Ticks: 40, Millis: 4800},
		},
		Ghosts: []protocol.Ghost{
			ghost(protocol.GhostLeader, "小明", "rruuuurrrrrr", 4, 20, 30),
			ghost(protocol.GhostAhead, "bob", "rddddrrrrrrr", 6, 22, 35),
			ghost(protocol.GhostBest, "ada", "uuuuuuurrrrr", 9, 25, 40),
		},
	}
}

// courseAt is a run that goes straight on, and eats on tick 6.
func courseAt(tick int) *protocol.Frame {
	f := game("daily", 30, 20, "ada")
	f.Day, f.Tick, f.Target, f.MaxPlayers = "2026-12-25", tick, 3, 1
	f.Goal = protocol.Goal{Kind: protocol.GoalPoints, Points: 3, Course: true, Returns: true}
	f.Walls, f.Food = slices.Concat(row(22, 3, 5), row(22, 16, 5)), []protocol.Food{{X: 9, Y: 13, Size: 1}}
	f.Snakes[0].Score, f.Snakes[0].Body = min(tick/6, 1), row(4+tick%20, 9, 3)
	if tick == 0 {
		f.Phase = protocol.PhaseWaiting
	}
	return f
}

func courseFinished(ticks int) *protocol.Frame {
	f := inPhase(courseAt(ticks), protocol.PhaseOver)
	f.Snakes[0].Score, f.Winners = 3, []int{1}
	f.Results = []protocol.Result{{ID: 1, Name: "ada", Place: 1, Score: 3, Merit: 3, Ticks: ticks, Millis: 120 * ticks, Crashes: 2, Record: ticks <= 40}}
	return f
}

func courseCrashed() *protocol.Frame {
	f := crashed(courseAt(8), 1, protocol.CauseWall, 0)
	f.Snakes[0].Entry = row(4, 9, 3)
	return f
}

func courseOutOfTime() *protocol.Frame {
	f := withRecord(inPhase(crashed(courseAt(8), 1, protocol.CauseWall, 0), protocol.PhaseOver))
	f.TimeLimit, f.Results[0].Record, f.Results[0].Crashes = f.Tick, false, 1
	return f
}

func coursePoses() []pose {
	return []pose{
		{"daily course", fromMenu("t").then(func(*desk) { time.Sleep(time.Second) })},
		{"a run with ghosts", seated(courseAt(5), courseAt(6), courseAt(8))},
		{"a finished run", seated(courseAt(39), courseFinished(40))},
		{"a crashed run", seated(courseAt(8), courseCrashed())},
		{"a run out of time", seated(courseAt(8), courseOutOfTime())},
	}
}

// withRunsLeft opens the course's page with saves of which one is the run to continue.
func withRunsLeft(d *desk) {
	day, _ := time.Parse(time.DateOnly, today().Day)
	d.answer("saves", protocol.SaveList{Saves: []protocol.SaveInfo{
		{ID: "finished", Mode: "daily", At: day.Add(4 * time.Hour), Practice: true},
		{ID: "another mode", Mode: "pond", At: day.Add(3 * time.Hour)},
		{ID: "latest", Mode: "daily", At: day.Add(2 * time.Hour), Score: 7},
		{ID: "earlier", Mode: "daily", At: day.Add(time.Hour)},
	}})
	fromMenu("t")(d)
}

func courseUses() []use {
	page, finished := fromMenu("t"), seated(courseAt(39), courseFinished(40))
	return []use{
		{"menu/course", fromMenu(""), "t", "Daily course", shows("Today · 2026-12-25")},
		{"course/play", page, "enter", "Enter run", asks(`"mode":"daily"`, `"options":{"private":true}`)},
		{"course/play", finished.and("t"), "enter", "Enter run", sends(&protocol.Ready{})},
		{"course/continue", withRunsLeft, "r", "R continue (7 foods)", asks(`"load":"latest"`)},
		{"course/day", page, "left", "←", shows("Yesterday").and(asks("day=2026-12-24"))},
		{"course/copy", page, "c", "C copy", copies(adasResult)},
		{"course/copy", finished, "c", "C copy", copies(adasResult).and(shows("with the mouse"))},
		{"course/back", page, "esc", "Esc back", shows("Quick race")},
		{"run/give-up", seated(courseAt(8)), "enter", "Enter restart", sends(&protocol.End{})},
		{"play/restart", seated(courseAt(8), courseCrashed()), "enter", "Enter restart", sends(&protocol.End{})},
		{"run/again", finished, "enter", "Enter again", sends(&protocol.Ready{})},
		{"run/table", finished, "t", "T table", shows("Today · 2026-12-25")},
		{"run/leave", finished, "esc", "Esc leave", shows("Quick race")},
	}
}

func TestGhostsAreDrawnAtTheLedTickAndUnderAllElse(t *testing.T) {
	atDesk(t, 80, 24, "en", theme.Theme{ASCII: true}, func(d *desk) {
		d.show(courseAt(5), courseAt(6), courseAt(8))
		d.seesInOrder("1.0 s", "1/3", "++ 小明", "0.2 s ahead", "~~ bob", "level", ":: Your best", "0.4 s behind")
		// The food is at 9,13, where bob's head arrives on tick 9.
		d.sees("~~~~~~:>()")
		d.seat.view.Ahead = 2
		d.sees("~~~~():>", "1.2 s")
	})
}

func TestTheResultWaitsUntilTheServerHasStoredTheRun(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		seated(courseAt(28), courseFinished(29))(d)
		d.sees("Finished in 3.5 s", "New best!")
		d.lacks("Place", "C copy")
		stored := today()
		stored.You, stored.Ghosts = protocol.DailyStanding{Place: 1, Ticks: 29, Millis: 3480}, stored.Ghosts[2:]
		stored.Ghosts[0].Ticks = 29
		d.answer("daily", stored)
		time.Sleep(lastStorePause)
		d.sees("Place 1 of 12 · 4-day streak", "Next course in 4 h 2 min")
		if want := "Snake daily 2026-12-25: 3.5 s, #1 of 12, 4-day streak. http://example.org/#today"; d.result != want {
			t.Errorf("the client would end with %q", d.result)
		}
		d.show(changed(courseAt(0), func(f *protocol.Frame) { f.Round++ }))
		d.sees("Your best", "3.5 s")
		d.lacks("bob")
	})
}

func TestARunIsPlayedWithoutATable(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.answer("daily", []byte("Bad Gateway"))
		d.press("enter", "t")
		d.sees("Enter run")
		seated(courseAt(39), courseFinished(40))(d)
		time.Sleep(2 * lastStorePause)
		d.sees("Finished in 4.8 s", "can't be fetched", "Enter again")
	})
}

func TestTheCourseIsRunOnThisComputerWhenTheServerHasNone(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.Nearby = func(context.Context) (client.Server, error) { return client.Server{}, errors.New("down") }
		d.press("enter", "t")
		d.sees("Today · 2026-12-25")
		d.answer("info", protocol.Info{Protocol: protocol.Subprotocol, Modes: []protocol.ModeInfo{{Name: "race"}}})
		d.press("esc", "t")
		d.sees("too old")
	})
}

func TestAnEndLeadsToAnotherTryAtOnceAndAnUnbegunRunIsNotSaved(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.show(courseAt(8), courseOutOfTime())
		d.press("up", "q", "enter")
		d.show(changed(courseAt(0), func(f *protocol.Frame) { f.Round++ }))
		if d.press("enter", "q"); len(d.seat.sent) != 1 || !sends(&protocol.Ready{})(d) || d.room != nil {
			t.Errorf("sent %v, and shows:\n%s", d.seat.sent, d.look())
		}
	})
}

func TestMidnightUndoesTheMenusTickAndTurnsThePage(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.press("enter", "down")
		d.sees("Daily course · 4 days ✓", "Today is done: 4.8 s, place 3 of 12.")
		d.press("enter")
		d.answer("daily", protocol.Daily{Day: "2026-12-26", SecondsLeft: 86400, Streak: 4})
		time.Sleep(5 * time.Hour)
		d.sees("Today · 2026-12-26", "Be the first!", "keep your streak")
		d.press("esc")
		d.sees("Daily course · 4 days")
		d.lacks("✓")
	})
}

func TestARunThatWaitsThroughMidnightLosesYesterdaysGhosts(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.show(courseAt(0))
		d.sees("bob")
		d.answer("daily", protocol.Daily{Day: "2026-12-26"})
		d.show(changed(courseAt(0), func(f *protocol.Frame) { f.Day = "2026-12-26" }))
		if d.lacks("bob"); !asks("day=2026-12-26")(d) {
			t.Errorf("it asked for %q", d.asked())
		}
	})
}

func TestListsTellARunByItsTime(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.answer("history", protocol.History{Total: 2, Games: []protocol.Game{{Mode: "daily", Score: 3, Millis: 4800}, {Mode: "daily", Score: 2}}})
		d.answer("saves", protocol.SaveList{Saves: []protocol.SaveInfo{{Mode: "daily", Score: 1}}})
		d.press("enter", "5")
		d.seesInOrder("4.8 s", "Daily course", "2 foods")
		d.press("esc", "4")
		d.sees("1 food")
		d.answer("replays", protocol.ReplayList{Replays: []protocol.ReplayInfo{{Mode: "daily", Score: 3, Millis: 4800}}})
		d.press("esc", "6")
		d.seesInOrder("3 foods", "4.8 s")
	})
}
