package room

import (
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/quota"
)

func sharedPond(t *testing.T) (tb *table, ada, lin *guest) {
	tb = newTable(t, "pond", protocol.Options{})
	ada, lin = tb.join("ada"), tb.join("lin")
	tb.start(ada, lin)
	return tb, ada, lin
}

func TestAnAwaySnakeDodgesAndScoresNothing(t *testing.T) {
	tb := newTable(t, "race", noBots())
	ada, lin := tb.join("ada"), tb.join("lin")
	tb.start(ada, lin)
	tb.arrange(engine.Position{
		Snakes: []engine.Placed{placed(ada, engine.Right, 27, 5, 26, 5, 25, 5), placed(lin, engine.Right, 3, 15, 2, 15, 1, 15)},
		Food:   []engine.Food{{At: engine.Point{X: 28, Y: 5}, Size: 1}},
	})
	ada.cut()
	tb.ticks(6)
	away := lin.frame.Snake(ada.joined.You)
	expect(t, "away and alive", away.Away && away.Alive, true)
	expect(t, "score", away.Score, 0)
}

func TestAGameWithNobodyElsePausesUntilItsPlayerIsBack(t *testing.T) {
	tb, ada := headingRight(t)
	ada.cut()
	tb.wait(protocol.SeatHold - time.Millisecond)
	back := tb.mustEnter(Entrant{Resume: ada.joined.Resume})
	expect(t, "phase", back.frame.Phase, protocol.PhaseCountdown)
	expect(t, "head", back.head(), cell(5, 5))
	expect(t, "seat", back.me().Seat, ada.me().Seat)
}

func TestAnOldSocketsGoodbyeDoesNotEvictTheNewOne(t *testing.T) {
	tb, ada, _ := sharedPond(t)
	back := tb.mustEnter(Entrant{Resume: ada.joined.Resume})
	expect(t, "the old socket", ada.reason, protocol.CodeReplaced)
	ada.must(&protocol.Leave{})
	ada.cut()
	tb.wait(time.Minute)
	expect(t, "away", back.me().Away || back.closed, false)
}

func TestAnExpiredSoloSeatIsSavedAndItsRoomGoes(t *testing.T) {
	tb := newTable(t, "pond", protocol.Options{})
	ada := tb.join("ada")
	tb.start(ada)
	tb.ticks(5)
	ada.cut()
	tb.wait(protocol.SeatHold)
	expect(t, "abandoned", tb.abandoned, true)
	picture, err := Picture(tb.rescued[0].State, nil)
	expect(t, "error", err, nil)
	expect(t, "head", picture.Snakes[0].Body[0], ada.head())
}

func TestAStalledReaderIsSkippedAndResumesAtThePresent(t *testing.T) {
	tb, ada, lin := sharedPond(t)
	ada.stalled = true
	tb.wait(5 * time.Second)
	frozen := ada.frame.Tick
	tb.wait(3 * time.Second)
	expect(t, "the stalled reader's tick", ada.frame.Tick, frozen)
	expect(t, "the other's tick", lin.frame.Tick, 8000/60)
	ada.stalled = false
	tb.answerPings()
	expect(t, "caught up", ada.frame.Equal(lin.frame), true)
}

func TestASilentReaderIsClosedAndItsSeatHeld(t *testing.T) {
	tb, ada, lin := sharedPond(t)
	ada.stalled = true
	tb.wait(closeAfter - time.Second)
	expect(t, "closed early", ada.closed, false)
	tb.wait(4 * time.Second)
	expect(t, "reason", ada.reason, protocol.CodeTooSlow)
	expect(t, "away", lin.frame.Snake(ada.joined.You).Away, true)
	tb.wait(protocol.SeatHold)
	_, code := tb.enter(Entrant{Resume: ada.joined.Resume})
	expect(t, "a resume after the hold", code, protocol.CodeUnknownResume)
}

func TestWatchersAreLimitedAndOnlyWatch(t *testing.T) {
	tb := newTable(t, "race", noBots())
	watcher := tb.mustEnter(Entrant{Watch: true})
	tb.mustEnter(Entrant{Watch: true})
	_, code := tb.enter(Entrant{Watch: true})
	expect(t, "a third", code, protocol.CodeWatchersFull)
	expect(t, "ready", watcher.send(&protocol.Ready{}), protocol.CodeNotAllowed)
	tb.start(tb.join("ada"))
	expect(t, "phase", watcher.frame.Phase, protocol.PhasePlaying)
}

func TestACheckpointIsNeverFiveSecondsOld(t *testing.T) {
	tb, ada, _ := sharedPond(t)
	for range 300 {
		tb.ticks(1)
		picture, err := Picture(tb.state, nil)
		expect(t, "error", err, nil)
		expect(t, "fresh", (ada.frame.Tick-picture.Tick)*ada.frame.TickMS < 5000, true)
	}
	expect(t, "a seat's secret is stored", strings.Contains(string(tb.state.Encode()), ada.joined.Resume[:secretLength]), false)
}

type faultyPeer struct{ guest }

func (*faultyPeer) Send(Packet) { panic("fault") }

func TestAPanicEndsThatRoomAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tb := newTable(t, "race", noBots())
		r := Run(tb.core, nil, new(quota.Meter), slog.New(slog.DiscardHandler))
		ada := &guest{tb: tb}
		_, _ = r.Join(Entrant{Name: "ada", Peer: ada}, new(quota.Meter))
		_, _ = r.Join(Entrant{Name: "lin", Peer: &faultyPeer{}}, new(quota.Meter))
		expect(t, "reason", ada.reason, protocol.CodeRoomFailed)
		expect(t, "abandoned", tb.abandoned, true)
	})
}
