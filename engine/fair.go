package engine

import (
	"math"
	"runtime"
	"slices"
)

// A lane that goes all the way round a wrapping board has no length.
const endlessRun = maxSide

// fairPlaces returns n places on one checkerboard colour that all have exactly
// the same free run ahead, or nil if the board has none. Among such sets it
// takes the one closest to an even spread.
func fairPlaces(b *board, n, span int) []place {
	planner := planner{board: b, claims: b.blank(), anchors: anchors(b, n)}
	planner.measureRuns()
	for _, span := range slices.Compact([]int{span, min(span, 3), 1}) {
		if places := planner.best(span); places != nil {
			return places
		}
	}
	return nil
}

type anchor struct{ x, y float64 }

// anchors spreads n points over two ranks that face each other, split across
// whichever axis leaves each snake the squarer share of the board. An even
// number stands in pairs, each half a turn round the centre from its partner.
// An odd number zigzags, since a gap in one rank would favour its neighbours.
func anchors(b *board, n int) []anchor {
	w, h, perRank := float64(b.width), float64(b.height), float64((n+1)/2)
	leftAndRight := min(w/2, h/perRank) >= min(h/2, w/perRank)
	all := make([]anchor, n)
	for i := range all {
		depth, along := 0.22, (float64(i/2)+0.5)/perRank
		// A wider margin makes up for the corners, where tron is lost most.
		if n%2 == 1 {
			along = spread(i, n, 1.3)
		} else if perRank > 2 {
			along = spread(i/2, n/2, 0.7)
		}
		if i%2 == 1 {
			depth, along = 1-depth, 1-along
		}
		if !leftAndRight {
			depth, along = along, depth
		}
		all[i] = anchor{float64(depth*w) - 0.5, float64(along*h) - 0.5}
	}
	return all
}

// spread places the i-th of n evenly between 0 and 1, with a margin counted in gaps.
func spread(i, n int, margin float64) float64 {
	return (float64(i) + margin) / (float64(n-1) + float64(2*margin))
}

// The conversions forbid a fused multiply-add, whose rounding would let the
// same seed start differently on another processor.
func (a anchor) distanceSquared(p Point) float64 {
	dx, dy := a.x-float64(p.X), a.y-float64(p.Y)
	return float64(dx*dx) + float64(dy*dy)
}

// What a start claims of the board while the others are being chosen.
const (
	bodyClaim    = entryCell
	laneClaim    = aheadCell // no other body may lie here
	openingClaim = foodCell  // the first cells of a lane, which no other opening may cross
)

type planner struct {
	board   *board
	claims  board // marked with the claims below
	anchors []anchor
	runs    [][4]int16 // open cells ahead, by cell and heading
	looks   int
}

// look counts the starts that were looked at, and now and then lets other
// goroutines run. A crowd on the largest board takes tens of milliseconds to
// place, and other games may share the processor.
func (p *planner) look(starts int) {
	const looksAtOnce = 1 << 15
	if p.looks += starts; p.looks >= looksAtOnce {
		p.looks = 0
		runtime.Gosched()
	}
}

func (p *planner) measureRuns() {
	b := p.board
	p.runs = make([][4]int16, len(b.cells))
	for d := Up; d <= Left; d++ {
		for i := range b.cells {
			if d == Right || d == Down {
				// Visit the cell ahead first, so that its run can be reused.
				i = len(b.cells) - 1 - i
			}
			p.look(1)
			at := b.point(i)
			run := 0
			if ahead := at.moved(d, 1); !b.contains(ahead) {
				if run = b.run(at, d, b.side(d), closedCell); run == b.side(d) {
					run = endlessRun
				}
			} else if b.open(ahead) {
				run = min(1+int(p.runs[b.index(ahead)][d]), endlessRun)
			}
			p.runs[i][d] = int16(run)
		}
	}
}

func (p *planner) run(s Start) int { return int(p.runs[p.board.index(s.At)][s.Heading]) }

// best tries each colour with each length of run.
func (p *planner) best(span int) []place {
	b := p.board
	var groups [2 * (endlessRun + 1)][]int32
	for i, runs := range p.runs {
		p.look(len(runs))
		at := b.point(i)
		for d := Up; d <= Left; d++ {
			run := int(runs[d])
			if run == endlessRun && b.side(d) < max(b.width, b.height) {
				continue // the short way round is no match for the long one
			}
			if b.open(at) && run >= shortestRun && int(runs[d.Opposite()]) >= span-1 && span+shortestRun <= b.side(d) {
				group := &groups[2*run+at.colour()]
				*group = append(*group, int32(4*i+int(d)))
			}
		}
	}
	var best []place
	bestCost := math.Inf(1)
	for key, group := range slices.Backward(groups[:]) {
		if len(group) < len(p.anchors) {
			continue
		}
		// A short run costs more than standing a little off the even spread.
		short := max(0, min(b.width, b.height)*2/3-key/2)
		cost := float64(4 * short * short * len(p.anchors))
		if places, total := p.assign(group, span, cost, bestCost); places != nil {
			best, bestCost = places, total
		}
	}
	return best
}

// assign gives each anchor the nearest start of the group that is still clear,
// and gives up once the cost reaches limit.
func (p *planner) assign(group []int32, span int, cost, limit float64) ([]place, float64) {
	if cost >= limit {
		return nil, 0
	}
	copy(p.claims.cells, p.board.cells)
	places := make([]place, 0, len(p.anchors))
	for i, a := range p.anchors {
		next, ok := place{}, false
		if i%2 == 1 && len(p.anchors)%2 == 0 {
			next, ok = p.twin(places[i-1])
		}
		if !ok {
			next, ok = p.nearest(a, group, span)
		}
		if cost += a.distanceSquared(next.At); !ok || cost >= limit {
			return nil, 0
		}
		p.claims.claim(next.At, next.Heading.Opposite(), span, bodyClaim)
		p.claims.claim(next.At, next.Heading, 1+p.lane(next), laneClaim)
		p.claims.claim(next.At, next.Heading, 1+p.opening(next), openingClaim)
		places = append(places, next)
	}
	return places, cost
}

// twin returns the place opposite, which is the fairest partner there can be.
func (p *planner) twin(of place) (place, bool) {
	b := p.board
	t := place{Start{Point{b.width - 1 - of.At.X, b.height - 1 - of.At.Y}, of.Heading.Opposite()}, of.span}
	return t, t.At.colour() == of.At.colour() && p.run(t.Start) == p.run(of.Start) && p.clear(t)
}

// nearest looks in ever wider circles, since on a large board a look at every
// start for every snake would hold a processor for a tenth of a second.
func (p *planner) nearest(a anchor, group []int32, span int) (best place, found bool) {
	b := p.board
	rowStart := func(y int) int {
		i, _ := slices.BinarySearch(group, int32(4*y*b.width))
		return i
	}
	for radius := 2; !found && radius < 2*(b.width+b.height); radius *= 2 {
		rows := group[rowStart(int(a.y)-radius):rowStart(int(a.y)+radius+1)]
		best, found = p.nearestWithin(radius, a, rows, span)
	}
	return best, found
}

func (p *planner) nearestWithin(radius int, a anchor, group []int32, span int) (best place, found bool) {
	b := p.board
	centre := anchor{float64(b.width-1) / 2, float64(b.height-1) / 2}
	least := float64(radius * radius)
	p.look(len(group))
	for _, code := range group {
		c := place{Start{b.point(int(code / 4)), Dir(code % 4)}, span}
		distance := a.distanceSquared(c.At)
		inward := c.At == best.At &&
			centre.distanceSquared(c.At.moved(c.Heading, 1)) < centre.distanceSquared(c.At.moved(best.Heading, 1))
		if (distance < least || found && inward) && p.clear(c) {
			best, least, found = c, distance, true
		}
	}
	return best, found
}

// lane counts the cells ahead of c that no other body may cover.
func (p *planner) lane(c place) int { return min(p.run(c.Start), p.board.side(c.Heading)-1) }

func (p *planner) opening(c place) int { return min(p.lane(c), safeTicks) }

// clear reports whether c neither lies in another's way nor has one in its own,
// and meets nobody by going straight for the first ticks.
func (p *planner) clear(c place) bool {
	const taken = closedCell | bodyClaim | laneClaim
	return p.claims.at(c.At)&taken == 0 &&
		p.claims.run(c.At, c.Heading.Opposite(), c.span-1, taken) == c.span-1 &&
		p.claims.run(c.At, c.Heading, p.lane(c), bodyClaim) == p.lane(c) &&
		p.claims.run(c.At, c.Heading, p.opening(c), openingClaim) == p.opening(c)
}
