package room

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
)

func seriesOf(rounds int) protocol.Options {
	return protocol.Options{Bots: new(0), Rounds: &rounds, Countdown: new(0), Fit: true}
}

// finishInOrder ends a round of tron, in which each guest lasts a tick longer than the next.
func (tb *table) finishInOrder(guests ...*guest) {
	tb.t.Helper()
	var position engine.Position
	for i, g := range guests {
		position.Snakes = append(position.Snakes, placed(g, engine.Up, 2*i, len(guests)-1-i))
	}
	tb.arrange(position)
	tb.ticks(len(guests) - 1)
	expect(tb.t, "phase", guests[0].frame.Phase, protocol.PhaseOver)
}

func (g *guest) standings() string {
	var words []string
	for _, s := range g.frame.Series.Standings {
		words = append(words, fmt.Sprint(s.Name, "=", s.Points))
	}
	return strings.Join(words, " ")
}

func TestASeriesRunsItselfToAChampionAndBeginsAgain(t *testing.T) {
	tb := newTable(t, "tron", seriesOf(2))
	ada, lin, kai := tb.join("ada"), tb.join("lin"), tb.join("kai")
	tb.start(lin, kai)
	tb.wait(time.Minute)
	expect(t, "the phase while the host is not ready", ada.frame.Phase, protocol.PhaseLobby)
	kai.must(&protocol.Ready{Ready: new(false)})
	tb.start(ada)
	tb.wait(lobbyWait)
	expect(t, "whether someone who was not ready is left out", kai.me().Benched, false)

	tb.finishInOrder(kai, lin, ada)
	expect(t, "standings", ada.standings(), "kai=3 lin=2 ada=1")
	expect(t, "the seconds to the next round", ada.frame.Countdown, 10)
	tb.wait(lobbyWait)
	expect(t, "round", ada.frame.Round, 2)
	expect(t, "points during a round", kai.me().Points, 3)

	tb.finishInOrder(lin, kai, ada)
	tb.wait(time.Hour)
	decided := ada.frame.Series
	expect(t, "the end", fmt.Sprint(decided.Played, decided.Champions, decided.TieBreak), fmt.Sprint(2, []int{lin.joined.You}, protocol.TieBreakLatest))
	expect(t, "results", len(tb.results), 2)
	expect(t, "unranked", tb.results[1].Unranked, protocol.UnrankedOptions)

	expect(t, "a guest's start", lin.send(&protocol.Start{}), protocol.CodeNotHost)
	ada.must(&protocol.Start{})
	expect(t, "the new series", fmt.Sprint(ada.frame.Round, ada.frame.Series.Played, ada.frame.Series.Champions, lin.me().Points), "3 0 [] 0")
	expect(t, "a second start", ada.send(&protocol.Start{}), protocol.CodeNotAllowed)
}

func TestASeriesTakesLateComersAndKeepsThePointsOfThoseWhoLeave(t *testing.T) {
	tb := newTable(t, "tron", seriesOf(3))
	ada, lin, rude := tb.join("ada"), tb.join("lin"), tb.join("rude")
	ada.must(&protocol.Start{})
	kai := tb.join("kai")
	tb.finishInOrder(rude, ada, lin)
	tb.wait(lobbyWait)
	ada.must(&protocol.Kick{ID: rude.joined.You})
	tb.finishInOrder(ada, kai, lin)
	ada.must(&protocol.Leave{})
	tb.wait(time.Second)
	expect(t, "standings", lin.standings(), "ada=5 kai=2 lin=2")
	expect(t, "gone", lin.frame.Series.Standings[0].Gone, true)

	tb = tb.restart()
	lin, kai = tb.join("lin"), tb.join("kai")
	tb.wait(lobbyWait)
	ada = tb.join("ada")
	expect(t, "her points and her part", fmt.Sprint(ada.me().Points, ada.me().Benched), "5 true")
	tb.finishInOrder(lin, kai)
	expect(t, "champions", fmt.Sprint(kai.frame.Series.Champions), fmt.Sprint([]int{ada.joined.You}))
}

func TestNobodyEntersARaceOfASeriesHalfWay(t *testing.T) {
	tb := newTable(t, "race", seriesOf(2))
	tb.start(tb.join("ada"))
	lin := tb.join("lin")
	lin.must(&protocol.Ready{})
	tb.ticks(3)
	expect(t, "benched", lin.me().Benched, true)
}

func TestTheHostHoldsChangesAndEndsASeries(t *testing.T) {
	tb := newTable(t, "tron", seriesOf(5))
	ada, lin := tb.join("ada"), tb.join("lin")
	tb.start(ada, lin)
	tb.finishInOrder(lin, ada)
	expect(t, "a guest's pause", lin.send(&protocol.Pause{}), protocol.CodeNotHost)
	expect(t, "a guest's end", lin.send(&protocol.End{}), protocol.CodeNotHost)
	ada.must(&protocol.Pause{})
	tb.wait(time.Hour)
	expect(t, "held", fmt.Sprint(ada.frame.Round, ada.frame.Series.Held), "1 true")

	expect(t, "an endless mode", ada.send(&protocol.Setup{Mode: "arena"}), protocol.CodeBadOption)
	ada.must(&protocol.Setup{Speed: protocol.Easy, Rounds: new(3)})
	expect(t, "standings after a change", lin.standings(), "lin=2 ada=1")
	ada.must(&protocol.Pause{Paused: new(false)})
	tb.wait(lobbyWait)
	tb.finishInOrder(lin, ada)
	ada.must(&protocol.End{})
	tb.wait(time.Minute)
	expect(t, "the end", fmt.Sprint(ada.frame.Round, ada.frame.Series.Champions), fmt.Sprint(2, []int{lin.joined.You}))

	ada.must(&protocol.Setup{Rounds: new(0)})
	expect(t, "the series", ada.frame.Series, nil)
	expect(t, "points", lin.me().Points, 0)
}

func TestAMixGoesThroughTheModesAndKeepsATargetToTheRace(t *testing.T) {
	options := seriesOf(25)
	options.Mix, options.Target = true, new(7)
	tb := newTable(t, "race", options)
	ada := tb.join("ada")
	var played []string
	for len(played) < 2 || played[len(played)-1] != "race" {
		next := ada.frame.Series.Next
		tb.start(ada)
		expect(t, "the mode announced", ada.frame.Mode, next)
		expect(t, "whether "+next+" has the target", ada.frame.Target == 7, ada.frame.Goal.Kind == protocol.GoalPoints)
		played = append(played, next)
		ada.must(&protocol.End{})
	}
	expect(t, fmt.Sprint("whether ", played, " is the mix"), slices.Contains(played, "survival") && slices.Contains(played, "tron") && slices.Contains(played, "party") && !slices.Contains(played, "arena"), true)
}
