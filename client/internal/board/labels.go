package board

import (
	"slices"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/protocol"
)

// nameColumns is as much of a name as stands by a head.
const nameColumns = 10

// label points out the viewer's snakes, and names the others.
func (d *drawing) label() {
	if d.Label == "" && d.SecondLabel == "" && len(d.Named)+len(d.Ghosts) == 0 {
		return
	}
	taken := d.occupied()
	d.point(d.You, d.Label, taken)
	d.point(d.Second, d.SecondLabel, taken)
	d.keepClearAhead(d.You, taken)
	d.keepClearAhead(d.Second, taken)
	for _, id := range d.Named {
		s := d.Frame.Snake(id)
		if head, visible := d.headOf(s); visible {
			style := d.onFloor(d.Theme.Skin(s.Color).Color)
			if d.owns(s.ID) {
				style = d.Theme.Selected()
			}
			d.name(s.Name, style, head, taken)
		}
	}
	d.nameGhosts(taken)
}

// A pointer is a label with an arrow, and where it would stand.
type pointer struct {
	text string
	grid.Rect
}

// point puts a label on the first side of a head at which it hides nothing, or
// else on the first side: those come first that neither the body nor the way ahead is on.
func (d *drawing) point(id int, label string, taken area) {
	s := d.Frame.Snake(id)
	head, visible := d.headOf(s)
	if label == "" || !visible {
		return
	}
	at := func(text string, x, y int) pointer {
		return pointer{" " + text + " ", grid.Rect{X: x, Y: y, W: grid.Width(text) + 2, H: 1}}
	}
	w, y := grid.Width(label)+4, head.Y+(head.H-1)/2
	x := max(min(head.X+(head.W-1)/2-1, d.inner.Right()-w), d.inner.X)
	beside := []pointer{at(d.Theme.Pick("◄", "<")+" "+label, head.Right()+1, y), at(label+" "+d.Theme.Pick("►", ">"), head.X-w-1, y)}
	sides := []pointer{at(d.Theme.Pick("▼", "v")+" "+label, x, head.Y-1), at(d.Theme.Pick("▲", "^")+" "+label, x, head.Bottom())}
	if dir := d.heading(s); dir == protocol.Up || dir == protocol.Down {
		sides, beside = beside, sides
	}
	sides = slices.DeleteFunc(append(sides, beside...), func(p pointer) bool { return p.Within(d.inner) != p.Rect })
	if len(sides) == 0 {
		return
	}
	chosen := sides[max(slices.IndexFunc(sides, func(p pointer) bool { return taken.free(p.Rect) }), 0)]
	style := grid.Style{Bold: true}
	if drawn(d.Theme, d.fit.Scale) || d.look.ground != grid.Default || d.standsOut(s) {
		style = d.Theme.Selected()
	}
	d.grid.Text(chosen.X, chosen.Y, chosen.text, style)
	taken.add(chosen.Rect)
}

func (d *drawing) keepClearAhead(id int, taken area) {
	const cells = 5
	s := d.Frame.Snake(id)
	if s == nil || !s.Alive {
		return
	}
	for ahead, n := s.Body[0], 0; n < cells; n++ {
		ahead = d.Frame.Neighbor(ahead, s.Dir)
		taken.add(d.place(ahead))
	}
}

func (d *drawing) headOf(s *protocol.Snake) (head grid.Rect, visible bool) {
	if s == nil {
		return grid.Rect{}, false
	}
	body, _ := d.bodyOf(s)
	if len(body) == 0 {
		return grid.Rect{}, false
	}
	_, _, visible = d.find(body[0])
	return d.place(body[0]), visible
}

// name writes on bare floor only, so it hides nothing of the game.
func (d *drawing) name(name string, style grid.Style, head grid.Rect, taken area) {
	name = grid.Cut(name, nameColumns)
	w := grid.Width(name)
	x, y := head.X+(head.W-w)/2, head.Y+(head.H-1)/2
	for _, spot := range [...]grid.Rect{{X: x, Y: head.Y - 1}, {X: x, Y: head.Bottom()}, {X: head.Right() + 1, Y: y}, {X: head.X - w - 1, Y: y}} {
		spot.X, spot.W, spot.H = max(min(spot.X, d.inner.Right()-w), d.inner.X), w, 1
		if !taken.free(spot) {
			continue
		}
		d.grid.Text(spot.X, spot.Y, name, style)
		taken.add(spot.Inset(-1, 0))
		return
	}
}

// onFloor is the style of letters that let the board's ground show.
func (d *drawing) onFloor(color grid.Color) grid.Style {
	if ground, _ := d.look.floorColors(); drawn(d.Theme, d.fit.Scale) {
		return grid.Style{FG: color, BG: d.Theme.Color(ground)}
	}
	return grid.Style{FG: color, BG: d.look.ground}
}

// An area marks some of the characters within its bounds.
type area struct {
	bounds grid.Rect
	marked []bool
}

func (a area) add(r grid.Rect) {
	r = r.Within(a.bounds)
	for i := range r.W * r.H {
		a.marked[(r.Y+i/r.W-a.bounds.Y)*a.bounds.W+r.X+i%r.W-a.bounds.X] = true
	}
}

// free reports whether a part of one row lies within the bounds, and is unmarked.
func (a area) free(r grid.Rect) bool {
	return r.W > 0 && r.Within(a.bounds) == r && !slices.Contains(a.marked[(r.Y-a.bounds.Y)*a.bounds.W+r.X-a.bounds.X:][:r.W], true)
}

// occupied marks all that lies on the board.
func (d *drawing) occupied() area {
	f, taken := d.Frame, area{d.inner, make([]bool, d.inner.W*d.inner.H)}
	mark := func(cells ...protocol.Cell) {
		for _, c := range cells {
			taken.add(d.place(c))
		}
	}
	for _, cells := range [...][]protocol.Cell{f.Walls, f.Traps, f.Hazards, d.Crashes} {
		mark(cells...)
	}
	for _, food := range f.Food {
		for i := range food.Size * food.Size {
			mark(protocol.Cell{X: food.X + i%food.Size, Y: food.Y + i/food.Size})
		}
	}
	for i := range f.Snakes {
		body, _ := d.bodyOf(&f.Snakes[i])
		mark(body...)
	}
	for _, g := range d.Ghosts {
		mark(g.Body...)
	}
	return taken
}
