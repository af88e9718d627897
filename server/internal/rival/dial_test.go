package rival_test

import (
	"flag"
	"slices"
	"testing"

	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
	"snake.example/snake/server/internal/rating"
	"snake.example/snake/server/internal/rival"
)

var rounds = flag.Int("rounds", 30, "rounds for each pairing of the dial; the docs' figures take 500")

// contest plays two of each kind against each other. It returns the percentage
// of pairs in which the first kind came ahead, a tie counting half, and the
// median length of a round in ticks.
func contest(t *testing.T, rules engine.Settings, first, second func(seed uint64) player) (percent, ticks int) {
	halves := 0
	var lengths []int
	for seed := range uint64(*rounds) {
		r := newRound(t, rules, seed, first(4*seed), first(4*seed+1), second(4*seed+2), second(4*seed+3)).finish()
		for _, pair := range [][2]int{{0, 2}, {0, 3}, {1, 2}, {1, 3}} {
			halves += 1 + max(-1, min(r.merit(pair[0])-r.merit(pair[1]), 1))
		}
		lengths = append(lengths, r.Tick())
	}
	slices.Sort(lengths)
	return 100 * halves / (8 * *rounds), lengths[len(lengths)/2]
}

func atLevel(level int) func(uint64) player {
	return func(seed uint64) player { return ofLevel(level, seed) }
}

func TestEachLevelBeatsTheOneTwoBelow(t *testing.T) {
	for _, name := range []string{"race", "survival", "tron"} {
		mode, _ := engine.ModeNamed(name)
		// Where one slip ends a round, a few rounds can tell only wider gaps.
		gap := 2
		if mode.Settings.LastAlive && *rounds < 500 {
			gap = 4
		}
		for level := 1 + gap; level <= rival.Levels; level++ {
			percent, ticks := contest(t, mode.Settings, atLevel(level), atLevel(level-gap))
			t.Logf("%s: level %d is ahead of level %d in %d%%; the median round lasts %d s",
				name, level, level-gap, percent, ticks*mode.TickMS/1000)
			if percent <= 50 {
				t.Errorf("in %s, level %d is no better than level %d", name, level, level-gap)
			}
		}
	}
}

func TestTheTopLevelHoldsItsOwnAgainstNormal(t *testing.T) {
	for _, mode := range []string{"race", "survival", "tron"} {
		percent, _ := contest(t, rulesOf(t, mode), atLevel(rival.Levels), func(uint64) player { return ofBot(bot.Normal) })
		t.Logf("%s: level %d is ahead of normal in %d%%", mode, rival.Levels, percent)
		if percent < 30 {
			t.Errorf("in %s, the top level is no match for normal", mode)
		}
	}
}

func TestAnArenaHasCompanyInView(t *testing.T) {
	arena, _ := engine.ModeNamed("arena")
	looks, inCompany := 0, 0
	for seed := range uint64(*rounds / 10) {
		players := []player{ofLevel(7, seed)}
		for i, level := range rating.Rivals([]rating.Rating{rating.OfLevel(7)}, arena.Bots-1, &arena.Settings) {
			players = append(players, ofLevel(level, 100*seed+uint64(i)))
		}
		for r := newRound(t, arena.Settings, seed, players...); r.Tick() < 1200; r.step() {
			if me := r.Snake(1); me.Alive() {
				looks++
				if slices.ContainsFunc(r.Snakes()[1:], func(s *engine.Snake) bool { return inView(&arena.Settings, me.At(0), s) }) {
					inCompany++
				}
			}
		}
	}
	t.Logf("another snake is in view %d%% of the time", 100*inCompany/looks)
	if 100*inCompany/looks < 80 {
		t.Error("the arena feels empty")
	}
}

// inView reports whether any of s shows in a small terminal centred on middle.
func inView(board *engine.Settings, middle engine.Point, s *engine.Snake) bool {
	const width, height = 28, 20
	for i := range s.Len() {
		p := s.At(i)
		if (p.X-middle.X+width/2+board.Width)%board.Width < width && (p.Y-middle.Y+height/2+board.Height)%board.Height < height {
			return true
		}
	}
	return false
}
