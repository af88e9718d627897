package room

import (
	"cmp"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"snake.example/snake/protocol"
	"snake.example/snake/server/internal/match"
)

var duelRounds = flag.Int("duels", 60, "rounds of each pairing in TestPartyGivesTheWeakerPlayerAChance; the docs' figures take 1000")

// A duellist takes a snake of a match, and returns its keys, or nil if the match steers it.
type duellist func(m *match.Match, id int, random *rand.Rand) func(*protocol.Frame) protocol.Dir

func asModel(who model) duellist {
	return func(_ *match.Match, id int, random *rand.Rand) func(*protocol.Frame) protocol.Dir {
		return (&sitting{model: who, random: random, id: id}).key
	}
}

func asRival(level int) duellist {
	return func(m *match.Match, id int, _ *rand.Rand) func(*protocol.Frame) protocol.Dir {
		m.SetDriver(id, match.BuiltIn)
		m.MakeRival(id, level)
		return nil
	}
}

// asChaser is a first program: it knows no bonuses, takes the free cell that is
// closest to the nearest food, and misses that many of a hundred ticks.
func asChaser(misses int) duellist {
	return func(_ *match.Match, id int, random *rand.Rand) func(*protocol.Frame) protocol.Dir {
		return func(f *protocol.Frame) protocol.Dir {
			me := f.Snake(id)
			if !me.Alive || random.IntN(100) < misses {
				return ""
			}
			food := slices.MinFunc(f.Food, func(a, b protocol.Food) int { return distance(me.Body[0], a) - distance(me.Body[0], b) })
			cost := func(dir protocol.Dir) int {
				next := f.Neighbor(me.Body[0], dir)
				if !f.Contains(next) || slices.ContainsFunc(f.Snakes, func(s protocol.Snake) bool { return slices.Contains(s.Body, next) }) {
					return 1000
				}
				return distance(next, food)
			}
			return slices.MinFunc([]protocol.Dir{me.Dir, protocol.Up, protocol.Right, protocol.Down, protocol.Left},
				func(a, b protocol.Dir) int { return cmp.Compare(cost(a), cost(b)) })
		}
	}
}

// headToHead returns the percentages of rounds won by the first and by the second player, and their median length.
func headToHead(t *testing.T, mode string, players []duellist) (wins [2]int, seconds int) {
	rules, refusal := match.Resolve(mode, "", protocol.Options{}, nil)
	expect(t, "refusal", refusal, nil)
	var lengths []int
	for seed := range uint64(*duelRounds) {
		ids := []int{1, 2, 3, 4}[:len(players)]
		m, err := match.New(rules, seed, ids)
		if err != nil {
			t.Fatal(err)
		}
		f, random := &protocol.Frame{Status: rules.Status()}, rand.New(rand.NewPCG(seed, 3))
		var keys []func(*protocol.Frame) protocol.Dir
		for i, id := range ids {
			f.Snakes, keys = append(f.Snakes, protocol.Snake{Seat: protocol.Seat{ID: id}}), append(keys, players[i](m, id, random))
		}
		for ; !m.Over(); m.Step() {
			m.Draw(f)
			for i, key := range keys {
				if key != nil {
					m.Turn(ids[i], key(f), 0)
				}
			}
		}
		if winners := m.Winners(); len(winners) == 1 && winners[0] <= len(wins) {
			wins[winners[0]-1]++
		}
		lengths = append(lengths, m.Tick()*rules.TickMS/1000)
	}
	return [2]int{(100*wins[0] + *duelRounds/2) / *duelRounds, (100*wins[1] + *duelRounds/2) / *duelRounds}, median(lengths)
}

func TestPartyGivesTheWeakerPlayerAChance(t *testing.T) {
	beginner, regular, expert := asModel(models()[0]), asModel(models()[1]), asModel(models()[2])
	for _, c := range []struct {
		name    string
		players []duellist
		quick   bool
	}{
		{"beginner and regular", []duellist{beginner, regular}, true},
		{"beginner and regular with two rivals", []duellist{beginner, regular, asRival(3), asRival(5)}, false},
		{"regular and expert", []duellist{regular, expert}, false},
		{"rivals of levels 5 and 7", []duellist{asRival(5), asRival(7)}, false},
		{"rivals of levels 8 and 11", []duellist{asRival(8), asRival(11)}, false},
		{"chasers that miss 30% and 10% of ticks", []duellist{asChaser(30), asChaser(10)}, true},
	} {
		if !c.quick && *duelRounds < 1000 {
			continue
		}
		race, raceSeconds := headToHead(t, "race", c.players)
		party, partySeconds := headToHead(t, "party", c.players)
		t.Logf("%s: they win %d%% and %d%% of races (%d s), and %d%% and %d%% of parties (%d s)",
			c.name, race[0], race[1], raceSeconds, party[0], party[1], partySeconds)
		if party[0] < race[0]+5 || party[1] <= 50 {
			t.Errorf("%s: want the weaker to win 5 more of 100 parties than races, and the better most of them", c.name)
		}
	}
}
