package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"snake.example/snake/protocol"
)

func webSaves(s *testServer) []protocol.SaveInfo {
	s.site.t.Helper()
	var list protocol.SaveList
	s.As(webToken).GetJSON("/api/v1/saves", &list)
	return list.Saves
}

func webHistory(s *testServer) []protocol.Game {
	s.site.t.Helper()
	var history protocol.History
	s.As(webToken).GetJSON("/api/v1/history", &history)
	return history.Games
}

// wouldAskToClose reports whether the browser would put its own question to someone who closes the tab.
func (b *browser) wouldAskToClose() bool {
	return b.Eval(`!dispatchEvent(new Event("beforeunload", {cancelable: true}))`) == "true"
}

func TestEveryWayOutOfTheBrowsersSoloGameSavesIt(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	for i, way := range []struct {
		name, mode string
		leave      func()
	}{
		{"the menu", "Pond", func() { page.Press("Escape", "Escape"); page.Act("Save and leave"); page.AwaitText("Quick race") }},
		{"Back", "Pond", func() { page.Eval("history.back()"); page.AwaitText("Classic") }},
		{"another address", "Pond", func() { page.Open(s.URL+"/#scores", "My games") }},
		{"a closed page", "Race", func() { page.Open("about:blank") }},
	} {
		page.PlaySolo(s.URL, way.mode)
		if page.wouldAskToClose() {
			t.Error("the browser asks about a game that the server would save")
		}
		way.leave()
		eventually(t, "a save after "+way.name, func() bool { return len(webSaves(s)) == i+1 })
	}

	page.PlaySolo(s.URL, "Pond")
	page.Press("Escape", "Escape")
	page.Act("Leave without saving")
	page.Act("Leave")
	page.AwaitText("Quick race")
	if saves := webSaves(s); len(saves) != 4 {
		t.Errorf("a game that was given up is among %+v", saves)
	}
	page.ExpectNoComplaints()
}

func TestTheBrowserAsksWhenASaveIsRefused(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page, web := startPlayer(t, s.URL), s.As(webToken)
	id, _ := pauseAndSave(startRound(s.site, "first", `"name":"web","mode":"pond","token":"`+webToken+`"`, ""))
	game := web.Get("/api/v1/saves/" + id).Body
	for range 99 {
		expectStatus(t, web.Request(http.MethodPost, "/api/v1/saves", game), http.StatusOK)
	}
	page.PlaySolo(s.URL, "Pond")
	eventually(t, "a question on closing", page.wouldAskToClose)
	page.Eval("history.back()")
	page.AwaitText("not saved", "100", "Leave without saving")
	page.Act("Back to the game")
	page.AwaitPhase(protocol.PhasePlaying)
	eventually(t, "the game's address", func() bool { return page.Eval("location.hash") == "#play" })

	page.Press("KeyQ", "q")
	page.AwaitText("not saved")
	expectStatus(t, web.Request(http.MethodDelete, "/api/v1/saves/"+id, ""), http.StatusOK)
	page.Act("Try again")
	page.AwaitText("Quick race", "Game saved")
	if saves := webSaves(s); len(saves) != 100 {
		t.Errorf("there are %d saves", len(saves))
	}
}

func TestTheBrowserStaysPausedAndSavesOnceTheServerIsBack(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	page.PlaySolo(s.URL, "Pond")
	s.Stop()
	page.AwaitText("Reconnecting")
	page.Press("Escape", "Escape")
	page.AwaitText("Save and leave")
	s.Start()
	page.AwaitText("Paused")

	s.Stop()
	page.AwaitText("Reconnecting")
	page.Act("Save and leave")
	page.AwaitText("as soon as it is back")
	s.Start()
	page.AwaitText("Quick race", "Game saved")
	if saves := webSaves(s); len(saves) != 1 {
		t.Errorf("the saves are %+v", saves)
	}
}

func TestTheBrowserEndsAGameAndCallsASecondGoPractice(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	// The save has points, so that ending it sets a record.
	p := s.Join("", `"name":"web","mode":"pond","speed":"hard","token":%q,"options":{"private":true}`, webToken)
	p.Send(`{"type":"ready"}`)
	p.AwaitFrame("the start", func(f *protocol.Frame) bool { return f.Phase != protocol.PhaseLobby })
	p.Send(`{"type":"turn","dir":"right"}`)
	for p.AwaitPhase(protocol.PhasePlaying); p.Frame.Snake(p.You).Score == 0; {
		chaseFood(p, 1)
	}
	pauseAndSave(p)
	p.Send(`{"type":"leave"}`)
	end := func() string {
		page.Start()
		page.Press("Escape", "Escape")
		page.Act("End game")
		page.AwaitText("The scores count")
		page.Act("End game")
		return page.AwaitText("Play again")
	}

	page.Open(s.URL + "/#continue")
	page.Act("Resume")
	mustContain(t, end(), "New best!")
	eventually(t, "the result", func() bool { saves := webSaves(s); return len(saves) == 1 && saves[0].Practice })
	page.Open(s.URL+"/#continue", "practice")
	page.Act("Resume")
	page.AwaitText("This is practice", "unranked: practice")
	mustLack(t, end(), "New best!")
	eventually(t, "both results", func() bool { return len(webHistory(s)) == 2 })
	page.Open(s.URL+"/#scores", "Games played: 2", "unranked: practice")
}

func TestTheBrowserResumesASaveWhoseSnakeHasCrashed(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	p := startRound(s.site, "otter", `"name":"web","token":"`+webToken+`"`, `,"width":12,"height":12,"bots":0`)
	p.AwaitFrame("a crash", func(f *protocol.Frame) bool { return !f.Snake(p.You).Alive })
	if _, saved := pauseAndSave(p); saved.Snake(p.You).Alive {
		t.Fatal("the snake came back before it was saved")
	}
	page.Open(s.URL + "/#continue")
	page.Act("Resume")
	page.AwaitPhase(protocol.PhasePlaying)
}

func TestTheBrowserSaysThatStorageIsDown(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	if err := os.WriteFile(filepath.Join(s.Data, "snake.db"), make([]byte, 8192), 0o600); err != nil {
		t.Fatal(err)
	}
	s.Start()
	page := startPlayer(t, s.URL)
	page.PlaySolo(s.URL, "Pond")
	page.AwaitText("can't store scores or saves")
	page.Press("KeyQ", "q")
	page.AwaitText("not saved", "Leave without saving")
	page.Act("Back to the game")
	page.Press("Escape", "Escape")
	page.Act("End game")
	page.AwaitText("The scores count")
	page.Act("End game")
	page.AwaitText("Play again")
	eventually(t, "word that the result is not stored", func() bool { return page.TextOf("#notices") != "" })
	mustContain(t, page.TextOf("#notices"), "stored")
}
