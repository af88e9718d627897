package engine

import (
	"slices"
	"strings"
	"testing"
)

// freeRun counts the cells ahead of a snake up to the first obstacle of any kind.
func freeRun(g *Game, s *Snake) int {
	return g.board.run(s.At(0), s.Heading(), maxSide, solidCell|segmentBits)
}

func expectFairStarts(t *testing.T, s Settings, snakes, leastRun int) {
	t.Helper()
	g := started(t, s, 1, snakes)
	first := g.Snake(1)
	for _, snake := range g.Snakes() {
		if run := freeRun(g, snake); run != freeRun(g, first) || run < leastRun || snake.At(0).colour() != first.At(0).colour() {
			t.Fatalf("%d snakes start unfairly, with runs of %d and %d:%v", snakes, run, freeRun(g, first), draw(g))
		}
		expect(t, "length", snake.Len(), s.StartLength)
	}
}

func TestStartsHaveEqualRunsOnOneColour(t *testing.T) {
	for _, mode := range Modes() {
		mode.Settings.OfficialOpening = false // it has places of its own
		t.Run(mode.Name, func(t *testing.T) {
			for snakes := 2; snakes <= 8; snakes++ {
				expectFairStarts(t, mode.Settings, snakes, 5)
			}
		})
	}
}

func TestSeatsAreShuffledEachRound(t *testing.T) {
	places := map[Point]int{}
	for seed := range uint64(400) {
		places[started(t, preset("battlesnake"), seed, 4).Snake(1).At(0)]++
	}
	for place, rounds := range places {
		if rounds > 135 {
			t.Errorf("the first seat started on %v in %d rounds of 400", place, rounds)
		}
	}
}

func TestAFullArenaStartsWithFiveSafeTicks(t *testing.T) {
	g := started(t, preset("arena"), 1, 100)
	for range 5 {
		g.Step()
	}
	expect(t, "deaths", obituaries(g), "")
}

func TestABoardThatValidatesSeatsEveryNumberUpToThat(t *testing.T) {
	for seed := range uint64(45) {
		g, _ := anyGame(t, seed)
		s := g.Settings()
		for snakes := 1; snakes <= 12 && s.Width < 20 && s.Validate(snakes) == nil; snakes++ {
			g := started(t, s, seed, snakes)
			expect(t, "snakes", len(g.Snakes()), snakes)
			if g.Step(); obituaries(g) != "" {
				t.Fatalf("seed %d: of %d snakes some died at once: %s on%v", seed, snakes, obituaries(g), draw(started(t, s, seed, snakes)))
			}
		}
	}
}

func TestWrongSettingsAndPositionsAreRefusedByName(t *testing.T) {
	with := func(change func(*Settings)) error {
		s := preset("race")
		change(&s)
		return s.Validate(8)
	}
	arrange := func(p Position) error {
		_, err := Arrange(preset("race"), 1, p)
		return err
	}
	_, twice := New(preset("race"), 1, []int{7, 7})
	for want, err := range map[string]error{
		"the width must be from 1 to 256, not 257": with(func(s *Settings) { s.Width = 257 }),
		"the crash penalty must be from 0 to 100":  with(func(s *Settings) { s.CrashPenalty = -1 }),
		"this 5x5 board is too small":              with(func(s *Settings) { s.Width, s.Height = 5, 5 }),
		"a wall at (30,0) is off the 30x20 board":  with(func(s *Settings) { s.Walls = []Point{{30, 0}} }),
		"(1,1) is repeated":                        with(func(s *Settings) { s.Starts = slices.Repeat([]Start{{At: Point{1, 1}}}, 2) }),
		"(1,1) is in a wall":                       with(func(s *Settings) { s.Starts, s.Walls = []Start{{At: Point{1, 1}}}, []Point{{1, 1}} }),
		"two snakes have the id 7":                 twice,
		"snake 1: a segment at (-1,0) is off":      arrange(Position{Snakes: []Placed{line(1, Point{1, 0}, Right, 3)}}),
		"the health of snake 1":                    arrange(Position{Snakes: []Placed{{ID: 1, Health: 101}}}),
		"food at (30,20) is off":                   arrange(Position{Food: []Food{{At: Point{29, 19}, Size: 2}}}),
		"a trap at (0,20) is off":                  arrange(Position{Traps: []Point{{0, 20}}}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
