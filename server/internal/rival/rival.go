// Package rival holds bots that play like people, on one dial from a child's
// first game to an expert.
//
// Every rival tries its best. What sets the levels apart is how late it sees,
// how long it thinks, and how well its keys are timed. It knows nothing of the
// score, so it never eases off or catches up.
package rival

import "snake.example/snake/engine"

// Levels is the highest level. The lowest is 1.
const Levels = 12

// A Rival is one player's state of mind. A copy, or one read back from JSON,
// goes on exactly as the original would.
type Rival struct {
	Level  int    `json:"level"`
	Random uint64 `json:"random,string"`
	// NextTick is when it expects to move again. Any other tick begins a new life.
	NextTick int `json:"next_tick"`

	// Target is the food that it is after, if it is Chasing.
	Target  engine.Point `json:"target,omitzero"`
	Chasing bool         `json:"chasing,omitempty"`
	// Aim is the cell that it steers for: the target, or one just past it.
	Aim engine.Point `json:"aim,omitzero"`
	// Stale counts the ticks for which the target has been gone unnoticed.
	Stale int `json:"stale,omitempty"`
	// Thinking counts the ticks until it has picked the next food.
	Thinking int `json:"thinking,omitempty"`
	// Distracted counts the ticks until it looks at its own snake again.
	Distracted int `json:"distracted,omitempty"`

	// Key is a turn that it has decided on, which lands in KeyDelay ticks.
	Key      engine.Dir `json:"key,omitempty"`
	KeyDelay int        `json:"key_delay,omitempty"`
	// Turned says that its last move was a turn.
	Turned bool `json:"turned,omitempty"`
}

// New returns a rival of that level, or of the nearest that there is.
func New(level int, seed uint64) Rival {
	return Rival{Level: max(1, min(level, Levels)), Random: seed, NextTick: -1}
}

// Move returns the heading that snake id takes next. It is to be called once a
// tick while the snake is alive, before any turn is applied. It only reads g.
func (r *Rival) Move(g *engine.Game, id int, s *Scratch) engine.Dir {
	me := g.Snake(id)
	if me == nil || !me.Alive() {
		return engine.Up
	}
	if g.Tick() != r.NextTick {
		*r = Rival{Level: r.Level, Random: r.Random, Thinking: r.skill().lag}
	}
	r.NextTick = g.Tick() + 1

	v := &s.view
	v.look(g, me, r.skill().lag)
	r.followFood(v)
	heading := r.steer(v)
	r.Turned = heading != me.Heading()
	return heading
}

// steer is the way from the eyes to the fingers. Whenever that is held up, the
// snake runs straight on.
func (r *Rival) steer(v *view) engine.Dir {
	straight := v.me.Heading()
	if r.KeyDelay > 0 {
		return r.awaitKey(v)
	}
	if r.lapses() {
		return straight
	}
	wanted := r.choose(v)
	if wanted == straight {
		return straight
	}
	if r.KeyDelay = r.lateness(v); r.KeyDelay > 0 {
		r.Key = wanted
		return straight
	}
	return wanted
}

// awaitKey goes on until a late key lands. By then the turn may lead into
// something, and only a careful player takes it back.
func (r *Rival) awaitKey(v *view) engine.Dir {
	straight := v.me.Heading()
	if r.KeyDelay--; r.KeyDelay > 0 || !v.game.CanTurn(v.me.ID(), straight, r.Key) {
		return straight
	}
	if v.run(r.Key, 1) == 0 && r.careful() {
		return r.choose(v)
	}
	return r.Key
}

// lapses reports whether its eyes are elsewhere on this tick.
func (r *Rival) lapses() bool {
	if r.Distracted > 0 {
		r.Distracted--
	} else if r.roll(1000) < r.skill().lapsesPerMille {
		r.Distracted = 2 + r.roll(longestLapse-1)
	}
	return r.Distracted > 0
}

// lateness returns the ticks by which a key misses its moment. The second of
// two keys in a row is the hardest to time, and people try harder at a wall.
func (r *Rival) lateness(v *view) int {
	late, ticks := r.skill().latePercent, 0
	if r.Turned && r.chance(late) {
		ticks++
	}
	for ticks < latestKey && r.chance(late) {
		ticks++
	}
	if room := v.run(v.me.Heading(), ticks); room < ticks && r.careful() {
		return room
	}
	return ticks
}

// careful reports whether it thinks a step further, this time.
func (r *Rival) careful() bool { return r.chance(r.skill().carePercent) }

func (r *Rival) chance(percent int) bool { return r.roll(100) < percent }

// roll returns a number from 0 to n-1, by the SplitMix64 generator.
func (r *Rival) roll(n int) int {
	r.Random += 0x9e3779b97f4a7c15
	x := r.Random
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return int((x ^ x>>31) % uint64(n))
}
