package room

import (
	"testing"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

// circle starts a round in which each snake runs along a row of its own for ever.
func circle(tb *table, guests ...*guest) {
	tb.start(guests...)
	var position engine.Position
	for i, g := range guests {
		position.Snakes = append(position.Snakes, placed(g, engine.Right, 5, 2*i, 4, 2*i))
	}
	tb.arrange(position)
}

// tickLength is the time to the next tick, if all answer at once.
func tickLength(tb *table, guests ...*guest) time.Duration {
	began, tick := tb.now, guests[0].frame.Tick
	for _, g := range guests {
		g.steer(right)
	}
	for guests[0].frame.Tick == tick {
		tb.wait(time.Millisecond)
	}
	return tb.now.Sub(began)
}

func TestALockstepRoomIsPacedWhileAPersonWatches(t *testing.T) {
	const ms = time.Millisecond
	plain, screen := Entrant{Name: "eve", Watch: true}, Entrant{Name: "eve", Watch: true, Timing: true}
	program, quick := Entrant{Name: "eve", Watch: true, Timing: true, Bot: true}, protocol.Options{Lockstep: new(true), TickMS: new(2000)}
	for name, test := range map[string]struct {
		mode    string
		speed   protocol.Speed
		options protocol.Options
		watcher Entrant
		want    time.Duration
	}{
		"easy":                      {"battlesnake", protocol.Easy, protocol.Options{}, plain, 300 * ms},
		"normal":                    {"constrictor", protocol.Normal, protocol.Options{}, plain, 200 * ms},
		"hard":                      {"wrapped", protocol.Hard, protocol.Options{}, screen, 120 * ms},
		"a program watches":         {"battlesnake", protocol.Normal, protocol.Options{}, program, 0},
		"a harness watches":         {"battlesnake", protocol.Normal, quick, plain, 0},
		"a screen beside a harness": {"battlesnake", protocol.Normal, quick, screen, 200 * ms},
		"a mode's own tick":         {"race", protocol.Normal, quick, screen, 0},
		"a shorter limit":           {"battlesnake", protocol.Normal, protocol.Options{TickMS: new(50)}, screen, 50 * ms},
	} {
		t.Run(name, func(t *testing.T) {
			if preset, _ := engine.ModeNamed(test.mode); !preset.Lockstep {
				test.want = time.Duration(preset.TickMS) * ms
			}
			test.options.Bots = new(0)
			tb := newTable(t, test.mode, test.options)
			tb.core.lineup.rules.Speed = test.speed
			one, two := tb.mustEnter(Entrant{Name: "one", Bot: true}), tb.mustEnter(Entrant{Name: "two"})
			circle(tb, one, two)
			expect(t, "a tick with no watcher", tickLength(tb, one, two), 0)
			watcher := tb.mustEnter(test.watcher)
			watcher.member.timing = test.watcher.Timing // which a table asks for in any case
			expect(t, "a watched tick", tickLength(tb, one, two), test.want)
			expect(t, "the next", tickLength(tb, one, two), test.want)
			watcher.cut()
			expect(t, "a tick after the watcher has gone", tickLength(tb, one, two), 0)
		})
	}
}

func TestProgramsArePacedForAPersonWhoIsOutOfTheRound(t *testing.T) {
	tb := newTable(t, "battlesnake", noBots())
	ada := tb.mustEnter(Entrant{Name: "ada", Timing: true})
	one, two := tb.mustEnter(Entrant{Name: "one", Bot: true}), tb.mustEnter(Entrant{Name: "two", Bot: true})
	circle(tb, ada, one, two)
	expect(t, "a tick while she steers", tickLength(tb, ada, one, two), 0)
	ada.steer(up)
	tickLength(tb, one, two)
	expect(t, "alive", ada.me().Alive, false)
	expect(t, "a tick while she looks on", tickLength(tb, one, two), 200*time.Millisecond)
}

func TestAStepPlaysOneOrdinaryTickAndPauses(t *testing.T) {
	for _, mode := range []string{"battlesnake", "race"} {
		tb := newTable(t, mode, protocol.Options{Bots: new(0), Private: true})
		ada, program := tb.join("ada"), tb.mustEnter(Entrant{Name: "bot", Bot: true})
		expect(t, "a step in the lobby", ada.send(&protocol.Step{}), protocol.CodeNotAllowed)
		circle(tb, ada, program)
		ada.must(&protocol.Pause{})
		expect(t, "a guest's step", program.send(&protocol.Step{}), protocol.CodeNotAllowed)
		expect(t, "a step to nowhere", ada.send(&protocol.Step{Dir: "north"}), protocol.CodeBadMessage)
		tb.wait(2 * maxSharedPause)
		expect(t, "phase after keeping a program waiting", ada.frame.Phase, protocol.PhasePaused)

		ada.must(&protocol.Step{Dir: down})
		expect(t, "phase while the tick is awaited", program.frame.Phase, protocol.PhasePlaying)
		program.steer(right)
		tb.ticks(5)
		expect(t, "head", ada.head(), cell(5, 1))
		expect(t, "phase", ada.frame.Phase, protocol.PhasePaused)

		program.steer(down) // given during the pause
		ada.must(&protocol.Step{})
		expect(t, "the tick has come at once", ada.frame.Tick == 2, ada.frame.Lockstep)
		tb.ticks(5)
		expect(t, "head without a turn", ada.head(), cell(5, 2))
		expect(t, "the program's head", program.head(), cell(6, 3))
	}
}
