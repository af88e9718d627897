package e2e

import "testing"

// posedDay lets a test say who has finished, since a real finish takes a minute.
const posedDay = `
	window.finishers = [];
	window.showAgain = () => document.dispatchEvent(new Event("visibilitychange"));
	window.script = (path) => import(new URL(path, document.querySelector("script").src));
	fetch = (real => async (url, how) => {
		const answer = await real(url, how);
		if (!/\/(daily|scores)\?/.test(url)) return answer;
		const runs = finishers.map(([name, ticks]) => ({name, ticks, millis: 100 * ticks, place: 1, mode: "daily", speed: "normal", score: 20, at: new Date()}));
		const ghosts = runs.map(run => ({...run, role: "ahead", start: [[2, 2], [1, 2]], moves: "r", meals: []}));
		return Response.json({...await answer.json(), table: runs, scores: runs, ghosts});
	})(fetch)`

func TestABrowserFollowsTheDaysFinishesAndKeepsACrashOffTheBoard(t *testing.T) {
	t.Parallel()
	s, page := startServer(t), startBrowser(t)
	finish := func(name string, ticks int) {
		t.Helper()
		page.Await(`finishers.some(([name]) => name === %q) || finishers.push([%[1]q, %d]), showAgain(), document.body.innerText.includes(%[1]q)`, name, ticks)
	}
	page.Call("Page.addScriptToEvaluateOnNewDocument", fields{"source": posedDay}, nil)
	page.Resize(375, 667)
	page.Open(s.URL+"/#today", "Be the first!")
	finish("bobby", 500)
	page.Submit("name", "ada")
	page.AwaitText("0/20", "bobby")
	finish("evelyn", 500)
	finish("zachary", 600)

	page.Keys("ArrowUp")
	for _, size := range [][2]int{{375, 667}, {667, 375}, {1366, 768}} {
		page.Resize(size[0], size[1])
		page.Await(`(([box, board]) => box.height > 0 && (box.top >= board.bottom || box.left >= board.right) && box.bottom <= innerHeight && box.right <= innerWidth)(
			[".banner", ".stage > canvas"].map(part => document.querySelector(part).getBoundingClientRect()))`)
	}

	page.Open(s.URL+"/#scores", "Leaders")
	page.Eval(`finishers = [["bob", 500], ["eve", 500], ["zed", 600]]; 0`)
	page.Eval(`document.querySelector("[value=best]").click()`)
	page.Choose("daily")
	page.Await(`[...document.querySelectorAll("tbody td:first-child")].map(cell => cell.textContent).join() === "1,1,3"`)

	if got := page.Eval(`script("screens/transport.js").then(({timePlayed}) => timePlayed(59_900))`); got != "0:59" {
		t.Errorf("a replay of 59.9 s lasts %s", got)
	}
	for code, want := range map[string]string{"lost": "true", "forgotten": "false", "banned": "false"} {
		if got := page.Eval(`Promise.all([script("room/refusals.js"), script("net/refusal.js")]).then(([{turnedAway}, {Refusal}]) =>
			turnedAway(new Refusal("` + code + `"), {solo: true, room: "den"}, AbortSignal.abort()).textContent.includes("Continue"))`); got != want {
			t.Errorf("after %s, it is %s that Continue is offered", code, got)
		}
	}

	page.Eval(`script("room/plan.js").then(({play}) => play({room: "otter", join: {mode: "daily"}}))`)
	page.AwaitText("Invite friends to watch")
	page.Type("m")
	page.Await(`[...document.querySelectorAll("dialog[open] select")].filter(list => list.offsetParent && list.value).length === 2 &&
		!document.querySelector("dialog[open] [name=rounds]").offsetParent`)
}
