package e2e

import (
	"fmt"
	"slices"
	"testing"

	"snake.example/snake/protocol"
)

// PlayAgainstSurvivors starts a solo round whose bots play on long after the player's crash.
func (b *browser) PlayAgainstSurvivors(url string) {
	b.t.Helper()
	b.Open(url+"/#solo", "Their level")
	b.Act("Mode: Survival")
	b.TabTo("Their level")
	b.Keys("End", "Enter")
}

func TestOneKeyRestartsAfterASoloCrashInTheBrowser(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	page.PlayAgainstSurvivors(s.URL)
	for i, key := range [][2]string{{"Enter", "Enter"}, {"KeyR", "r"}} {
		page.AwaitText("Restart")
		page.Eval(`window.banner = document.querySelector(".banner"), 0`)
		page.Press(key[0], key[1])
		page.Await(`!banner.isConnected && document.querySelector(".running")`)
		eventually(t, "the round's result", func() bool { return len(webHistory(s)) == i+1 })
	}
}

// winARace plays as web in room otter until it has beaten a rival. A page is too slow for that, but can take the seat over.
func winARace(s *testServer) *player {
	s.site.t.Helper()
	p := startRound(s.site, "otter", `"name":"web","token":"`+webToken+`"`, `,"bots":2,"bot_level":"1","target":2,"wrap":true,"lockstep":true`)
	for !slices.Equal(p.Frame.Winners, []int{p.You}) {
		switch {
		case p.Frame.Phase == protocol.PhaseOver:
			p.Send(`{"type":"ready"}`)
			p.AwaitPhase(protocol.PhasePlaying)
		case p.Frame.Snake(p.You).Alive:
			chaseFood(p, 1)
		default:
			awaitTicks(p, 1)
		}
	}
	return p
}

func TestTheBrowserShowsAWinInNumbersAndKeepsTallyAndRoleAfterTheHold(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page, winner := startPlayer(t, s.URL), winARace(s)
	own, bob := winner.Frame.Results[0], s.Join("otter", bobJoins)
	winner.Cut()
	bob.AwaitFrame("a held seat", func(f *protocol.Frame) bool { return f.Snake(own.ID).Away })
	page.Open(s.URL+"/r/otter", "You win!", "level 1", fmt.Sprint("rating ", own.Rating))
	mustMatch(t, page.TextOf(".numbers"), fmt.Sprintf(`^Place 1 of 2 Time %d\.\d s Rating %d\+%d Food %d Crashes %d Knock-outs %d$`,
		(own.Millis+50)/1000, own.Rating, own.RatingChange, own.Food, own.Crashes, own.KnockOuts))

	page.Open("about:blank")
	bob.AwaitFrame("the hold to end", func(f *protocol.Frame) bool { return f.Snake(own.ID) == nil })
	page.Open(s.URL+"/r/otter", "Manage the room")
	mustMatch(t, page.TextOf(".standings .own"), `^1 web you.* host ★1 2$`)

	// A race that is short enough for a test is not ranked, so the list is made up.
	page.Open(s.URL+"/#scores", fmt.Sprint(own.Rating))
	page.Eval(`fetch = async () => Response.json({scores: [{name: "ada", score: 20, millis: 48300, speed: "hard", at: "2026-01-01T12:00:00Z"}]})`)
	page.Act("Best on this server")
	page.AwaitText("ada", "48.3 s")
}

func TestTheBrowsersHostRemovesTheLastOfAnArena(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	page.Resize(844, 390)
	page.Open(s.URL+"/#new", "Their level")
	page.Act("Mode: Arena")
	page.Submit("room", "otter")
	page.Await(`document.querySelector(".game")`)
	var last *player
	for i := range 12 {
		last = s.Join("otter", `"name":"guest%d"`, i)
	}
	page.Act("Menu")
	page.Act("Manage the room")
	page.Act("Kick: guest11")
	page.Act("Kick")
	last.AwaitError(protocol.CodeKicked)
}

func TestASnakeDodgesWhenItsPageComesBack(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	bob := s.Join("otter", bobJoins+`,"options":{"bots":0,"width":12,"height":12,"target":10000,"countdown":0,"tick_ms":60}`)
	page.Open(s.URL+"/r/otter", "I'm ready")
	page.Act("I'm ready")
	bob.Send(`{"type":"ready"}`)
	web := snakeNamed(bob.AwaitPhase(protocol.PhasePlaying), "web").ID
	seat := func(f *protocol.Frame) *protocol.Snake {
		if f.Snake(web) == nil {
			t.Fatal("the page did not come back while its seat was held")
		}
		return f.Snake(web)
	}
	page.Open("about:blank")
	bob.AwaitFrame("a held seat", func(f *protocol.Frame) bool { return seat(f).Away && seat(f).Alive })
	page.Call("Page.navigate", fields{"url": s.URL + "/r/otter"}, nil)
	// Going straight, it would reach a wall within 12 ticks.
	back := bob.AwaitFrame("the return", func(f *protocol.Frame) bool { return !seat(f).Away })
	bob.AwaitFrame("14 ticks", func(f *protocol.Frame) bool {
		if seat(back).Alive && seat(f).Death.Cause == protocol.CauseWall {
			t.Fatalf("the snake hit the wall %d ticks after its page came back", f.Tick-back.Tick)
		}
		return f.Tick >= back.Tick+14
	})
}

func TestAGameContinuedInTheBrowserHasOneWholeReplayAndPausesUnrankIt(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	page := startPlayer(t, s.URL)
	page.PlaySolo(s.URL, "Pond")
	page.Type("q")
	page.Act("Continue")
	var saved protocol.Frame
	s.As(webToken).GetJSON("/api/v1/saves/"+webSaves(s)[0].ID, &saved)
	page.Act("Resume")
	page.Start()
	eventually(t, "word of too many pauses", func() bool {
		page.Keys("Space")
		page.AwaitPhase(protocol.PhasePaused)
		page.Keys("Space")
		page.AwaitPhase(protocol.PhasePlaying)
		return page.Eval(`new Promise(done => setTimeout(done, 200)).then(() => notices.innerText)`) == "This game is not ranked: paused too often."
	})
	page.Act("Menu")
	page.Act("End game")
	page.AwaitText("The scores count")
	page.Act("End game")
	page.Act("Watch the replay")
	page.AwaitText("Next crash")
	var list protocol.ReplayList
	s.As(webToken).GetJSON("/api/v1/replays", &list)
	if len(list.Replays) != 1 || saved.Tick == 0 || list.Replays[0].Ticks <= saved.Tick {
		t.Fatalf("saved at tick %d, the replays are %+v", saved.Tick, list.Replays)
	}
	page.Open(s.URL, "Quick race")
	if first := page.inPage(`const {Replay} = await load("protocol/replay.js");
		const file = await fetch("/api/v1/replays/%s");
		return (await Replay.read(await file.blob())).frame(0).tick`, list.Replays[0].ID); first != "0" {
		t.Errorf("the replay begins at tick %s", first)
	}
}
