package match

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"snake.example/snake/engine"
	"snake.example/snake/engine/bot"
	"snake.example/snake/protocol"
)

// dealt returns the ids from 1, and their teams dealt in turn; with 0 teams, nil.
func dealt(snakes, teams int) (ids, teamOf []int) {
	for i := range snakes {
		if ids = append(ids, i+1); teams > 0 {
			teamOf = append(teamOf, 1+i%teams)
		}
	}
	return ids, teamOf
}

// fitted starts a round on a fitted board, with teams dealt in turn.
func fitted(t testing.TB, mode string, seed uint64, snakes, teams int) *Match {
	t.Helper()
	rules, refusal := Resolve(mode, "", protocol.Options{Fit: true}, nil)
	if refusal != nil {
		t.Fatal(refusal)
	}
	rules = rules.Fitted(snakes, min(teams, 1)*(snakes+teams-1)/max(teams, 1))
	ids, teamOf := dealt(snakes, teams)
	m, err := NewInTeams(rules, seed, ids, teamOf)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// runInTeams is run with the odd snakes in team 1 and the even ones in team 2.
func runInTeams(t *testing.T, mode string, runners ...runner) *Match {
	t.Helper()
	m := run(t, mode, runners...)
	position := engine.Position{}
	for i, s := range m.game.Snakes() {
		position.Snakes = append(position.Snakes,
			engine.Placed{ID: s.ID(), Team: 1 + i%2, Body: []engine.Point{s.At(0)}, Heading: s.Heading(), Score: s.Score()})
	}
	game, err := engine.Arrange(m.rules.Settings, 1, position)
	expect(t, "error", err, nil)
	return Of(m.rules, game)
}

func TestATeamLastsAsLongAsItsLastMember(t *testing.T) {
	m := runInTeams(t, "tron", runner{1, 0}, runner{2, 0}, runner{20, 0}, runner{4, 0}, runner{20, 0})
	steps(m, 2)
	expect(t, "while both teams live", standings(m), "s1:1 s2:1 s3:1 s4:1 s5:1")
	expect(t, "a leaver is placed", m.Leave(protocol.Seat{ID: 5, Name: "left"}), true)
	steps(m, 9)
	for _, m := range []*Match{m, restored(t, m)} {
		expect(t, "at the end", standings(m), "s1:1 s3:1 left:1 s2:4 s4:4")
		expect(t, "winners", fmt.Sprint(m.Winners(), m.Tick()), "[1 3 5] 4")
		expect(t, "the leaver's team", m.Team(5), 1)
	}
}

func TestATeamThatAllLeaveHasLost(t *testing.T) {
	m := runInTeams(t, "survival", runner{20, 9}, runner{20, 0}, runner{20, 9}, runner{20, 0})
	m.Leave(seat(1))
	m.Leave(seat(3))
	steps(m, 1)
	expect(t, "standings", standings(m), "s2:1 s4:1 s1:3 s3:3")
	expect(t, "winners", fmt.Sprint(m.Winners()), "[2 4]")
}

func TestInARaceTheTeamsSumDecides(t *testing.T) {
	m := runInTeams(t, "race", runner{20, 8}, runner{20, 5}, runner{20, 1}, runner{20, 6})
	expect(t, "at the start", standings(m), "s2:1 s4:1 s1:3 s3:3")
	m.Leave(seat(4))
	m = restored(t, m)
	expect(t, "the sums, once one has left", [2]int{m.TeamScore(1), m.TeamScore(2)}, [2]int{9, 5})
	expect(t, "without the leaver", standings(m), "s1:1 s3:1 s2:3")
}

func TestAllOfATeamGetTheTimeInWhichItReachedTheTarget(t *testing.T) {
	m := runInTeams(t, "race", runner{20, 20}, runner{20, 19}, runner{20, 0})
	steps(m, 1)
	expect(t, "times", [3]int{m.Millis(1), m.Millis(2), m.Millis(3)}, [3]int{120, 0, 120})
}

func TestATeamRoundThatIsCutShort(t *testing.T) {
	for _, c := range []struct {
		name, mode string
		end        func(*Match)
		want       string
	}{
		{"judged by the sum", "race", (*Match).Judge, "s2:1 s4:1 s1:3 s3:3 [2 4]"},
		{"judged with the points of the dead", "survival", (*Match).Judge, "s2:1 s4:1 s1:3 s3:3 [2 4]"},
		{"stopped", "classic", func(m *Match) { m.Stop() }, "s2:1 s4:1 s1:3 s3:3 []"},
		{"given up by one of two who live", "tron", func(m *Match) { m.Stop(1) }, "s1:1 s2:1 s3:1 s4:1 []"},
		{"given up by a team's last", "tron", func(m *Match) { m.Stop(4) }, "s1:1 s3:1 s2:3 s4:3 []"},
	} {
		m := runInTeams(t, c.mode, runner{20, 7}, runner{1, 6}, runner{20, 0}, runner{20, 5})
		steps(m, 1)
		c.end(m)
		expect(t, c.name, fmt.Sprint(standings(m), " ", m.Winners()), c.want)
	}
}

// A snake heads for food behind a mate's long body.
func TestBotsGoStraightThroughATeamMate(t *testing.T) {
	mate := engine.Placed{ID: 2, Team: 1, Heading: engine.Up}
	for y := 2; y < 19; y++ {
		mate.Body = append(mate.Body, engine.Point{X: 11, Y: y})
	}
	for name, drive := range map[string]func(*Match){
		"away":   func(m *Match) { m.SetDriver(1, Absent) },
		"easy":   func(m *Match) { m.rules.BotLevel = bot.Easy },
		"normal": func(m *Match) { m.rules.BotLevel = bot.Normal },
		"rival":  func(m *Match) { m.MakeRival(1, 12) },
		"hard":   func(m *Match) { m.quickBot = bot.New(bot.Hard) },
	} {
		for team, wantStraight := range map[int]bool{1: true, 2: false} {
			rules := rulesOf(t, "survival", "", protocol.Options{})
			me := engine.Placed{ID: 1, Team: team, Heading: engine.Right, Body: []engine.Point{{X: 10, Y: 9}, {X: 9, Y: 9}, {X: 8, Y: 9}}}
			game, err := engine.Arrange(rules.Settings, 1, engine.Position{
				Snakes: []engine.Placed{me, mate}, Food: []engine.Food{{At: engine.Point{X: 13, Y: 9}}},
			})
			expect(t, "error", err, nil)
			m := Of(rules, game)
			m.SetDriver(1, BuiltIn)
			drive(m)
			m.Step()
			expect(t, name+" lives", m.Alive(1), true)
			expect(t, name+" goes straight", game.Snake(1).Heading() == engine.Right, wantStraight)
		}
	}
}

func TestAFittedTeamMatchKeepsItsRulesAndGoesOnFromItsState(t *testing.T) {
	for seed, mode := range slices.Concat(engine.Modes(), engine.Modes()) {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		snakes, teams := 9+random.IntN(8), 2+random.IntN(3)
		m := fitted(t, mode.Name, uint64(seed), snakes, teams)
		play := func(m *Match, from int) {
			for id := 1; id <= snakes; id++ {
				m.SetDriver(id, BuiltIn)
				m.MakeRival(id, 3)
			}
			steps(m, 25)
			m.Leave(seat(from))
			steps(m, 25)
		}
		play(m, 1)
		twin := restored(t, m)
		expect(t, "the rules", fmt.Sprint(twin.rules.Settings), fmt.Sprint(m.rules.Settings))
		play(m, 2)
		play(twin, 2)
		state, _ := json.Marshal(m.State())
		twinState, _ := json.Marshal(twin.State())
		expect(t, mode.Name+": the state", string(twinState), string(state))
		expect(t, mode.Name+": the standings", standings(twin), standings(m))
		expectTeamsShareAPlace(t, m)
	}
}

func expectTeamsShareAPlace(t *testing.T, m *Match) {
	t.Helper()
	results := m.Results(seat)
	for i, r := range results {
		first := slices.IndexFunc(results, func(other protocol.Result) bool { return other.Place == r.Place })
		expect(t, "the place after those ahead", r.Place, first+1)
		for _, other := range results[:i] {
			expect(t, "team-mates are apart", other.Team == r.Team && other.Place != r.Place, false)
		}
	}
}
