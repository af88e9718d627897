package board

import (
	"slices"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/theme"
	"snake.example/snake/protocol"
)

// A Picture is a frame as one person sees it.
type Picture struct {
	Frame *protocol.Frame
	Theme theme.Theme
	// You is the viewer's own or followed snake, or 0.
	You int
	// Focus is the middle of a following view.
	Focus protocol.Cell
	// Label, if any, points out that snake.
	Label string
	// Crashes are the cells to mark. One may be just off the board.
	Crashes []protocol.Cell
}

// Skin returns the look of a seat in this picture.
func (p Picture) Skin(s *protocol.Snake) theme.Skin {
	if s.ID == p.You && len(p.Frame.Snakes) > theme.Skins {
		return p.Theme.OwnSkin()
	}
	return p.Theme.Skin(s.Color)
}

// A drawing is a Picture being put on a grid.
type drawing struct {
	Picture
	window
	grid  *grid.Grid
	look  look
	fit   Fit
	outer grid.Rect
	inner grid.Rect
	tiles []tile
}

// Draw paints the board and its border with its top-left corner at x, y.
func (p Picture) Draw(g *grid.Grid, x, y int, fit Fit) {
	outer := grid.Rect{X: x, Y: y, W: fit.W, H: fit.H}
	d := &drawing{
		Picture: p, window: newWindow(p.Frame, fit, p.Focus), grid: g,
		look: newLook(p.Theme, p.Frame.Mode), fit: fit, outer: outer, inner: outer.Inset(fit.side, 1),
	}
	d.layFloor()
	d.layThings()
	d.laySnakes()
	d.border()
	d.paintTiles()
	d.markCrashes()
	if fit.Way == Follow {
		d.hintAtFood()
	}
	d.label()
}

// Place returns the terminal cell where Draw shows a board cell.
func (p Picture) Place(c protocol.Cell, x, y int, fit Fit) (column, row int) {
	column, row, _ = newWindow(p.Frame, fit, p.Focus).find(c)
	if fit.Way == Half {
		return x + 1 + column, y + (row+2)/2
	}
	return x + fit.side + 2*column, y + 1 + row
}

func (d *drawing) lay(c protocol.Cell, t tile) {
	if x, y, visible := d.find(c); visible {
		d.tiles[y*d.w+x] = t
	}
}

func (d *drawing) layFloor() {
	d.tiles = make([]tile, d.w*d.h)
	for i := range d.tiles {
		d.tiles[i] = d.look.floor(d.cell(i%d.w, i/d.w))
	}
}

func (d *drawing) layThings() {
	layAll := func(cells []protocol.Cell, t tile) {
		for _, c := range cells {
			d.lay(c, t)
		}
	}
	layAll(d.Frame.Hazards, d.look.hazard())
	layAll(d.Frame.Walls, d.look.wall())
	layAll(d.Frame.Traps, d.look.trap())
	for _, food := range d.Frame.Food {
		t := d.look.food(food)
		for i := range food.Size * food.Size {
			d.lay(protocol.Cell{X: food.X + i%food.Size, Y: food.Y + i/food.Size}, t)
		}
	}
}

func (d *drawing) laySnakes() {
	for i := range d.Frame.Snakes {
		if s := &d.Frame.Snakes[i]; s.ID != d.You {
			d.laySnake(s)
		}
	}
	// Where snakes cross, one's own stays on top.
	if own := d.Frame.Snake(d.You); own != nil {
		d.laySnake(own)
	}
}

func (d *drawing) laySnake(s *protocol.Snake) {
	const blinkTicks = 2
	skin, alone, body := d.Skin(s), len(d.Frame.Snakes) == 1, s.Body
	if !s.Alive && d.Frame.Tick/blinkTicks%2 == 0 {
		for _, c := range s.Entry {
			d.lay(c, d.look.glyph("░░", "::", skin.Color))
		}
		return
	}
	if !s.Alive {
		body = s.Entry
	}
	for i, c := range slices.Backward(body) {
		if i == 0 {
			d.lay(c, d.look.head(skin, alone, s.ID == d.You, d.heading(s)))
		} else {
			d.lay(c, d.look.segment(skin, alone, i, d.Frame.Round))
		}
	}
}

// heading is where a snake points, or will once it has entered.
func (d *drawing) heading(s *protocol.Snake) protocol.Dir {
	if !s.Alive && len(s.Entry) > 1 {
		for _, dir := range [...]protocol.Dir{protocol.Up, protocol.Right, protocol.Down, protocol.Left} {
			if d.Frame.Neighbor(s.Entry[1], dir) == s.Entry[0] {
				return dir
			}
		}
	}
	return s.Dir
}

func (d *drawing) paintTiles() {
	if d.fit.Way == Half {
		paintPixels(d.grid, d.inner, d.w, d.h, d.pixelBelowBoard(), func(x, y int) grid.Color { return d.tiles[y*d.w+x].pixel })
		return
	}
	for i, t := range d.tiles {
		d.grid.Text(d.inner.X+i%d.w*2, d.inner.Y+i/d.w, t.text, t.style)
	}
}

// pixelBelowBoard fills the spare half row under a board of odd height, which
// would otherwise look like room to move.
func (d *drawing) pixelBelowBoard() grid.Color {
	if d.Frame.Wrap {
		return empty
	}
	return pixelOf(d.Theme.Faint().FG)
}

// paintPixels draws w by h pixels, two to a character.
func paintPixels(g *grid.Grid, r grid.Rect, w, h int, spare grid.Color, pixel func(x, y int) grid.Color) {
	for y := 0; y < h; y += 2 {
		for x := range w {
			lower := spare
			if y+1 < h {
				lower = pixel(x, y+1)
			}
			char, style := halfBlock(pixel(x, y), lower)
			g.Text(r.X+x, r.Y+y/2, char, style)
		}
	}
}

// halfBlock minds that ink can only be a foreground, and empty a background.
func halfBlock(upper, lower grid.Color) (string, grid.Style) {
	foreground := func(c grid.Color) grid.Color {
		if c == ink {
			return grid.Default
		}
		return c
	}
	switch {
	case upper == ink && lower == ink:
		return "█", grid.Style{}
	case upper == empty && lower == empty:
		return " ", grid.Style{}
	case upper == lower:
		return "█", grid.Style{FG: upper, BG: upper}
	case upper == empty || lower == ink:
		return "▄", grid.Style{FG: foreground(lower), BG: upper}
	}
	return "▀", grid.Style{FG: foreground(upper), BG: lower}
}

// Legend returns one cell each of a snake's body, of food and of a trap.
func (p Picture) Legend(s *protocol.Snake) (body, food, trap grid.Cell) {
	l := newLook(p.Theme, p.Frame.Mode)
	cell := func(t tile) grid.Cell { return grid.Cell{Text: t.text, Style: t.style} }
	return cell(l.segment(p.Skin(s), len(p.Frame.Snakes) == 1, 1, p.Frame.Round)), cell(l.food(protocol.Food{})), cell(l.trap())
}
