package board

import (
	"math"
	"slices"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/palette"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

// A coat is the colours of a snake that is drawn.
type coat struct {
	body, spine, head grid.Color
	// pattern, if set, colours each segment instead.
	pattern func(segment int) grid.Color
}

func (il illustration) coatOf(s *protocol.Snake, faded bool) coat {
	colors, base := theme.Colors(), il.Theme.Seat(s.Color)
	if il.standsOut(s) {
		base = il.look.onGround(palette.Ink{Dark: colors.White, Light: colors.Black})
	}
	// One's own snake shines, and the others are a little dull beside it.
	spine := base.Mix(colors.Black, 0.16)
	switch lap := s.Color / protocol.Colors; {
	case il.standsOut(s):
		spine = il.Theme.Seat(s.Color)
	case il.owns(s.ID) || il.look.shapes.Snake == "beam":
		spine = base.Mix(colors.White, 0.65)
	case lap > 0: // in an arena, a second colour tells like snakes apart
		spine = il.Theme.Seat(s.Color + lap)
	}
	c := coat{body: il.color(base), spine: il.color(spine), head: il.color(base)}
	if faded {
		c.body = il.color(base.Mix(il.ground, 0.6))
		c.spine, c.head = c.body, c.body
	} else if palette.Ghostly(il.Frame, s) {
		c = il.haunt(s)
	} else if il.alone() && il.look.Solo != nil {
		c.pattern = func(i int) grid.Color { return il.look.segment(theme.Skin{}, true, i, il.Frame.Round).pixel }
		c.head = c.pattern(0)
	} else if band := il.Skin(s).Banded().Color; !il.standsOut(s) && band != c.body {
		body, _ := il.bodyOf(s)
		c.pattern = func(i int) grid.Color {
			if palette.Banded(body[i].X, body[i].Y) {
				return band
			}
			return c.head
		}
	}
	return c
}

func (il illustration) snake(s *protocol.Snake) {
	body, faded := il.bodyOf(s)
	for len(body) > 1 && body[len(body)-1] == body[len(body)-2] {
		body = body[:len(body)-1]
	}
	if len(body) == 0 {
		return
	}
	c, facing := il.coatOf(s, faded), unit(il.heading(s))
	w := way{il: il, body: body, facing: facing}
	switch kind := il.look.shapes.Snake; kind {
	case "blocks", "stars", "beads":
		for i, cell := range slices.Backward(body[1:]) {
			if r, visible := il.square(cell); visible {
				il.piece(kind, r, c.of(i+1))
			}
		}
	default:
		if il.glides() {
			w.headLag = il.Motion.lag(s.ID, il.fit.Scale)
		}
		il.tube(w, c)
	}
	if _, visible := il.square(body[0]); visible {
		head := w.through(0)(w.headLag)
		if s.Alive && s.Shield {
			il.halo(head)
		}
		il.face(head, facing, c.head)
	}
}

func (c coat) of(segment int) grid.Color {
	if c.pattern != nil {
		return c.pattern(segment)
	}
	return c.body
}

// piece is one segment of a snake that is a string of them.
func (il illustration) piece(kind string, r grid.Rect, color grid.Color) {
	reach := il.side / 2
	switch kind {
	case "blocks":
		il.fill(r, color)
	case "beads":
		il.disc(middleOf(r), reach-0.1, color)
	default:
		il.shape(middleOf(r), reach, color, func(x, y float64) bool { return math.Abs(x*y) < reach*0.4 })
	}
}

// A way is the line along which a body lies. Its head may still lag behind the
// middle of its cell, by less than half a cell.
type way struct {
	il      illustration
	body    []protocol.Cell
	facing  point
	headLag float64
}

// through returns the curve through a segment's cell, which runs from -0.5 at
// the side that is nearer the head to 0.5 at the other.
func (w way) through(segment int) func(float64) point {
	ahead, behind := w.step(segment, segment-1), w.step(segment, segment+1)
	switch last := len(w.body) - 1; {
	case last == 0:
		ahead, behind = w.facing, w.facing.times(-1)
	case segment == 0:
		ahead = behind.times(-1)
	case segment == last:
		behind = ahead.times(-1)
	}
	r, _ := w.il.square(w.body[segment])
	middle, half := middleOf(r), w.il.side/2
	return func(at float64) point {
		return middle.plus(ahead.times(half * (0.5 - at) * (0.5 - at))).plus(behind.times(half * (0.5 + at) * (0.5 + at)))
	}
}

// step is the way from one segment to the next, even around the board's edge.
func (w way) step(from, to int) point {
	for _, dir := range directions() {
		if to >= 0 && to < len(w.body) && w.il.Frame.Neighbor(w.body[from], dir) == w.body[to] {
			return unit(dir)
		}
	}
	return point{}
}

func unit(dir protocol.Dir) point {
	return [...]point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}[max(indexOf(dir), 0)]
}

// tube draws a body that bends smoothly and, unless it is a trail, tapers.
func (il illustration) tube(w way, c coat) {
	const tip = 0.3
	taperCells := min(il.side/3, 2.5)
	// Where there is room, a gap parts snakes that lie side by side.
	radius, trail := il.side/2-0.05, il.look.shapes.Snake == "beam"
	if scale := il.fit.Scale; scale > 4 {
		radius -= float64(max(scale/7, 1))
	}
	end := float64(len(w.body) - 1)
	stroke := func(radius, least, to float64, color func(segment int) grid.Color) {
		const strokesPerCell = 3.0
		for i, cell := range slices.Backward(w.body) {
			if _, visible := il.square(cell); !visible {
				continue
			}
			curve, here := w.through(i), float64(i)
			for at, stop := max(-0.5, w.headLag-here), min(0.5, to-here); at < stop-0.01; at += 1 / strokesPerCell {
				width := radius
				if !trail {
					width = max(radius*min(tip+(1-tip)*(end-here-at)/min(taperCells, end), 1), least)
				}
				il.line(curve(at), curve(min(at+1/strokesPerCell, stop)), width, color(i))
			}
		}
	}
	stroke(radius, 0.75, end, c.of)
	if c.pattern == nil {
		if !trail {
			end--
		}
		stroke(max(radius*0.4, 0.72-0.2*float64(il.fit.Scale%2)), 0.52, end, func(int) grid.Color { return c.spine })
	}
}

// smallFace is a head that looks to the right, where a pixel more or less
// decides whether it has eyes. An o is an eye's white, and an @ its pupil.
func smallFace(scale int) []string {
	switch scale {
	case 3:
		return []string{"#o.", "###", "#o."}
	case 4:
		return []string{"##o.", "####", "####", "##o."}
	case 5:
		return []string{".###.", "#o@##", "#####", "#o@##", ".###."}
	case 6:
		return []string{".####.", "##o@##", "######", "######", "##o@##", ".####."}
	}
	return nil
}

func (il illustration) face(middle, facing point, color grid.Color) {
	white, pupil := il.color(theme.Colors().White), il.color(theme.Colors().Black)
	if il.fit.Scale < 5 { // an eye of one pixel lies at the edge, and must differ from the ground
		white = il.color(il.look.onGround(palette.Ink{Dark: theme.Colors().White, Light: theme.Colors().Black}))
	}
	at := func(forward, sideways float64) point {
		return middle.plus(facing.times(forward)).plus(facing.across().times(sideways))
	}
	if rows := smallFace(il.fit.Scale); rows != nil {
		corner := (il.side - 1) / 2
		for y, row := range rows {
			for x, pixel := range row {
				if pixel != '.' {
					il.dot(at(float64(x)-corner, float64(y)-corner), map[rune]grid.Color{'#': color, 'o': white, '@': pupil}[pixel])
				}
			}
		}
		return
	}
	il.disc(middle, il.side/2, color)
	scale := il.fit.Scale
	eye, apart := scale*3/10, 2-scale%2
	for i := range eye * eye {
		forward, outward, shade := i/eye, i%eye, white
		if forward >= (eye+1)/3 && outward < eye-(eye+1)/3 {
			shade = pupil
		}
		for _, side := range [...]float64{-1, 1} {
			il.dot(at(float64(forward)-float64(apart-1)/2, side*(float64(outward)+float64(apart+1)/2)), shade)
		}
	}
}
