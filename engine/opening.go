package engine

import "slices"

// Battlesnake's opening needs a square with a centre cell, and at least this side.
const leastOfficialSide = 7

// fitsOfficialPlaces reports whether n snakes start where Battlesnake puts them.
func (s *Settings) fitsOfficialPlaces(n int) bool {
	return s.OfficialOpening && n <= 8 && len(s.Walls)+len(s.Starts) == 0 && s.startSpan() == 1 &&
		s.Width == s.Height && s.Width%2 == 1 && s.Width >= leastOfficialSide
}

// officialPlaces seats n snakes on the square that lies one cell inside the
// edge. Its corners or its mid-sides are drawn, and filled first. All head
// clockwise, so that those who go straight don't meet.
func (g *Game) officialPlaces(n int) []place {
	near, middle, far := 1, g.board.width/2, g.board.width-2
	clockwise := func(cells ...Point) (places []place) {
		for i, at := range cells {
			places = append(places, place{Start{at, (Right + Dir(i)) % 4}, 1})
		}
		g.shuffle(places)
		return places
	}
	sets := [2][]place{
		clockwise(Point{near, near}, Point{far, near}, Point{far, far}, Point{near, far}),
		clockwise(Point{middle, near}, Point{far, middle}, Point{middle, far}, Point{near, middle}),
	}
	first := g.intN(2)
	places := slices.Concat(sets[first], sets[1-first])[:n]
	g.shuffle(places)
	return places
}

// serveOpeningFood gives every snake a piece two moves away, or none of them if
// one has no room for it. The centre gets one where it is fair, which is among
// the official places.
func (g *Game) serveOpeningFood() {
	if !g.rules.OfficialOpening || g.rules.AlwaysGrow {
		return
	}
	if g.rules.fitsOfficialPlaces(len(g.snakes)) {
		g.addFood(Food{At: Point{g.board.width / 2, g.board.height / 2}, Size: 1})
	}
	shared := len(g.food)
	for _, s := range g.snakes {
		cells := g.firstMealCells(s.At(0))
		if len(cells) == 0 {
			for len(g.food) > shared {
				g.removeFood(shared)
			}
			return
		}
		g.addFood(Food{At: cells[g.intN(len(cells))], Size: 1})
	}
}

// firstMealCells lists the free cells diagonally next to a head, other than the
// board's corners. If some lead away from the centre, it lists only those.
func (g *Game) firstMealCells(head Point) []Point {
	b := &g.board
	leadsOut := func(from, to, side int) bool { return (to-from)*(2*from-(side-1)) > 0 }
	var all, outward []Point
	for d := Up; d <= Left; d++ {
		turned := (d + 1) % 4
		p := head.moved(d, 1).moved(turned, 1)
		inCorner := (p.X == 0 || p.X == b.width-1) && (p.Y == 0 || p.Y == b.height-1)
		inReach := b.at(head.moved(d, 1)) == 0 || b.at(head.moved(turned, 1)) == 0
		if inCorner || !inReach || !g.foodFits(Food{At: p, Size: 1}) {
			continue
		}
		all = append(all, p)
		if leadsOut(head.X, p.X, b.width) || leadsOut(head.Y, p.Y, b.height) {
			outward = append(outward, p)
		}
	}
	if len(outward) > 0 {
		return outward
	}
	return all
}
