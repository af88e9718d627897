package room

import (
	"fmt"
	"testing"
	"time"

	"snake.example/snake/protocol"
)

func TestChangesThatComeFastShareFrames(t *testing.T) {
	tb := newTable(t, "arena", protocol.Options{Bots: new(60)})
	ada, lin := tb.join("ada"), tb.join("lin")
	tb.wait(5 * time.Second)
	whole := len(tb.core.publisher.feed.Text())
	sent, recorded := lin.bytes, tb.core.lineup.round.tape.Len()
	for i := range 450 {
		ada.must(&protocol.Lock{Locked: i%2 == 0 || i == 449})
		tb.wait(time.Second / 45)
	}
	expect(t, "sent in ten seconds, in whole frames", (lin.bytes-sent)/whole < 35, true)
	expect(t, "recorded", (tb.core.lineup.round.tape.Len()-recorded)/whole < 35, true)
	tb.wait(maxChangeDelay + 100*time.Millisecond)
	expect(t, "the last word", lin.frame.Locked, true)
}

func TestJoiningAndDroppingNeitherFloodsNorFillsARoom(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{})
	ada := tb.join("ada")
	for i := range 500 {
		g := tb.join(fmt.Sprint("troll", i))
		expect(t, "a newcomer sees their seat", g.me() != nil, true)
		g.cut()
		tb.wait(10 * time.Millisecond)
	}
	expect(t, "under 16 KB a second", ada.bytes < 5*16_000, true)
	expect(t, "open to quick match", tb.listing.Open, true)
	tb.join("lin")
}

func TestAFullRoomKeepsTheHeldSeatsOfThoseWhoPlayed(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{MaxPlayers: new(4)})
	players := []*guest{tb.join("a"), tb.join("b"), tb.join("c"), tb.join("d")}
	tb.start(players...)
	for _, g := range players {
		g.cut()
	}
	_, code := tb.enter(Entrant{Name: "e"})
	expect(t, "a newcomer", code, protocol.CodeRoomFull)
}

func TestEachSeatIsReleasedOnce(t *testing.T) {
	tb := newTable(t, "race", noBots())
	released := map[string]int{}
	join := func(name, resume string) *guest {
		return tb.mustEnter(Entrant{Name: name, Resume: resume, Release: func() { released[name]++ }})
	}
	host := join("host", "")
	join("leaves", "").must(&protocol.Leave{})
	host.must(&protocol.Kick{ID: join("kicked", "").joined.You})
	join("resumes", join("replaced", "").joined.Resume)
	join("expires", "").cut()
	expect(t, "so far", fmt.Sprint(released), "map[kicked:1 leaves:1 replaced:1]")
	tb.wait(protocol.SeatHold)
	expect(t, "after the hold", released["expires"], 1)
	tb.restart()
	expect(t, "in the end", fmt.Sprint(released), "map[expires:1 host:1 kicked:1 leaves:1 replaced:1 resumes:1]")
}

func TestQuickMatchNeverWaitsForTheIdle(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{})
	tb.join("idle")
	tb.join("friend")
	ada := tb.mustEnter(Entrant{Name: "ada", Quick: true})
	tb.start(ada)
	tb.wait(lobbyWait)
	expect(t, "playing", ada.frame.Phase == protocol.PhasePlaying && ada.me().Alive, true)
}

func TestStoppingAgainAndAgainUnranksAGame(t *testing.T) {
	for name, stop := range map[string]func(tb *table, g *guest) (*table, *guest){
		"by pausing": func(tb *table, g *guest) (*table, *guest) {
			g.must(&protocol.Pause{})
			tb.wait(time.Minute)
			g.must(&protocol.Pause{})
			return tb, g
		},
		"by hanging up": func(tb *table, g *guest) (*table, *guest) {
			g.cut()
			g = tb.join("ada")
			tb.wait(3 * time.Second)
			return tb, g
		},
		"by saving": func(tb *table, g *guest) (*table, *guest) {
			tb, g = tb.load(g.save())
			g.steer(g.me().Dir)
			return tb, g
		},
	} {
		for ticksBetween, want := range map[int]protocol.Unranked{1: protocol.UnrankedPauses, 340: ""} {
			tb, ada := soloPond(t)
			for i := range 12 {
				expect(t, "ranked through the first breaks", ada.frame.Ranked || i > freeBreaks, true)
				tb.ticks(ticksBetween)
				tb, ada = stop(tb, ada)
			}
			expect(t, name, ada.frame.Unranked, want)
			ada.must(&protocol.End{})
			expect(t, "stored as ranked", tb.results[0].Ranked, want == "")
		}
	}
}

func TestOnePersonsPausesDoNotUnrankAnArenaForOthers(t *testing.T) {
	tb := newTable(t, "arena", protocol.Options{})
	troll := tb.join("troll")
	for range 2*freeBreaks + 2 {
		tb.ticks(1)
		troll.must(&protocol.Pause{})
	}
	ada := tb.join("ada")
	expect(t, "while they are there", ada.frame.Ranked, false)
	troll.must(&protocol.Leave{})
	tb.ticks(1)
	expect(t, "once they have left", ada.frame.Ranked, true)
}

func TestAKickInARoundUnranksThatRound(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{})
	ada, lin := tb.join("ada"), tb.join("lin")
	tb.start(ada, lin)
	ada.must(&protocol.Kick{ID: tb.mustEnter(Entrant{Name: "fan", Watch: true}).joined.Watcher})
	expect(t, "after a watcher's", ada.frame.Ranked, true)
	ada.must(&protocol.Kick{ID: lin.joined.You})
	tb.wait(4 * time.Minute)
	expect(t, "reasons", fmt.Sprint(ada.frame.Unranked, " ", tb.results[0].Unranked), "kick kick")
	tb.start(ada)
	expect(t, "the next round", ada.frame.Ranked, true)
}

func TestAProgramIsMarkedAsABot(t *testing.T) {
	tb := newTable(t, "tron", protocol.Options{})
	program := Entrant{Name: "first", Player: Hash("first"), Bot: true}
	g := tb.mustEnter(program)
	tb.start(g)
	tb.ticks(1)
	g.cut()
	g = tb.join("first")
	tb.wait(time.Minute)
	expect(t, "seat", g.me().Bot && g.me().Program, true)
	expect(t, "entry", tb.results[0].Entries[0].Bot, true)
	expect(t, "rescued games", len(tb.rescued), 0)
}
