package board

import (
	"slices"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/palette"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

// A Ghost is an earlier run at one moment. It lies under all else, so it hides nothing.
type Ghost struct {
	Role protocol.GhostRole
	Name string
	// Body is empty once the ghost has finished.
	Body []protocol.Cell
}

// GhostSwatch returns one cell of a ghost's body. Where colours are too few to tell
// ghosts apart, each has a pattern of its own.
func GhostSwatch(t theme.Theme, role protocol.GhostRole) (string, grid.Style) {
	look := palette.Get().Ghost(string(role))
	if t.Depth == theme.Rich {
		return t.Pick("░░", look.Pattern), t.Ink(look.Ink)
	}
	return look.Pattern, t.Ink(look.Ink)
}

func (d *drawing) ghostHeading(g Ghost) protocol.Dir {
	for _, dir := range directions() {
		if len(g.Body) > 1 && d.Frame.Neighbor(g.Body[1], dir) == g.Body[0] {
			return dir
		}
	}
	return protocol.Right
}

func (t tiling) layGhost(g Ghost) {
	text, style := GhostSwatch(t.Theme, g.Role)
	body := t.look.glyph(text, text, style.FG)
	for i, c := range slices.Backward(g.Body) {
		switch {
		case i == 0:
			head := body
			head.text, head.single, head.style.Bold = faceOf(t.ghostHeading(g)), true, true
			t.lay(c, head)
		// A pixel can't be shaded, so every other one is left out.
		case t.fit.Scale > HalfBlocks || i%2 == 0:
			t.lay(c, body)
		}
	}
}

// ghost is a hollow snake, which glides in step with the viewer's.
func (il illustration) ghost(g Ghost) {
	body := slices.Compact(slices.Clone(g.Body))
	if len(body) == 0 {
		return
	}
	color := il.look.onGround(palette.Get().Ghost(string(g.Role)).Ink)
	c := coat{body: il.color(color.Mix(il.ground, 0.55)), spine: il.color(il.ground)}
	w := way{il: il, body: body, facing: unit(il.ghostHeading(g))}
	if il.glides() {
		w.headLag = il.Motion.lag(il.You, il.fit.Scale)
	}
	il.tube(w, c)
	if _, visible := il.square(body[0]); visible {
		il.face(w.through(0)(w.headLag), w.facing, c.body)
	}
}

// nameGhosts leaves out one whose head is under the viewer's, as all are at the start.
func (d *drawing) nameGhosts(taken area) {
	ownHead, _ := d.headOf(d.Frame.Snake(d.You))
	for _, g := range d.Ghosts {
		if len(g.Body) == 0 || d.place(g.Body[0]) == ownHead {
			continue
		}
		if _, _, visible := d.find(g.Body[0]); visible {
			_, style := GhostSwatch(d.Theme, g.Role)
			d.name(g.Name, d.onFloor(style.FG), d.place(g.Body[0]), taken)
		}
	}
}
