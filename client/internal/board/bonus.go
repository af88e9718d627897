package board

import (
	"strings"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/palette"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

// food is unlit while it blinks. It stays in sight, since someone is steering for it.
func (t tiling) food(f protocol.Food) tile {
	what := t.look.food(f)
	if palette.Blinks(t.Frame, f.Until) {
		color := t.Theme.Color(t.look.bonusColor(palette.Get().Foods[f.Kind]))
		what.style, what.pixel = grid.Style{FG: color, BG: t.look.ground}, pixelOf(t.Theme.Faint().FG)
	}
	return what
}

// layHeld lays the segment i of a snake if a bonus changes its look: a shield rides
// behind the head, and a ghost's body is a haze.
func (t tiling) layHeld(s *protocol.Snake, i int, skin theme.Skin) bool {
	switch c := s.Body[i]; {
	case i == 1 && s.Shield && c != s.Body[0]:
		t.lay(c, t.look.food(protocol.Food{Kind: protocol.FoodShield}))
	case i == 0 || !palette.Ghostly(t.Frame, s):
		return false
	case t.fit.Scale == HalfBlocks && i%2 == 1: // single pixels have no haze, so they are dotted
	case t.Theme.Depth != theme.Rich: // a seat's own pattern may be a shade
		t.lay(c, t.look.glyph("::", "::", skin.Color))
	default:
		t.lay(c, t.look.glyph("░░", "::", skin.Color))
	}
	return true
}

// smallShape is a bonus where too few pixels are left for its outline. An @ is a mark, and a / a leaf.
func smallShape(shape string, side int) []string {
	switch {
	case side > 6:
		return nil
	case shape == "prize":
		return [...][]string{{"..//.", ".###.", "#####", "#####", ".###."}, {"...//.", ".####.", "######", "######", "######", ".####."}}[side-5]
	case shape == "shield":
		return [...][]string{{"#####", "##@##", "#@@@#", ".#@#.", "..#.."}, {"######", "##@@##", "#@@@@#", "##@@##", ".####.", "..##.."}}[side-5]
	}
	return [...][]string{{".###.", "#@#@#", "#####", "#####", "#.#.#"}, {".####.", "######", "#@##@#", "######", "######", "#.##.#"}}[side-5]
}

// bonus draws one of the shapes that have an outline into a square of at least 5 pixels.
func (r *raster) bonus(square grid.Rect, shape string, t theme.Theme, color palette.Color) {
	colors := [...]palette.Color{palette.Filled: color, palette.Marked: theme.Colors().Black, palette.Leafy: theme.Colors().Leaf}
	outline, rows, half := palette.OutlineOf(shape), smallShape(shape, square.W), float64(square.W)/2
	for i := range square.W * square.W {
		x, y := i%square.W, i/square.W
		part := outline((float64(x)+0.5)/half-1, (float64(y)+0.5)/half-1)
		if rows != nil {
			part = palette.Part(strings.IndexByte(".#@/", rows[y][x]))
		} else if shape == "prize" && part == palette.Marked && square.W < 11 {
			part = palette.Filled // its sparkle would be a mere slit
		}
		if part != palette.Outside {
			r.set(square.X+x, square.Y+y, t.Color(colors[part]))
		}
	}
}

// drawBonus makes it a pixel larger all round than its cell.
func (il illustration) drawBonus(cell grid.Rect, f protocol.Food, own palette.Food) {
	color := il.look.bonusColor(own)
	if palette.Blinks(il.Frame, f.Until) {
		color = color.Mix(il.ground, 0.6)
	}
	il.bonus(cell.Inset(-1, -1), own.Shape, il.Theme, color)
}

// bonusColor is deeper on a light ground.
func (l look) bonusColor(own palette.Food) palette.Color {
	return l.onGround(palette.Ink{Dark: own.Color, Light: own.Color.Mix(theme.Colors().Black, 0.35)})
}

// haunt makes a coat hollow and pale.
func (il illustration) haunt(s *protocol.Snake) coat {
	base := il.Theme.Seat(s.Color)
	pale := il.look.bonusColor(palette.Get().Foods[protocol.FoodGhost])
	return coat{body: il.color(base.Mix(il.ground, 0.45)), spine: il.color(il.ground), head: il.color(pale)}
}

// halo rings the head of a snake that has a shield.
func (il illustration) halo(middle point) {
	inner := il.side * 0.62
	outer := inner + max(il.side/5, 1)
	color := il.color(il.look.bonusColor(palette.Get().Foods[protocol.FoodShield]))
	il.shape(middle, outer, color, func(x, y float64) bool { return x*x+y*y >= inner*inner && x*x+y*y < outer*outer })
}

// Icon returns a kind of food as it looks on a board of that fit, in rows of characters.
func (p Picture) Icon(kind string, fit Fit) [][]grid.Cell {
	l, own := newLook(p.Theme, p.Frame.Mode), palette.Get().Foods[kind]
	if !drawn(p.Theme, fit.Scale) || palette.OutlineOf(own.Shape) == nil {
		t := l.food(protocol.Food{Kind: kind})
		return [][]grid.Cell{{{Text: t.text, Style: t.style}}}
	}
	const side = 5
	r := newRaster(grid.Rect{W: side, H: side + 1})
	defer r.release()
	r.bonus(grid.Rect{W: side, H: side}, own.Shape, p.Theme, l.bonusColor(own))
	rows := make([][]grid.Cell, r.bounds.H/2)
	for i := range len(rows) * side {
		x, y := i%side, i/side
		char, style := halfBlock(r.pixels[2*y*side+x], r.pixels[(2*y+1)*side+x])
		rows[y] = append(rows[y], grid.Cell{Text: char, Style: style})
	}
	return rows
}
