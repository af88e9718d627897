package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
	"golang.org/x/text/encoding"

	"snake.example/snake/client/internal/grid"
)

const (
	clearScreen = "\x1b[m\x1b[H\x1b[2J"
	// A terminal that knows these shows a picture whole or not at all.
	beginPicture, endPicture = "\x1b[?2026h", "\x1b[?2026l"
)

// A painter turns grids into the bytes that bring a screen up to date. tcell's
// own Screen would do, but at 192 bytes a cell it would be most of what an SSH
// session costs, and it takes its colours and locale from the server's environment.
type painter struct {
	// encoder is nil for UTF-8.
	encoder           *encoding.Encoder
	trueColor, atomic bool
	// nearest remembers the numbered colour that stands in for an exact one.
	nearest map[int32]int

	shown  *grid.Grid
	output []byte
	// x and y are the cursor's place, and pen the style that is set.
	x, y int
	pen  grid.Style
}

func newPainter(kind *terminfo.Terminfo, env Env, charset encoding.Encoding) *painter {
	depth := env.Get("COLORTERM")
	p := &painter{
		trueColor: depth == "truecolor" || depth == "24bit", atomic: xtermLike(kind),
		nearest: map[int32]int{}, shown: grid.New(0, 0),
	}
	if !env.unicode() {
		p.encoder = charset.NewEncoder()
	}
	return p
}

// forget makes the next paint start from a cleared screen.
func (p *painter) forget() { p.shown.Reset(0, 0) }

// paint returns nothing if g is on the screen already. The bytes last until the next call.
func (p *painter) paint(g *grid.Grid) []byte {
	p.output, p.x = p.output[:0], -1
	if p.atomic {
		p.output = append(p.output, beginPicture...)
	}
	unchanged, size := len(p.output), g.Bounds()
	if size != p.shown.Bounds() {
		p.shown.Reset(size.W, size.H)
		p.output, p.pen = append(p.output, clearScreen...), grid.Style{}
	}
	for _, c := range p.changes(g) {
		x, y := int(c.x), int(c.y)
		p.put(x, y, g.At(x, y))
	}
	if len(p.output) == unchanged {
		return nil
	}
	if p.atomic {
		p.output = append(p.output, endPicture...)
	}
	return p.output
}

// A change is small, since a first picture has one for most cells.
type change struct {
	x, y   int16
	fg, bg grid.Color
}

// changes come colour by colour, since a change of colour costs more bytes than
// a move of the cursor.
func (p *painter) changes(g *grid.Grid) (all []change) {
	size := g.Bounds()
	p.shown.CatchUp(g, func(x, y int) {
		// Writing the very last cell makes some terminals scroll.
		if c := g.At(x, y); c.Text != "" && (x < size.W-1 || y < size.H-1) {
			all = append(all, change{int16(x), int16(y), c.Style.FG, c.Style.BG})
		}
	})
	slices.SortFunc(all, func(a, b change) int {
		return cmp.Or(cmp.Compare(a.bg, b.bg), cmp.Compare(a.fg, b.fg), int(a.y-b.y), int(a.x-b.x))
	})
	return all
}

// moveTo takes the shorter way, once the cursor's place is known.
func (p *painter) moveTo(x, y int) {
	switch down, back := y-p.y, p.x-x; {
	case p.x >= 0 && down == 0 && back < 0:
		p.output = fmt.Appendf(p.output, "\x1b[%dC", -back)
	case p.x >= 0 && down == 0 && back == 0:
	case p.x >= 0 && down == 1 && back >= 0 && back < 5:
		p.output = append(append(p.output, "\x1bD"...), "\b\b\b\b"[:back]...)
	default:
		p.output = fmt.Appendf(p.output, "\x1b[%d;%dH", y+1, x+1)
	}
}

func (p *painter) put(x, y int, c grid.Cell) {
	p.moveTo(x, y)
	if c.Text == " " && !c.Style.Reverse {
		c.Style.FG = p.pen.FG // a blank shows none
	}
	p.setPen(c.Style)
	width := grid.Width(c.Text)
	p.x, p.y = x+1, y
	if width > 1 {
		// Terminals disagree about some wide characters: blank both columns, and
		// do not count on where the cursor ends up.
		p.output, p.x = append(p.output, "  \b\b"...), -1
	}
	if p.x == p.shown.Bounds().W { // the cursor stays in the last column, or wraps
		p.x = -1
	}
	p.output = append(p.output, p.encode(c.Text, width)...)
}

func (p *painter) encode(char string, width int) string {
	if p.encoder == nil {
		return char
	}
	const substitute = "\x1a"
	encoded, err := p.encoder.String(char)
	if err != nil || strings.Contains(encoded, substitute) {
		return strings.Repeat("?", width)
	}
	return encoded
}

// setPen sends only what differs from the pen, in one sequence.
func (p *painter) setPen(style grid.Style) {
	const foreground, background = 30, 40
	if style == p.pen {
		return
	}
	p.output = append(p.output, "\x1b["...)
	// The oldest terminals can switch things off only all at once.
	if was := p.pen; was.Bold && !style.Bold || was.Reverse && !style.Reverse ||
		was.FG != grid.Default && style.FG == grid.Default || was.BG != grid.Default && style.BG == grid.Default {
		p.pen = grid.Style{}
		p.parameters(0)
	}
	if style.Bold && !p.pen.Bold {
		p.parameters(1)
	}
	if style.Reverse && !p.pen.Reverse {
		p.parameters(7)
	}
	if style.FG != p.pen.FG {
		p.color(foreground, style.FG)
	}
	if style.BG != p.pen.BG {
		p.color(background, style.BG)
	}
	p.output[len(p.output)-1], p.pen = 'm', style
}

func (p *painter) parameters(numbers ...int) {
	for _, n := range numbers {
		p.output = append(strconv.AppendInt(p.output, int64(n), 10), ';')
	}
}

func (p *painter) color(layer int, c grid.Color) {
	const basicColors, extended, byNumber, byLevels = 8, 8, 5, 2
	number, numbered := c.Index()
	switch hex, _ := c.Hex(); {
	case numbered && number < basicColors:
		p.parameters(layer + number)
	case numbered:
		p.parameters(layer+extended, byNumber, number)
	case p.trueColor:
		p.parameters(layer+extended, byLevels, int(hex>>16), int(hex>>8&0xff), int(hex&0xff))
	default:
		p.parameters(layer+extended, byNumber, p.nearestTo(hex))
	}
}

// nearestTo leaves out the first sixteen colours, which each terminal shades as it likes.
func (p *painter) nearestTo(hex int32) int {
	if _, known := p.nearest[hex]; !known {
		var fixed []tcell.Color
		for n := 16; n < 256; n++ {
			fixed = append(fixed, tcell.PaletteColor(n))
		}
		p.nearest[hex] = int(tcell.FindColor(tcell.NewHexColor(hex), fixed) - tcell.ColorValid)
	}
	return p.nearest[hex]
}
