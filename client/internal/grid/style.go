package grid

// A Color is the terminal's own (the zero value), one of its 256 numbered
// colours, or an exact one.
type Color uint32

// Default is the terminal's own foreground or background.
const Default Color = 0

const (
	indexed Color = 1 << 24
	exact   Color = 1 << 25
)

// Index returns the terminal's colour number n.
func Index(n uint8) Color { return indexed | Color(n) }

// RGB returns an exact colour, which lesser terminals approximate.
func RGB(r, g, b uint8) Color { return exact | Color(r)<<16 | Color(g)<<8 | Color(b) }

// Index returns the colour's number, if it has one.
func (c Color) Index() (int, bool) { return int(c & 0xff), c&indexed != 0 }

// Hex returns an exact colour as 0xRRGGBB.
func (c Color) Hex() (int32, bool) { return int32(c & 0xffffff), c&exact != 0 }

// A Style is how a cell is painted. The zero value is the terminal's own.
type Style struct {
	FG, BG        Color
	Bold, Reverse bool
}

// Bolder returns the style in bold.
func (s Style) Bolder() Style {
	s.Bold = true
	return s
}

// A Rect is an area of cells.
type Rect struct {
	X, Y, W, H int
}

// Right is the first column past r.
func (r Rect) Right() int { return r.X + r.W }

// Bottom is the first row past r.
func (r Rect) Bottom() int { return r.Y + r.H }

// Inset shrinks r on every side.
func (r Rect) Inset(columns, rows int) Rect {
	return Rect{r.X + columns, r.Y + rows, max(r.W-2*columns, 0), max(r.H-2*rows, 0)}
}

// Center returns an area in the middle of r, of that size or as much as fits.
func (r Rect) Center(w, h int) Rect {
	w, h = min(w, r.W), min(h, r.H)
	return Rect{r.X + (r.W-w)/2, r.Y + (r.H-h)/2, w, h}
}

// Below returns r without its first rows.
func (r Rect) Below(rows int) Rect {
	rows = min(rows, r.H)
	return Rect{r.X, r.Y + rows, r.W, r.H - rows}
}

// After returns r without its first columns.
func (r Rect) After(columns int) Rect {
	columns = min(columns, r.W)
	return Rect{r.X + columns, r.Y, r.W - columns, r.H}
}

// Within returns the part of r that is in outer, or else the zero Rect.
func (r Rect) Within(outer Rect) Rect {
	x, y := max(r.X, outer.X), max(r.Y, outer.Y)
	if w, h := min(r.Right(), outer.Right())-x, min(r.Bottom(), outer.Bottom())-y; w > 0 && h > 0 {
		return Rect{x, y, w, h}
	}
	return Rect{}
}

// Contains reports whether the cell at x, y is in r.
func (r Rect) Contains(x, y int) bool {
	return x >= r.X && x < r.Right() && y >= r.Y && y < r.Bottom()
}
