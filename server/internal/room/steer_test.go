package room

import (
	"testing"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

const up, right, down, left = protocol.Up, protocol.Right, protocol.Down, protocol.Left

// headingRight is a race with one snake, whose head is at (5,5).
func headingRight(t *testing.T) (*table, *guest) {
	tb := newTable(t, "race", noBots())
	ada := tb.join("ada")
	tb.start(ada)
	tb.arrange(engine.Position{Snakes: []engine.Placed{placed(ada, engine.Right, 5, 5, 4, 5, 3, 5)}})
	return tb, ada
}

func cell(x, y int) protocol.Cell { return protocol.Cell{X: x, Y: y} }

func TestTwoFastTurnsMakeAUTurn(t *testing.T) {
	tb, ada := headingRight(t)
	ada.steer(up, left)
	tb.ticks(1)
	expect(t, "first head", ada.head(), cell(5, 4))
	tb.ticks(1)
	expect(t, "second head", ada.head(), cell(4, 4))
}

func TestSteeringStopsSoonAfterTyping(t *testing.T) {
	tb, ada := headingRight(t)
	for range 10 {
		ada.steer(down, right)
	}
	tb.ticks(6)
	expect(t, "head after down, right, down and no more", ada.head(), cell(6, 10))
}

func TestRepeatedAndReversedTurnsTakeNoSlot(t *testing.T) {
	tb, ada := headingRight(t)
	for range 30 {
		ada.steer(right, left)
	}
	ada.steer(up)
	tb.ticks(1)
	expect(t, "head", ada.head(), cell(5, 4))
}

func TestHoldingAKeyChangesNothing(t *testing.T) {
	tb, ada := headingRight(t)
	for range 10 {
		for range 10 {
			ada.steer(right)
		}
		tb.ticks(1)
	}
	expect(t, "head", ada.head(), cell(15, 5))
	expect(t, "disconnected", ada.closed, false)
}

func TestAFloodClosesTheConnectionAndHoldsTheSeat(t *testing.T) {
	tb, ada := headingRight(t)
	for range messageBurst + 1 {
		ada.steer(right)
	}
	expect(t, "reason", ada.reason, protocol.CodeTooFast)
	expect(t, "seat", tb.mustEnter(Entrant{Resume: ada.joined.Resume}).joined.You, ada.joined.You)
}

func TestATaggedTurnWaitsForItsTick(t *testing.T) {
	tb, ada := headingRight(t)
	ada.must(&protocol.Turn{Dir: down, Tick: 4})
	ada.must(&protocol.Turn{Dir: left, Tick: 4})
	expect(t, "too far ahead", ada.send(&protocol.Turn{Dir: up, Tick: 10}), protocol.CodeTurnTooEarly)
	tb.ticks(4)
	expect(t, "head at tick 4", ada.head(), cell(8, 6))
	tb.ticks(1)
	expect(t, "head at tick 5", ada.head(), cell(7, 6))
}

func TestALateTurnComesNextAndIsReported(t *testing.T) {
	tb, ada := headingRight(t)
	tb.wait(270 * time.Millisecond)
	ada.must(&protocol.Turn{Dir: down, Tick: 2})
	tb.ticks(1)
	expect(t, "head", ada.head(), cell(7, 6))
	timing := ada.timings[len(ada.timings)-1]
	expect(t, "late tag", timing.Late, 2)
	expect(t, "spare", *timing.SpareMS, -30)
}

func TestAStallMovesTheClockInsteadOfCatchingUp(t *testing.T) {
	tb, ada := headingRight(t)
	tb.now = tb.now.Add(1500 * time.Millisecond)
	tb.wait(119 * time.Millisecond)
	expect(t, "tick", ada.frame.Tick, 1)
}

func TestLockstep(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{Bots: new(0), Lockstep: new(true), Wrap: new(true), TickMS: new(500)})
	ada, lin := tb.join("ada"), tb.join("lin")
	tb.start(ada, lin)
	tb.arrange(engine.Position{Snakes: []engine.Placed{placed(ada, engine.Right, 5, 5, 4, 5), placed(lin, engine.Right, 5, 9, 4, 9)}})

	ada.steer(right)
	expect(t, "tick with one answer", ada.frame.Tick, 0)
	lin.steer(right)
	expect(t, "tick with both", ada.frame.Tick, 1)

	ada.steer(right)
	tb.ticks(1)
	expect(t, "tick once time is up", ada.frame.Tick, 2)

	lin.must(&protocol.Turn{Dir: up, Tick: 2})
	ada.steer(right)
	expect(t, "tick after a late answer", ada.frame.Tick, 2)
	lin.steer(right)
	expect(t, "the late turn is discarded", lin.head(), cell(8, 9))

	for range 2 * messageBurst {
		ada.steer(right)
		lin.steer(right)
		if !ada.me().Alive || !lin.me().Alive || ada.frame.Phase != protocol.PhasePlaying {
			break
		}
	}
	expect(t, "answers count against the rate limit", ada.closed, false)
	expect(t, "ticks without time passing", ada.frame.Tick > messageBurst, true)
}

func TestLockstepWaitsForAHardBotButAnOrdinaryTickDoesNot(t *testing.T) {
	tb := newTable(t, "battlesnake", protocol.Options{Bots: new(2), BotLevel: "hard"})
	ada := tb.join("ada")
	tb.start(ada)
	q := tb.core.Question()
	ada.steer(ada.me().Dir)
	expect(t, "tick while the bot thinks", ada.frame.Tick, 0)
	tb.core.Answer(q, q.IDs[0], engine.Down)
	tb.core.Wake(tb.now)
	expect(t, "tick", ada.frame.Tick, 1)
	expect(t, "the bot's move", ada.frame.Snake(q.IDs[0]).Dir, down)

	q = tb.core.Question()
	tb.ticks(1)
	expect(t, "tick without its answer", ada.frame.Tick, 2)
	expect(t, "an answer is still wanted", tb.core.Open(q), false)
}

func TestALockstepRaceDoesNotLingerOverAnEmptyBoard(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{Bots: new(0), Lockstep: new(true)})
	ada := tb.join("ada")
	tb.start(ada)
	for ada.me().Alive {
		ada.steer(ada.me().Dir)
	}
	tb.wait(50 * time.Millisecond)
	expect(t, "back", ada.me().Alive, true)
}
