package room

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
)

// restart stops the room, and returns it as the next run of the server has it.
func (tb *table) restart() *table {
	tb.t.Helper()
	tb.core.Stop(protocol.Errorf(protocol.CodeShuttingDown, "Back soon."), tb.now)
	state, err := DecodeState(tb.state.Encode())
	expect(tb.t, "error", err, nil)
	next := &table{t: tb.t, now: tb.now}
	next.core, err = Restore(tb.core.name, state, next.env(), tb.now)
	expect(tb.t, "error", err, nil)
	next.core.Wake(next.now)
	return next
}

// duel is a round of tron that lin has lost to ada on the first tick.
func duel(t *testing.T) (tb *table, ada, lin *guest) {
	tb = newTable(t, "tron", noBots())
	ada, lin = tb.join("ada"), tb.join("lin")
	tb.start(ada, lin)
	tb.arrange(engine.Position{Snakes: []engine.Placed{placed(ada, engine.Right, 5, 5), placed(lin, engine.Up, 9, 0)}})
	tb.ticks(1)
	return tb, ada, lin
}

func TestAResultNeverChanges(t *testing.T) {
	tb, ada, lin := duel(t)
	announced := fmt.Sprint(lin.frame.Results, lin.frame.Winners)
	expect(t, "the winner", fmt.Sprint(lin.frame.Results[0].Name, " ", lin.frame.Results[0].Place, lin.frame.Results[0].Wins), "ada 1 1")
	ada.must(&protocol.Leave{})
	tb.join("kai")
	expect(t, "after the winner has left", fmt.Sprint(lin.frame.Results, lin.frame.Winners), announced)
	lin = tb.restart().join("lin")
	expect(t, "after a restart", fmt.Sprint(lin.frame.Results, lin.frame.Winners), announced)
	expect(t, "the loser's place", lin.me().Place, 2)
}

func TestWhoeverLeavesAfterTheirCrashStillGetsTheirResult(t *testing.T) {
	for _, watched := range []bool{false, true} {
		tb := newTable(t, "tron", protocol.Options{})
		ada := tb.join("ada")
		if watched {
			tb.mustEnter(Entrant{Name: "fan", Watch: true})
		}
		for tb.start(ada); ada.me().Alive; {
			tb.ticks(1)
		}
		place := ada.me().Place
		ada.must(&protocol.Leave{})
		tb.wait(time.Minute)
		expect(t, "results", len(tb.results), 1)
		expect(t, "place", tb.results[0].Entries[0].Place, place)
		expect(t, "unit", tb.results[0].Unit, protocol.UnitSeconds)
		expect(t, "replay", tb.results[0].Replay, tb.recordings[0].ID)
	}
}

func TestWhoeverLeavesAliveWhereLastingCountsIsOutThen(t *testing.T) {
	tb := newTable(t, "tron", protocol.Options{})
	ada, lin := tb.join("ada"), tb.join("lin")
	tb.start(ada, lin)
	tb.ticks(2)
	ada.must(&protocol.Leave{})
	tb.wait(time.Minute)
	last := tb.results[0].Entries[1]
	expect(t, "entry", fmt.Sprint(last.Name, " ", last.Place), "ada 4")
}

func TestTheSameTokenAndNameGetTheSameSeatOrStanding(t *testing.T) {
	tb, ada, lin := duel(t)
	expect(t, "a second live connection", tb.join("lin").me().Name, "lin 2")
	ada.cut()
	back := tb.join("ada")
	expect(t, "seat", back.joined.You, ada.joined.You)
	_, code := tb.enter(Entrant{Resume: ada.joined.Resume})
	expect(t, "the old secret", code, protocol.CodeUnknownResume)
	back.cut()
	tb.wait(2 * protocol.SeatHold)
	expect(t, "the host meanwhile", lin.frame.Host, lin.joined.You)
	back = tb.join("ada")
	expect(t, "name, wins and role", fmt.Sprint(back.me().Name, " ", back.me().Wins, back.frame.Host == back.joined.You), "ada 1 true")
}

func TestAKickHoldsUntilTheHostUndoesIt(t *testing.T) {
	tb, ada, lin := duel(t)
	ada.must(&protocol.Kick{ID: lin.joined.You})
	tb = tb.restart()
	for _, e := range []Entrant{{Name: "angel", Player: Hash("lin")}, {Name: "fan", Player: Hash("lin"), Watch: true}} {
		_, code := tb.enter(e)
		expect(t, "coming back", code, protocol.CodeKicked)
	}
	ada = tb.join("ada")
	ada.must(&protocol.Unban{ID: ada.audience.Banned[0].ID})
	tb.join("lin")
	tb.wait(audienceEvery)
	expect(t, "bans", len(ada.audience.Banned), 0)
}

func TestTheRoleIsHandedOverWithTheListOfBans(t *testing.T) {
	tb, ada, lin := duel(t)
	ada.must(&protocol.Kick{ID: tb.join("troll").joined.You})
	tb.wait(audienceEvery)
	expect(t, "bans that another sees", len(lin.audience.Banned), 0)
	ada.must(&protocol.Promote{ID: lin.joined.You})
	tb.wait(audienceEvery)
	expect(t, "the old host's lock", ada.send(&protocol.Lock{Locked: true}), protocol.CodeNotHost)
	expect(t, "bans that the new host sees", len(lin.audience.Banned), 1)
	lin.must(&protocol.Leave{})
	tb.wait(audienceEvery)
	expect(t, "bans that the next host sees", len(ada.audience.Banned), 1)
}

func TestAWatcherIsMarkedListedAndRemovable(t *testing.T) {
	for _, kick := range []func(id int) *protocol.Kick{
		func(id int) *protocol.Kick { return &protocol.Kick{ID: id} },
		func(id int) *protocol.Kick { return &protocol.Kick{Watcher: id} },
	} {
		tb, ada, _ := duel(t)
		impostor := Entrant{Name: "ada", Player: Hash("troll"), Watch: true}
		watcher := tb.mustEnter(impostor)
		id := watcher.joined.Watcher
		watcher.must(&protocol.Chat{Text: "hi", From: ada.joined.You})
		expect(t, "line", ada.chats[0], protocol.Chat{Text: "hi", Name: "ada 2", Watcher: id})
		expect(t, "listed", ada.audience.Watchers[0], protocol.Person{ID: id, Name: "ada 2"})
		ada.must(kick(id))
		expect(t, "reason", watcher.reason, protocol.CodeKicked)
		_, code := tb.enter(impostor)
		expect(t, "coming back", code, protocol.CodeKicked)
	}
}

func TestThousandsOfWatchersComingAndGoingCostAPlayerLittle(t *testing.T) {
	tb, ada, _ := duel(t)
	tb.core.env.MaxWatchers = 2000
	frames, bytes := ada.frames, ada.bytes
	var crowd []*Member
	for i := range 4000 {
		if i < 2000 {
			m, _ := tb.core.Join(Entrant{Name: "fan", Watch: true, Peer: deaf{}}, tb.now)
			crowd = append(crowd, m)
		} else {
			tb.core.Disconnect(crowd[i-2000], tb.now)
		}
		tb.wait(time.Millisecond)
	}
	tb.wait(audienceEvery)
	expect(t, "frames", ada.frames, frames)
	expect(t, "watching", ada.audience.Watching, 0)
	expect(t, "a message a second", ada.audiences <= 6 && ada.bytes-bytes < 10_000, true)
}

type deaf struct{}

func (deaf) Send(Packet)           {}
func (deaf) Close(*protocol.Error) {}

func TestALockedRoomTakesItsMembersBackAndSaysSo(t *testing.T) {
	tb, ada, lin := duel(t)
	fan := tb.mustEnter(Entrant{Name: "fan", Watch: true})
	ada.must(&protocol.Lock{Locked: true})
	lin.must(&protocol.Leave{})
	lin = tb.join("lin")
	expect(t, "listed as locked", tb.listing.Locked, true)
	ada.must(&protocol.Leave{})
	lin.must(&protocol.Leave{})
	expect(t, "locked with no player", fan.frame.Locked || tb.listing.Locked, false)
	tb.join("zed")
}

func TestNoRefusalNamesAPrivateRoomsSecret(t *testing.T) {
	const ending = "abcdefghijklmnop"
	tb := newTable(t, "race", protocol.Options{Private: true, MaxPlayers: new(2)})
	tb.core.name = "friday--" + ending
	ada := tb.join("ada")
	ada.must(&protocol.Kick{ID: tb.join("troll").joined.You})
	tb.join("lin")
	tb.core.env.MaxWatchers = 0
	refused := func(e Entrant, code protocol.Code) {
		_, refusal := tb.core.Join(e, tb.now)
		expect(t, "code", refusal.Code, code)
		expect(t, refusal.Message, strings.Contains(refusal.Message, "friday") && !strings.Contains(refusal.Message, ending), true)
	}
	refused(Entrant{Name: "troll"}, protocol.CodeKicked)
	refused(Entrant{Name: "kai"}, protocol.CodeRoomFull)
	refused(Entrant{Name: "kai", Watch: true}, protocol.CodeWatchersFull)
	ada.must(&protocol.Lock{Locked: true})
	refused(Entrant{Name: "kai"}, protocol.CodeRoomLocked)
}

func TestAWatcherWaitsForThePlayersGame(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{})
	fan := tb.mustEnter(Entrant{Name: "fan", Watch: true})
	expect(t, "pending", fan.frame.Pending && tb.listing.Pending && !tb.listing.Open, true)
	for _, mode := range []string{"tron", "survival"} {
		rules, _ := match.Resolve(mode, protocol.Hard, protocol.Options{}, nil)
		tb.mustEnter(Entrant{Name: mode, Rules: &rules})
		expect(t, "the game", fmt.Sprint(fan.frame.Mode, " ", fan.frame.TickMS, fan.frame.Pending), "tron 60 false")
	}
}

func TestAnArenaIsChosenOnPurposeAndCanBeLeft(t *testing.T) {
	tb, ada, lin := duel(t)
	ada.must(&protocol.Setup{Mode: "arena"})
	tb.wait(time.Minute)
	expect(t, "phase", lin.frame.Phase, protocol.PhaseLobby)
	tb.start(ada, lin)
	expect(t, "phase once all are ready", lin.frame.Phase, protocol.PhasePlaying)
	tb.arrange(engine.Position{Snakes: []engine.Placed{scoring(ada, 4), scoring(lin, 9)}})
	tb.ticks(1)
	expect(t, "another's end", lin.send(&protocol.End{}), protocol.CodeNotAllowed)
	ada.must(&protocol.Setup{Mode: "race"})
	expect(t, "back", fmt.Sprint(lin.frame.Mode, " ", lin.frame.Phase), "race lobby")
	expect(t, "the arena's scores", fmt.Sprint(tb.results[1].Entries[0].Score, tb.results[2].Entries[0].Score, " ", tb.results[2].Mode), "9 4 arena")
}

func scoring(g *guest, score int) engine.Placed {
	p := placed(g, engine.Right, 2, 2*g.joined.You)
	p.Score = score
	return p
}

func TestASnakeThatIsTakenBackDoesNotCrashAtOnce(t *testing.T) {
	tb := newTable(t, "race", noBots())
	ada, lin := tb.join("ada"), tb.join("lin")
	tb.start(ada, lin)
	ada.cut()
	tb.arrange(engine.Position{Snakes: []engine.Placed{placed(ada, engine.Right, 29, 5), placed(lin, engine.Right, 1, 15)}})
	back := tb.join("ada")
	tb.ticks(10)
	expect(t, "alive", back.me().Alive, true)
}

func TestReadyCanBeUndone(t *testing.T) {
	tb, ada, lin := duel(t)
	ada.must(&protocol.Ready{})
	expect(t, "clock", lin.frame.Countdown, 10)
	ada.must(&protocol.Ready{Ready: new(false)})
	tb.wait(time.Minute)
	expect(t, "ready, clock and round", fmt.Sprint(ada.me().Ready, lin.frame.Countdown, lin.frame.Round), "false 0 1")
}

func TestEachRequestGetsOneAnswerWithItsNumber(t *testing.T) {
	tb, ada, lin := duel(t)
	ada.must(&protocol.Lock{Locked: true, Request: 7})
	ada.must(&protocol.Chat{Text: "hi", Request: 8})
	ada.must(&protocol.Lock{})
	expect(t, "answers", fmt.Sprint(ada.notices[0], ada.notices[1], len(ada.notices)), "&{7} &{8} 2")
	expect(t, "the number that others see", lin.chats[0].Request, 0)
	expect(t, "a refusal's number", tb.core.Handle(lin.member, &protocol.Lock{Request: 9}, tb.now).Request, 9)
	expect(t, "other answers", len(lin.notices), 0)
}
