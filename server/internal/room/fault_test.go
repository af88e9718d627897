package room

import (
	"testing"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

func TestAProgramsFaultIsTheCauseOfTheCrashThatItLeadsTo(t *testing.T) {
	const crash, wall = protocol.CauseBotCrash, protocol.CauseWall
	for name, test := range map[string]struct {
		program bool
		faults  [2]protocol.Cause // of the two turns that it has before the wall
		want    protocol.Cause
	}{
		"on the last turn": {true, [2]protocol.Cause{"", crash}, crash},
		"before that":      {true, [2]protocol.Cause{protocol.CauseBotTimeout, ""}, wall},
		"that is none":     {true, [2]protocol.Cause{crash, "gremlins"}, wall},
		"of a person":      {false, [2]protocol.Cause{"", crash}, wall},
	} {
		tb := newTable(t, "battlesnake", noBots())
		one, two := tb.mustEnter(Entrant{Name: "one", Bot: test.program}), tb.mustEnter(Entrant{Name: "two", Bot: true})
		tb.start(one, two)
		tb.arrange(engine.Position{Snakes: []engine.Placed{placed(one, engine.Right, 9, 0, 8, 0), placed(two, engine.Right, 2, 5, 1, 5)}})
		for _, fault := range test.faults {
			one.must(&protocol.Turn{Dir: right, Fault: fault})
			two.steer(right)
			tb.wait(0)
		}
		one.must(&protocol.Turn{Dir: right, Fault: protocol.CauseBotAnswer})
		expect(t, "the cause with a fault "+name, one.me().Death.Cause, test.want)
		expect(t, "its result's", one.frame.Results[1].Death.Cause, test.want)
	}
}
