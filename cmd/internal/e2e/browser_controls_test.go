package e2e

import (
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"snake.example/snake/protocol"
)

// The tour is made twice: by pointer on a narrow, light screen, and by keyboard
// on a wide, dark one. A control that it sees and never uses fails it.
func TestEveryControlOfTheBrowserWorksByPointerAndByKeyboard(t *testing.T) {
	t.Parallel()
	axeSource(t)
	legs := map[string]func(*testing.T, *testServer, tourist){
		"menus": tourMenus, "records": tourRecords, "solo": tourSolo, "lobby": tourLobby, "guest": tourAsGuest,
		"night": tourGameNight, "series": tourSeries, "course": tourCourse,
	}
	for hand, keyboard := range map[string]bool{"pointer": false, "keyboard": true} {
		seen := &checklist{used: map[string]bool{}}
		var finished atomic.Int32
		for name, leg := range legs {
			t.Run(hand+"/"+name, func(t *testing.T) {
				if keyboard {
					onlyInFullRun(t, "this repeats the tour that the pointer makes")
				}
				t.Parallel()
				s, page := startServer(t), tourist{startBrowser(t), keyboard, seen}
				page.Call("Page.addScriptToEvaluateOnNewDocument", fields{"source": ownClipboardAndShortPages}, nil)
				if page.Resize(390, 664); keyboard {
					page.Resize(1366, 768)
				}
				page.PreferScheme(map[bool]string{false: "light", true: "dark"}[keyboard])
				page.Open(s.URL, "Quick race")
				page.Remember("token", webToken)
				leg(t, s, page)
				finished.Add(1)
			})
		}
		t.Cleanup(func() {
			if unused := seen.unused(); int(finished.Load()) == len(legs) && len(unused) > 0 {
				t.Errorf("no test uses these controls by %s:\n%s", hand, strings.Join(unused, "\n"))
			}
		})
	}
}

// All tests share Chromium's clipboard, and none wants to play 50 games to fill a page.
const ownClipboardAndShortPages = `
	if (navigator.clipboard) navigator.clipboard.writeText = async (text) => window.copied = text;
	fetch = (real => (url, how) => real(/(history|replays)(\?|$)/.test(url) ? url + (url.search ? "&" : "?") + "limit=3" : url, how))(fetch)`

const (
	noDialog  = `!document.querySelector("dialog[open]")`
	mainMenu  = "Quick race"
	fieldIs   = `controls.named(%q).value === %q`
	settingIs = `localStorage["snake:/:%s"] === %q`
)

func tourMenus(t *testing.T, s *testServer, p tourist) {
	p.Inspect("home")
	p.Use("简体中文", "English")
	p.Act("English")
	p.AwaitText(mainMenu)
	p.Fill("Your name", "Robin")
	for screen, text := range map[string]string{
		"Solo": "Their level", "Rooms": "No open rooms", "Continue": "No saved games", "Scores": "No games yet", "Replays": "No replays yet", "Settings": "Theme",
	} {
		p.Use(screen, text)
		p.Inspect(strings.ToLower(screen))
		p.Use("Back", mainMenu)
	}

	p.Use("Scores", "Played here before?")
	p.Use("Other devices", "Add a device")
	p.Use("Back", "Theme")
	p.Use("Other devices")
	p.Use("Show a code", "It works once")
	p.Fill("Code", linkCode.FindString(s.As("the token of another device").Request(http.MethodPost, "/api/v1/links", "").Body))
	p.Use("Link", "You are now Robin")
	p.Inspect("devices")
	p.Use("Back", "Theme")
	p.Await(fieldIs, "Your name", "Robin")
	p.Fill("Your name", "web")
	p.Pick("Theme", "dark")
	p.Await(`document.documentElement.dataset.theme === "dark"`)
	p.Pick("Theme", "")
	p.Eval(`window.samePage = true; document.querySelector("h1").id = "before"`)
	p.Pick("Language", "")
	p.Await(`samePage && !window.before && document.activeElement.value === "" && `+settingIs, "language", "")
	const hide = "Hide the invitation and the room's name, for streaming"
	p.Use(hide)
	p.Use("Back")
	p.Use("Quick race")
	p.AwaitPhase(protocol.PhasePlaying)
	p.Use("Menu", "Hidden by your settings")
	p.Use("Copy link", "Copied")
	p.Await(`copied.includes("/r/") && !location.href.includes("/r/")`)
	p.Use("Leave without saving")
	p.Use("Leave", mainMenu)
	p.Remember("hideInvitation", "")

	p.Use("Rooms")
	p.Use("Make a room", "Private")
	p.Inspect("new-room")
	p.Use("Back", "Room name or link")
	p.Use("Make a room")
	p.Fill("Room name", "mink")
	p.Use("Private: only people with the link can find it")
	p.Use("Mix the modes", "take turns")
	p.Use("Mix the modes")
	p.Pick("Rounds", "2", "Places earn points")
	p.Pick("Teams", "2", "dealt evenly")
	p.Use("Mode: Survival")
	p.Pick("Rivals", "6")
	p.Pick("Their level", "2", "not ranked", "a child's first game")
	p.Use("Map", "Pillars")
	p.Use("Map: Cross")
	p.Use("Speed: Hard")
	p.Use("Make a room", "I'm ready")
	f := s.Join(p.Eval(`location.pathname.slice(3)`), `"name":"eve","watch":true`).Frame
	if !f.Private || f.Mode != "survival" || f.Speed != protocol.Hard || f.Map != "cross" || f.Bots != 6 || f.BotLevel != "2" || f.Teams != 2 || f.Mix || snakeNamed(f, "web") == nil {
		t.Errorf("the room is %+v", f.Status)
	}

	played := len(webHistory(s))
	p.PlayAgainstSurvivors(s.URL)
	p.Use("Restart")
	eventually(t, "the round's end", func() bool { return len(webHistory(s)) == played+1 })
	p.ExpectNoComplaints()
}

func tourRecords(t *testing.T, s *testServer, p tourist) {
	const web = `"name":"WWWWWWWWWWWWWWWWWWWW","token":"` + webToken + `"`
	for _, room := range []string{"one", "two"} {
		crashSolo(s.site, room, web, "")
	}
	startRound(s.site, "three", web+`,"mode":"tron"`, `,"tick_ms":20`).AwaitPhase(protocol.PhaseOver)
	eater := s.Join("four", web+`,"mode":"pond","speed":"hard"`)
	eater.Send(`{"type":"ready"}`)
	eater.AwaitFrame("the start", func(f *protocol.Frame) bool { return f.Phase != protocol.PhaseLobby })
	eater.Send(`{"type":"turn","dir":"right"}`)
	for eater.AwaitPhase(protocol.PhasePlaying); eater.Frame.Snake(eater.You).Score == 0; {
		chaseFood(eater, 1)
	}
	eater.Send(`{"type":"end"}`)
	eventually(t, "the results", func() bool { return len(webHistory(s)) == 4 })

	p.Use("Scores", "Your rating", "From 1 round", "Games played: 4")
	p.Inspect("my-games")
	p.Use("Show more")
	p.Await(`document.querySelectorAll("tbody tr").length === 4`)
	p.Use("Best on this server", "Name", "WWWW")
	p.Await(fieldIs, "Mode", "pond")
	p.Inspect("best")
	p.Pick("Speed", "easy", "The top spot is free")
	p.Pick("Speed", "hard", "WWWW")
	p.Pick("Mode", "traps", "The top spot is free")
	p.Use("Leaders", "Wins", "WWWW")
	p.Inspect("leaders")
	p.Fill("Room", "nowhere")
	p.Use("Show", "No games here")
	p.Fill("Room", "Three")
	p.Use("Show", "WWWW")
	for _, period := range []string{"24 hours", "7 days", "All time"} {
		p.Use(period, "WWWW")
	}
	sheets := t.TempDir()
	p.Call("Browser.setDownloadBehavior", fields{"behavior": "allow", "downloadPath": sheets, "browserContextId": p.context}, nil)
	p.Await(`!document.querySelector(".results[aria-busy=true]")`)
	p.Use("Download CSV")
	eventually(t, "the table's file", func() bool {
		sheet, _ := os.ReadFile(sheets + "/leaders-Three-all.csv")
		return strings.HasPrefix(string(sheet), "\ufeffname,rating,wins,games\nWWWW") && strings.HasSuffix(string(sheet), ",1\n")
	})
	p.Use("My games")
	p.Use("Replay: 3", "Tron", "Next crash")

	const position = `controls.named("Position").valueAsNumber`
	p.Await(`controls.named("Play")`)
	p.Inspect("replay")
	end := p.Eval(position)
	p.Use("Step back")
	p.Await(position+` === %s - 1`, end)
	p.Use("Step forward")
	p.Await(position+` === %s`, end)
	for _, forwards := range []string{"Next crash", "Position"} {
		p.Keys("Home")
		p.Await(position + ` === 0`)
		p.Use(forwards)
		p.Await(position + ` > 0`)
	}
	p.Pick("Speed", "0.25")
	// The list has just been changed, and Space still plays. Time stands still, or the replay would end too soon.
	p.Eval(`{ const [now, real] = [performance.now(), requestAnimationFrame]; performance.now = () => now; requestAnimationFrame = f => real(() => f(now)) }`)
	p.Keys("Space")
	p.Use("Pause")
	p.Use("Play")
	p.Await(`controls.named("Pause")`)
	p.Use("Copy link", "Copied")
	p.Await(`copied === location.href`)
	downloads := t.TempDir()
	p.Call("Browser.setDownloadBehavior", fields{"behavior": "allow", "downloadPath": downloads, "browserContextId": p.context}, nil)
	p.Use("Download")
	var files []os.DirEntry
	eventually(t, "the file", func() bool {
		files, _ = os.ReadDir(downloads)
		return len(files) == 1 && strings.HasSuffix(files[0].Name(), ".replay")
	})
	p.Use("Back", "Games played: 4")

	p.Open(s.URL+"/replay/", "Open a file", "Pond", " point", " · 0:")
	p.Inspect("replay-list")
	p.Use("Show more")
	p.Await(`document.querySelectorAll(".row").length === 4`)
	p.Use("Watch", "Pond", "Next crash", "length")
	p.Use("Back", "Open a file")
	p.Call("Page.setInterceptFileChooserDialog", fields{"enabled": true}, nil)
	p.Eval(`addEventListener("click", ({target}) => target.type === "file" && (window.picker = target))`)
	p.Use("Open a file")
	p.Await(`window.picker`)
	var picker struct{ Result struct{ ObjectID string } }
	p.Call("Runtime.evaluate", fields{"expression": "picker"}, &picker)
	p.Call("DOM.setFileInputFiles", fields{"objectId": picker.Result.ObjectID, "files": []string{downloads + "/" + files[0].Name()}}, nil)
	p.AwaitText("Tron", "Next crash")
	p.ExpectNoComplaints()
}

func tourSolo(t *testing.T, s *testServer, p tourist) {
	p.Remember("name", "web")
	p.Use("Solo")
	p.Use("Mode: Tron")
	p.Pick("Rivals", "2", "not ranked")
	p.Pick("Their level", "hard", "perfect reflexes")
	p.Use("Map")
	p.Use("Map: Ring")
	p.Use("Speed: Hard")
	p.Use("Play", "Tron · Hard", "Ring", "Play again", "Place", "Knock-outs")
	p.Await(`document.querySelectorAll(".standings li").length === 2`)
	p.Inspect("solo-results")
	p.Use("Why did I die?")
	p.Await(`document.activeElement.closest(".why")`)
	p.Inspect("why")
	p.Use("Close")
	p.Await(`!document.querySelector(".why").checkVisibility()`)
	p.Use("Change the game", "Their level")
	p.LetResultSettle()
	p.Use("Play again")
	eventually(t, "a second result", func() bool { return len(webHistory(s)) == 2 })
	p.Use("Main menu", mainMenu)

	// A game on a map can't be imported, as this one is below.
	p.Remember("soloMap", "")
	p.Remember("soloSpeed", "")
	p.PlaySolo(s.URL, "Pond")
	p.Use("Pause", "Paused")
	p.Inspect("paused")
	p.Use("Sound")
	p.Await(`controls.named("Sound").ariaPressed === "false"`)
	p.Use("Resume")
	p.AwaitPhase(protocol.PhasePlaying)
	p.Use("Menu", "Invite friends")
	p.Inspect("menu")
	p.Use("Back to the game")
	p.Await(noDialog)
	p.Use("Menu")
	p.Use("Restart")
	eventually(t, "the first game's result", func() bool { return len(webHistory(s)) == 3 })
	p.Start()
	p.Use("Menu")
	p.Use("End game", "The scores count")
	p.Inspect("question")
	p.Use("No")
	p.Await(noDialog)
	p.Use("Menu")
	p.Use("Save and leave", mainMenu)

	id := webSaves(s)[0].ID
	p.Use("Continue", "Pond")
	p.Inspect("saves")
	p.Use("Resume")
	p.Start()
	p.Use("Menu")
	p.Use("End game", "The scores count")
	p.Use("End game", "Game over")
	p.Inspect("game-over")
	p.Use("Watch the replay", "Next crash")
	p.Use("Back", mainMenu)

	web := s.As(webToken)
	game := web.Get("/api/v1/saves/" + id).Body
	for range 99 {
		expectStatus(t, web.Request(http.MethodPost, "/api/v1/saves", game), http.StatusOK)
	}
	p.PlaySolo(s.URL, "Pond")
	p.Use("Menu")
	p.Use("Save and leave", "not saved")
	p.Inspect("save-refused")
	p.Use("Open your saves")
	p.AwaitTab("#continue")
	expectStatus(t, web.Request(http.MethodDelete, "/api/v1/saves/"+id, ""), http.StatusOK)
	p.Use("Try again", mainMenu)
	p.Use("Continue")
	p.Use("Delete", "Delete the save of Pond")
	p.Use("Delete")
	p.Await(`document.querySelectorAll(".row").length === 99`)
}

func tourLobby(t *testing.T, s *testServer, p tourist) {
	p.Open(s.URL+"/r/otter", "You are invited")
	p.Reload("You are invited")
	p.Inspect("greeting")
	p.Fill("Your name", "web")
	p.Use("Join", "I'm ready")
	bob, eve := s.Join("otter", bobJoins), s.Join("otter", `"name":"eve","watch":true`)
	ada := s.Join("otter", `"name":"ada"`)
	bob.Send(`{"type":"chat","text":"Best of three?"}`)
	p.Fill("Chat", "You are on")
	p.Use("Send", "web You are on")
	p.Inspect("lobby")
	p.Use("Copy: Link", "Copied")
	p.Await(`copied === location.href`)
	p.Use("I'm ready", "Waiting for the others")
	p.Use("I'm not ready", "I'm ready")
	setUp := func(mode, speed, bots, level string) {
		t.Helper()
		p.Pick("Mode", mode)
		p.Pick("Speed", speed)
		p.Pick("Rivals", bots)
		p.Pick("Their level", level)
		p.Use("Apply")
	}
	if !p.keyboard {
		p.Use("Change the game") // a narrow screen starts with it closed
	}
	setUp("survival", "easy", "5", "1")
	bob.AwaitFrame("the setup", func(f *protocol.Frame) bool {
		return f.Mode == "survival" && f.Speed == protocol.Easy && f.Bots == 5 && f.BotLevel == "1"
	})
	p.Use("Lock the room", "locked")
	for _, part := range [][2]string{{"Invite friends", ".invitation"}, {"Change the game", ".host"}} {
		p.Use(part[0])
		p.Await(`!document.querySelector(".lobby %s").checkVisibility()`, part[1])
	}

	p.Use("Watching: eve", "Watchers")
	p.Inspect("people")
	bob.AwaitFrame("the lock", func(f *protocol.Frame) bool { return f.Locked })
	p.Use("Lock the room")
	bob.AwaitFrame("an open room", func(f *protocol.Frame) bool { return !f.Locked })
	setUp("tron", "hard", "4", "matched")
	bob.AwaitFrame("the preset", func(f *protocol.Frame) bool { return f.Mode == "tron" && f.Ranked && f.BotLevel == "" })
	p.Use("Kick: eve", "Remove eve")
	p.Use("Kick", "Kept out")
	eve.AwaitError(protocol.CodeKicked)
	p.Use("Let back in: eve")
	p.Await(`!document.querySelector(".people").innerText.includes("eve")`)
	p.Use("Close")
	p.Await(noDialog)

	bob.Send(`{"type":"ready"}`)
	ada.Send(`{"type":"ready"}`)
	p.Use("I'm ready", "Play again", "Rating", "rating ")
	p.Inspect("results")
	p.Use("Watch the replay")
	p.AwaitTab(bob.AwaitPhase(protocol.PhaseOver).Replay)
	p.Use("Manage the room")
	p.Use("Close")
	p.Use("Menu")
	p.Use("Copy: Terminal", "Copied")
	p.Await(`copied.endsWith("--room otter")`)
	p.Use("Manage the room")
	p.Use("Make host: bob", "in your place")
	p.Use("Make host", "Who is here")
	bob.AwaitFrame("the role", func(f *protocol.Frame) bool { return f.Host == bob.You })
	p.Use("Close")
	p.Use("Who is here", "Players")
	p.Use("Close")
	p.Use("Menu")
	p.Use("Who is here", "Players")
	p.ExpectNoComplaints()
}

func tourAsGuest(_ *testing.T, s *testServer, p tourist) {
	p.Open(s.URL+"/r/stoat?watch", "You are invited")
	p.Use("Watch", "Waiting for players")
	p.Inspect("pending")
	p.Remember("name", "web")
	p.Use("Play too", "I'm ready")

	bob := s.Join("otter", bobJoins+`,"options":{"max_players":2,"bots":0}`)
	p.Open(s.URL+"/#rooms", "otter")
	p.Inspect("room-list")
	p.Use("Watch otter", "You are watching")
	p.Open(s.URL+"/#rooms", "otter")
	p.Use("Join otter", "I'm ready")
	p.Use("Menu")
	p.Use("Leave", mainMenu)

	p.Use("Rooms")
	p.Fill("Room name or link", "weasel")
	p.Use("Join", "There is no room weasel")
	p.Inspect("no-room")
	p.Use("Make it")
	p.Await(fieldIs, "Room name", "weasel")
	p.Fill("Room name", "otter")
	p.Use("Make a room", "already")
	bob.AwaitFrame("a free seat", func(f *protocol.Frame) bool { return len(f.Snakes) == 1 })
	ada := s.Join("otter", `"name":"ada"`)
	p.Use("Join", "You are next in line")
	p.Inspect("in-line")
	p.Open(s.URL+"/r/otter?watch", "You are watching")
	p.Use("Get in line", "You are next in line")
	ada.Send(`{"type":"leave"}`)
	p.AwaitText("I'm ready")

	p.Open(s.URL+"/r/friday--aaaaaaaaaaaaaaaa", "expired")
	p.Inspect("expired")
	p.Use("Main menu", mainMenu)
	s.Stop()
	p.Use("Scores", "doesn't answer")
	p.Use("Back", mainMenu)
	p.Use("Scores", "doesn't answer")
	s.Start()
	p.Use("Try again", "No games yet")

	racer := s.Join("mink", bobJoins+`,"options":{"bots":0,"target":10000,"wrap":true,"countdown":0}`)
	p.Open(s.URL+"/r/mink", "I'm ready")
	racer.Send(`{"type":"ready"}`)
	p.AwaitText("You're watching this round")
	p.Inspect("benched")
	p.Use("Join in")
	racer.AwaitFrame("another snake", func(f *protocol.Frame) bool { return snakeNamed(f, "web") != nil && snakeNamed(f, "web").Alive })
}
