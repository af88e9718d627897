package tournament

import "math/rand/v2"

// A fixture is one game of the schedule.
type fixture struct {
	number   int // from 1
	seed     int64
	entrants []int // by seat
}

// fixture depends only on the tournament's seed and the game's number. The
// entrants stand in a ring, which turns by one seat with each game and is
// shuffled after each full turn, so all play equally often in every seat.
func (c *Config) fixture(number int) fixture {
	n := len(c.Entrants)
	lap, turn := (number-1)/n, (number-1)%n
	ring := rand.New(rand.NewPCG(uint64(c.Seed), ^uint64(lap))).Perm(n)
	f := fixture{number: number, seed: rand.New(rand.NewPCG(uint64(c.Seed), uint64(number))).Int64()}
	for seat := range c.Seats {
		f.entrants = append(f.entrants, ring[(turn+seat)%n])
	}
	return f
}
