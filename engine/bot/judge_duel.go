package bot

// oddsUnit is the score by which the odds of winning a duel grow e-fold.
const oddsUnit = 256

// The traits of a snake that decide a duel.
const (
	traitTerritory = iota // free cells that it reaches first
	traitVacated          // cells that it reaches first once a tail has left them
	traitNearby           // its territory within nearbyMoves
	traitRim              // its territory along the board's edge
	traitFood             // food in its territory
	traitFoodNear         // how near the first of that is
	traitLonger           // 1 if it wins a head-on
	traitLead             // its lead in length, up to 3
	traitBigLead          // and up to 10
	traitHunger           // how near it is to starving before it reaches food
	traitCramped          // how far its territory falls short of its length
	traitShare            // its share of all territory, in 32nds
	traitOffCenter        // its head's distance from the middle
	traitOnRim            // 1 if its head is at the edge
	traitExits            // cells that it takes with its first move
	traitCount
)

const nearbyMoves = 4

type traits [traitCount]int32

// duelWeights says what each trait is worth, in sixteenths of a point, with
// short snakes and with long ones. TestFitDuelWeights derives them.
func duelWeights() [2]traits {
	return [2]traits{
		{60, 60, 60, -20, 300, 100, 1000, 1000, 400, -200, -200, 0, -100, 0, 0},
		{100, 100, 30, -20, 300, 60, 1000, 500, 200, -200, -200, 0, -100, 0, 0},
	}
}

// A duelJudge holds what stays the same in all positions of a small duel.
type duelJudge struct {
	budget               int
	weights              [2]traits
	floor, rim, hasRight bitboard
	offCenter            [bitboardCells]int32
}

func (s *search) setUpDuel(root *position) {
	j := &s.duel
	j.floor, j.rim, j.hasRight = bitboard{}, bitboard{}, bitboard{}
	for c := range s.outside() {
		p, bit := s.pointAt(c), only(c)
		right, bottom := s.rules.Width-1, s.rules.Height-1
		j.offCenter[c] = int32(max(2*p.X-right, right-2*p.X)+max(2*p.Y-bottom, bottom-2*p.Y)) / 2
		if s.freeAt[c] == 0 {
			j.floor = j.floor.or(bit)
		}
		if p.X == 0 || p.Y == 0 || p.X == right || p.Y == bottom {
			j.rim = j.rim.or(bit)
		}
		if p.X < right {
			j.hasRight = j.hasRight.or(bit)
		}
		if s.food[c] {
			root.food = root.food.or(bit)
		}
		if s.trails[mine].latest[c]|s.trails[rival].latest[c] != 0 {
			root.bodies = root.bodies.or(bit)
		}
	}
}

func (s *search) judgeDuel(p *position) int32 {
	var edge traits
	s.compare(p, &edge)
	var early, late int32
	for i, amount := range &edge {
		early += amount * s.duel.weights[0][i]
		late += amount * s.duel.weights[1][i]
	}
	stage := p.stage()
	return (early*(lastStage-stage) + late*stage) / (lastStage * 16)
}

const lastStage = 64

// stage runs from 0 to lastStage as the snakes fill the board.
func (p *position) stage() int32 {
	return min(p.snakes[mine].length+p.snakes[rival].length, lastStage)
}

// compare sets edge to my traits less the rival's.
func (s *search) compare(p *position, edge *traits) {
	var claims [2]claim
	s.divide(p, &claims)
	for side, sign := range [2]int32{1, -1} {
		m, c, head := &p.snakes[side], &claims[side], s.headOf(p, side)
		lead, all := max(m.length-p.snakes[1-side].length, 0), c.cells.count()
		vacated := c.cells.and(p.bodies).count()
		edge[traitTerritory] += sign * (all - vacated)
		edge[traitVacated] += sign * vacated
		edge[traitNearby] += sign * c.nearby.count()
		edge[traitRim] += sign * c.cells.and(s.duel.rim).count()
		edge[traitFood] += sign * min(c.cells.and(p.food).count(), 4)
		edge[traitFoodNear] += sign * max(12-c.toFood, 0)
		edge[traitLonger] += sign * min(lead, 1)
		edge[traitLead] += sign * min(lead, 3)
		edge[traitBigLead] += sign * min(lead, 10)
		edge[traitHunger] += sign * max(25+c.toFood-m.health, 0)
		edge[traitCramped] += sign * max(m.length-all, 0)
		edge[traitShare] += sign * 32 * all / (all + claims[1-side].cells.count() + 1)
		edge[traitOffCenter] += sign * s.duel.offCenter[head]
		edge[traitOnRim] += sign * only(head).and(s.duel.rim).count()
		edge[traitExits] += sign * c.exits.count()
	}
}

// A claim is one snake's part of the board.
type claim struct {
	cells, nearby, exits bitboard
	toFood               int32 // moves to the first food in it
}

const noFood = 25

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
	free, width, hasRight := s.duel.floor.without(p.bodies), uint(s.rules.Width), s.duel.hasRight
	for move := int32(1); !frontA.or(frontB).empty(); move++ {
		for side := range p.snakes {
			m := &p.snakes[side]
			if left := m.tail + move - 1 - m.resting; left >= m.tail && left <= m.head {
				free = free.or(only(s.trails[side].cells[left]))
			}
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
