package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

// Some views last only a moment, so the page keeps a diary that a slow test can read later.
const viewDiary = `window.diary = new Set();
new MutationObserver(() => {
	const view = document.querySelector("section");
	if (view) diary.add(view.className + ": " + view.textContent);
}).observe(document, {subtree: true, childList: true})`

func (b *browser) AwaitView(view string, texts ...string) {
	b.t.Helper()
	var seen []string
	if !poll(func() bool {
		seen = strings.Split(b.Eval(`[...diary].join("\n")`), "\n")
		return slices.ContainsFunc(seen, func(line string) bool { return strings.HasPrefix(line, view+": ") && containsAll(line, texts) })
	}) {
		b.t.Fatalf("the big screen never showed a %s with %q, but:\n%s\n%v", view, texts, strings.Join(seen, "\n"), b.complaints)
	}
}

// expectFit fails if a part of the view leaves the screen, or a row's figure leaves its row.
func (b *browser) expectFit() {
	b.t.Helper()
	for _, size := range [][2]int{{1024, 768}, {640, 360}} {
		b.Resize(size[0], size[1])
		if outside := b.Eval(`document.getAnimations().forEach(a => a.cancel()),
			[...document.querySelectorAll("h1, h2, footer, img, .row, .block")].filter(e => {
				const box = e.getBoundingClientRect();
				return Math.min(box.left, box.top) < 0 || box.right > innerWidth || box.bottom > innerHeight ||
					e.matches(".row") && e.scrollWidth > e.clientWidth + 1;
			}).map(e => e.outerHTML).join()`); outside != "" {
			b.t.Errorf("at %v this does not fit: %s", size, outside)
		}
	}
}

// coil makes a snake with a trail run into it within four ticks.
func coil(p *player) {
	clockwise := []protocol.Dir{protocol.Up, protocol.Right, protocol.Down, protocol.Left}
	heading := slices.Index(clockwise, p.AwaitPhase(protocol.PhasePlaying).Snake(p.You).Dir)
	for turn := 1; turn <= 3; turn++ {
		p.Send(`{"type":"turn","dir":%q}`, clockwise[(heading+turn)%4])
	}
}

func TestTheBigScreenRunsAnEveningByItself(t *testing.T) {
	t.Parallel()
	const public, markup = "https://snake.example/games", "<img src=x>"
	wide := strings.Repeat("龘", protocol.MaxNameRunes)
	screen := startBrowser(t)
	server := startServer(t, "--path-prefix", "/games", "--public-url", public)
	screen.Resize(640, 360)
	screen.Call("Page.addScriptToEvaluateOnNewDocument", fields{"source": viewDiary}, nil)
	screen.Open(server.URL+"/games/tv/", "Which room")
	screen.Submit("room", "Friday")
	screen.AwaitText("Waiting for players", "snake.example", "/games/r/friday")
	screen.Await(`[...document.images].some(qr => qr.naturalWidth && new URL(qr.src).searchParams.get("link") == %q)`, public+"/r/friday?pad")

	// The board is long enough for the others to outlast any delay of the one who is to crash.
	host := server.Join("friday", `"name":%q,"token":"the-token-of-the-host","mode":"tron",
		"options":{"rounds":2,"max_players":2,"countdown":1,"width":200,"height":120,"tick_ms":150}`, markup)
	guest := server.Join("friday", `"name":%q`, wide)
	waiting := server.Join("friday", `"name":"cy","queue":true`)
	guest.Send(`{"type":"ready"}`)
	screen.AwaitText("Tron · 2 rounds", markup, wide, "1 of 2 ready", "In line: cy")
	screen.expectFit()
	waiting.Send(`{"type":"leave"}`)

	host.Send(`{"type":"start"}`)
	coil(guest)
	host.AwaitPhase(protocol.PhaseOver)
	host.Send(`{"type":"pause","paused":true}`)
	screen.AwaitView("round", "Round 1 of 2", "There is no food")
	screen.AwaitView("replay", wide+"'s snake ran into itself")
	screen.AwaitView("standings", "After round 1 of 2", markup+" wins the round!", "+2", "holding the next round")
	screen.expectFit()

	host.Send(`{"type":"start"}`)
	coil(host)
	screen.AwaitView("podium", wide+" is the champion!", "the latest round decided", "3 points")
	screen.expectFit()
	screen.Reload(wide + " is the champion!")

	host.Send(`{"type":"lock","locked":true}`)
	screen.Await(`document.querySelector(".invitation").hidden`)
	host.Send(`{"type":"lock","locked":false}`)
	screen.ExpectNoComplaints()

	server.Restart()
	screen.Eval(`diary.clear()`)
	host = server.Join("friday", `"name":"back","resume":%q`, host.Resume)
	var watchers []protocol.Person
	for len(watchers) == 0 {
		watchers = decodeAs[protocol.Audience](t, host.Await("audience").Raw).Watchers
	}
	if watchers[0].Name != "📺 Big screen" {
		t.Errorf("the host sees the screen as %q", watchers[0].Name)
	}
	host.Send(`{"type":"kick","id":%d}`, watchers[0].ID)
	screen.AwaitText("The host has removed this screen")
	host.Send(`{"type":"unban","id":%d}`, watchers[0].ID)
	screen.AwaitText(wide+" is the champion!", "Scan to play")
}

func TestTheBigScreenNamesACrowdAndSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	screen := startBrowser(t)
	server := startServer(t)
	screen.Resize(640, 360)
	screen.Open(server.URL+"/tv/den--abcdefghijklmn27", "The private room den has ended", "keeps trying")

	host := server.Join("class", `"name":"ada","options":{"fit":true,"teams":4,"bots":32,"bot_level":"easy","countdown":10}`)
	screen.Open(server.URL+"/tv/class?lang=zh", "手机无法访问这个地址", "--public-url", "ada")
	screen.Await(`document.images.length == 1 && document.querySelectorAll(".table .row").length == 32`)
	screen.expectFit()
	host.Send(`{"type":"start"}`)
	screen.Await(`document.querySelectorAll(".grid bdi").length == 32`)
	host.Send(`{"type":"leave"}`)

	const snake = `(id, head, more) => ({id, alive: true, body: [head], ...more})`
	const crashed = `{alive: false, death: {at: [9, 9]}}`
	for _, c := range []struct{ goal, last, want string }{
		{`{kind: "points", returns: true}`, `[s(1, [5, 5]), s(2, [8, 9], ` + crashed + `)]`, "bite 1 5,5"},
		{`{kind: "points", returns: true}`, `[s(1, [4, 6]), s(2, [8, 9], ` + crashed + `)]`, "none"},
		{`{kind: "outlast"}`, `[s(1, [5, 5]), s(2, [8, 9], ` + crashed + `)]`, "crash 2 9,9"},
		{`{kind: "outlast"}`, `[s(1, [5, 5]), s(2, [9, 9])]`, "none"},
	} {
		got := screen.Eval(fmt.Sprintf(`import(document.querySelector("link[href$='/moment.js']").href).then(({decidingMoment}) => {
			const s = %s, before = {tick: 1, tick_ms: 100, food: [{x: 5, y: 5, size: 1}], snakes: [s(1, [4, 5]), s(2, [8, 9])]};
			const moment = decidingMoment([before, {...before, tick: 2, winners: [1], goal: %s, snakes: %s}]);
			return moment ? [moment.kind, moment.snake.id, moment.at].join(" ") : "none" })`, snake, c.goal, c.last))
		if got != c.want {
			t.Errorf("with the goal %s, %s is decided by %q, want %q", c.goal, c.last, got, c.want)
		}
	}
	screen.ExpectNoComplaints()
}
