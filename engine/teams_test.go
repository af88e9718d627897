package engine

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// teamUp makes a team of each word's letters.
func teamUp(g *Game, teams string) *Game {
	for i, members := range strings.Fields(teams) {
		for _, name := range members {
			g.enlist(g.Snake(int(name-'A')+1), i+1)
		}
	}
	return g
}

// anyTeamGame is anyGame in up to three teams, and now and then a snake with none.
func anyTeamGame(t testing.TB, seed uint64) (*Game, *rand.Rand) {
	g, random := anyGame(t, seed)
	teams := 1 + random.IntN(3)
	for i, s := range g.Snakes() {
		if random.IntN(10) > 0 {
			g.enlist(s, 1+i%teams)
		}
	}
	return g, random
}

func TestTeamMatesPassThroughEachOther(t *testing.T) {
	for _, c := range []struct {
		name, teams string
		before      picture
		deaths      string
	}{
		{"through a body", "AB", `
			. . v
			> A v
			. . B
			. . .`, ""},
		{"head on", "AB", `> A . B < <`, ""},
		{"swapping cells", "AB", `> A B <`, ""},
		{"swapping with one that has no neck", "AB", `A B <`, ""},
		{"but not with an enemy that has none", "A B", `A B <`, "A snake by B, B head by A"},
		{"an enemy's head is met by each", "AB C", `
			. . . B . . .
			. . . . . . .
			> > A . C < .`, "C head by A"},
		{"a longer mate is no shield", "AB C", `
			. . . . v . . .
			. . . . A . . .
			> > > B . C < <`, "A head by C, C head by B"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, position := c.before.read(Settings{})
			forEachOrder(position.Snakes, func([]Placed) {
				g := teamUp(arranged(t, s, 1, position), c.teams)
				g.Step()
				expect(t, "deaths", obituaries(g), c.deaths)
			})
		})
	}
}

func TestAMateOnTheSameCellMakesNothingSafe(t *testing.T) {
	victim := Placed{ID: 1, Heading: Right, Body: []Point{{4, 5}, {4, 6}, {5, 6}}}
	coiled := Placed{ID: 1, Heading: Right, Body: []Point{{4, 5}, {4, 6}, {5, 6}, {5, 5}, {5, 4}}}
	mate, enemy := line(2, Point{5, 4}, Up, 6), line(3, Point{6, 5}, Right, 2)
	enemy.Body = append(enemy.Body, Point{5, 4})
	for want, snakes := range map[string][]Placed{"A snake by C": {victim, mate, enemy}, "A self": {coiled, mate}} {
		g := teamUp(arranged(t, Settings{Width: 10, Height: 10, StartLength: 1}, 1, Position{Snakes: snakes}), "AB")
		g.Step()
		expect(t, "deaths", strings.TrimSuffix(obituaries(g), " by A"), want)
	}
}

// teamRun has A and B play C and D. Each heads right with a score, and hits the wall on its tick.
func teamRun(t *testing.T, s Settings, crashOn, scores [4]int) *Game {
	s.Width, s.Height, s.StartLength = 20, 8, 1
	var position Position
	for i := range 4 {
		snake := line(i+1, Point{s.Width - crashOn[i], 2 * i}, Right, 1)
		snake.Score = scores[i]
		position.Snakes = append(position.Snakes, snake)
	}
	return teamUp(arranged(t, s, 1, position), "AB CD")
}

func TestTeamsWinAsOne(t *testing.T) {
	far := [4]int{9, 9, 9, 9}
	for _, c := range []struct {
		name            string
		rules           Settings
		crashOn, scores [4]int
		want            string
	}{
		{"a joint target", Settings{Target: 10}, far, [4]int{5, 5, 9, 0}, "[1 2] on 1"},
		{"the best sum at the time limit", Settings{Target: 10, TimeLimit: 3}, far, [4]int{7, 0, 4, 4}, "[3 4] on 3"},
		{"equal sums", Settings{TimeLimit: 3}, far, [4]int{8, 0, 4, 4}, "[1 2 3 4] on 3"},
		{"the last team alive, with its dead", Settings{LastAlive: true}, [4]int{1, 9, 2, 3}, [4]int{0, 0, 5, 5}, "[1 2] on 3"},
		{"two of one team alive", Settings{LastAlive: true}, [4]int{9, 9, 2, 3}, [4]int{}, "[1 2] on 3"},
		{"the last teams die together", Settings{LastAlive: true}, [4]int{1, 3, 2, 3}, [4]int{}, "[] on 3"},
		{"the dead's points count among survivors", Settings{LastAlive: true, TimeLimit: 3}, [4]int{1, 9, 9, 9}, [4]int{5, 0, 2, 2}, "[1 2] on 3"},
		{"the best sum once all are out", Settings{}, [4]int{1, 2, 3, 4}, [4]int{3, 3, 5, 0}, "[1 2] on 4"},
	} {
		g := teamRun(t, c.rules, c.crashOn, c.scores)
		for !g.Over() {
			g.Step()
		}
		expect(t, c.name, fmt.Sprint(g.Winners(), " on ", g.Tick()), c.want)
	}
}

func TestOneMembersLengthWinsForTheTeam(t *testing.T) {
	g := teamRun(t, Settings{TargetLength: 2}, [4]int{9, 9, 9, 9}, [4]int{9, 9, 0, 0})
	serve(g, g.Snake(4))
	g.Step()
	expectWinners(t, g, 3, 4)
}

func TestALeaversPointsGoWithIt(t *testing.T) {
	g := teamRun(t, Settings{TimeLimit: 1}, [4]int{9, 9, 9, 9}, [4]int{20, 1, 2, 0})
	g.Leave(1)
	g.Step()
	expectWinners(t, g, 3, 4)
}

func TestATeamWithoutOpponentsPlaysOnLikeALoneSnake(t *testing.T) {
	g, err := NewInTeams(preset("tron"), 1, []int{1, 2}, []int{2, 2})
	expect(t, "error", err, nil)
	g.Step()
	expect(t, "over", g.Over(), false)

	g = teamRun(t, Settings{LastAlive: true}, [4]int{9, 9, 9, 9}, [4]int{})
	g.Leave(1)
	g.Leave(2)
	g.Step()
	expectWinners(t, g, 3, 4)
}

func TestTeamsMustBeGivenForEverySnake(t *testing.T) {
	_, err := NewInTeams(preset("race"), 1, []int{1, 2, 3}, []int{1, 2})
	expect(t, "error", fmt.Sprint(err), "there are 3 snakes, but teams are given for 2")
}

func TestASnapshotWithImpossibleTeamsIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*Game){
		"its team is unknown": func(g *Game) { g.teams = g.teams[:1] },
		"team 1 is repeated":  func(g *Game) { g.teams = append(g.teams, 1) },
		"team 0 is repeated":  func(g *Game) { g.teams = append(g.teams, 0) },
	} {
		g := teamRun(t, Settings{}, [4]int{9, 9, 9, 9}, [4]int{})
		spoil(g)
		if _, err := Restore(g.Snapshot()); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNobodyIsKilledByAMateAndNoTeamWinsInPart(t *testing.T) {
	crossings := 0
	for seed := range uint64(270) {
		g, random := anyTeamGame(t, seed)
		for !g.Over() && g.Tick() < 80 {
			wanderAll(g, random)
			for _, s := range g.Snakes() {
				if killer := g.Snake(s.death.By); killer != nil && s.Teammate(killer) {
					t.Fatalf("seed %d, tick %d: %s", seed, g.Tick(), obituaries(g))
				}
				if s.Alive() && !g.rules.PassThrough && g.Cell(s.At(0)).Segments() > 2 {
					crossings++
				}
			}
		}
		won := func(s *Snake) bool { return slices.Contains(g.Winners(), s.id) }
		for _, s := range g.Snakes() {
			expect(t, fmt.Sprintf("seed %d: snake %d has won", seed, s.id), won(s), g.sideHas(s, won))
		}
	}
	expect(t, "mates crossed", crossings > 0, true)
}
