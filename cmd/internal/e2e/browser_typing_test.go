package e2e

import (
	"fmt"
	"testing"

	"snake.example/snake/protocol"
)

func awaitChat(p *player) string {
	p.t.Helper()
	return decodeAs[protocol.Chat](p.t, p.Await("chat").Raw).Text
}

func TestTheBrowserLosesNoChatAndTakesNoneForCommands(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	network := startProxy(t, s.Address)
	bob := s.Join("otter", bobJoins+`,"mode":"pond","options":{"max_players":2,"countdown":0}`)
	page := startPlayer(t, network.URL)
	page.Open(network.URL+"/r/otter", "I'm ready")
	page.Type("t")
	// The server takes five lines at once, and the last is typed while it is out of reach.
	for i := range 7 {
		if i == 6 {
			network.Cut()
			page.AwaitText("Reconnecting")
		}
		page.Submit("chat", fmt.Sprint("line ", i))
	}
	page.AwaitText("line 6 (not sent yet)")
	network.Restore()
	for i := range 7 {
		if got := awaitChat(bob); got != fmt.Sprint("line ", i) {
			t.Fatalf("line %d is %q", i, got)
		}
	}

	page.Act("I'm ready")
	page.Type("tgood luck")
	bob.Send(`{"type":"ready"}`)
	heading := snakeNamed(bob.AwaitPhase(protocol.PhasePlaying), "web").Dir
	page.AwaitText("after the round")
	const rest = " my quick snake wins"
	page.Type(rest)
	page.Keys("Enter")
	page.Await(noDialog + ` && !document.querySelector(".chat").checkVisibility()`)
	if snakeNamed(awaitTicks(bob, 2), "web").Dir != heading {
		t.Error("the sentence steered")
	}
	bob.Send(`{"type":"end"}`)
	if got := awaitChat(bob); got != "good luck"+rest {
		t.Errorf("the sentence became %q", got)
	}
}

func TestAPhoneShowsChatThatIsOffItsScreenAndKeepsLongNamesApart(t *testing.T) {
	t.Parallel()
	const scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
	const name = "WWWWWWWWWW" + scotland
	s, page := startServer(t), startBrowser(t)
	namesake := s.Join("otter", `"name":"%s"`, name)
	page.Resize(390, 664)
	page.Enter(s.URL+"/r/otter", name)
	namesake.AwaitFrame("the whole name", func(f *protocol.Frame) bool { return snakeNamed(f, name+" 2") != nil })
	page.AwaitText("I'm ready")
	namesake.Send(`{"type":"chat","text":"down here"}`)
	page.Await(`notices.innerText.includes("down here")`)

	page.Resize(844, 390)
	page.Await(`document.querySelector(".chat input").offsetWidth > 160`)
	page.Await(`(e => e.innerText === "2" && controls.middle(e))(document.querySelector(".own .who > b"))`)
}

func TestTheKeysThatTheBrowserShowsWorkAfterAControlWasUsed(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	page.Open(s.URL+"/r/otter", "I'm ready")
	bob := s.Join("otter", bobJoins)
	s.Join("otter", `"name":"ada"`) // or one who is ready would start the clock
	ready := false
	toggleByEnter := func() {
		t.Helper()
		page.Keys("Enter")
		ready = !ready
		bob.AwaitFrame("Enter to work", func(f *protocol.Frame) bool { return snakeNamed(f, "web").Ready == ready })
		page.AwaitText(map[bool]string{true: "I'm not ready", false: "I'm ready"}[ready])
	}
	for _, label := range []string{"Lock the room", "Invite friends"} {
		page.Act(label)
		toggleByEnter()
	}
	page.TabTo("Lock the room")
	page.Keys("Space")
	toggleByEnter()
	page.TabTo("Speed")
	page.Keys("ArrowDown", "Enter")
	bob.AwaitFrame("the new speed", func(f *protocol.Frame) bool { return f.Speed == protocol.Hard })
}

func TestADoubleClickInTheBrowserOnlyAsks(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	pauseAndSave(startRound(s.site, "otter", `"name":"web","mode":"pond","token":"`+webToken+`"`, ""))
	page.Open(s.URL+"/#continue", "Delete")
	// Wherever the second click lands as the question opens, it reaches neither an answer nor the way out.
	if reached := page.Eval(`{
		controls.named("Delete").click();
		for (const answer of controls.all()) {
			const {x, y, width, height} = answer.getBoundingClientRect();
			document.elementFromPoint(x + width / 2, y + height / 2).click();
		}
		controls.all().map(e => controls.name(e)).join() }`); reached != "No,Delete" || len(webSaves(s)) != 1 {
		t.Errorf("the controls are %s, and the saves %+v", reached, webSaves(s))
	}

	page.Open(s.URL+"/r/mink", "I'm ready")
	bob := s.Join("mink", bobJoins)
	s.Join("mink", eveJoins) // with fewer than half ready, no clock starts the round
	x, y := page.clickOn(`controls.named("I'm ready")`)
	page.AwaitText("I'm not ready")
	page.clickAt(x, y, 2)
	if page.Eval(noDialog) != "true" {
		t.Fatal("a double click opened a dialog")
	}
	page.Submit("chat", "done")
	if awaitChat(bob); !snakeNamed(bob.Frame, "web").Ready {
		t.Error("a double click took ready back")
	}
}
