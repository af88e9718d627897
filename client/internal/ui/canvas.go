// Package ui has the parts that screens are made of: pages, panels, dialogs,
// tables, forms and block art. It knows nothing of servers or games.
package ui

import (
	"strings"
	"time"

	"snake.example/snake/client/internal/grid"
	"snake.example/snake/client/internal/text"
	"snake.example/snake/client/internal/theme"
)

// A Canvas is one picture being drawn, with all that decides how it looks.
type Canvas struct {
	*grid.Grid
	theme.Theme
	text.Language
	Now time.Time
	// Fonts, if set, give large letters of other scripts than Latin.
	Fonts *Fonts
	// Stale is when the picture changes by itself, or zero if it never does.
	Stale time.Time
	// Footer is the row of key hints, which a notice may cover.
	Footer grid.Rect
	// Targets are the places where a click does something.
	Targets Targets
}

// RedrawAt asks for a new picture at t. A time that is zero or past asks nothing.
func (c *Canvas) RedrawAt(t time.Time) {
	if t.After(c.Now) && (c.Stale.IsZero() || t.Before(c.Stale)) {
		c.Stale = t
	}
}

// Beat counts the periods since start, and asks for a picture at the next.
func (c *Canvas) Beat(start time.Time, period time.Duration) int {
	beat := c.Now.Sub(start) / period
	c.RedrawAt(start.Add((beat + 1) * period))
	return int(beat)
}

// A Span is text in one style.
type Span struct {
	Text  string
	Style grid.Style
	// Key is what a click on the text presses.
	Key string
}

// A Line is spans side by side.
type Line []Span

// Styled returns a line in one style.
func Styled(text string, style grid.Style) Line { return Line{{Text: text, Style: style}} }

// Plain returns a line in the terminal's own style.
func Plain(text string) Line { return Styled(text, grid.Style{}) }

// Add returns the line with more text at its end.
func (l Line) Add(text string, style grid.Style) Line {
	return append(l[:len(l):len(l)], Span{Text: text, Style: style})
}

// Width is the number of columns that the line takes.
func (l Line) Width() int {
	width := 0
	for _, span := range l {
		width += grid.Width(span.Text)
	}
	return width
}

// Wrapped breaks text into lines of at most width columns.
func Wrapped(text string, width int, style grid.Style) []Line {
	var lines []Line
	for _, line := range grid.Wrap(text, width) {
		lines = append(lines, Styled(line, style))
	}
	return lines
}

// Dotted joins the parts that are not empty.
func Dotted(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " · ")
}

// Write puts a line at the start of r's row, cut to fit.
func (c *Canvas) Write(r grid.Rect, row int, line Line) {
	for _, span := range line {
		width := c.Left(r, row, span.Text, span.Style) - r.X
		if span.Key != "" {
			c.Targets = append(c.Targets, Target{grid.Rect{X: r.X, Y: r.Y + row, W: width, H: 1}, NoRow, span.Key})
		}
		r = r.After(width)
	}
}

// WriteMiddle puts a line in the middle of r's row.
func (c *Canvas) WriteMiddle(r grid.Rect, row int, line Line) {
	c.Write(r.After(max(r.W-line.Width(), 0)/2), row, line)
}

// WriteRight puts a line at the end of r's row.
func (c *Canvas) WriteRight(r grid.Rect, row int, line Line) {
	c.Write(r.After(max(r.W-line.Width(), 0)), row, line)
}

// Paragraph wraps text into r, and returns what is left of r below it.
func (c *Canvas) Paragraph(r grid.Rect, text string, style grid.Style) grid.Rect {
	lines := grid.Wrap(text, r.W)
	for row, line := range lines {
		c.Left(r, row, line, style)
	}
	return r.Below(len(lines))
}

// Centered wraps text into the very middle of r.
func (c *Canvas) Centered(r grid.Rect, text string, style grid.Style) {
	lines := grid.Wrap(text, r.W)
	for row, line := range lines {
		c.Middle(r.Center(r.W, len(lines)), row, line, style)
	}
}

// Bar is a gauge of width columns, filled to part of whole.
func (c *Canvas) Bar(width, part, whole int, style grid.Style) Line {
	width, whole = max(width, 0), max(whole, 1)
	filled := (min(max(part, 0), whole)*width + whole - 1) / whole
	return Styled(strings.Repeat(c.Pick("━", "="), filled), style).Add(strings.Repeat(c.Pick("─", "."), width-filled), c.Faint())
}
