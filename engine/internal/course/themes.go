package course

const (
	// The themes draw up to these, the last column and row of the top left quarter.
	midX, midY = Width/2 - 1, Height/2 - 1

	fewestWalls, mostWalls = 48, 120
)

// drawWalls tries the weekday's theme until it gives a board that is fit to play.
func drawWalls(day int, d *dice) *grid {
	// Day 0 was a Thursday.
	themes := []func(*plan){rings, slalom, maze, pinwheel, pillars, garden, rooms}
	theme := themes[(day%len(themes)+len(themes))%len(themes)]
	for {
		p := &plan{dice: d, twins: mirrored}
		theme(p)
		if walls := len(p.where(p.solid)); walls >= fewestWalls && walls <= mostWalls && p.roomy() {
			return &p.grid
		}
	}
}

// pillars stand in even rows.
func pillars(p *plan) {
	shapes := []shape{{"##", "##"}, {"##", "##"}, {"####", "####"}, {"##", "##", "##", "##"}, {".##.", "####", "####", ".##."}}
	for _, y := range []int{4, midY} {
		for _, x := range []int{4, 9, midX} {
			if p.below(4) > 0 {
				p.centre(pick(p.dice, shapes...), x, y)
			}
		}
	}
}

// garden has a centrepiece, ornaments around it, and perhaps rounded corners.
func garden(p *plan) {
	p.centre(pick(p.dice,
		shape{"..##..", ".####.", "######", "######", ".####.", "..##.."},
		shape{"...##...", "...##...", "########", "########", "...##...", "...##..."},
		shape{"##......##", "##########", "##########", "##......##"},
		shape{"########", "...##...", "...##...", "...##...", "...##...", "########"},
		shape{"..####..", "########", "########", "..####.."},
	), midX, midY)
	p.decorate(2)
	for y, size := 0, pick(p.dice, 0, 2, 3); y < size; y++ {
		p.wall(0, y, size-1-y, y)
	}
}

// rooms are parted by walls with doors.
func rooms(p *plan) {
	x, y, doorY := p.between(7, 10), p.between(5, 6), p.between(1, 3)
	p.wall(x, 0, x, midY)
	p.door(x, doorY-1, x, doorY+1)
	if p.heads() {
		p.wall(x, y, midX, y)
		p.door(p.between(midX-2, midX-1), y, midX, y)
	}
	if p.heads() {
		doorX := p.between(2, x-4)
		p.wall(0, y, x, y)
		p.door(doorX, y, doorX+2, y)
	}
	if p.below(3) > 0 {
		p.door(x, midY-1, x, midY)
	}
	if p.heads() {
		p.centre(pick(p.dice, shape{"##", "##"}, shape{"####", "####"}, shape{"######", "######"}), midX, midY)
	}
	p.decorate(1)
}

// rings lie one within the other, with gates in their sides or at their corners.
func rings(p *plan) {
	for _, corner := range []Cell{{p.between(3, 4), 3}, {p.between(8, 10), p.between(6, 7)}} {
		x, y := corner.X, corner.Y
		p.wall(x, y, midX, y)
		p.wall(x, y, x, midY)
		shut := p.below(3)
		if shut != 0 {
			p.door(midX-p.between(1, 2), y, midX, y)
		}
		if shut != 1 {
			p.door(x, midY-1, x, midY)
		}
		if shut != 2 {
			p.door(x, y, x+p.between(2, 3), y+2)
		}
	}
}

// slalom has fences that reach in from opposite sides by turns.
func slalom(p *plan) {
	p.twins = turned
	if p.below(3) == 0 {
		first, second := p.between(10, 16), p.between(10, 16)
		p.wall(0, 3, first, 3)
		p.wall(Width-1-second, 7, Width-1, 7)
		p.decorate(1)
		return
	}
	first, second := p.between(8, 13), Height-1-p.between(8, 13)
	p.wall(5, 0, 5, first)
	p.wall(11, second, 11, Height-1)
	p.wall(5-pick(p.dice, 0, 1, 2), first, 5+pick(p.dice, 0, 1, 2), first)
	p.wall(11-pick(p.dice, 0, 1, 2), second, 11+pick(p.dice, 0, 1, 2), second)
}

// maze joins some of the posts of a lattice.
func maze(p *plan) {
	xs, ys := []int{-1, 5, 11, 18}, []int{-1, 3, 7, 12, 16, Height}
	walls := p.between(8, 11)
	if p.twins = pick[symmetry](p.dice, folded, turned, mirrored); len(p.twins(Cell{})) > 2 {
		walls /= 2
	}
	for range walls {
		i, j := p.between(1, 2), p.between(1, 4)
		to := headings()[p.below(4)]
		p.wall(xs[i], ys[j], xs[i+to.X], ys[j+to.Y])
	}
}

// pinwheel has four hooked arms that chase each other round the centre.
func pinwheel(p *plan) {
	p.twins = turned
	x, y := p.between(10, 12), p.between(6, 7)
	left, top := p.between(3, 6), p.between(0, 3)
	p.wall(left, y, x+2, y)
	p.wall(left, y, left, y+p.between(0, 6))
	p.wall(Width-1-x, top, Width-1-x, y+2)
	p.wall(Width-1-x, top, Width-1-x+p.between(0, 6), top)
	p.decorate(2)
}
