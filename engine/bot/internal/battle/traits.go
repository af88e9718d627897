package battle

import "math/bits"

// The traits of a snake that decide a game. A lead is summed over its rivals.
const (
	traitTerritory = iota // free cells that it reaches first
	traitScale            // the logarithm of all its territory, in quarters of a doubling
	traitShare            // its share of all territory, in 32nds
	traitNearby           // its territory within nearbyMoves
	traitRim              // its territory along the board's edge
	traitBroad            // its territory that is no mere corridor
	traitExits            // cells that it takes with its first move
	traitOffCenter        // its head's distance from the middle
	traitOnRim            // 1 if its head is at the edge
	traitSqueezed         // how far its territory falls short of a few cells
	traitContact          // cells of others' territory that border on it
	traitAloof            // moves to the nearest other head, up to 12

	// These are the same for all, and change what the others are worth:
	traitStage // half the snakes' joint length
	traitCrowd // snakes beyond two, up to 2
	traitWrap  // 1 if the board wraps

	// Where snakes eat, and their tails move:
	traitVacated    // cells that it reaches first once a tail has left them
	traitFood       // food in its territory
	traitFoodNear   // how near the first of that is
	traitHunger     // how near it is to starving before it reaches food
	traitStarving   // the same, for the last few moves
	traitCramped    // how far its territory falls short of its length
	traitShutIn     // 1 if its territory runs out before a way out opens
	traitOverdue    // how little time it has to spare before one does
	traitOwnTail    // 1 if it reaches its own tail first
	traitRivalTail  // 1 if it reaches another's tail first
	traitLonger     // its lead in length, up to 1
	traitLead       // up to 3
	traitBigLead    // and up to 10
	traitLongerSoon // its lead, up to 2, once all have eaten what is theirs
	traitThreatened // how near it is to the heads of longer snakes
	traitHealth     // in quarters
	traitLength
	traitCount
)

// Where tails never move, these stand in the place of the last group.
const (
	traitFillable     = traitVacated + iota // the moves that it can make in its territory
	traitFillScale                          // their logarithm
	traitOutlasts                           // its lead in them, up to 1
	traitOutlastsWell                       // and up to 5
	traitApart                              // 1 if its territory borders on no other
	traitFillApart                          // its lead, up to 3, if so
	traitFrontier                           // cells of its territory that border on others' or nobody's
	traitFirstOut                           // 1 if no snake has fewer moves
	traitHeir                               // 1 if it borders on the body of the one that has the fewest
)

type traits [traitCount]int32

// A judge works out the traits of every living snake.
type judge struct {
	board
	floods [maxSnakes]flood
	claims [maxSnakes]claim
	traits [maxSnakes]traits
}

func (j *judge) describe(p *position) {
	j.divide(p)
	taken, length := bitboard{}, int32(0)
	for c := p.alive; c != 0; c = c.rest() {
		taken, length = taken.or(j.claims[c.first()].cells), length+int32(p.snakes[c.first()].length)
	}
	perCell := 32 << 10 / (taken.count() + 1)
	for c := p.alive; c != 0; c = c.rest() {
		head, own, t := p.snakes[c.first()].at, &j.claims[c.first()], &j.traits[c.first()]
		size := own.cells.count()
		*t = traits{}
		t[traitTerritory] = size
		t[traitScale] = scale(size)
		t[traitShare] = size * perCell >> 10
		t[traitNearby] = own.nearby.count()
		t[traitRim] = own.cells.and(j.rim).count()
		t[traitBroad] = j.broad(own.cells).count()
		t[traitExits] = own.exits.count()
		t[traitOffCenter] = j.offCenter[head]
		t[traitOnRim] = oneIf(j.rim.meets(j.single[head]))
		t[traitSqueezed] = max(6-size, 0)
		t[traitStage], t[traitCrowd], t[traitWrap] = length/2, min(p.alive.size()-2, 2), oneIf(j.wrap)
		t[traitContact] = j.around(own.cells).and(taken.without(own.cells)).count()
		t[traitAloof] = 12
		for others := p.alive &^ (1 << c.first()); others != 0; others = others.rest() {
			t[traitAloof] = min(t[traitAloof], j.apart(head, p.snakes[others.first()].at))
		}
	}
	if j.growing {
		j.describeRoom(p)
	} else {
		j.describeLivelihood(p, taken)
		j.compareLengths(p)
	}
}

func (j *judge) describeLivelihood(p *position, taken bitboard) {
	var tails bitboard
	for c := p.alive; c != 0; c = c.rest() {
		tails = tails.or(j.single[j.trails[c.first()][p.snakes[c.first()].tail]])
	}
	for c := p.alive; c != 0; c = c.rest() {
		i := c.first()
		s, own, t := &p.snakes[i], &j.claims[i], &j.traits[i]
		size, vacated, tail := t[traitTerritory], own.cells.and(p.bodies).count(), j.single[j.trails[i][s.tail]]
		t[traitTerritory], t[traitVacated] = size-vacated, vacated
		t[traitFood] = min(own.cells.and(p.food).count(), 4)
		t[traitFoodNear] = max(12-own.toFood, 0)
		t[traitHunger] = max(40+own.toFood-int32(s.health), 0)
		t[traitStarving] = max(min(own.toFood, 12)+4-int32(s.health), 0)
		t[traitOwnTail] = oneIf(own.cells.meets(tail))
		t[traitRivalTail] = oneIf(own.cells.meets(tails.without(tail)))
		if size < int32(s.length) {
			t[traitCramped] = int32(s.length) - size
		}
		if vacated == 0 {
			late := j.overdue(p, s.at, own.cells, taken)
			t[traitShutIn], t[traitOverdue] = oneIf(late > 0 && size < int32(s.length)), max(late+6, 0)
		}
		t[traitHealth], t[traitLength] = int32(s.health)/4, int32(s.length)
	}
}

func (j *judge) compareLengths(p *position) {
	for c := p.alive; c != 0; c = c.rest() {
		s, t := &p.snakes[c.first()], &j.traits[c.first()]
		for others := c.rest(); others != 0; others = others.rest() {
			other, u := &p.snakes[others.first()], &j.traits[others.first()]
			lead := int32(s.length - other.length)
			shift(t, u, traitLonger, within(lead, 1))
			shift(t, u, traitLead, within(lead, 3))
			shift(t, u, traitBigLead, within(lead, 10))
			shift(t, u, traitLongerSoon, within(lead+t[traitFood]-u[traitFood], 2))
			if near := max(8-j.apart(s.at, other.at), 0); lead > 0 {
				u[traitThreatened] += near
			} else if lead < 0 {
				t[traitThreatened] += near
			}
		}
	}
}

func (j *judge) describeRoom(p *position) {
	free, fewest, firstOut := j.floor.without(p.bodies), int32(maxCells), 0
	for c := p.alive; c != 0; c = c.rest() {
		head, own, t := p.snakes[c.first()].at, j.claims[c.first()].cells, &j.traits[c.first()]
		t[traitFillable] = j.fillable(head, own)
		t[traitFillScale] = scale(t[traitFillable])
		t[traitFrontier] = j.around(free.without(own)).and(own.or(j.single[head])).count()
		t[traitApart] = oneIf(t[traitFrontier] == 0)
		if t[traitFillable] < fewest {
			fewest, firstOut = t[traitFillable], c.first()
		}
	}
	// The body of the first to go leaves the board, and makes room for its neighbors.
	var estate bitboard
	for _, c := range j.trails[firstOut][:p.snakes[firstOut].head+1] {
		estate = estate.or(j.single[c])
	}
	estate = j.around(estate)
	for c := p.alive; c != 0; c = c.rest() {
		t := &j.traits[c.first()]
		t[traitFirstOut] = oneIf(t[traitFillable] == fewest)
		t[traitHeir] = oneIf(t[traitFillable] > fewest && estate.meets(j.claims[c.first()].cells))
		for others := c.rest(); others != 0; others = others.rest() {
			u := &j.traits[others.first()]
			lead := t[traitFillable] - u[traitFillable]
			shift(t, u, traitOutlasts, within(lead, 1))
			shift(t, u, traitOutlastsWell, within(lead, 5))
			shift(t, u, traitFillApart, within(lead, 3)*(t[traitApart]|u[traitApart]))
		}
	}
}

// shift records one snake's lead over another in a trait.
func shift(leader, other *traits, trait int, lead int32) {
	leader[trait] += lead
	other[trait] -= lead
}

// scale is about four times the binary logarithm of n+4.
func scale(n int32) int32 {
	doublings := bits.Len32(uint32(n+4)) - 3
	return int32(4*doublings) + (n+4)>>(doublings&31) - 4
}

func within(n, limit int32) int32 { return max(-limit, min(n, limit)) }

func oneIf(condition bool) int32 {
	if condition {
		return 1
	}
	return 0
}
