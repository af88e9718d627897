package tournament

import (
	"math/rand/v2"
	"slices"
)

// A fixture is one game of the schedule.
type fixture struct {
	number   int // from 1
	seed     int64
	entrants []int // by seat
}

// A schedule deals games that depend only on the seed and their number.
//
// The entrants stand in a ring. A lap lays a pattern of seats on it, once at each
// position, so all play equally often in every seat. Two bots meet whenever the
// pattern has two seats as far apart as they stand, so each lap's pattern uses
// the distances that have come up least.
type schedule struct {
	bots, seats int
	seed        uint64
	dealt       int

	ring      []int
	pattern   []int
	positions []int // that this lap has yet to use
	played    []int // by position in the ring
	distances []int // how often each has come up
}

func newSchedule(c *Config) *schedule {
	bots := len(c.Entrants)
	return &schedule{bots: bots, seats: c.Seats, seed: uint64(c.Seed), played: make([]int, bots), distances: make([]int, bots)}
}

func (s *schedule) next() fixture {
	if len(s.positions) == 0 {
		s.beginLap()
	}
	s.dealt++
	f := fixture{number: s.dealt, seed: rand.New(rand.NewPCG(s.seed, uint64(s.dealt))).Int64()}
	position := s.takePosition()
	for _, offset := range s.pattern {
		at := (position + offset) % s.bots
		f.entrants = append(f.entrants, s.ring[at])
		s.played[at]++
	}
	return f
}

func (s *schedule) beginLap() {
	lap := s.dealt / s.bots
	random := rand.New(rand.NewPCG(s.seed, ^uint64(lap)))
	s.positions = make([]int, s.bots)
	for i := range s.positions {
		s.positions[i] = i
	}
	// Neighbours come first, as those seat everyone within the fewest games. Where
	// all play in every game, only their order can change.
	if lap == 0 || s.seats == s.bots {
		s.ring, s.pattern = random.Perm(s.bots), slices.Clone(s.positions[:s.seats])
	} else {
		s.pattern = s.freshestPattern(random)
	}
	s.countDistances(s.pattern, s.distances)
}

// freshestPattern returns the best of a number of random ones.
func (s *schedule) freshestPattern(random *rand.Rand) (best []int) {
	const tries = 200
	least := -1
	for range tries {
		pattern, distances := random.Perm(s.bots)[:s.seats], slices.Clone(s.distances)
		s.countDistances(pattern, distances)
		unevenness := 0
		for _, count := range distances {
			unevenness += count * count
		}
		if best == nil || unevenness < least {
			best, least = pattern, unevenness
		}
	}
	return best
}

func (s *schedule) countDistances(pattern, distances []int) {
	for _, a := range pattern {
		for _, b := range pattern {
			if a != b {
				distances[(a-b+s.bots)%s.bots]++
			}
		}
	}
}

// takePosition seats those who have played least, so that a part of a lap is fair too.
func (s *schedule) takePosition() int {
	games := func(position int) (sum int) {
		for _, offset := range s.pattern {
			sum += s.played[(position+offset)%s.bots]
		}
		return sum
	}
	position := slices.MinFunc(s.positions, func(a, b int) int { return games(a) - games(b) })
	s.positions = slices.DeleteFunc(s.positions, func(other int) bool { return other == position })
	return position
}
