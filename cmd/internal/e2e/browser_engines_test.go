package e2e

import (
	"fmt"
	"testing"

	"snake.example/snake/protocol"
)

// Each of these takes both cores to start, so nothing runs beside them.
func TestFirefoxAndWebKitPlayARoundOnAHomeNetwork(t *testing.T) {
	onlyInFullRun(t, "two more browsers need the machine to themselves")
	for name, start := range map[string]func(testing.TB, string) drivenBrowser{"Firefox": startFirefox, "WebKit": startWebKit} {
		t.Run(name, func(t *testing.T) {
			s := startServer(t)
			page := start(t, homeNetwork(t, s.Address))
			ada := s.Join("otter", `"name":"ada","options":{"wrap":true,"countdown":0,"bots":0,"target":10000,"tick_ms":200}`)
			page.Open("http://" + homeHost + "/r/otter")
			page.AwaitText("Join")
			if secure := page.Eval(`[isSecureContext, !!navigator.clipboard, !!navigator.wakeLock, !!crypto.subtle]`); secure != "false,false,false,false" {
				t.Fatalf("the page has secure-context features: %s", secure)
			}
			page.Eval(`window.faults = [], onerror = onunhandledrejection = (e) => faults.push(e.reason ?? e)`)
			page.Eval(`document.querySelector("input").select()`)
			page.Type("web" + driverEnter)
			ada.AwaitFrame("the browser's player", func(f *protocol.Frame) bool { return snakeNamed(f, "web") != nil })
			page.AwaitText("ada", "I'm ready", "http://"+homeHost+"/r/otter")
			page.Type(driverEnter)
			ada.Send(`{"type":"ready"}`)

			dir, key := across(snakeNamed(ada.AwaitPhase(protocol.PhasePlaying), "web"))
			page.AwaitText("Rank")
			page.Type(map[string]string{"Up": driverUp, "Left": driverLeft}[key])
			awaitHeading(ada, "web", dir)
			eventually(t, "a painted board", func() bool {
				return page.Eval(`(c => c.getContext("2d").getImageData(c.width / 2, c.height / 2, 1, 1).data[3])(document.querySelector(".stage canvas"))`) == "255"
			})

			// Whoever is left alone can end the round.
			watcher := s.Join("otter", `"name":"eve","watch":true`)
			ada.Send(`{"type":"leave"}`)
			watcher.AwaitFrame("ada to leave", func(f *protocol.Frame) bool { return snakeNamed(f, "ada") == nil })
			page.Type("?")
			for _, scope := range []string{"Back to the game", "End this game now?"} {
				page.AwaitText(scope, "End game")
				page.Eval(`[...document.querySelectorAll("dialog[open] button")].findLast(b => b.innerText.includes("End game")).click()`)
			}
			end := watcher.AwaitPhase(protocol.PhaseOver)
			view := page.AwaitText("Play again")
			for _, result := range end.Results {
				mustMatch(t, view, fmt.Sprintf(`%s[^\d★]*(★\d\s+)?%d\b`, result.Name, result.Score))
			}
			if faults := page.Eval(`faults.length + " " + faults`); faults != "0 " {
				t.Errorf("the page threw %s", faults)
			}

			if end.Replay == "" {
				end = watcher.AwaitFrame("the replay", func(f *protocol.Frame) bool { return f.Replay != "" })
			}
			page.Open("http://" + homeHost + "/replay/" + end.Replay)
			page.AwaitText("Race", "web", "0:0")
		})
	}
}
