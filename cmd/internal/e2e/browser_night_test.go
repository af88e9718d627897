package e2e

import (
	"fmt"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

// calmRace is a round in which no snake crashes for a long while.
const calmRace = `"wrap":true,"countdown":0,"bots":0,"target":10000,"tick_ms":100,"width":60,"height":40`

// inSight is an expression for whether an element can be seen without scrolling.
func inSight(selector string) string {
	return fmt.Sprintf(`scrollY === 0 && document.querySelector(%q) !== null && %s`, selector, touchable(selector))
}

func TestAGameNightTakesFourChoicesFromTheFrontPage(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	page.Remember("color", "20")
	page.Act("Game night")
	page.Act("Make a room")
	page.Act("Open the big screen")
	room := page.Eval(`location.pathname.slice(3)`)
	page.AwaitTab("/tv/" + room)
	bob := s.Join(room, bobJoins)
	page.Act("Start now")
	f := bob.AwaitPhase(protocol.PhaseCountdown)
	if f.Series == nil || f.Series.Rounds != 5 || !f.Mix || f.MaxPlayers != 32 || snakeNamed(f, "web").Color != 20 || f.Snake(bob.You).Benched {
		t.Errorf("the room is %+v, with %+v", f.Status, f.Snakes)
	}
	page.AwaitText("Round 1 of 5")
	page.ExpectNoComplaints()
}

func TestAPhoneWaitsInLineAndThenFindsItselfAmong32(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPhone(t, s.URL)
	host := s.Join("otter", `"name":"ada","steps":true,"mode":"tron","options":{"fit":true,"rounds":2,"countdown":1,"tick_ms":30}`)
	var last *player
	for i := range 31 {
		last = s.Join("otter", `"name":"guest %d","steps":true`, i)
	}
	page.goToRoom("otter")
	page.AwaitText("You are next in line")
	last.Send(`{"type":"leave"}`)
	page.AwaitText("I'm ready", "0 of 32 ready")
	page.Await("%s", inSight(".standings .own"))

	// The moment is short, so the page itself looks.
	page.Eval(`new MutationObserver(() => {
		const [goal, board] = [".goal", ".stage canvas"].map(part => document.querySelector(part).getBoundingClientRect());
		window.goalIsBelow ??= goal.height > 0 && goal.top >= board.bottom && goal.bottom <= innerHeight;
	}).observe(document.querySelector(".game"), { attributeFilter: ["data-phase"] })`)
	host.Send(`{"type":"start"}`)
	host.AwaitPhase(protocol.PhaseOver)
	host.Send(`{"type":"end"}`)
	decided := host.AwaitFrame("the champion", func(f *protocol.Frame) bool { return f.Series.Champions != nil })
	page.AwaitText("FINAL STANDINGS")
	if page.Eval("goalIsBelow") != "true" {
		t.Error("in the countdown the goal is hidden, or covers the board")
	}
	page.Await(`document.querySelectorAll(".table li").length === 32 && %s`, inSight(".own-place"))
	for _, standing := range decided.Series.Standings {
		if standing.Name == "web" {
			mustMatch(t, page.TextOf(".table .own"), fmt.Sprintf(`^%d web you \+%d %d$`, standing.Place, standing.Gained, standing.Points))
			mustMatch(t, page.TextOf(".own-place"), fmt.Sprintf(`^%d of 32 in the series · %d point`, standing.Place, standing.Points))
		}
	}

	host.Send(`{"type":"setup","rounds":0,"teams":4}`)
	page.AwaitText("You are in Team")
	host.Send(`{"type":"start"}`)
	page.AwaitText("Play again")
	mustMatch(t, page.TextOf(".numbers"), `Place [1-4] of 4`)
	page.Await(`document.querySelectorAll(".standings .team").length === 4 && %s`, inSight(".standings .own"))
	page.ExpectNoComplaints()
}

func TestAControllerSteersAsTheBigScreenShowsIt(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startBrowser(t)
	page.Call("Emulation.setTouchEmulationEnabled", fields{"enabled": true}, nil)
	page.holdPhone(390, 664)
	// As on plain HTTP.
	page.Call("Page.addScriptToEvaluateOnNewDocument", fields{"source": `
		delete Navigator.prototype.wakeLock;
		navigator.vibrate = (pattern) => (window.buzzes ??= []).push(pattern[0]);
		const { send } = WebSocket.prototype;
		WebSocket.prototype.send = function (text) { text.includes('"turn"') && (window.turn = text); send.call(this, text) }`}, nil)
	ada := s.Join("otter", `"name":"ada","options":{%s,"teams":2}`, calmRace)
	page.Enter(s.URL+"/r/otter?pad", "web")
	page.AwaitText("Team Gold", "I'm ready")
	page.Reload("Team Gold", "I'm ready")
	page.Await(`location.search === "?pad" && document.querySelector("video")?.paused === false`)
	ada.Send(`{"type":"start"}`)
	ada.AwaitPhase(protocol.PhasePlaying)
	page.AwaitText("of 2")
	if page.Eval(`document.querySelector(".stage > canvas").checkVisibility()`) != "false" {
		t.Error("a controller shows the board")
	}

	strokes := map[protocol.Dir][2]int{protocol.Up: {0, -1}, protocol.Down: {0, 1}, protocol.Left: {-1, 0}, protocol.Right: {1, 0}}
	clockwise := map[protocol.Dir]protocol.Dir{protocol.Up: protocol.Right, protocol.Right: protocol.Down, protocol.Down: protocol.Left, protocol.Left: protocol.Up}
	for _, size := range [][2]int{{390, 664}, {844, 390}} {
		page.holdPhone(size[0], size[1])
		page.Await(`innerWidth === %d && %s`, size[0], touchable(".hub"))
		var x, y int
		_, _ = fmt.Sscan(page.Eval(`(r => [r.x + r.width / 2 | 0, r.y + r.height / 2 | 0].join(" "))(document.querySelector(".hub").getBoundingClientRect())`), &x, &y)
		for i := range 4 {
			next := clockwise[snakeNamed(ada.Frame, "web").Dir]
			aside := fields{"x": x + 100*strokes[next][0], "y": y + 100*strokes[next][1]}
			if i%2 == 0 {
				page.touch(fields{"x": x, "y": y}, aside)
				awaitHeading(ada, "web", next)
				continue
			}
			page.Call("Input.dispatchTouchEvent", fields{"type": "touchStart", "touchPoints": []fields{aside}}, nil)
			awaitHeading(ada, "web", next)
			page.Call("Input.dispatchTouchEvent", fields{"type": "touchEnd", "touchPoints": []fields{}}, nil)
		}
	}
	if turn := page.Eval("turn"); strings.Contains(turn, "tick") {
		t.Errorf("a controller tags its turns: %s", turn)
	}

	// Nobody outlives a wall.
	bob := s.Join("mink", bobJoins+`,"mode":"tron","options":{"countdown":0,"tick_ms":20}`)
	page.Open(s.URL+"/r/mink?pad", "I'm ready")
	page.Act("I'm ready") // which tries again if the page is still settling, as a tap does not
	bob.AwaitFrame("the controller to be ready", func(f *protocol.Frame) bool { return snakeNamed(f, "web") != nil && snakeNamed(f, "web").Ready })
	bob.Send(`{"type":"ready"}`)
	page.Await(`window.buzzes?.includes(250)`)
	page.AwaitText("Play again")
	page.ExpectNoComplaints()
}

func TestTwoPlayOnOneKeyboardAndEitherCanGo(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	link := startProxy(t, s.Address)
	page := startPlayer(t, link.URL)
	ada := s.Join("otter", `"name":"ada","options":{%s,"max_players":3}`, calmRace)
	present := func(names ...string) {
		t.Helper()
		ada.AwaitFrame(fmt.Sprint(names), func(f *protocol.Frame) bool {
			for _, name := range names {
				if snake := snakeNamed(f, name); snake == nil || snake.Away {
					return false
				}
			}
			return len(f.Snakes) == len(names)+1
		})
	}
	addSecond := func(name string) {
		t.Helper()
		page.Keys("Escape")
		page.Act("Two on one keyboard")
		page.Submit("second", name)
		present("web", name)
		page.Await(noDialog + ` && document.querySelectorAll(".standings .own").length === 2`)
	}
	bothSteer := func() {
		t.Helper()
		page.AwaitText("web · Rank", "小明 · Rank", "小明: WASD")
		page.Await(`!document.querySelector(".overlay").innerText.includes("Reconnecting")`)
		dir, key := across(snakeNamed(ada.Frame, "web"))
		page.Press("Arrow"+key, "Arrow"+key)
		awaitHeading(ada, "web", dir)
		dir, key = across(snakeNamed(ada.Frame, "小明"))
		letter := map[string]string{"Up": "W", "Left": "A"}[key]
		page.Press("Key"+letter, strings.ToLower(letter))
		awaitHeading(ada, "小明", dir)
	}
	away := func() {
		t.Helper()
		ada.AwaitFrame("both to be away", func(f *protocol.Frame) bool { return snakeNamed(f, "web").Away && snakeNamed(f, "小明").Away })
	}

	page.Open(link.URL+"/r/otter", "I'm ready")
	last := s.Join("otter", `"name":"last"`)
	page.Keys("Escape")
	page.Act("Two on one keyboard")
	page.Submit("second", "joe")
	page.AwaitText("joe: Every seat in this room is taken.")
	page.Keys("Escape")
	page.Await(noDialog)
	last.Send(`{"type":"leave"}`)
	present("web")
	addSecond("kim")
	ada.Send(`{"type":"kick","id":%d}`, snakeNamed(ada.Frame, "kim").ID)
	page.AwaitText("kim: ")
	addSecond("小明")
	page.Press("Enter", "Enter")
	ada.Send(`{"type":"ready"}`)
	ada.AwaitPhase(protocol.PhasePlaying)
	bothSteer()

	page.Reload("Rank")
	present("web", "小明")
	bothSteer()
	link.Cut()
	away()
	link.Restore()
	present("web", "小明")
	bothSteer()

	// Whoever is left has the page, and all its keys.
	ada.Send(`{"type":"kick","id":%d}`, snakeNamed(ada.Frame, "web").ID)
	present("小明")
	page.AwaitText("web: ", "Arrows or WASD")
	dir, key := across(snakeNamed(ada.Frame, "小明"))
	page.Press("Arrow"+key, "Arrow"+key)
	awaitHeading(ada, "小明", dir)
	page.Keys("Escape")
	page.Act("Leave")
	present()
}
