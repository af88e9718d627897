package rival

import (
	"cmp"
	"math"

	"snake.example/snake/engine"
)

// followFood keeps the target up to date. Someone busy with one food seldom
// notices a better one, and takes a moment to see that theirs has gone.
func (r *Rival) followFood(v *view) {
	if r.Chasing && !v.game.Cell(r.Target).Food() {
		if r.Stale++; r.Stale > r.skill().lag || r.Target == v.head {
			r.startThinking()
		}
	}
	switch {
	case r.Thinking > 0:
		r.Thinking--
	case !r.Chasing:
		r.pickFood(v)
	case r.Stale == 0 && r.roll(1+r.skill().thinkTenths/2) == 0:
		r.pickFood(v)
	}
	if r.Chasing && (r.Aim == v.head || !v.open(r.Aim, v.distance(v.head, r.Aim))) {
		r.takeAim(v)
	}
}

// takeAim lines up with the target. Someone who gets the row or the column
// wrong by one sails past the food, and has to come round again.
func (r *Rival) takeAim(v *view) {
	r.Aim = r.Target
	if !r.chance(r.skill().missPercent) {
		return
	}
	const past = 2
	dx, dy := v.offset(v.head, r.Target)
	aside := 1 - 2*r.roll(2)
	miss := engine.Point{X: r.Target.X + past*cmp.Compare(dx, 0), Y: r.Target.Y + aside}
	if abs(dy) > abs(dx) {
		miss = engine.Point{X: r.Target.X + aside, Y: r.Target.Y + past*cmp.Compare(dy, 0)}
	}
	if v.open(miss, 1) && v.game.Damage(miss) == 0 {
		r.Aim = miss
	}
}

// tryAnotherSide follows a swerve from a dead end. Among walls, the same way to the target
// would end the same on every lap, so it makes for some place nearby first.
func (r *Rival) tryAnotherSide(v *view) {
	const tries, reach = 8, 8
	for try := 0; try < tries && len(v.rules.Walls) > 0; try++ {
		aside := engine.Point{X: r.Target.X + r.roll(2*reach+1) - reach, Y: r.Target.Y + r.roll(2*reach+1) - reach}
		if v.open(aside, 1) && v.game.Damage(aside) == 0 && v.wayRound(aside) != 0 {
			r.Aim = aside
			return
		}
	}
}

// startThinking drops the target, for between a half and one and a half times
// the usual time.
func (r *Rival) startThinking() {
	mean := r.skill().thinkTenths
	r.Chasing, r.Stale = false, 0
	r.Thinking = (mean/2 + r.roll(mean+1) + r.roll(10)) / 10
}

// Ticks that a food seems farther for being behind, someone else's, or in a hazard.
const (
	behindTicks    = 2
	contestedTicks = 15
	hazardTicks    = 30
)

// pickFood takes the food that looks nearest.
func (r *Rival) pickFood(v *view) {
	wary := r.careful()
	ahead := v.game.Next(v.head, v.me.Heading())
	current, least := r.Target, math.MaxInt
	for _, food := range v.game.Food() {
		away := v.distance(v.head, food.At)
		seems := away - v.lure(food, away)
		if seems >= least {
			continue
		}
		if !r.Chasing || food.At != current {
			seems += 1 + away*r.roll(r.skill().misjudgePercent+1)/100
		}
		if v.distance(ahead, food.At) > away {
			seems += behindTicks
		}
		if v.game.Damage(food.At) > 0 {
			seems += hazardTicks
		}
		if wary && seems < least && v.anotherIsNearer(food.At, away) {
			seems += contestedTicks
		}
		if seems < least {
			r.Target, least = food.At, seems
		}
	}
	if least < math.MaxInt && (!r.Chasing || r.Target != current) {
		r.takeAim(v)
	}
	r.Chasing = least < math.MaxInt
}

// lure returns the ticks by which a bonus seems nearer, or farther if it will be gone.
func (v *view) lure(food engine.Food, away int) int {
	const goldTicks, powerTicks = 8, 4
	switch {
	case food.Bonus == engine.NoBonus, food.Bonus == engine.Shield && v.me.Shielded():
		return 0
	case away > food.Until-v.game.Tick():
		return -contestedTicks
	case food.Bonus == engine.Golden:
		return goldTicks
	}
	return powerTicks
}

// goal returns where it is going, if anywhere. Hazards close in from the edges,
// so the way out of one is toward the middle.
func (r *Rival) goal(v *view) (engine.Point, bool) {
	middle := engine.Point{X: v.rules.Width / 2, Y: v.rules.Height / 2}
	if r.Chasing && v.worthTheDamage(r.Target) {
		return r.Aim, true
	}
	if v.game.Damage(v.head) > 0 && v.game.Damage(middle) == 0 {
		return middle, true
	}
	return r.Aim, r.Chasing && v.game.Damage(middle) > 0
}

// worthTheDamage reports whether food is outside the hazards, or just a dash away.
func (v *view) worthTheDamage(food engine.Point) bool {
	const dash = 3
	return v.game.Damage(food) == 0 || v.distance(v.head, food) <= dash
}

func (v *view) anotherIsNearer(food engine.Point, away int) bool {
	for _, s := range v.game.Snakes() {
		if s != v.me && s.Alive() && v.distance(s.At(0), food) < away {
			return true
		}
	}
	return false
}
