package room

import (
	"testing"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
	"snake.example/snake/server/internal/roster"
)

func TestAGameAloneOnAMapSetsRecordsAndStaysUnranked(t *testing.T) {
	tb := newTable(t, "classic", protocol.Options{Private: true, Map: "Pillars"})
	ada := tb.mustEnter(Entrant{Name: "ada", Player: Hash("ada"), Profile: &roster.Profile{Stored: true}})
	for i, round := range []struct {
		score  int
		record bool
	}{{4, true}, {3, false}, {6, true}, {6, false}} {
		tb.start(ada)
		tb.arrange(engine.Position{Snakes: []engine.Placed{scoring(ada, round.score)}})
		ada.must(&protocol.End{})
		stored := tb.results[i]
		expect(t, "record", ada.frame.Results[0].Record, round.record)
		expect(t, "unranked", stored.Unranked, protocol.UnrankedOptions)
		// Stored bests are found by this very value.
		expect(t, "map", stored.Map+" "+stored.Layout+" "+ada.frame.Layout, "pillars 02b8b32e9677cb86 02b8b32e9677cb86")
	}
}

func TestOnlyTheMapMayStandBetweenAGameAndTheLists(t *testing.T) {
	onMap := protocol.Options{Private: true, Map: "pillars"}
	for name, spoil := range map[string]func(*table, *guest){
		"another option": func(tb *table, ada *guest) { ada.must(&protocol.Setup{Bots: new(2)}); tb.start(ada) },
		"company":        func(tb *table, ada *guest) { tb.start(ada, tb.join("lin")) },
		"pauses": func(tb *table, ada *guest) {
			tb.start(ada)
			for range 2 * (freeBreaks + 1) {
				tb.ticks(1)
				ada.must(&protocol.Pause{})
			}
		},
	} {
		tb := newTable(t, "pond", onMap)
		ada := tb.join("ada")
		spoil(tb, ada)
		expect(t, name+": the round runs", tb.core.lineup.round.running(), true)
		expect(t, name+": layout", ada.frame.Layout, "")
	}
}

func TestASaveKeepsTheLayoutThatItWasPlayedOn(t *testing.T) {
	for _, m := range engine.Maps() {
		tb := newTable(t, "traps", protocol.Options{Private: true, Map: m.Name})
		ada := tb.join("ada")
		tb.start(ada)
		f, err := Picture(ada.save().State, nil)
		expect(t, "error", err, nil)
		expect(t, m.Name, f.Layout, match.LayoutOf(m))
	}
}
