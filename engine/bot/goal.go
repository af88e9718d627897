package bot

import (
	"math"

	"snake.example/snake/engine"
)

// maxGoalCells bounds the search for food on a big, open board, where the way
// as the crow flies is good enough from afar.
const maxGoalCells = 1024

// towardGoal returns those of the allowed moves that begin a shortest way to
// food, or out of a hazard. It passes over food that another will get first,
// unless there is no other, and over any food for a bonus nearby.
func (f *field) towardGoal(allowed moves) moves {
	inHazard := f.damage[f.head] > 0
	if allowed&(allowed-1) == 0 || len(f.game.Food()) == 0 && !inHazard {
		return allowed
	}
	w, room := &f.walk, f.roomToKeep(allowed)
	w.begin()
	for d, c := range f.next[f.head] {
		if allowed.has(engine.Dir(d)) {
			w.reach(c, 1, 1<<d)
		}
	}
	var contested moves
	prize := f.prize()
	for i := 0; i < len(w.queue); i++ {
		if i == maxGoalCells && !f.hasWalls() {
			return f.towardNearestFood() & allowed
		}
		from := w.queue[i]
		here := w.seen[from]
		switch {
		case inHazard && f.damage[from] == 0:
			return here.origin
		case from == prize, prize == noPrize && f.food[from] && !f.anotherIsNearer(from, int(here.move)):
			if first := f.setOutFor(from, room); first != 0 {
				return first
			}
		case f.food[from] && contested == 0:
			contested = f.setOutFor(from, room)
		}
		for _, c := range f.next[from] {
			if f.freeAt[c] <= here.move+1 && (inHazard || f.damage[c] == 0 || f.food[c]) {
				w.reach(c, here.move+1, here.origin)
			}
		}
	}
	if contested == 0 && f.hasWalls() {
		return f.roam(allowed)
	}
	return contested
}

// anotherIsNearer counts team-mates too, since two after one food is a waste.
func (f *field) anotherIsNearer(c cell, myDistance int) bool {
	p := f.pointAt(c)
	for _, s := range f.game.Snakes() {
		if s == f.me || !s.Alive() || f.rules.PassThrough {
			continue
		}
		if theirs := distance(&f.rules, s.At(0), p); theirs < myDistance || theirs == myDistance && s.Len() >= f.me.Len() {
			return true
		}
	}
	return false
}

// towardNearestFood returns the moves that near it, whatever is in the way.
func (f *field) towardNearestFood() moves {
	head := f.me.At(0)
	nearest, least := head, math.MaxInt
	for _, food := range f.game.Food() {
		if away := distance(&f.rules, head, food.At); away < least {
			nearest, least = food.At, away
		}
	}
	var closer moves
	for d := engine.Up; d <= engine.Left; d++ {
		if distance(&f.rules, ahead(&f.rules, head, d), nearest) < distance(&f.rules, head, nearest) {
			closer.add(d)
		}
	}
	return closer
}
