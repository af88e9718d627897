package ui

import (
	"slices"

	"snake.example/snake/client/internal/grid"
)

// A page is no larger than this, and sits in the middle of a larger terminal.
const pageColumns, pageRows = 88, 30

// A Hint says what a key does. One with no Key is left out.
type Hint struct {
	Key, Does string
}

// When returns the hint if it applies.
func (h Hint) When(applies bool) Hint {
	if !applies {
		return Hint{}
	}
	return h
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
			line = line.Add(h.Key, c.Accent().Bolder()).Add(" "+h.Does, c.Quiet())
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

// Stage is the part of the terminal that a page takes.
func (c *Canvas) Stage() grid.Rect { return c.Bounds().Center(pageColumns, pageRows) }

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
	c.Fill(r, " ", grid.Style{})
	c.Box(r, c.Solid(), border)
	if title != "" {
		c.Left(r.Inset(1, 0), 0, " "+title+" ", c.Strong())
	}
	return r.Inset(2, 1)
}

// DialogWidth is the most columns that a line in a dialog should take.
func (c *Canvas) DialogWidth() int { return min(c.Bounds().W-4, 56) }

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
	c.Paragraph(r, text, style)
}
