package rival

import (
	"math"

	"snake.example/snake/engine"
)

// What a rival holds against a move. Only the order of sizes matters.
const (
	costCrash      = 10_000
	costDeadEnd    = 2_000 // and up to as much again, the tighter it is
	costHeadOn     = 1_000 // another head is making for that cell
	costNearHeadOn = 500   // another head could turn into it
	costHazard     = 200
	costDetour     = 100
	costCrowded    = 60 // for each cell too near another head
	costCramped    = 20 // for each cell that is missing from its margin
	costLoose      = 15 // for each open side, where room is short and best filled from its edge
	costTurn       = 10
)

// glance is how many cells ahead it looks to tell the more open side.
const glance = 9

// choices lists straight on, and then the two sides.
func (v *view) choices() [3]engine.Dir {
	h := v.me.Heading()
	return [3]engine.Dir{h, (h + 1) % 4, (h + 3) % 4}
}

// choose returns the move that looks best.
func (r *Rival) choose(v *view) engine.Dir {
	var toward headings
	if goal, ok := r.goal(v); ok {
		toward = v.toward(goal)
	}
	wary := r.careful()
	choices := v.choices()
	if r.chance(50) {
		choices[1], choices[2] = choices[2], choices[1]
	}
	best, least, balked := choices[0], math.MaxInt, false
	for _, d := range choices {
		next := v.game.Next(v.head, d)
		cost := costCrash
		if v.open(next, 1) {
			cost = r.routeCost(v, d, toward) + v.hazardCost(next, toward.has(d))
			if wary && cost < least {
				deadEnd := v.deadEndCost(next)
				cost, balked = cost+v.trafficCost(next)+deadEnd, balked || deadEnd > 0 && toward.has(d)
			}
		}
		if cost < least {
			best, least = d, cost
		}
	}
	if balked && !toward.has(best) {
		r.tryAnotherSide(v)
	}
	return best
}

// routeCost prefers the way to the goal, then a clear run, then going straight.
func (r *Rival) routeCost(v *view, d engine.Dir, toward headings) int {
	cost := 0
	if d != v.me.Heading() {
		cost = costTurn
	}
	if toward.has(d) {
		return cost
	}
	run := v.run(d, glance)
	return cost + costDetour + costCramped*max(0, r.skill().margin+1-run) + glance - run
}

func (v *view) hazardCost(p engine.Point, onRoute bool) int {
	damage := v.game.Damage(p)
	switch {
	case damage <= 0 || v.game.Cell(p).Food():
		return 0
	case damage >= v.me.Health():
		return costCrash / 2
	case onRoute && v.game.Damage(v.head) > 0:
		return 0
	}
	return costHazard
}

// trafficCost keeps clear of other heads, the wider the later they were seen.
func (v *view) trafficCost(p engine.Point) int {
	cost := 0
	for _, n := range v.neighbors {
		away := v.distance(n.at, p)
		if n.doubt > 0 || v.rules.AlwaysGrow {
			cost += costCrowded * max(0, n.doubt+3-away)
		}
		switch {
		case away != 1 || !n.deadly:
		case v.game.Next(n.at, n.heading) == p || v.game.Cell(p).Food():
			cost += costHeadOn
		default:
			cost += costNearHeadOn
		}
	}
	return cost
}

func (v *view) deadEndCost(p engine.Point) int {
	const most = 300 // bounds the work for trails and for very long snakes
	need := min(v.me.Len()*3/2+4, most)
	if v.rules.AlwaysGrow {
		need = min(len(v.busyFor)/3, most)
	}
	room := v.room(p, need)
	if room == need {
		return 0
	}
	return 2*costDeadEnd - costDeadEnd*room/need + costLoose*v.exits(p)
}

// exits counts the ways on from p.
func (v *view) exits(p engine.Point) int {
	count := 0
	for d := engine.Up; d <= engine.Left; d++ {
		if v.open(v.game.Next(p, d), 2) {
			count++
		}
	}
	return count
}
