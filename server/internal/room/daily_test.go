package room

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/calendar"
	"snake.example/snake/server/internal/coursetest"
	"snake.example/snake/server/internal/roster"
)

const today, tomorrow = "2026-12-25", "2026-12-26"

var (
	midnight = time.Date(2026, 12, 26, 0, 0, 0, 0, time.UTC)
	noon     = midnight.Add(-12 * time.Hour)
)

// onCourse is a room that waits for ada's first key.
func onCourse(t *testing.T, at time.Time) (*table, *guest) {
	tb := newTable(t, "daily", protocol.Options{})
	tb.now = at
	ada := tb.mustEnter(Entrant{Name: "ada", Player: Hash("ada"), Profile: &roster.Profile{Stored: true}})
	ada.must(&protocol.Ready{})
	return tb, ada
}

// runCourse plays up to that tick, or to the end.
func (g *guest) runCourse(until int) {
	var bot coursetest.Bot
	for g.frame.Phase != protocol.PhaseOver && g.frame.Tick < until {
		tick := g.frame.Tick
		if g.steer(bot.Move(g.frame)); g.frame.Tick == tick {
			g.tb.ticks(1)
		}
	}
}

// crash goes straight on until it does.
func (g *guest) crash() {
	for g.me().Alive {
		g.tb.ticks(1)
	}
}

func (g *guest) finishCourse() protocol.Result {
	g.tb.t.Helper()
	g.runCourse(g.frame.TimeLimit)
	expect(g.tb.t, "foods", g.me().Score, g.frame.Target)
	return g.frame.Results[0]
}

func (tb *table) expectLastResult(day string, unranked protocol.Unranked) {
	tb.t.Helper()
	r := tb.results[len(tb.results)-1]
	expect(tb.t, "the result's day and rank", fmt.Sprint(r.Day, r.Ranked, r.Unranked), fmt.Sprint(day, " ", unranked == "", unranked))
}

func TestARunOfTheDailyCourse(t *testing.T) {
	tb, ada := onCourse(t, noon)
	f := ada.frame
	expect(t, "the start", fmt.Sprintln(f.Phase, f.Day, f.Target, f.Goal.Course, f.Ranked, f.MaxPlayers, len(f.Food)), "waiting 2026-12-25 20 true true 1 1\n")
	_, code := tb.enter(Entrant{Name: "lin"})
	expect(t, "a second player", code, protocol.CodeRoomFull)
	expect(t, "open to quick match", tb.listing.Open, false)
	fan := tb.mustEnter(Entrant{Name: "fan", Watch: true})

	shown := ada.finishCourse()
	entry := tb.results[0].Entries[0]
	tb.expectLastResult(today, "")
	expect(t, "ticks, time, record and rating", fmt.Sprint(shown.Ticks, shown.Millis, shown.Record, shown.Rating, entry.Rating),
		fmt.Sprint(ada.frame.Tick, ada.frame.Tick*150, true, 0, nil))
	expect(t, "the path's ticks", len(entry.Finish.Moves), shown.Ticks)
	expect(t, "the watcher's picture", fan.frame.Equal(ada.frame), true)

	ada.must(&protocol.Ready{})
	expect(t, "the same time is a record", ada.finishCourse().Record, false)

	ada.must(&protocol.Ready{})
	ada.runCourse(50)
	ada.crash()
	crashed := ada.finishCourse()
	tb.expectLastResult(today, "")
	expect(t, "a run with a crash", fmt.Sprint(crashed.Crashes, crashed.Ticks > shown.Ticks+22, crashed.Record, crashed.Death.Cause), "1 true false")

	ada.must(&protocol.Ready{})
	ada.runCourse(50)
	ada.crash()
	ada.must(&protocol.End{})
	shown, entry = ada.frame.Results[0], tb.results[3].Entries[0]
	expect(t, "a run given up", fmt.Sprint(shown.Ticks, shown.Millis, shown.Record, entry.Won, entry.Finish, ada.frame.Winners), "0 0 false false <nil> []")
}

func TestARunThatCrossesMidnightCountsForTheDayItBegan(t *testing.T) {
	tb, ada := onCourse(t, midnight.Add(-10*time.Second))
	walls := slices.Clone(ada.frame.Walls)
	ada.finishCourse()
	tb.expectLastResult(today, "")
	tb.wait(time.Minute)
	expect(t, "the result's day and walls", fmt.Sprint(ada.frame.Day, ada.frame.Walls), fmt.Sprint(today, walls))

	ada.must(&protocol.Ready{})
	expect(t, "the next round", fmt.Sprint(ada.frame.Day, slices.Equal(ada.frame.Walls, walls)), fmt.Sprint(tomorrow, false))
	expect(t, "a new day's first finish is a record", ada.finishCourse().Record, true)
	tb.expectLastResult(tomorrow, "")
}

func TestACourseThatNobodyHasBegunChangesAtMidnight(t *testing.T) {
	_, fresh := onCourse(t, midnight)
	picture := func(f *protocol.Frame) string {
		return fmt.Sprint(f.Day, f.Phase, f.Ranked, f.Walls, f.Food, f.Snakes[0].Body)
	}

	tb, ada := onCourse(t, midnight.Add(-1500*time.Millisecond))
	tb.wait(1499 * time.Millisecond)
	expect(t, "just before", ada.frame.Day, today)
	tb.wait(time.Millisecond)
	expect(t, "while it waits for a key", picture(ada.frame), picture(fresh.frame))

	tb, _ = onCourse(t, midnight.Add(-time.Second))
	tb.now = midnight
	expect(t, "after a restart", picture(tb.restart().join("ada").frame), picture(fresh.frame))

	tb, ada = onCourse(t, midnight.Add(-time.Second))
	tb.now = midnight
	ada.steer(ada.me().Dir)
	expect(t, "for a key that comes before the timer", ada.frame.Day, tomorrow)

	tb = newTable(t, "daily", protocol.Options{})
	tb.now = midnight.Add(-time.Second)
	ada = tb.join("ada")
	expect(t, "a lobby's day", ada.frame.Day, today)
	tb.wait(time.Second)
	expect(t, "in a lobby", fmt.Sprint(ada.frame.Day, ada.frame.Walls), fmt.Sprint(tomorrow, fresh.frame.Walls))
}

func TestASavedRunKeepsItsCourseAndCountsOnlyUntilItsDayCloses(t *testing.T) {
	for _, c := range []struct {
		savedAt  int
		loadedAt time.Time
		unranked protocol.Unranked
	}{
		{100, midnight.Add(calendar.Grace - time.Minute), ""},
		{100, midnight.Add(calendar.Grace - time.Second), protocol.UnrankedLate},
		{100, midnight.AddDate(0, 0, 7), protocol.UnrankedLate},
		{0, midnight.Add(-time.Second), ""},
		{0, midnight, protocol.UnrankedLate},
	} {
		tb, ada := onCourse(t, noon)
		ada.runCourse(c.savedAt)
		saved := ada.save()
		tb.now = c.loadedAt
		tb, back := tb.load(saved)
		expect(t, "the course", fmt.Sprint(back.frame.Day, back.frame.Walls, back.frame.Food), fmt.Sprint(today, ada.frame.Walls, ada.frame.Food))
		expect(t, "known to be late from the start", back.frame.Ranked, c.unranked == "" || c.savedAt > 0 && c.loadedAt.Before(midnight.Add(calendar.Grace)))
		shown := back.finishCourse()
		tb.expectLastResult(today, c.unranked)
		expect(t, "the whole path", len(tb.results[0].Entries[0].Finish.Moves), shown.Ticks)

		back.must(&protocol.Ready{})
		expect(t, "the next round", fmt.Sprint(back.frame.Day, back.frame.Ranked), fmt.Sprint(calendar.DayOf(tb.now).String(), true))
	}
}

func TestARunIsNotKeptForLaterByAPauseOrARestart(t *testing.T) {
	tb, ada := onCourse(t, noon)
	ada.runCourse(100)
	ada.must(&protocol.Pause{})
	tb.now = midnight
	tb = tb.restart()
	ada = tb.join("ada")
	expect(t, "after the restart", fmt.Sprint(ada.frame.Day, ada.frame.Tick, ada.frame.Ranked), fmt.Sprint(today, 100, true))
	tb.wait(calendar.Grace + 5*time.Second)
	expect(t, "an hour on", ada.frame.Unranked, protocol.UnrankedLate)
	ada.must(&protocol.Pause{})
	expect(t, "record", ada.finishCourse().Record, false)
	tb.expectLastResult(today, protocol.UnrankedLate)
}

func TestAHostTakesARoomToTheCourseAndBack(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{Fit: true, MaxPlayers: new(6), Bots: new(3), BotLevel: "2", Map: "ring"})
	tb.now = noon
	ada, lin := tb.join("ada"), tb.join("lin")
	setup := func(change protocol.Setup, want protocol.Code) string {
		t.Helper()
		expect(t, fmt.Sprintf("%+v", change), ada.send(&change), want)
		f := ada.frame
		return fmt.Sprintln(f.Mode, f.Day, f.Speed, f.MaxPlayers, len(f.Snakes), len(f.Walls) > 0, f.Ranked)
	}
	setup(protocol.Setup{Speed: protocol.Hard, Rounds: new(3)}, "")
	setup(protocol.Setup{Mode: "daily", Rounds: new(0)}, protocol.CodeBadOption)
	lin.must(&protocol.Leave{})
	setup(protocol.Setup{Mode: "daily"}, protocol.CodeBadOption)
	setup(protocol.Setup{Mode: "daily", Rounds: new(0), Bots: new(2)}, protocol.CodeBadOption)
	expect(t, "to it", setup(protocol.Setup{Mode: "daily", Rounds: new(0)}, ""), "daily 2026-12-25 normal 1 1 true true\n")
	for _, change := range []protocol.Setup{{Rounds: new(2)}, {Mix: new(true)}, {Teams: new(2)}, {Bots: new(1)}, {Map: new("ring")}} {
		setup(change, protocol.CodeBadOption)
	}
	expect(t, "another speed", setup(protocol.Setup{Speed: protocol.Easy}, ""), "daily 2026-12-25 easy 1 1 true false\n")
	ada.must(&protocol.Ready{})
	ada.must(&protocol.End{})
	tb.expectLastResult(today, protocol.UnrankedOptions)
	tb = tb.restart()
	ada = tb.join("ada")
	expect(t, "from it", setup(protocol.Setup{Mode: "race"}, ""), "race  easy 6 4 false true\n")
}
