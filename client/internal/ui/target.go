package ui

import (
	"slices"
	"strconv"

	"snake.example/snake/client/internal/grid"
)

// NoRow is the Row of a Target that leaves the cursor where it is.
const NoRow = -1

// A Target is a place to click. A click moves the screen's cursor to Row and
// then presses Key, if there is one, so it can do nothing that keys can't.
type Target struct {
	grid.Rect
	Row int
	Key string
}

// Targets lie in the order of drawing.
type Targets []Target

// At returns the topmost target at a cell.
func (all Targets) At(x, y int) (Target, bool) {
	for _, t := range slices.Backward(all) {
		if t.Contains(x, y) {
			return t, true
		}
	}
	return Target{}, false
}

// cover makes what was drawn under r deaf to clicks.
func (c *Canvas) cover(r grid.Rect) { c.Targets = append(c.Targets, Target{Rect: r, Row: NoRow}) }

// Tenths makes a click on a bar press the digit for that part of its length.
func (l Line) Tenths() Line {
	var parts Line
	width := l.Width()
	for _, span := range l {
		for _, char := range characters(span.Text) {
			parts = append(parts, Span{char, span.Style, strconv.Itoa(len(parts) * 10 / width)})
		}
	}
	return parts
}
