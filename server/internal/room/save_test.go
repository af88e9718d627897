package room

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/protocol/replay"
)

func soloPond(t *testing.T) (*table, *guest) {
	tb := newTable(t, "pond", protocol.Options{Private: true})
	ada := tb.join("ada")
	tb.start(ada)
	return tb, ada
}

func (g *guest) save() Loaded {
	g.tb.t.Helper()
	save, refusal := g.tb.core.Save(g.member, g.tb.now)
	expect(g.tb.t, "refusal", refusal, nil)
	return stored(g.tb.t, save)
}

func stored(t testing.TB, save *Save) Loaded {
	state, err := DecodeState(save.State.Encode())
	expect(t, "error", err, nil)
	return Loaded{ID: save.ID, State: state}
}

func (tb *table) load(saved Loaded) (*table, *guest) {
	loaded := &table{t: tb.t, now: tb.now}
	e := Entrant{Name: "ada", Player: Hash("ada")}
	var err error
	loaded.core, err = JoinSaved("loaded", saved, loaded.env(), &e, tb.now)
	expect(tb.t, "error", err, nil)
	return loaded, loaded.mustEnter(e)
}

func TestEveryGameAloneIsSavedAsItsConnectionDropsAndNotAgain(t *testing.T) {
	for _, mode := range engine.Modes() {
		tb := newTable(t, mode.Name, protocol.Options{Private: true})
		ada := tb.join("ada")
		tb.start(ada)
		ada.steer(ada.me().Dir)
		tb.ticks(1)
		ada.cut()
		expect(t, mode.Name+": at once", len(tb.rescued), 1)
		tb.wait(protocol.SeatHold)
		expect(t, "saves, results, replays and the room's end", fmt.Sprint(len(tb.rescued), len(tb.results), len(tb.recordings), tb.abandoned), "1 0 0 true")
		_, back := tb.load(stored(t, tb.rescued[0]))
		expect(t, "tick", back.frame.Tick, ada.frame.Tick)
	}
}

func TestAGameIsSavedAsSoonAsItsRoomIsRestored(t *testing.T) {
	tb, _ := soloPond(t)
	tb.ticks(5)
	tb = tb.restart()
	expect(t, "tick", tb.rescued[0].Tick, 5)
	tb.wait(protocol.SeatHold)
	expect(t, "saves", len(tb.rescued), 1)
}

func TestARestartLeavesASaveThatWasAskedForUntilTheHoldEnds(t *testing.T) {
	tb, ada := soloPond(t)
	ada.save()
	tb.ticks(5)
	tb = tb.restart()
	expect(t, "saves at once", len(tb.rescued), 0)
	tb.wait(protocol.SeatHold)
	expect(t, "tick", tb.rescued[0].Tick, 5)
}

func TestASharedRaceLeavesNoSaves(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{})
	ada, lin := tb.join("ada"), tb.join("lin")
	tb.start(ada, lin)
	tb.ticks(1)
	ada.cut()
	lin.cut()
	tb.wait(protocol.SeatHold)
	expect(t, "saves", len(tb.rescued), 0)
}

func TestAFinishedGameNamesItsSaveHoweverItWasTakenUp(t *testing.T) {
	first, ada := soloPond(t)
	first.ticks(1)
	ada.cut()
	first.join("ada").must(&protocol.End{})
	second, ada := first.load(stored(t, first.rescued[0]))
	ada.must(&protocol.End{})
	for _, tb := range []*table{first, second} {
		expect(t, "obsolete", tb.results[0].Entries[0].Obsolete, first.rescued[0].ID)
	}
}

func TestASaveKnowsWhenItWasLastPlayed(t *testing.T) {
	tb, ada := soloPond(t)
	ada.steer(down)
	played := tb.now
	tb.wait(5 * time.Second)
	ada.cut()
	expect(t, "a game that ran on unattended", tb.rescued[0].PlayedAt.Equal(played), true)
	tb, ada = tb.load(stored(t, tb.rescued[0]))
	ada.steer(left)
	save, _ := tb.core.Save(ada.member, tb.now)
	expect(t, "the go after it", save.PlayedAt.Equal(tb.now), true)
}

func TestASaveOfACrashedSnakeResumes(t *testing.T) {
	for _, mode := range []string{"race", "tron", "survival", "party", "arena"} {
		tb := newTable(t, mode, protocol.Options{Private: true, Wrap: new(false), BotLevel: "normal"})
		ada := tb.join("ada")
		for tb.start(ada); ada.me().Alive; {
			tb.ticks(1)
		}
		saved := ada.save()
		ada.must(&protocol.Leave{})
		expect(t, mode+": results", len(tb.results), 0)
		tb, back := tb.load(saved)
		tb.wait(4 * time.Second)
		expect(t, mode+": goes on with no key", back.frame.Tick > ada.frame.Tick, true)
	}
}

func TestAGoFromAFinishedSaveIsPractice(t *testing.T) {
	first, ada := soloPond(t)
	saved := ada.save()
	ada.must(&protocol.End{})
	saved.Finished = true
	tb, ada := first.load(saved)
	expect(t, "from its start", ada.frame.Unranked, protocol.UnrankedPractice)
	ada.must(&protocol.End{})
	result := tb.results[0]
	expect(t, "another attempt at the round", result.Round == first.results[0].Round && result.Attempt != "" && !result.Ranked, true)
}

func TestAGoThatAnotherHasOvertakenClaimsNoRecord(t *testing.T) {
	tb, ada := soloPond(t)
	ada.must(&protocol.End{})
	tb.core.Stored(tb.results[0].Round, StoredAsPractice, tb.now)
	expect(t, "reason", ada.frame.Unranked, protocol.UnrankedPractice)
}

func TestSavingAnArenaIsNoEnding(t *testing.T) {
	tb := newTable(t, "arena", protocol.Options{Private: true})
	ada := tb.join("ada")
	tb.arrange(engine.Position{Snakes: []engine.Placed{scoring(ada, 5)}})
	tb.ticks(1)
	saved := ada.save()
	tb.ticks(2)
	ada.must(&protocol.Leave{})
	expect(t, "results", len(tb.results), 0)
	round := saved.State.ResultRound()
	tb, ada = tb.load(saved)
	ada.must(&protocol.End{})
	expect(t, "the result", fmt.Sprint(tb.results[0].Entries[0].Score, tb.results[0].Ranked, tb.results[0].Round == round), "5 true true")
}

func TestLeavingAGameThatWasLoadedAndPlayedOnIsAnEnding(t *testing.T) {
	tb := newTable(t, "arena", protocol.Options{Private: true, Bots: new(0)})
	ada := tb.join("ada")
	tb.arrange(engine.Position{Snakes: []engine.Placed{scoring(ada, 5)}})
	tb, ada = tb.load(ada.save())
	ada.steer(right)
	tb.wait(saveLasts + time.Second)
	ada.must(&protocol.Leave{})
	expect(t, "results and replays", fmt.Sprint(len(tb.results), len(tb.recordings)), "1 1")
}

func TestAGameCanBeEndedAndCounts(t *testing.T) {
	tb, ada := soloPond(t)
	tb.arrange(engine.Position{Snakes: []engine.Placed{scoring(ada, 41)}})
	ada.must(&protocol.Pause{})
	ada.must(&protocol.End{})
	expect(t, "phase", ada.frame.Phase, protocol.PhaseOver)
	expect(t, "entry", tb.results[0].Entries[0], Entry{Player: Hash("ada"), Name: "ada", Score: 41, Merit: 41, Place: 1})
	expect(t, "ranked", tb.results[0].Ranked, true)
	expect(t, "twice", ada.send(&protocol.End{}), protocol.CodeNotAllowed)

	tb = newTable(t, "race", protocol.Options{})
	ada = tb.join("ada")
	tb.start(ada, tb.join("lin"))
	expect(t, "a shared race", ada.send(&protocol.End{}), protocol.CodeNotAllowed)
}

func TestAGameHasOneReplayHoweverOftenItWasPutBy(t *testing.T) {
	tb, ada := soloPond(t)
	for range 3 {
		tb.ticks(10)
		saved := ada.save()
		ada.must(&protocol.Leave{})
		expect(t, "replays on saving", len(tb.recordings), 0)
		tb, ada = tb.load(saved)
		ada.steer(ada.me().Dir)
	}
	tb = tb.restart()
	ada = tb.join("ada")
	tb.wait(4 * time.Second)
	ada.must(&protocol.End{})
	expect(t, "replays", len(tb.recordings), 1)
	expect(t, "ticks", tb.recordings[0].Ticks, ada.frame.Tick)
	recorded, err := replay.Read(bytes.NewReader(tb.recordings[0].Recorder.File()))
	expect(t, "error", err, nil)
	for position, f := range recorded.All() {
		expect(t, "tick", f.Tick, min(position, ada.frame.Tick))
	}
	expect(t, "the end", recorded.Frame(recorded.Len()).Equal(ada.frame), true)
}

func TestPlayersAreToldWhileNothingIsStored(t *testing.T) {
	tb, ada, _ := duel(t)
	for _, down := range []bool{true, false} {
		tb.down = down
		tb.wait(idlePingEvery)
		expect(t, "in the frame", ada.frame.StorageDown, down)
	}
	for i, outcome := range []Outcome{Delayed, Dropped} {
		tb.core.Stored(tb.results[0].Round, outcome, tb.now)
		expect(t, "code", ada.notices[i].(*protocol.Error).Code, protocol.CodeNotStored)
	}
}
