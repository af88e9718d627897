package room

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"snake.example/snake/engine"
	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/rating"
	"snake.example/snake/server/internal/roster"
)

func (tb *table) joinAt(name string, level int) *guest {
	tb.t.Helper()
	return tb.mustEnter(Entrant{Name: name, Player: Hash(name), Profile: &roster.Profile{Stored: true, Rating: rating.OfLevel(level), Rated: 9}})
}

func (g *guest) levels() (levels []int) {
	for _, s := range g.frame.Snakes {
		if s.Bot {
			levels = append(levels, s.Level)
		}
	}
	slices.Sort(levels)
	return levels
}

func (g *guest) result() protocol.Result {
	return g.frame.Results[slices.IndexFunc(g.frame.Results, func(r protocol.Result) bool { return r.ID == g.joined.You })]
}

// winRace ends the running race with g's twentieth point, on that tick.
func (tb *table) winRace(g *guest, tick int) {
	position := engine.Position{Tick: tick - 1, Food: []engine.Food{{At: engine.Point{X: 3, Y: 1}, Size: 1}}}
	for i, s := range g.frame.Snakes {
		p := engine.Placed{ID: s.ID, Body: []engine.Point{{X: 15, Y: 4 + 3*i}}, Heading: engine.Right}
		if s.ID == g.joined.You {
			p.Body[0], p.Score = engine.Point{X: 2, Y: 1}, 19
		}
		position.Snakes = append(position.Snakes, p)
	}
	tb.arrange(position)
	tb.ticks(1)
	expect(tb.t, "phase", g.frame.Phase, protocol.PhaseOver)
}

func TestBotsAreMatchedInEveryModeButTheOneForPrograms(t *testing.T) {
	for _, mode := range engine.Modes() {
		options := protocol.Options{Bots: new(4), Lockstep: new(true)}
		weak, strong := newTable(t, mode.Name, options).joinAt("ada", 2).levels(), newTable(t, mode.Name, options).joinAt("ada", 10).levels()
		if mode.Name == "battlesnake" {
			expect(t, "levels", fmt.Sprint(weak, strong), "[0 0 0] [0 0 0]")
		} else if weak[0] < 1 || weak[1] >= strong[1] {
			t.Errorf("%s: a weak player meets %v, and a strong one %v", mode.Name, weak, strong)
		}
	}
}

func TestTheWeakestPersonHasABotToBeatAndNoRivalChangesInARound(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{})
	ada := tb.joinAt("ada", 11)
	tb.start(ada)
	before := ada.frame.Clone()
	tb.joinAt("kid", 2)
	expect(t, "the weakest bot is within reach", ada.levels()[0] <= 2, true)
	for _, s := range ada.frame.Snakes {
		if was := before.Snake(s.ID); was != nil {
			expect(t, "level", s.Level, was.Level)
		}
	}
}

func TestTheHostSetsTheRivalsLevelAndNumber(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{})
	ada := tb.join("ada")
	ada.must(&protocol.Setup{Bots: new(6), BotLevel: "7"})
	expect(t, "set", fmt.Sprint(ada.levels(), ada.frame.Bots, " ", ada.frame.BotLevel, ada.frame.Ranked), "[7 7 7 7 7] 6 7false")
	ada.must(&protocol.Setup{BotLevel: "hard"})
	expect(t, "perfect players", fmt.Sprint(ada.levels()), "[0 0 0 0 0]")
	for _, level := range []string{"0", "13", "seven"} {
		expect(t, level, ada.send(&protocol.Setup{BotLevel: level}), protocol.CodeBadOption)
	}
	ada.must(&protocol.Setup{Bots: new(4), BotLevel: protocol.BotsMatched})
	expect(t, "taken back", fmt.Sprint(len(ada.levels()), ada.frame.BotLevel == "", ada.frame.Ranked), "3 true true")
}

func TestAWinRaisesTheRatingAndTheNextRivals(t *testing.T) {
	for _, profile := range []*roster.Profile{nil, {Stored: true}} {
		tb := newTable(t, "race", protocol.Options{})
		ada := tb.mustEnter(Entrant{Name: "ada", Profile: profile})
		tb.start(ada)
		first := ada.levels()
		tb.winRace(ada, 500)
		shown, change := ada.result(), tb.results[0].Entries[0].Rating
		expect(t, "shown", shown.RatingChange > 0 && shown.Rating == rating.New().Shown()+shown.RatingChange && ada.me().Rating == shown.Rating, true)
		expect(t, "stored only for a stored profile", change != nil, profile != nil)
		if change != nil {
			expect(t, "the change", change.Before == rating.New() && change.After.Shown() == shown.Rating, true)
		}
		tb.start(ada)
		expect(t, "stronger rivals", ada.levels()[1] > first[1], true)
	}
}

func TestARecordIsMorePointsOrAQuickerWin(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{})
	best := map[string]roster.Best{roster.List("race", "normal", ""): {Merit: 20, Millis: 60_000}}
	ada := tb.mustEnter(Entrant{Name: "ada", Player: Hash("ada"), Profile: &roster.Profile{Stored: true, Bests: best}})
	for _, race := range []struct {
		ticks  int
		record bool
	}{{600, false}, {500, false}, {400, true}, {450, false}} {
		tb.start(ada)
		tb.winRace(ada, race.ticks)
		expect(t, "time and record", fmt.Sprint(ada.result().Millis, ada.result().Record), fmt.Sprint(120*race.ticks, race.record))
	}
}

func TestAFirstGameIsARecordOnlyIfItCameFirst(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{})
	ada, lin := tb.joinAt("ada", 4), tb.joinAt("lin", 4)
	tb.start(ada, lin)
	tb.arrange(engine.Position{Tick: 1499, Snakes: []engine.Placed{scoring(ada, 9), scoring(lin, 5)}})
	tb.ticks(1)
	expect(t, "records", fmt.Sprint(ada.result().Record, lin.result().Record), "true false")
}

func TestResultsCountFoodCrashesAndKnockOuts(t *testing.T) {
	tb := newTable(t, "survival", noBots())
	ada, lin := tb.join("ada"), tb.join("lin")
	tb.start(ada, lin)
	tb.arrange(engine.Position{
		Snakes: []engine.Placed{placed(ada, engine.Right, 4, 5, 3, 5, 2, 5), placed(lin, engine.Up, 5, 4, 5, 5, 5, 6, 5, 7)},
		Food:   []engine.Food{{At: engine.Point{X: 5, Y: 3}, Size: 1}},
	})
	tb.ticks(1)
	figures := func(r protocol.Result) string { return fmt.Sprint(r.Food, r.Crashes, r.KnockOuts) }
	expect(t, "the loser's", figures(ada.result()), "0 1 0")
	expect(t, "the winner's", figures(lin.result()), "1 0 1")
}

func TestEndingARaceWhileAheadIsNoWinAndAFalseStartIsNotRated(t *testing.T) {
	for tick, rated := range map[int]bool{5: false, 200: true} {
		tb := newTable(t, "race", protocol.Options{})
		ada := tb.joinAt("ada", 6)
		tb.start(ada)
		tb.arrange(engine.Position{Tick: tick, Snakes: []engine.Placed{scoring(ada, 9), {ID: ada.frame.Snakes[1].ID}}})
		ada.must(&protocol.End{})
		expect(t, "rated", ada.result().Rating > 0, rated)
		expect(t, "raised", ada.result().RatingChange > 0, false)
	}
}

func TestAnArenaFollowsItsPlayerWithNewRivals(t *testing.T) {
	tb := newTable(t, "arena", protocol.Options{})
	strong := rating.Rating{Mu: rating.OfLevel(9).Mu, Sigma: rating.New().Sigma}
	ada := tb.mustEnter(Entrant{Name: "ada", Player: Hash("ada"), Profile: &roster.Profile{Stored: true, Rating: strong}})
	first, levels := ada.levels(), map[int]int{}
	for range 5 * 60 {
		tb.wait(time.Second)
		for _, s := range ada.frame.Snakes {
			if level, known := levels[s.ID]; known {
				expect(t, "a rival's level", s.Level, level)
			}
			levels[s.ID] = s.Level
		}
	}
	last := ada.levels()
	expect(t, "as many, and gentler, for someone who never steers", len(last) == len(first) && last[len(last)/2] < first[len(first)/2], true)
	ada.must(&protocol.Leave{})
	change := tb.results[0].Entries[0].Rating
	expect(t, "one change for the whole visit", len(tb.results) == 1 && change.Before == strong && change.After.Mu < strong.Mu, true)
}

func TestQuickMatchStartsAtOnceWhereTheOthersAreIdle(t *testing.T) {
	tb := newTable(t, "race", protocol.Options{})
	tb.join("idle")
	tb.wait(idleAfter)
	ada := tb.mustEnter(Entrant{Name: "ada", Quick: true})
	ada.must(&protocol.Ready{})
	expect(t, "phase", ada.frame.Phase, protocol.PhaseCountdown)
}
