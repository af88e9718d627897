package e2e

import (
	"testing"

	"snake.example/snake/protocol"
)

// These legs of the tour cover a game night.

func tourGameNight(t *testing.T, s *testServer, p tourist) {
	p.Remember("name", "web")
	p.Use("Game night")
	p.Use("Back", mainMenu)
	p.Use("Game night", "take turns")
	p.Inspect("game-night")
	p.Fill("Room name", "friday")
	p.Pick("Rounds", "3")
	p.Pick("Teams", "2")
	p.Pick("Rivals", "0")
	p.Use("Mix the modes")
	p.Use("Mode: Arena")
	p.Use("Speed: Hard")
	p.Use("Make a room", "never ends")
	p.clickOn(`document.querySelector(".empty .primary")`) // the heading has a Back too
	p.AwaitText("Room name")
	p.Await(fieldIs+` && controls.named("Mode: Arena").checked && !controls.named("Mix the modes").checked`, "Room name", "friday")
	p.Use("Mode: Race")
	p.Pick("Rivals", "2")
	p.Pick("Their level", "1")
	p.Pick("Rivals", "0")
	p.Use("Private: only people with the link can find it")
	p.Use("Map")
	p.Use("Map: Cross")
	p.Use("Make a room", "ROUND 1 OF 3", "First team to", "A team has nobody in it")
	p.Use("Start now", "too few players for 2 teams")
	p.Eval(`document.getElementById("notices").replaceChildren()`)

	room := p.Eval(`location.pathname.slice(3)`)
	bob := s.Join(room, bobJoins)
	if f := bob.Frame; !f.Fit || f.Speed != protocol.Hard || f.Map != "cross" {
		t.Errorf("the room is %+v", f.Status)
	}
	p.Use("Open the big screen")
	p.AwaitTab("/tv/" + room)
	together := func(f *protocol.Frame) bool { return f.Snakes[0].Team == f.Snakes[1].Team }
	p.Use("Move: bob", "Move here")
	p.Inspect("teams")
	p.Use(p.Eval(`document.querySelector(".teams .primary").ariaLabel`))
	bob.AwaitFrame("the move", together)
	p.Use("Deal the teams evenly")
	bob.AwaitFrame("the deal", func(f *protocol.Frame) bool { return !together(f) })
	p.Use("Arrange the teams")

	p.Use("Manage the room")
	p.Pick("Map", "")
	p.Pick("Rounds", "0")
	p.Pick("Teams", "0")
	p.Use("Mix the modes")
	p.Use("Apply")
	bob.AwaitFrame("plain rounds", func(f *protocol.Frame) bool { return f.Series == nil && f.Teams == 0 && f.Map == "" && f.Mix })
	p.Use("Close")

	p.Use("Your colour")
	p.Await(`controls.named("Your colour: 25")`)
	p.Inspect("colours")
	p.Use("Your colour: 25")
	bob.AwaitFrame("the colour", func(f *protocol.Frame) bool { return snakeNamed(f, "web").Color == 24 })
	p.Await(noDialog+" && "+settingIs, "color", "24")

	p.Use("Two on one keyboard", "WASD")
	p.Inspect("second")
	p.Fill("Second player's name", "kim")
	p.Use("Join")
	p.Await(noDialog)
	p.Use("Menu")
	p.Use("Two on one keyboard", "Arrows")
	p.Use("Leave: kim")
	p.Use("Menu")
	p.Use("Open the big screen")
	p.AwaitTab("/tv/" + room)
	p.Use("Use as a controller", "Find this colour")
	p.Inspect("controller")
	p.Use("Menu")
	p.Use("Show the board")
	p.Await(`location.search === "" && !document.querySelector(".controller")`)
}

func tourSeries(_ *testing.T, s *testServer, p tourist) {
	p.Remember("name", "web")
	bob := s.Join("otter", bobJoins+`,"mode":"tron","options":{"tick_ms":20,"countdown":0,"fit":true}`)
	p.Open(s.URL+"/r/otter", "I'm ready")
	bob.AwaitFrame("web", func(f *protocol.Frame) bool { return snakeNamed(f, "web") != nil })
	bob.Send(`{"type":"promote","id":%d}`, snakeNamed(bob.Frame, "web").ID)
	if p.AwaitText("Change the game"); !p.keyboard {
		p.Use("Change the game")
	}
	p.Pick("Map", "pillars")
	p.Pick("Rounds", "25")
	p.Pick("Teams", "2")
	p.Pick("Teams", "0")
	p.Use("Mix the modes")
	p.Use("Mix the modes")
	p.Pick("Rivals", "0")
	p.Use("Apply", "ROUND 1 OF 25")
	p.Use("Start now", "Next: Tron in")
	p.Use("Hold the next round", "The host is holding")
	p.Inspect("series")
	p.Use("Go on with the series", "Next: Tron in")
	p.Use("Hold the next round", "The host is holding")
	p.Use("End the series", "Whoever leads")
	p.Use("End the series", "FINAL STANDINGS", "champion")
	p.Inspect("podium")
	p.Use("This room's leaders")
	p.Await(`document.querySelector("dialog[open]")?.innerText.includes("bob")`)
	p.Keys("Escape")
	p.Await(noDialog)
	bob.Send(`{"type":"ready"}`)
	p.LetResultSettle()
	p.Use("New series", "Hold the next round")
	p.ExpectNoComplaints()
}
