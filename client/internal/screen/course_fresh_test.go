package screen

import (
	"slices"
	"strings"
	"testing"
	"time"

	"snake.example/snake/client"
	"snake.example/snake/protocol"
)

func emptyDay() protocol.Daily {
	return protocol.Daily{Day: today().Day, SecondsLeft: today().SecondsLeft}
}

func (d *desk) dayRequests() int {
	d.look()
	return len(slices.DeleteFunc(d.asked(), func(request string) bool { return !strings.Contains(request, "/daily") }))
}

func TestARunGetsNewGhostsUntilItsFirstKeyAndThenKeepsThem(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.answer("daily", emptyDay())
		d.show(courseAt(0))
		d.answer("daily", today())
		d.lacks("bob")
		time.Sleep(courseRefresh)
		d.sees("bob")

		later := today()
		later.Ghosts[1].Name = "eve"
		d.answer("daily", later)
		d.show(courseAt(1))
		d.sees("eve")
		asked := d.dayRequests()
		if time.Sleep(time.Minute); d.dayRequests() != asked {
			t.Errorf("a running try asked for %q", d.asked())
		}
	})
}

func TestAResultKeepsTheGhostsThatWereRacedAndFollowsTheTable(t *testing.T) {
	atDesk(t, 200, 60, "en", rich, func(d *desk) {
		before, after := today(), today()
		before.Ghosts, after.Ghosts = before.Ghosts[1:2], after.Ghosts[2:]
		before.Ghosts[0].Name = "raced"
		d.answer("daily", before)
		d.show(courseAt(39))
		d.answer("daily", after)
		seated(courseFinished(40))(d)
		d.sees("raced", "Place 3 of 12")
		d.lacks("Your best")

		after.Players++
		d.answer("daily", after)
		time.Sleep(courseRefresh)
		d.sees("Place 3 of 13")
		d.answer("daily", []byte("Bad Gateway"))
		time.Sleep(courseRefresh)
		d.sees("Place 3 of 13")
	})
}

func TestTheCoursesPageFollowsTheTableWhileItIsSeen(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.answer("daily", emptyDay())
		d.press("enter", "t")
		d.answer("daily", today())
		d.sees("Be the first!")
		time.Sleep(courseRefresh)
		d.sees("bob")
		d.answer("daily", []byte("Bad Gateway"))
		time.Sleep(courseRefresh)
		d.sees("bob")
		d.press("esc")
		asked := d.dayRequests()
		if time.Sleep(time.Minute); d.dayRequests() != asked {
			t.Errorf("the menu asked for %q", d.asked())
		}
	})
}

func TestTheLineToBePrintedFollowsTheTable(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.press("enter", "t")
		if d.sees("bob"); d.result != "" {
			t.Errorf("someone who only looked would end with %q", d.result)
		}
		d.press("c", "esc")
		later := today()
		later.Players++
		d.answer("daily", later)
		time.Sleep(courseRefresh)
		if d.sees("of 13"); !strings.Contains(d.result, "#3 of 13") {
			t.Errorf("the client would end with %q", d.result)
		}
	})
}

func TestYesterdaysRunIsNotOfferedAsTodays(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		day, _ := time.Parse(time.DateOnly, today().Day)
		d.answer("saves", protocol.SaveList{Saves: []protocol.SaveInfo{{ID: "old", Mode: "daily", At: day.Add(-time.Minute)}}})
		d.press("enter", "t")
		d.sees("bob")
		d.lacks("R continue")
	})
}

func TestOnlyADirectionSetsOffAContinuedRun(t *testing.T) {
	for _, f := range []*protocol.Frame{courseAt(8), courseCrashed()} {
		atDesk(t, 80, 24, "en", rich, func(d *desk) {
			d.show(inPhase(f, protocol.PhaseWaiting))
			d.room.trip.join.Load = "a save"
			d.sees("Press a direction to start")
			d.lacks("Enter restart")
			if d.press("enter", "r", "up"); len(d.seat.sent) > 0 || !steers(protocol.Up)(d) {
				t.Errorf("sent %v, and steered %v", d.seat.sent, d.seat.steered)
			}
		})
	}
}

func TestASharedLinkOpensTheCoursesPage(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.stack, d.Course = nil, true
		d.begin()
		d.sees("Today · 2026-12-25")
		d.press("esc")
		d.sees("Quick race")

		d.Connect = func(address client.Address) client.Server { return client.Server{Address: address, Dial: d.dial} }
		(&rooms{app: d.App}).connect("example.org:81/#today")
		d.sees("Today · 2026-12-25", "example.org:81")
	})
}

func TestACoursesRoomOffersOnlyWhatCanWork(t *testing.T) {
	atDesk(t, 100, 30, "en", rich, func(d *desk) {
		d.show(changed(inPhase(courseAt(0), protocol.PhaseLobby), func(f *protocol.Frame) { f.Private = false }))
		d.sees("Invite friends to watch")
		d.press("m")
		d.sees("Speed", "Apply")
		d.lacks("Rounds", "Teams", "Map", "second player")
		d.press("right")
		d.sees("Rounds", "Teams", "Map")
	})
}

func TestEndingARunPromisesNoScore(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.show(courseAt(8))
		if question := d.room.endQuestion(); !strings.Contains(question, "no time and no place") {
			t.Errorf("it asks %q", question)
		}
	})
}

func TestWhoeverIsForgottenIsLeftNoSaveStreakOrResult(t *testing.T) {
	atDesk(t, 80, 24, "en", rich, func(d *desk) {
		d.show(courseAt(8))
		d.result, d.seat.view.Err = adasResult, protocol.Errorf(protocol.CodeForgotten, "All is erased.")
		d.sees("All is erased.")
		d.lacks("may have")
		d.press("esc")
		d.sees("Daily course")
		if d.lacks("4 days"); d.result != "" {
			t.Errorf("the client would end with %q", d.result)
		}
	})
}
