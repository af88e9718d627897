package rival_test

import (
	"testing"

	"snake.example/snake/engine"
	"snake.example/snake/server/internal/rival"
)

// In each of these games, the shortest way to some food fences it in on every lap.
func TestAnExpertDoesNotCircleAmongWalls(t *testing.T) {
	const patience = 600
	seeds := map[string][]uint64{"pinwheel": {3, 5, 8}, "rooms": {0, 1, 2}}
	for _, m := range engine.Maps() {
		for _, seed := range seeds[m.Name] {
			r, ateAt := newRound(t, rulesOf(t, "classic").WithMap(m), seed, ofLevel(rival.Levels, seed)), 0
			for me := r.Snake(1); !r.Over() && r.Tick() < 2500; {
				score := me.Score()
				if r.step(); me.Score() > score {
					ateAt = r.Tick()
				} else if r.Tick()-ateAt > patience {
					t.Errorf("%s, seed %d: no food since tick %d, at a length of %d", m.Name, seed, ateAt, me.Len())
					break
				}
			}
		}
	}
}
