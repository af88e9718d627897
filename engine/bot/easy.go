package bot

import "snake.example/snake/engine"

// How often, in a hundred ticks, Easy is not paying attention.
const (
	missesTurnPercent  = 25 // it overshoots the turn toward food
	missesCrashPercent = 6  // it doesn't see what is right ahead
)

// easyMove heads for the nearest food as the crow flies. It sees neither dead
// ends nor what other snakes are about to do.
func (f *field) easyMove() engine.Dir {
	heading, safe := f.me.Heading(), f.survivable()
	luck := f.luck()
	lapse := luck % 100
	if safe == 0 || lapse < missesCrashPercent || lapse < missesTurnPercent && safe.has(heading) {
		return heading
	}
	choices := straightFirst(heading)
	if luck>>32&1 == 1 {
		choices[1], choices[2] = choices[2], choices[1]
	}
	if closer := f.towardNearestFood() & safe; closer != 0 {
		safe = closer
	}
	for _, d := range choices {
		if safe.has(d) {
			return d
		}
	}
	return heading
}

// luck stands in for a random number, and is the same for the same position.
func (f *field) luck() uint64 {
	return scramble(uint64(f.game.Tick())<<40 ^ uint64(f.me.ID())<<32 ^ uint64(f.me.Len())<<17 ^ uint64(f.head))
}
