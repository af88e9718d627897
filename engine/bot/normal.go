package bot

import (
	"math"

	"snake.example/snake/engine"
)

// What Normal holds against a move. Only the order of sizes matters.
const (
	dangerCrash      = 1000
	dangerDeadEnd    = 400 // and up to as much again, the tighter it is
	dangerHeadOn     = 200 // the rival is heading for that cell, or food is on it
	dangerNearHeadOn = 100 // the rival could turn into that cell
	dangerSqueeze    = 20  // and up to as much again: rivals could shut the way out
	dangerHazard     = 10
)

// assess returns the danger of each move.
func (f *field) assess() (danger [4]int) {
	safe := f.survivable()
	need := f.roomNeeded()
	for i, c := range f.next[f.head] {
		if !safe.has(engine.Dir(i)) {
			danger[i] = dangerCrash
			continue
		}
		danger[i] = f.headOnDanger(c, nil)
		if f.damage[c] > 0 && !f.food[c] && f.damage[f.head] == 0 {
			danger[i] += dangerHazard
		}
		sure := f.room(c, need, true)
		if sure == need {
			continue
		}
		if room := f.room(c, need, false); room < need && room < f.lifeNeeded() {
			danger[i] += 2*dangerDeadEnd - dangerDeadEnd*room/need
		} else {
			danger[i] += 2*dangerSqueeze - dangerSqueeze*sure/need
		}
	}
	return danger
}

// normalMove takes, of the least dangerous moves, one that leads to food.
func (f *field) normalMove(danger [4]int) engine.Dir {
	least := min(danger[0], danger[1], danger[2], danger[3])
	var safest moves
	for d := range danger {
		if danger[d] == least {
			safest.add(engine.Dir(d))
		}
	}
	if toward := f.towardGoal(safest); toward != 0 {
		safest = toward
	}
	best, bestExits := f.me.Heading(), math.MaxInt
	for _, d := range straightFirst(f.me.Heading()) {
		if !safest.has(d) {
			continue
		}
		if !f.rules.AlwaysGrow {
			return d
		}
		// A trail that never goes away wastes the least room along a wall.
		if exits := f.exits(f.next[f.head][d], 1); exits < bestExits {
			best, bestExits = d, exits
		}
	}
	return best
}

// roomNeeded is how many cells ahead make a move comfortable.
func (f *field) roomNeeded() int {
	const most = 600 // bounds the work for very long snakes
	if f.rules.AlwaysGrow {
		return min(int(f.outside())/2, most)
	}
	return min(f.me.Len()*3/2+4, int(f.outside())/2+f.me.Len()/2, most)
}

// lifeNeeded is how many cells ahead last until the snake's own tail makes way.
func (f *field) lifeNeeded() int {
	if f.rules.AlwaysGrow {
		return f.roomNeeded() / 4
	}
	return f.me.Len() + 1
}

// headOnDanger rates meeting another head on c, other than that of except.
func (f *field) headOnDanger(c cell, except *engine.Snake) int {
	danger := 0
	for _, s := range f.game.Snakes() {
		if !f.isRival(s) || s == except || s.Len() < f.me.Len() {
			continue
		}
		switch head := f.cellAt(s.At(0)); {
		case !f.touches(head, c):
		case f.next[head][s.Heading()] == c || f.food[c]:
			return dangerHeadOn
		default:
			danger = dangerNearHeadOn
		}
	}
	return danger
}

// room counts the cells that can be reached by way of start, up to limit.
// Bodies make way as their tails move on. A wary count leaves out the cells
// that a rival could take on its next move.
func (f *field) room(start cell, limit int, wary bool) int {
	w := &f.walk
	w.begin()
	w.reach(f.head, 0, 0)
	w.reach(start, 1, 0)
	if wary {
		for _, s := range f.game.Snakes() {
			if f.isRival(s) {
				for _, c := range f.next[f.cellAt(s.At(0))] {
					w.reach(c, 0, 0)
				}
			}
		}
	}
	excluded := len(w.queue) - 1
	delay := int32(0)
	if f.food[start] {
		delay = 1 // the tail rests
	}
	for i := 1; i < len(w.queue) && len(w.queue)-excluded < limit; i++ {
		from := w.queue[i]
		move := w.seen[from].move + 1
		if move == 1 {
			continue
		}
		for _, c := range f.next[from] {
			if f.freeAt[c] <= move-delay {
				w.reach(c, move, 0)
			}
		}
	}
	return min(len(w.queue)-excluded, limit)
}
