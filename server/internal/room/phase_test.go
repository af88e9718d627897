package room

import (
	"fmt"
	"testing"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

func TestARaceFromLobbyToRematch(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{})
	ada := tb.join("ada")
	expect(t, "bots", ada.bots(), 3)
	ada.must(&protocol.Ready{})
	for left := 3; left > 0; left-- {
		expect(t, "countdown", ada.frame.Countdown, left)
		tb.wait(time.Second)
	}
	expect(t, "phase", ada.frame.Phase, protocol.PhasePlaying)
	tb.wait(3 * time.Minute)
	expect(t, "phase", ada.frame.Phase, protocol.PhaseOver)
	expect(t, "the winner's tally", ada.frame.Snake(ada.frame.Winners[0]).Wins, 1)
	expect(t, "results", len(tb.results), 1)
	expect(t, "ranked", tb.results[0].Ranked, true)
	expect(t, "entry", tb.results[0].Entries[0], Entry{Player: Hash("ada"), Name: "ada", Score: ada.me().Score, Merit: ada.me().Score, Place: ada.me().Place})
	expect(t, "replay", ada.frame.Replay, tb.recordings[0].ID)
	tb.start(ada)
	expect(t, "round", ada.frame.Round, 2)
	expect(t, "tick", ada.frame.Tick, 0)
}

func TestOneIdlePlayerDoesNotBlockTheLobby(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{})
	a, b, c, idle := tb.join("a"), tb.join("b"), tb.join("c"), tb.join("idle")
	a.must(&protocol.Ready{})
	tb.wait(time.Minute)
	expect(t, "clock with one of four", a.frame.Countdown, 0)
	b.must(&protocol.Ready{})
	c.must(&protocol.Ready{})
	expect(t, "clock", a.frame.Countdown, 10)
	tb.wait(13 * time.Second)
	expect(t, "phase", idle.frame.Phase, protocol.PhasePlaying)
	expect(t, "the third plays", c.me().Alive, true)
	expect(t, "the fourth watches", idle.me().Benched, true)
	idle.must(&protocol.Ready{})
	tb.wait(1500 * time.Millisecond)
	expect(t, "and can still enter", idle.me().Alive, true)
}

func TestBotsGiveUpTheirSeatsAndTakeThemBack(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{MaxPlayers: new(4)})
	ada := tb.join("ada")
	tb.start(ada)
	lin := tb.join("lin")
	expect(t, "bots with two people", ada.bots(), 2)
	expect(t, "a late joiner is benched", lin.me().Benched, false)
	tb.join("c")
	tb.join("d")
	_, code := tb.enter(Entrant{Name: "e"})
	expect(t, "a fifth", code, protocol.CodeRoomFull)
	lin.must(&protocol.Leave{})
	expect(t, "bots with three people", ada.bots(), 1)
}

func TestLateJoinersOfSurvivalPlayTheNextRound(t *testing.T) {
	tb := newTable(t, "survival", protocol.Options{})
	ada := tb.join("ada")
	tb.start(ada)
	lin := tb.join("lin")
	expect(t, "benched", lin.me().Benched, true)
	expect(t, "bots stay for the round", lin.bots(), 3)
	tb.wait(5 * time.Minute)
	tb.start(ada, lin)
	expect(t, "alive", lin.me().Alive, true)
	expect(t, "bots", lin.bots(), 2)
}

func TestEveryoneSeesWhoHitWhom(t *testing.T) {
	tb := newTable(t, "race", noBots())
	ada, lin, watcher := tb.join("ada"), tb.join("lin"), tb.mustEnter(Entrant{Name: "w", Watch: true})
	tb.start(ada, lin)
	tb.arrange(engine.Position{Snakes: []engine.Placed{
		placed(ada, engine.Right, 4, 5, 3, 5, 2, 5), placed(lin, engine.Up, 5, 4, 5, 5, 5, 6, 5, 7),
	}})
	tb.ticks(1)
	for _, g := range []*guest{ada, lin, watcher} {
		expect(t, "death", g.frame.Snake(ada.joined.You).Death, protocol.Death{Cause: protocol.CauseSnake, By: lin.joined.You, At: cell(5, 5)})
	}
}

func TestLeavingWhileDeadLeavesNoSnakeBehind(t *testing.T) {
	tb := newTable(t, "race", noBots())
	ada := tb.join("ada")
	tb.mustEnter(Entrant{Name: "w", Watch: true})
	tb.start(ada)
	for ada.me().Alive {
		tb.ticks(1)
	}
	ada.must(&protocol.Leave{})
	ada = tb.join("ada")
	tb.wait(5 * time.Second)
	expect(t, "seats", len(ada.frame.Snakes), 1)
	expect(t, "snakes", len(tb.core.lineup.round.match.Game().Snakes()), 1)
}

func TestTheFirstKeyStartsAWaitingGame(t *testing.T) {
	for key, want := range map[protocol.Dir]protocol.Dir{up: up, left: left, right: left} {
		tb := newTable(t, "garden", protocol.Options{})
		ada := tb.join("ada")
		tb.start(ada)
		expect(t, "phase", ada.frame.Phase, protocol.PhaseWaiting)
		ada.steer(key)
		expect(t, "tick", ada.frame.Tick, 1)
		expect(t, "heading", ada.me().Dir, want)
	}
}

func TestPause(t *testing.T) {
	t.Run("alone it lasts, and ends at once", func(t *testing.T) {
		tb, ada := headingRight(t)
		ada.must(&protocol.Pause{})
		ada.must(&protocol.Pause{Paused: new(true)})
		tb.wait(time.Hour)
		expect(t, "tick", ada.frame.Tick, 0)
		ada.must(&protocol.Pause{})
		expect(t, "phase", ada.frame.Phase, protocol.PhasePlaying)
	})
	t.Run("not in a shared public room", func(t *testing.T) {
		tb, ada := headingRight(t)
		tb.join("lin")
		expect(t, "refusal", ada.send(&protocol.Pause{}), protocol.CodeNotAllowed)
	})
	t.Run("by a private room's host, for five minutes", func(t *testing.T) {
		tb := newTable(t, "race", protocol.Options{Private: true})
		ada, lin := tb.join("ada"), tb.join("lin")
		tb.start(ada, lin)
		expect(t, "refusal", lin.send(&protocol.Pause{}), protocol.CodeNotAllowed)
		ada.must(&protocol.Pause{})
		tb.wait(5*time.Minute - time.Millisecond)
		expect(t, "phase", lin.frame.Phase, protocol.PhasePaused)
		tb.wait(time.Millisecond)
		expect(t, "phase", lin.frame.Phase, protocol.PhaseCountdown)
	})
}

func TestTheArenaHasNoLobbyAndIsRecordedInPieces(t *testing.T) {
	tb := newTable(t, "arena", protocol.Options{})
	ada := tb.join("ada")
	expect(t, "phase", ada.frame.Phase, protocol.PhasePlaying)
	tb.wait(2*endlessPiece + time.Second)
	expect(t, "pieces", len(tb.recordings), 2)
	tb.arrange(engine.Position{Tick: ada.frame.Tick, Snakes: []engine.Placed{{ID: ada.joined.You, Body: []engine.Point{{}}, Score: 99, Health: 100}}})
	tb.ticks(1)
	ada.must(&protocol.Leave{})
	expect(t, "best life", tb.results[0].Entries[0].Score >= 99, true)
}

func TestNamesAreNumberedWhenTaken(t *testing.T) {
	tb := newTable(t, "race", noBots())
	long := "abcdefghijklmnopqrst"
	for _, want := range []string{long, long[:18] + " 2", long[:18] + " 3"} {
		expect(t, "name", tb.join(long).me().Name, want)
	}
}

func TestTheHost(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{TickMS: new(50)})
	ada, lin, kai := tb.join("ada"), tb.join("lin"), tb.join("kai")
	expect(t, "another's kick", lin.send(&protocol.Kick{ID: kai.joined.You}), protocol.CodeNotHost)
	ada.must(&protocol.Kick{ID: kai.joined.You})
	expect(t, "kicked", kai.reason, protocol.CodeKicked)
	_, code := tb.enter(Entrant{Name: "kai", Player: Hash("kai")})
	expect(t, "coming back", code, protocol.CodeKicked)

	ada.must(&protocol.Lock{Locked: true})
	_, code = tb.enter(Entrant{Name: "zed"})
	expect(t, "a newcomer", code, protocol.CodeRoomLocked)
	expect(t, "open to quick match", tb.listing.Open, false)

	expect(t, "a wrong mode", ada.send(&protocol.Setup{Mode: "chess"}), protocol.CodeUnknownMode)
	ada.must(&protocol.Setup{Mode: "tron", Speed: protocol.Hard})
	expect(t, "setup", fmt.Sprint(lin.frame.Mode, " ", lin.frame.TickMS), "tron 60")

	ada.must(&protocol.Leave{})
	expect(t, "host", lin.frame.Host, lin.joined.You)
	tb.start(lin)
	expect(t, "setup in a round", lin.send(&protocol.Setup{Mode: "race"}), protocol.CodeNotAllowed)
}

func TestChat(t *testing.T) {
	tb := newTable(t, "race", noBots())
	ada, lin := tb.join("ada"), tb.join("lin")
	for range chatBurst {
		ada.must(&protocol.Chat{Text: "again?\x1b[2J\n<b>", Name: "lin"})
	}
	expect(t, "line", lin.chats[0], protocol.Chat{Text: "again? <b>", From: ada.joined.You, Name: "ada"})
	expect(t, "one more", ada.send(&protocol.Chat{Text: "hi"}), protocol.CodeChatTooFast)
	tb.start(ada, lin)
	expect(t, "in a round", lin.send(&protocol.Chat{Text: "hi"}), protocol.CodeNotAllowed)
}

func TestAWaitForTheFirstKeyEndsWithCompany(t *testing.T) {
	tb := newTable(t, "classic", protocol.Options{})
	ada := tb.join("ada")
	tb.start(ada)
	expect(t, "alone", ada.frame.Phase, protocol.PhaseWaiting)
	tb.join("lin")
	tb.wait(time.Second)
	expect(t, "in company", ada.frame.Phase, protocol.PhaseCountdown)
}
