package e2e

import (
	"encoding/base64"
	"fmt"
	"os"
	"strings"
	"testing"

	"snake.example/snake/protocol"
)

func TestTheBrowsersHostManagesPlayersWatchersBansAndTheLock(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	page.Open(s.URL+"/r/otter", "I'm ready", "you have made it")
	bob, eve := s.Join("otter", bobJoins), s.Join("otter", `"name":"web","watch":true`)
	s.Join("otter", `"name":"robot","bot":true`)
	eve.Send(`{"type":"chat","text":"trust me"}`)
	page.AwaitText("web 2 (watching) trust me", "Watching: web 2", "robot")
	mustContain(t, page.TextOf(".standings"), "robot bot")

	page.Press("KeyM", "m")
	page.Act("Kick: web 2")
	page.Act("Kick")
	eve.AwaitError(protocol.CodeKicked)
	page.Act("Kick: bob")
	page.Act("Kick")
	bob.AwaitError(protocol.CodeKicked)
	page.AwaitText("Kept out")
	expectRefusal(t, s.site, "otter", strings.Replace(bobJoins, `"bob"`, `"rob"`, 1), protocol.CodeKicked)
	page.Act("Let back in: bob")
	eventually(t, "the ban to go", func() bool { return !strings.Contains(page.TextOf(".people"), "bob") })
	bob = s.Join("otter", bobJoins)

	page.Act("Lock the room")
	bob.AwaitFrame("the lock", func(f *protocol.Frame) bool { return f.Locked })
	page.Act("Make host: bob")
	page.Act("Make host")
	bob.AwaitFrame("the role", func(f *protocol.Frame) bool { return f.Host == bob.You })
	mustLack(t, page.AwaitText("Who is here"), "Kick", "Lock the room")

	page.Open(s.URL+"/#rooms", "locked")
	page.Act("Join otter")
	page.Act("I'm ready")
	bob.AwaitFrame("ready", func(f *protocol.Frame) bool { return snakeNamed(f, "web") != nil && snakeNamed(f, "web").Ready })
	page.Act("I'm not ready")
	bob.AwaitFrame("not ready", func(f *protocol.Frame) bool { return !snakeNamed(f, "web").Ready })
	page.ExpectNoComplaints()
}

func TestTheBrowsersHostChangesTheGameOnPurposeAndSeesItsTrueGoal(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	page.Open(s.URL+"/#new", "After 45 seconds")
	page.Act("Easy")
	page.AwaitText("After 67 seconds")
	page.Submit("room", "otter")
	page.AwaitText("I'm ready", "First to")
	bob := s.Join("otter", bobJoins)

	page.Choose("arena")
	page.Choose("survival")
	page.Choose("hard")
	page.Act("Apply")
	changed := bob.AwaitFrame("another mode", func(f *protocol.Frame) bool { return f.Mode != "race" })
	if changed.Mode != "survival" || changed.Speed != protocol.Hard {
		t.Fatalf("passing over a choice made the room %s at %s", changed.Mode, changed.Speed)
	}
	page.AwaitText("Survival · Hard", "After 27 seconds")

	page.Choose("arena")
	page.Act("Apply")
	page.AwaitText("Arena · Hard")
	page.Act("I'm ready")
	bob.Send(`{"type":"ready"}`)
	page.AwaitText("WASD", "Take the lead")
	page.Press("KeyM", "m")
	page.Choose("tron")
	page.AwaitText("This ends the round")
	page.Act("Apply")
	bob.AwaitFrame("a lobby", func(f *protocol.Frame) bool { return f.Mode == "tron" && f.Phase == protocol.PhaseLobby })
	page.ExpectNoComplaints()
}

func TestTheBrowserWarnsBeforeTheEdgesClose(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	// In lockstep the round stands still wherever its player stops.
	bob := startRound(s.site, "otter", bobJoins+`,"mode":"survival"`, `,"bots":0,"wrap":true,"lockstep":true,"tick_ms":2000`)
	for bob.Frame.Tick < bob.Frame.Goal.EdgesTick-2 && bob.Frame.Snake(bob.You).Alive {
		bob.Send(`{"type":"turn","dir":%q,"tick":%d}`, bob.Frame.Snake(bob.You).Dir, bob.Frame.Tick+1)
		awaitTicks(bob, 1)
	}
	bob.Send(`{"type":"pause"}`)
	page.Open(s.URL+"/r/otter?watch", "The edges close in 4 s!", "Last one alive", "unranked: changed options")
}

func TestTheBrowserShowsTheServersResultWhoeverLeaves(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	page.Open(s.URL+"/r/otter?watch", "Waiting for players")
	bob := s.Join("otter", bobJoins+`,"mode":"tron","options":{"bots":0,"countdown":0,"tick_ms":20}`)
	page.AwaitText("Tron", "You are watching")
	page.Act("Play too")
	page.Act("I'm ready")
	if address := page.Eval("location.href"); address != s.URL+"/r/otter" {
		t.Errorf("a player's address is %s", address)
	}
	ada := s.Join("otter", `"name":"ada"`)
	ada.Send(`{"type":"ready"}`)
	bob.Send(`{"type":"ready"}`)
	// Turning aside, ada lasts another time than the two who go straight.
	dir, _ := across(ada.AwaitPhase(protocol.PhasePlaying).Snake(ada.You))
	ada.Send(`{"type":"turn","dir":%q}`, dir)
	var want string
	for _, result := range bob.AwaitPhase(protocol.PhaseOver).Results {
		want += fmt.Sprintf(`%d %s .*?%d s ?`, result.Place, result.Name, result.Merit)
	}
	page.AwaitText("Play again")
	mustMatch(t, page.TextOf(".standings"), "^"+want+"$")
	title, seat := page.TextOf(".summary h2"), snakeNamed(bob.Frame, "web").ID

	eve := s.Join("otter", `"name":"eve","watch":true`)
	ada.Send(`{"type":"leave"}`)
	bob.Send(`{"type":"leave"}`)
	eve.AwaitFrame("both to leave", func(f *protocol.Frame) bool { return len(f.Snakes) == 1 })
	page.Reload("Play again", title, "left")
	mustMatch(t, page.TextOf(".standings"), "^"+want+"$")

	// A new tab knows only the link, the token and the name.
	page.Open("about:blank")
	eve.AwaitFrame("a held seat", func(f *protocol.Frame) bool { return f.Snake(seat).Away })
	page.Open(s.URL+"/r/otter?again", "Play again", title)
	mustLack(t, page.TextOf(".standings"), "web 2", "away")
	page.Open(s.URL+"/#scores", "Tron", "Place", " s", "unranked: changed options")
}

func TestTheBrowserFindsTheRightRoomOrSaysWhatHappened(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	s.Join("otter", `"name":"ada"`)
	bob := s.Join("friday", bobJoins+`,"options":{"private":true}`)
	link, secret := s.URL+"/r/"+bob.Room, strings.TrimPrefix(bob.Room, "friday--")

	page.Open(s.URL + "/#new")
	page.Submit("room", "otter")
	page.AwaitText("already")
	page.Act("Join")
	page.AwaitText("ada", "I'm ready")

	page.Open(s.URL+"/#rooms", "Room name or link")
	page.Submit("room", "friday")
	page.AwaitText("There is no room friday.", "whole name")
	page.Act("Make it")
	page.AwaitText("Private")
	if name := page.Eval(`document.querySelector("input[name=room]").value`); name != "friday" {
		t.Errorf("the room to make is %q", name)
	}
	for _, pasted := range []string{link, "come to " + s.Address + "/r/" + bob.Room + " now", "snake-client somewhere --room " + bob.Room} {
		page.Open(s.URL+"/#rooms", "Room name or link")
		page.Submit("room", pasted)
		page.AwaitText("bob", "I'm ready")
	}
	page.Open(s.URL+"/#rooms", "Room name or link")
	page.Submit("room", "Snake daily 2026-12-25: 58.4 s, #2 of 9. "+s.URL+"/#today")
	page.AwaitText("Be the first!")
	page.Open(s.URL+"/r/friday--aaaaaaaaaaaaaaaa", "expired")
	page.Open(link[:len(link)-5], "expired")

	page.Remember("hideInvitation", "yes")
	page.Open(link, "I'm ready")
	eve := s.Join(bob.Room, `"name":"eve","watch":true`)
	bob.Send(`{"type":"kick","id":%d}`, snakeNamed(eve.Frame, "web").ID)
	shown := page.AwaitText("That didn't work", "removed you")
	mustLack(t, shown+page.Eval("location.href"), secret, "Try again")
	if strings.Count(shown, "removed you") != 1 {
		t.Errorf("the refusal is repeated:\n%s", shown)
	}
	bob.Send(`{"type":"lock","locked":true}`)
	bob.AwaitFrame("the lock", func(f *protocol.Frame) bool { return f.Locked })
	page.Remember("token", adasToken)
	page.Open(link)
	mustLack(t, page.AwaitText("has locked"), secret, "Try again")

	var list protocol.RoomList
	if s.GetJSON("/api/v1/rooms", &list); len(list.Rooms) != 1 {
		t.Errorf("the public rooms are %+v", list.Rooms)
	}
}

func TestTheBrowserSaysAtOnceThatAKickHasUnrankedTheRound(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	page.Open(s.URL+"/r/otter", "I'm ready")
	s.Join("otter", bobJoins).Send(`{"type":"ready"}`)
	page.Act("I'm ready")
	page.AwaitPhase(protocol.PhasePlaying)
	mustLack(t, page.AwaitText("First to"), "ranked")
	page.Press("KeyM", "m")
	page.Act("Kick: bob")
	page.Act("Kick")
	page.AwaitText("This game is not ranked: a rival was removed.", "unranked: a rival was removed")
}

func TestTheBrowserInventsNoPlacesForAReplayWithoutThem(t *testing.T) {
	t.Parallel()
	file, err := os.ReadFile("testdata/race-1.replay")
	if err != nil {
		t.Fatal(err)
	}
	page := startPlayer(t, startServer(t).URL)
	page.Eval(fmt.Sprintf(`history.pushState(new Blob([Uint8Array.from(atob(%q), c => c.charCodeAt())]), "", "#file");
		dispatchEvent(new PopStateEvent("popstate"))`, base64.StdEncoding.EncodeToString(file)))
	eventually(t, "the standings", func() bool { return page.Eval(`document.querySelector(".standings li") !== null`) == "true" })
	if invented := page.Eval(`[...document.querySelectorAll(".place, .goal")].map(e => e.textContent).join("")`); invented != "" {
		t.Errorf("the page shows %q", invented)
	}
	page.ExpectNoComplaints()
}
