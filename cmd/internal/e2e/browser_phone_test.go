package e2e

import (
	"fmt"
	"strconv"
	"testing"

	"snake.example/snake/protocol"
)

// startPhone opens the page on an upright phone, and lets the test see what the board has drawn.
func startPhone(t *testing.T, url string) *browser {
	t.Helper()
	page := startPlayer(t, url)
	page.Call("Emulation.setTouchEmulationEnabled", fields{"enabled": true}, nil)
	page.holdPhone(390, 664)
	page.inPage(`
		const { prototype } = (await load("board/view.js")).View;
		const { aim } = prototype;
		prototype.aim = function (canvas, ...rest) {
			aim.call(this, canvas, ...rest);
			if (canvas.matches(".running .stage > canvas")) window.drawn = this;
		};`)
	return page
}

func (b *browser) holdPhone(width, height int) {
	b.t.Helper()
	b.emulateScreen(width, height, true)
}

// goToRoom enters a room without loading the page again.
func (b *browser) goToRoom(room string) {
	b.t.Helper()
	b.inPage(`const { play, visit } = await load("room/plan.js"); play(visit(%q, false))`, room)
	b.Await(`location.pathname === "/r/%s" && document.querySelector("[aria-busy=false] .game") !== null`, room)
}

// drawn evaluates an expression after the board's next drawing, whose view is "drawn".
func (b *browser) drawn(expression string) string {
	b.t.Helper()
	b.Eval(`new Promise(done => requestAnimationFrame(() => done(window.drawn = undefined)))`)
	b.Await(`dispatchEvent(new Event("resize")) && window.drawn !== undefined`)
	return b.Eval(expression)
}

// touchable is an expression for whether a finger on the middle of an element lands on it.
func touchable(selector string) string {
	return fmt.Sprintf(`((e, r = e.getBoundingClientRect()) =>
		e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)))(document.querySelector(%q))`, selector)
}

func (b *browser) tap(selector string) {
	b.t.Helper()
	var x, y float64
	b.Await("%s", touchable(selector))
	_, _ = fmt.Sscan(b.Eval(fmt.Sprintf(`(r => [r.x + r.width / 2, r.y + r.height / 2].join(" "))(document.querySelector(%q).getBoundingClientRect())`, selector)), &x, &y)
	b.touch(fields{"x": x, "y": y})
}

func (b *browser) touch(path ...fields) {
	b.t.Helper()
	kind := "touchStart"
	for _, point := range path {
		b.Call("Input.dispatchTouchEvent", fields{"type": kind, "touchPoints": []fields{point}}, nil)
		kind = "touchMove"
	}
	b.Call("Input.dispatchTouchEvent", fields{"type": "touchEnd", "touchPoints": []fields{}}, nil)
}

func TestOnAPhoneEveryModeHasLargeCellsAndShowsTheOwnScore(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPhone(t, s.URL)
	var info protocol.Info
	s.GetJSON("/api/v1/info", &info)
	for _, mode := range info.Modes {
		// The player is the last of a crowd in an arena, and nobody crashes at this pace.
		bots := map[bool]int{true: 20, false: mode.Bots}[mode.Endless]
		room := s.Join(mode.Name, `"name":"eve","watch":true,"mode":%q,"options":{"countdown":0,"tick_ms":2000,"bots":%d}`, mode.Name, bots)
		page.goToRoom(mode.Name)
		if !mode.Endless {
			page.Press("Enter", "Enter")
		}
		page.Await(`document.querySelector(".running") !== null`)
		for _, size := range [][2]int{{844, 390}, {390, 664}} {
			page.holdPhone(size[0], size[1])
			for range 2 { // with the buttons, and without
				if cell, _ := strconv.Atoi(page.drawn(`drawn.cell`)); cell < 10 {
					t.Errorf("%s at %v has cells of %d px", mode.Name, size, cell)
				}
				if page.Eval(touchable(".standing")) != "true" || bots > 1 && page.Eval(touchable(".standings .own .place")) != "true" {
					t.Errorf("%s at %v hides the player's score", mode.Name, size)
				}
				page.Eval(`document.querySelector("[aria-label='Steering buttons']").click()`)
			}
		}
		if bots > 1 {
			mustMatch(t, page.TextOf(".standing"), fmt.Sprintf(`Rank \d+ of %d`, bots))
		}
		if mode.Name == "race" {
			mustMatch(t, page.TextOf(".standings .own"), "web")
			mustMatch(t, page.Eval(`document.querySelector(".standings").textContent`), `level \d+ bot`)
			if page.drawn(`!drawn.following && drawn.cell * 30 > 0.7 * innerHeight`) != "true" {
				t.Errorf("a race leaves much of the screen empty, with cells of %s px", page.Eval(`drawn.cell`))
			}
		}
		page.Eval(`history.pushState(null, "", "/"); dispatchEvent(new Event("popstate"))`)
		page.AwaitText("Quick race")
		room.Cut()
	}
	page.ExpectNoComplaints()
}

func TestOnATurnedBoardTheSnakeGoesWhereThePlayerPoints(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPhone(t, s.URL)
	watcher := s.Join("otter", roomyRace, `"bots":0,"target":10000`)
	page.goToRoom("otter")
	page.Call("Emulation.setPageScaleFactor", fields{"pageScaleFactor": 2}, nil)
	page.Await(`document.querySelector(".zoomed") !== null`)
	page.Press("Enter", "Enter")
	watcher.AwaitPhase(protocol.PhasePlaying)
	page.AwaitPhase(protocol.PhasePlaying)
	page.Await(`visualViewport.scale === 1 && !document.querySelector("[name=viewport]").content.includes("maximum")`)

	page.inPage(`(await load("dom.js")).notify("Saved")`)
	if page.Eval(touchable("#notices p")) == "true" {
		t.Error("a notice takes the swipes that begin on it")
	}
	page.tap("[aria-label='Steering buttons']")
	page.Await(`localStorage["snake:/:buttons"] === "yes"`)

	keys := map[string]string{"up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight"}
	strokes := map[string][2]int{"up": {0, -60}, "down": {0, 60}, "left": {-60, 0}, "right": {60, 0}}
	clockwise := map[protocol.Dir]protocol.Dir{protocol.Up: protocol.Right, protocol.Right: protocol.Down, protocol.Down: protocol.Left, protocol.Left: protocol.Up}
	for _, point := range []func(way string){
		func(way string) { page.Press(keys[way], keys[way]) },
		func(way string) {
			page.touch(fields{"x": 200, "y": 250}, fields{"x": 200 + strokes[way][0], "y": 250 + strokes[way][1]})
		},
		func(way string) { page.tap(fmt.Sprintf("[aria-label='Steer %s']", way)) },
	} {
		for range 4 {
			next := clockwise[snakeNamed(watcher.Frame, "web").Dir]
			point(page.drawn(fmt.Sprintf(`{
				const { x, y } = drawn.transform.transformPoint({ x: %d, y: %d, w: 0 });
				x > 0 ? "right" : x < 0 ? "left" : y > 0 ? "down" : "up" }`, strokes[string(next)][0], strokes[string(next)][1])))
			awaitHeading(watcher, "web", next)
		}
	}
	if page.Eval(`drawn.turned`) != "true" {
		t.Error("the board is not turned")
	}
	page.ExpectNoComplaints()
}
