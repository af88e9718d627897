package room

import (
	"fmt"
	"testing"

	"snake.example/snake/protocol"
)

func TestSomeoneAloneAndOutGetsTheirResultInsteadOfASave(t *testing.T) {
	ways := map[string]func(*table, *guest) *table{
		"a closed tab": func(tb *table, ada *guest) *table { ada.cut(); return tb },
		"a closed tab that was paused": func(tb *table, ada *guest) *table {
			ada.must(&protocol.Pause{})
			ada.cut()
			return tb
		},
		"leaving": func(tb *table, ada *guest) *table { ada.must(&protocol.Leave{}); return tb },
		"a restart": func(tb *table, _ *guest) *table {
			tb = tb.restart()
			tb.wait(protocol.SeatHold)
			return tb
		},
	}
	for way, leave := range ways {
		for _, mode := range []string{"tron", "survival"} {
			tb := leave(crashAmongBots(t, mode, nil))
			expect(t, mode+", "+way+": saves and results", fmt.Sprint(len(tb.rescued), len(tb.results)), "0 1")
			expect(t, mode+", "+way+": won", tb.results[0].Entries[0].Won, false)
		}
	}
}

func TestACrashThatDecidesNothingIsStillSaved(t *testing.T) {
	for mode, teams := range map[string]*int{"race": nil, "survival": new(2)} {
		tb, ada := crashAmongBots(t, mode, teams)
		ada.cut()
		expect(t, mode+": saves and results", fmt.Sprint(len(tb.rescued), len(tb.results)), "1 0")
	}
}

func crashAmongBots(t *testing.T, mode string, teams *int) (*table, *guest) {
	tb := newTable(t, mode, protocol.Options{Private: true, Wrap: new(false), BotLevel: "normal", Teams: teams})
	ada := tb.join("ada")
	for tb.start(ada); ada.me().Alive; {
		tb.ticks(1)
	}
	expect(t, "the bots play on", tb.core.lineup.round.running(), true)
	return tb, ada
}
