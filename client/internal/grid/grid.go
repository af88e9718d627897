// Package grid is a screenful of cells in memory. A picture is composed here,
// layer on layer, so that the terminal gets each changed cell only once.
package grid

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Cell is one column of one row. Text is one character as a reader counts
// them, and is empty in the second column of a wide one.
type Cell struct {
	Text  string
	Style Style
}

// A Grid ignores whatever is drawn outside it.
type Grid struct {
	w, h  int
	cells []cell
	// clusters are the characters that take more than one rune.
	clusters []string
}

// A cell is a Cell in half the memory, and with no pointer for the collector
// to follow: an SSH server holds two grids for each player.
type cell struct {
	// char is a rune, or covered, or ^i for clusters[i].
	char  rune
	style Style
}

// covered is the second column of a wide character.
const covered = 0

// New returns a blank grid.
func New(w, h int) *Grid {
	g := &Grid{}
	g.Reset(w, h)
	return g
}

// Reset blanks the grid and gives it a size.
func (g *Grid) Reset(w, h int) {
	g.w, g.h, g.clusters = w, h, g.clusters[:0]
	if cap(g.cells) < w*h {
		g.cells = make([]cell, w*h)
	}
	g.cells = g.cells[:w*h]
	for i := range g.cells {
		g.cells[i] = cell{char: ' '}
	}
}

// Bounds is the whole grid.
func (g *Grid) Bounds() Rect { return Rect{W: g.w, H: g.h} }

// At returns a cell, or the zero Cell outside the grid.
func (g *Grid) At(x, y int) Cell {
	if !g.Bounds().Contains(x, y) {
		return Cell{}
	}
	c := g.cells[y*g.w+x]
	return Cell{g.textOf(c.char), c.style}
}

func (g *Grid) textOf(char rune) string {
	switch {
	case char == covered:
		return ""
	case char < 0:
		return g.clusters[^char]
	}
	return string(char)
}

func (g *Grid) charOf(text string) rune {
	if char, size := utf8.DecodeRuneInString(text); size == len(text) {
		return char
	}
	g.clusters = append(g.clusters, text)
	return ^rune(len(g.clusters) - 1)
}

// CatchUp makes g the same as next, which has its size, and reports each cell
// that changes, in reading order.
func (g *Grid) CatchUp(next *Grid, changed func(x, y int)) {
	for i, c := range next.cells {
		was := g.cells[i]
		if c != was && (c.char >= 0 || c.style != was.style) || c.char < 0 && next.textOf(c.char) != g.textOf(was.char) {
			changed(i%g.w, i/g.w)
		}
	}
	copy(g.cells, next.cells)
	g.clusters = append(g.clusters[:0], next.clusters...)
}

// Text writes one line from x, y and returns the column after it. Control
// characters are dropped, so no text can command the terminal.
func (g *Grid) Text(x, y int, text string, style Style) int {
	for text != "" {
		var char string
		var width int
		char, text, width = firstCharacter(text)
		if first, _ := utf8.DecodeRuneInString(char); width > 0 && !unicode.IsControl(first) {
			g.put(x, y, width, cell{g.charOf(char), style})
			x += width
		}
	}
	return x
}

func (g *Grid) put(x, y, width int, c cell) {
	if y < 0 || y >= g.h || x < 0 || x+width > g.w {
		return
	}
	row := g.cells[y*g.w : (y+1)*g.w]
	// What is left of a wide character that is partly covered becomes blank.
	for i := x; i > 0 && row[i].char == covered; i-- {
		row[i].char = ' '
		if row[i-1].char != covered {
			row[i-1].char = ' '
			break
		}
	}
	for i := x + width; i < g.w && row[i].char == covered; i++ {
		row[i].char = ' '
	}
	row[x] = c
	for i := 1; i < width; i++ {
		row[x+i] = cell{covered, c.style}
	}
}

// Fill covers r with a character that is one column wide.
func (g *Grid) Fill(r Rect, char string, style Style) {
	c := cell{g.charOf(char), style}
	for y := r.Y; y < r.Bottom(); y++ {
		for x := r.X; x < r.Right(); x++ {
			g.put(x, y, 1, c)
		}
	}
}

// Erase blanks r, and the rest of any word that its sides would cut.
func (g *Grid) Erase(r Rect) {
	inWord := func(x, y int) bool {
		char, _ := utf8.DecodeRuneInString(g.At(x, y).Text)
		return g.Bounds().Contains(x, y) && (g.At(x, y).Text == "" || unicode.IsLetter(char) || unicode.IsDigit(char))
	}
	for y := r.Y; y < r.Bottom(); y++ {
		from, to := r.X, r.Right()
		for inWord(from, y) && inWord(from-1, y) {
			from--
		}
		for inWord(to-1, y) && inWord(to, y) {
			to++
		}
		g.Fill(Rect{from, y, to - from, 1}, " ", Style{})
	}
}

// Left writes text at the start of r's row, cut to fit.
func (g *Grid) Left(r Rect, row int, text string, style Style) int {
	if row < 0 || row >= r.H {
		return r.X
	}
	return g.Text(r.X, r.Y+row, Cut(text, r.W), style)
}

// Middle writes text in the middle of r's row, cut to fit.
func (g *Grid) Middle(r Rect, row int, text string, style Style) {
	g.Left(r.After(max(r.W-Width(text), 0)/2), row, text, style)
}

// Right writes text at the end of r's row, cut to fit.
func (g *Grid) Right(r Rect, row int, text string, style Style) {
	g.Left(r.After(max(r.W-Width(text), 0)), row, text, style)
}

// A Border is the characters of a box.
type Border struct {
	Across, Down                               string
	TopLeft, TopRight, BottomLeft, BottomRight string
}

// Box draws a border on the outermost cells of r.
func (g *Grid) Box(r Rect, b Border, style Style) {
	right, bottom := r.Right()-1, r.Bottom()-1
	g.Fill(Rect{r.X, r.Y, r.W, 1}, b.Across, style)
	g.Fill(Rect{r.X, bottom, r.W, 1}, b.Across, style)
	g.Fill(Rect{r.X, r.Y, 1, r.H}, b.Down, style)
	g.Fill(Rect{right, r.Y, 1, r.H}, b.Down, style)
	g.Text(r.X, r.Y, b.TopLeft, style)
	g.Text(right, r.Y, b.TopRight, style)
	g.Text(r.X, bottom, b.BottomLeft, style)
	g.Text(right, bottom, b.BottomRight, style)
}

// Replace passes every cell's character through change, which must keep its
// width.
func (g *Grid) Replace(change func(char string) string) {
	for i, c := range g.cells {
		if c.char < 0 || c.char > unicode.MaxASCII {
			g.Text(i%g.w, i/g.w, change(g.textOf(c.char)), c.style)
		}
	}
}

// String returns the rows as plain text, without trailing blanks.
func (g *Grid) String() string {
	var all strings.Builder
	for y := range g.h {
		var row strings.Builder
		for _, c := range g.cells[y*g.w : (y+1)*g.w] {
			row.WriteString(g.textOf(c.char))
		}
		all.WriteString(strings.TrimRight(row.String(), " ") + "\n")
	}
	return all.String()
}
