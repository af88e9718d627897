package ui

import (
	"slices"
	"time"

	"snake.example/snake/client/internal/grid"
)

// A Hint says what a key does. One with no Key is left out.
type Hint struct {
	Key, Does string
	// Presses is the key that a click stands for, or else one for each
	// character of a Key such as "←→".
	Presses []string
}

func (c *Canvas) hint(h Hint) Line {
	var line Line
	key, glyphs := "", []string{h.Key}
	if len(h.Presses) > 1 {
		glyphs = characters(h.Key)
	}
	for i, glyph := range glyphs {
		if i < len(h.Presses) {
			key = h.Presses[i]
		}
		line = append(line, Span{glyph, c.Accent().Bolder(), key})
	}
	return append(line, Span{" " + h.Does, c.Quiet(), key})
}

// Hints fits hints into width columns. The last, which is the way out, always
// stays; those before it go first.
func (c *Canvas) Hints(width int, hints ...Hint) Line {
	hints = slices.DeleteFunc(slices.Clone(hints), func(h Hint) bool { return h.Key == "" })
	for {
		var line Line
		for i, h := range hints {
			if i > 0 {
				line = line.Add(" · ", c.Faint())
			}
			line = append(line, c.hint(h)...)
		}
		if line.Width() <= width || len(hints) < 2 {
			return line
		}
		hints = slices.Delete(hints, len(hints)-2, len(hints)-1)
	}
}

// Header writes the top row of stage: the title, and as many of the details as
// fit to its right, where the first are the last to go.
func (c *Canvas) Header(stage grid.Rect, title string, details ...Line) {
	const gap, narrow = 3, 60
	line := Styled(" "+title, c.Strong())
	if stage.W >= narrow {
		line = append(Styled(" SNAKE ", c.Selected()), line...)
	}
	var right Line
	for i, detail := range details {
		longer := slices.Concat(right, Plain("   "), detail)
		if detail.Width() > 0 && (i == 0 || line.Width()+longer.Width() < stage.W) {
			right = longer
		}
	}
	stage.W--
	c.WriteRight(stage, 0, right)
	stage.W -= max(right.Width()-gap+1, 0)
	c.Write(stage, 0, line)
}

// Foot writes the bottom row of stage.
func (c *Canvas) Foot(stage grid.Rect, line Line) {
	c.Footer = stage.Below(stage.H-1).Inset(1, 0)
	c.Write(c.Footer, 0, line)
}

// Stage is the middle of the terminal, which a page takes.
func (c *Canvas) Stage() grid.Rect {
	size := [...]grid.Rect{{W: 88, H: 30}, {W: 108, H: 38}, {W: 138, H: 50}}[c.Scale()-1]
	return c.Bounds().Center(size.W, size.H)
}

// Roomy reports whether there are rows to spare for margins and decoration.
func (c *Canvas) Roomy() bool { return c.Bounds().H >= 20 }

// Page draws a header and hints, and returns the area between them.
func (c *Canvas) Page(title, detail string, hints ...Hint) grid.Rect {
	stage := c.Stage()
	c.Header(stage, title, Styled(grid.Cut(detail, stage.W/2), c.Quiet()))
	c.Foot(stage, c.Hints(stage.W-2, hints...))
	if c.Roomy() {
		return stage.Inset(1, 2)
	}
	return stage.Inset(1, 1)
}

// Panel blanks r, draws a box with a title on it, and returns the area inside.
func (c *Canvas) Panel(r grid.Rect, title string, border grid.Style) grid.Rect {
	c.Erase(r)
	c.cover(r)
	c.Box(r, c.Solid(), border)
	if title != "" {
		c.Left(r.Inset(1, 0), 0, " "+title+" ", c.Strong())
	}
	return r.Inset(2, 1)
}

// DialogWidth is the most columns that a line in a dialog should take.
func (c *Canvas) DialogWidth() int { return min(c.Bounds().W-4, 48+8*c.Scale()) }

// DialogHeight is the most lines that a dialog can show.
func (c *Canvas) DialogHeight() int { return c.Bounds().H - 2 }

// Dialog opens a box in the middle of area with room for w by h cells, which
// it returns, and with hints on its lower edge.
func (c *Canvas) Dialog(area grid.Rect, title string, w, h int, hints ...Hint) grid.Rect {
	all := c.Bounds()
	hintLine := c.Hints(all.W-6, hints...)
	w = max(w, grid.Width(title), hintLine.Width())
	columns, rows := 2, 1
	if w+8 <= all.W && h+6 <= all.H && h > 1 {
		columns, rows = 4, 2
	}
	box := grid.Rect{W: min(w+2*columns, all.W), H: min(h+2*rows, all.H)}
	box.X = min(max(area.X+(area.W-box.W)/2, 0), all.W-box.W)
	box.Y = min(max(area.Y+(area.H-box.H)/2, 0), all.H-box.H)
	c.Panel(box, title, c.Accent())
	if len(hintLine) > 0 {
		c.WriteMiddle(box, box.H-1, slices.Concat(Plain(" "), hintLine, Plain(" ")))
	}
	return box.Inset(columns, rows)
}

// Message is a Dialog around centred lines.
func (c *Canvas) Message(area grid.Rect, title string, lines []Line, hints ...Hint) {
	inside := c.Dialog(area, title, Widest(lines), len(lines), hints...)
	for row, line := range lines {
		c.WriteMiddle(inside, row, line)
	}
}

// Widest is the width of the widest line.
func Widest(lines []Line) int {
	widest := 0
	for _, line := range lines {
		widest = max(widest, line.Width())
	}
	return widest
}

// Notice writes text over the footer, and over the rows above if it needs them.
func (c *Canvas) Notice(text string, style grid.Style) {
	lines := grid.Wrap(text, c.Footer.W)
	r := grid.Rect{X: c.Footer.X, Y: c.Footer.Y - len(lines) + 1, W: c.Footer.W, H: len(lines)}
	c.Fill(r.Inset(-1, 0), " ", grid.Style{})
	c.cover(r)
	c.Paragraph(r, text, style)
}

// RowsFor is the height of a menu of count entries, which a large window spaces out.
func (c *Canvas) RowsFor(count int) int {
	if c.Scale() > 1 {
		return 2 * count
	}
	return count
}

// Beside puts hints after a note in the footer. Where both don't fit, the note
// goes first for a while and then gives way, so that neither is cut short.
func (c *Canvas) Beside(note Line, since time.Time, hints ...Hint) Line {
	const readingTime = 1500 * time.Millisecond
	width := c.Bounds().W - 2
	keys := c.Hints(width, hints...)
	if both := slices.Concat(note, Plain("  "), keys); both.Width() <= width || len(keys) == 0 {
		return both
	}
	if c.RedrawAt(since.Add(readingTime)); c.Now.Sub(since) < readingTime {
		return note
	}
	return keys
}
