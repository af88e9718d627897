package bot

// The traits of a snake that decide a duel.
const (
	traitTerritory  = iota // free cells that it reaches first
	traitVacated           // cells that it reaches first once a tail has left them
	traitNearby            // its territory within nearbyMoves
	traitRim               // its territory along the board's edge
	traitFood              // food in its territory
	traitFoodNear          // how near the first of that is
	traitLonger            // 1 if it wins a head-on
	traitLead              // its lead in length, up to 3
	traitBigLead           // and up to 10
	traitHunger            // how near it is to starving before it reaches food
	traitCramped           // how far its territory falls short of its length
	traitShare             // its share of all territory, in 32nds
	traitOffCenter         // its head's distance from the middle
	traitOnRim             // 1 if its head is at the edge
	traitExits             // cells that it takes with its first move
	traitOwnTail           // 1 if it reaches its own tail first
	traitRivalTail         // 1 if it reaches the other's tail first
	traitShutIn            // 1 if its territory runs out before a way out opens
	traitBroad             // its territory that is no mere corridor
	traitLongerSoon        // its lead, up to 2, once both have eaten what is theirs
	traitPressure          // how near it is to a shorter rival's head
	traitStarving          // like hunger, for the last few moves
	traitCount
)

type traits [traitCount]int32

// compare sets edge to my traits less the rival's.
func (s *search) compare(p *position, edge *traits) {
	var claims [2]claim
	s.divide(p, &claims)
	j := &s.duel
	sizes := [2]int32{claims[mine].cells.count(), claims[rival].cells.count()}
	meals := [2]int32{claims[mine].cells.and(p.food).count(), claims[rival].cells.and(p.food).count()}
	for side, sign := range [2]int32{1, -1} {
		m, c, head, size := &p.snakes[side], &claims[side], s.headOf(p, side), sizes[side]
		vacated := c.cells.and(p.bodies).count()
		edge[traitTerritory] += sign * (size - vacated)
		edge[traitVacated] += sign * vacated
		edge[traitNearby] += sign * c.nearby.count()
		edge[traitRim] += sign * c.cells.and(j.rim).count()
		edge[traitFood] += sign * min(meals[side], 4)
		edge[traitFoodNear] += sign * max(12-c.toFood, 0)
		edge[traitHunger] += sign * max(40+c.toFood-m.health, 0)
		edge[traitStarving] += sign * max(min(c.toFood, 12)+4-m.health, 0)
		edge[traitOffCenter] += sign * j.offCenter[head]
		edge[traitOnRim] += sign * j.rim.bit(head)
		edge[traitExits] += sign * c.exits.count()
		edge[traitOwnTail] += sign * c.cells.bit(s.tailOf(p, side))
		edge[traitRivalTail] += sign * c.cells.bit(s.tailOf(p, 1-side))
		edge[traitBroad] += sign * c.cells.and(c.cells.sideways(j.hasRight)).and(c.cells.upAndDown(j.width)).count()
		if size < m.length {
			edge[traitCramped] += sign * (m.length - size)
			if vacated == 0 && s.shutIn(p, head, c.cells, claims[1-side].cells) {
				edge[traitShutIn] += sign
			}
		}
	}
	lead := p.snakes[mine].length - p.snakes[rival].length
	edge[traitLonger], edge[traitLead], edge[traitBigLead] = within(lead, 1), within(lead, 3), within(lead, 10)
	edge[traitLongerSoon] = within(lead+meals[mine]-meals[rival], 2)
	edge[traitShare] = 32 * (sizes[mine] - sizes[rival]) / (sizes[mine] + sizes[rival] + 1)
	a, b := j.points[s.headOf(p, mine)], j.points[s.headOf(p, rival)]
	edge[traitPressure] = within(lead, 1) * int32(max(8-max(a.X-b.X, b.X-a.X)-max(a.Y-b.Y, b.Y-a.Y), 0))
}

func within(n, limit int32) int32 { return max(-limit, min(n, limit)) }

// shutIn reports whether a snake fills its territory before any body that
// borders on it has moved away.
func (s *search) shutIn(p *position, head cell, territory, rivals bitboard) bool {
	j := &s.duel
	// A path alternates between dark and light cells.
	dark := territory.and(j.dark).count()
	lasts := min(territory.count(), 2*min(dark, territory.count()-dark)+1)
	border := j.around(territory.or(only(head))).without(rivals)
	for side := range p.snakes {
		m := &p.snakes[side]
		for i := m.tail; i <= min(m.tail+lasts-m.resting, m.head); i++ {
			if border.bit(s.trails[side].cells[i]) == 1 {
				return false
			}
		}
	}
	return true
}

// A claim is one snake's part of the board.
type claim struct {
	cells, nearby, exits bitboard
	toFood               int32 // moves to the first food in it
}

const (
	noFood      = 25
	nearbyMoves = 4
)

// divide floods the board from both heads at once, a move at a time, while the
// tails run out. The longer snake takes the cells that both reach together.
func (s *search) divide(p *position, claims *[2]claim) {
	long, short := mine, rival
	if p.snakes[rival].length > p.snakes[mine].length {
		long, short = rival, mine
	}
	tied := p.snakes[mine].length == p.snakes[rival].length
	a, b := &claims[long], &claims[short]
	a.toFood, b.toFood = noFood, noFood
	frontA, frontB := only(s.headOf(p, long)), only(s.headOf(p, short))
	free, width, hasRight := s.duel.floor.without(p.bodies), s.duel.width, s.duel.hasRight
	myBody, myRest := s.trails[mine].body(&p.snakes[mine]), p.snakes[mine].resting
	rivalBody, rivalRest := s.trails[rival].body(&p.snakes[rival]), p.snakes[rival].resting
	for move := int32(1); !frontA.or(frontB).empty(); move++ {
		if i := uint(move - 1 - myRest); i < uint(len(myBody)) {
			free = free.or(s.duel.single[myBody[i]])
		}
		if i := uint(move - 1 - rivalRest); i < uint(len(rivalBody)) {
			free = free.or(s.duel.single[rivalBody[i]])
		}
		frontA = frontA.sideways(hasRight).or(frontA.upAndDown(width)).and(free)
		frontB = frontB.sideways(hasRight).or(frontB.upAndDown(width)).and(free)
		free = free.without(frontA.or(frontB))
		both := frontA.and(frontB)
		frontB = frontB.without(both)
		if tied {
			frontA = frontA.without(both)
		}
		a.take(frontA, p.food, move)
		b.take(frontB, p.food, move)
	}
}

func (c *claim) take(front, food bitboard, move int32) {
	c.cells = c.cells.or(front)
	if move < c.toFood && !front.and(food).empty() {
		c.toFood = move
	}
	if move <= nearbyMoves {
		c.nearby = c.cells
		if move == 1 {
			c.exits = front
		}
	}
}
