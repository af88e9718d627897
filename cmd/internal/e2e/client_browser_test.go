package e2e

import (
	"fmt"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

// across returns a heading at right angles to a snake's, by the names that
// tmux and browsers have for its key.
func across(s *protocol.Snake) (dir protocol.Dir, key string) {
	if s.Dir == protocol.Up || s.Dir == protocol.Down {
		return protocol.Left, "Left"
	}
	return protocol.Up, "Up"
}

func awaitHeading(watcher *player, name string, dir protocol.Dir) {
	watcher.t.Helper()
	watcher.AwaitFrame(name+" to turn "+string(dir), func(f *protocol.Frame) bool { return snakeNamed(f, name).Dir == dir })
}

// roomyRace is a race in which a snake that is left alone lives on.
const roomyRace = `"name":"eve","watch":true,"options":{"wrap":true,"countdown":0,%s}`

func TestBrowserSSHAndTerminalSteerInOneRaceAndAgreeOnIt(t *testing.T) {
	t.Parallel()
	s, page := startSSHServer(t), startBrowser(t)
	watcher := s.Join("otter", roomyRace, `"target":12,"seed":1,"bot_level":"normal"`)
	page.Enter(s.URL+"/r/otter", "web")
	terminals := map[string]*terminal{
		"shell": s.Visit("", "-t", "shell@127.0.0.1", "otter"),
		"term":  startClient(t, clientEnv(t), s.Address, "--room", "otter", "--name", "term"),
	}
	page.AwaitText("shell", "term", "ssh -t -p "+s.port)
	for _, c := range terminals {
		c.AwaitText("web", "shell", "term ", "ssh -t -p "+s.port)
	}
	page.Click("I'm ready")
	for _, c := range terminals {
		c.Press("Enter")
	}

	start := watcher.AwaitPhase(protocol.PhasePlaying)
	page.AwaitText("WASD")
	wanted := map[string]protocol.Dir{}
	dir, key := across(snakeNamed(start, "web"))
	page.Press("Arrow"+key, "Arrow"+key)
	wanted["web"] = dir
	for name, c := range terminals {
		c.AwaitText("steer")
		wanted[name], key = across(snakeNamed(start, name))
		c.Press(key)
	}
	watcher.AwaitFrame("all three to have turned", func(f *protocol.Frame) bool {
		for name, dir := range wanted {
			if snakeNamed(f, name).Dir == dir {
				delete(wanted, name)
			}
		}
		return len(wanted) == 0
	})

	for watcher.Frame.Phase != protocol.PhaseOver {
		watcher.Await("frame")
	}
	end := watcher.Frame
	views := []string{page.AwaitText("Play again")}
	for _, c := range terminals {
		views = append(views, c.AwaitText("rematch"))
	}
	for _, view := range views {
		mustContain(t, view, end.Snake(end.Winners[0]).Name+" wins")
		for _, snake := range end.Snakes {
			mustMatch(t, view, fmt.Sprintf(`%s[^\d★]*(\d{4}[^\d★]*)?(★\d\s+)?%d\b`, snake.Name, snake.Score))
		}
	}
	page.ExpectNoComplaints()
}

func TestTheBrowserConnectsUnderAPathPrefixAndKeepsTextAsText(t *testing.T) {
	t.Parallel()
	under, page := behindNginx(t, "/games/snake"), startBrowser(t)
	friend := under.Join("otter", `"name":"<b>lin</b>"`)
	page.Enter(under.URL+"/r/otter", "小明")
	friend.AwaitFrame("the browser's player", func(f *protocol.Frame) bool { return snakeNamed(f, "小明") != nil })
	friend.Send(`{"type":"chat","text":"<img src=x onerror=alert(1)>"}`)
	page.AwaitText("<b>lin</b>", "<img src=x onerror=alert(1)>")
	if link := page.Eval(`[...document.querySelectorAll("input")].map(e => e.value) + document.body.innerText`); !strings.Contains(link, under.URL+"/r/otter") {
		t.Errorf("the invitation lacks the prefix:\n%s", link)
	}
	eventually(t, "the QR code", func() bool { return page.Eval(`document.querySelector("img[src*=qr]").naturalWidth > 0`) == "true" })
	page.ExpectNoComplaints()
}

func TestTheBrowserSteersByPositionAndBySwipeAndKeepsItsSeat(t *testing.T) {
	t.Parallel()
	s, page := startServer(t), startBrowser(t)
	network := startProxy(t, s.Address)
	watcher := s.Join("otter", roomyRace, `"bots":0,"target":10000`)
	page.Call("Emulation.setTouchEmulationEnabled", fields{"enabled": true}, nil)
	page.Enter(network.URL+"/r/otter", "web")
	page.Click("I'm ready")
	seat := snakeNamed(watcher.AwaitPhase(protocol.PhasePlaying), "web").ID
	playing := func() {
		eventually(t, "play", func() bool { return page.Eval(`document.querySelector(".game")?.dataset.phase`) == "playing" })
	}
	playing()

	dir, key := across(snakeNamed(watcher.Frame, "web"))
	azerty := map[string][2]string{"Up": {"KeyW", "z"}, "Left": {"KeyA", "q"}}[key]
	page.Press(azerty[0], azerty[1])
	awaitHeading(watcher, "web", dir)

	network.Cut()
	page.AwaitText("Reconnecting")
	watcher.AwaitPhase(protocol.PhasePaused)
	network.Restore()
	watcher.AwaitFrame("the same seat", func(f *protocol.Frame) bool { return len(f.Snakes) == 1 && !f.Snake(seat).Away })
	if watcher.Frame.Phase == protocol.PhasePaused {
		page.Click("Resume")
	}
	watcher.AwaitPhase(protocol.PhasePlaying)
	playing()

	dir, key = across(snakeNamed(watcher.Frame, "web"))
	to := map[string]fields{"Up": {"x": 400, "y": 300}, "Left": {"x": 300, "y": 400}}[key]
	page.Call("Input.dispatchTouchEvent", fields{"type": "touchStart", "touchPoints": []fields{{"x": 400, "y": 400}}}, nil)
	page.Call("Input.dispatchTouchEvent", fields{"type": "touchMove", "touchPoints": []fields{to}}, nil)
	awaitHeading(watcher, "web", dir)
}

func TestTheBrowserSavesContinuesScoresAndReplays(t *testing.T) {
	t.Parallel()
	s, page := startServer(t), startBrowser(t)
	page.Open(s.URL+"/#solo", "Classic")
	page.Press("Enter", "Enter")
	page.AwaitText("to start")
	page.Press("KeyQ", "q")
	page.AwaitText("Quick race")
	page.Click("Continue")
	page.Click("Resume")
	page.AwaitText("to start")
	page.Press("ArrowUp", "ArrowUp")
	page.AwaitText("Game over", "wall")
	page.Click("Why")
	page.Open(s.URL+"/#scores", "Classic")
	var list protocol.ReplayList
	s.As(page.Eval(`localStorage["snake:/:token"]`)).GetJSON("/api/v1/replays", &list)
	if len(list.Replays) != 1 {
		t.Fatalf("the replays are %+v", list.Replays)
	}
	page.Open(s.URL+"/replay/"+list.Replays[0].ID, "Classic", "0:0")
	page.ExpectNoComplaints()
}
