package ui

import (
	"slices"

	"snake.example/snake/client/internal/grid"
)

// A Cursor is the chosen row of a list, which it scrolls to keep in view.
type Cursor struct {
	At int
	// Away leaves the row unmarked, while the keys go to another list.
	Away bool
	// top and shown are the rows in view at the last drawing.
	top, shown int
	// first is the number of its first row among all of the screen's.
	first int
}

// Move acts on a key that moves through count rows, and reports whether it was one.
func (cur *Cursor) Move(key string, count int) bool {
	switch key {
	case "up":
		cur.At--
	case "down":
		cur.At++
	case "pgup":
		cur.At = max(cur.At-cur.shown, 0)
	case "pgdn":
		cur.At = min(cur.At+cur.shown, count-1)
	case "home":
		cur.At = 0
	case "end":
		cur.At = count - 1
	default:
		return false
	}
	cur.At = (cur.At + count) % max(count, 1)
	cur.At = max(min(cur.At, count-1), 0)
	return true
}

// Roll moves by rows without going round, as a wheel does.
func (cur *Cursor) Roll(by, count int) { cur.At = max(min(cur.At+by, count-1), 0) }

// Part returns the cursor of a list that shows only count of the rows, from
// first on. It keeps its scrolling in part.
func (cur *Cursor) Part(part *Cursor, first, count int) *Cursor {
	row := cur.At - first
	part.At, part.Away, part.first = max(min(row, count-1), 0), row < 0 || row >= count, first
	return part
}

// NearEnd reports whether the next page of count rows is the last.
func (cur *Cursor) NearEnd(count int) bool { return cur.At+2*cur.shown >= count }

// window returns the rows to show.
func (cur *Cursor) window(count, height int) (first, end int) {
	cur.At, cur.shown = max(min(cur.At, count-1), 0), height
	cur.top = max(min(cur.top, cur.At, count-height), cur.At-height+1, 0)
	return cur.top, min(cur.top+height, count)
}

// A Column is part of a Table.
type Column struct {
	Title string
	// Number aligns it to the right, and keeps it from being cut.
	Number bool
	// Spare lets it be left out of a narrow table.
	Spare bool
}

// A Table lines up rows of cells, one cell for each column.
type Table struct {
	Columns []Column
	Rows    [][]Line
	// Buttons makes the rows things to do rather than records.
	Buttons bool

	extraGap int
	// steps marks the rows whose value a click moves on, since a screen may have another use for Enter.
	steps map[int]bool
}

const (
	pointerWidth = 2
	columnGap    = 2
)

// Table draws t from the top of r, and returns what is left below it. With no
// cursor it shows the first rows.
func (c *Canvas) Table(r grid.Rect, t Table, cur *Cursor) grid.Rect {
	chosen, indent := -1, pointerWidth
	if cur == nil {
		cur, indent = &Cursor{}, 0
	} else if !cur.Away {
		chosen = min(cur.At, len(t.Rows)-1)
	}
	widths := t.widths(r.W - indent*3/2)
	if indent > 0 && !t.Buttons { // a list of records spreads over a large page
		t.extraGap = min(max(r.W-2*indent-spread(widths), 0)/len(widths), 5*(c.Scale()-1))
	}
	if slices.ContainsFunc(t.Columns, func(column Column) bool { return column.Title != "" }) {
		var titles []Line
		for _, column := range t.Columns {
			titles = append(titles, Styled(column.Title, c.Quiet()))
		}
		c.tableRow(r.After(indent), 0, t, widths, titles)
		r = r.Below(1)
	}
	pitch := 1
	if t.Buttons && c.RowsFor(len(t.Rows)-1) < r.H {
		pitch = c.RowsFor(1)
	}
	first, end := cur.window(len(t.Rows), r.H)
	for i := first; i < end; i++ {
		cells, row := t.Rows[i], (i-first)*pitch
		if i == chosen {
			cells = c.highlight(r, row, cells)
		}
		if indent > 0 {
			c.Targets = append(c.Targets, Target{grid.Rect{X: r.X, Y: r.Y + row, W: r.W, H: min(pitch, r.H-row)}, cur.first + i, t.clickKey(i, i == chosen)})
		}
		c.tableRow(r.After(indent), row, t, widths, cells)
	}
	if first > 0 && chosen != first {
		c.Left(r, 0, "↑", c.Quiet())
	}
	if end < len(t.Rows) && indent > 0 && chosen != end-1 {
		c.Left(r, r.H-1, "↓", c.Quiet())
	}
	return r.Below((end - first) * pitch)
}

// clickKey lets a first click only choose a record, for keys such as Delete to act on.
func (t Table) clickKey(row int, chosen bool) string {
	if t.steps[row] {
		return "right"
	}
	if t.Buttons || chosen {
		return "enter"
	}
	return ""
}

// highlight paints the bar behind the chosen row, and returns cells to match.
func (c *Canvas) highlight(r grid.Rect, row int, cells []Line) []Line {
	c.Fill(grid.Rect{X: r.X, Y: r.Y + row, W: r.W, H: 1}, " ", c.Selected())
	c.Left(r, row, "›", c.Selected())
	lit := make([]Line, len(cells))
	for i, cell := range cells {
		for _, span := range cell {
			lit[i] = append(lit[i], Span{span.Text, c.Selected(), span.Key})
		}
	}
	return lit
}

func (c *Canvas) tableRow(r grid.Rect, row int, t Table, widths []int, cells []Line) {
	for i, width := range widths {
		if width == 0 {
			continue
		}
		cell := grid.Rect{X: r.X, Y: r.Y, W: min(width, r.W), H: r.H}
		if t.Columns[i].Number {
			c.WriteRight(cell, row, cells[i])
		} else {
			c.Write(cell, row, cells[i])
		}
		r = r.After(width + columnGap + t.extraGap)
	}
}

// Width is the number of columns that the whole table takes, without a cursor.
func (t Table) Width() int { return spread(t.widths(1 << 20)) }

// widths fits the columns into room: spare ones go, from the right, and then
// the widest text is cut.
func (t Table) widths(room int) []int {
	widths := make([]int, len(t.Columns))
	for i, column := range t.Columns {
		widths[i] = grid.Width(column.Title)
		for _, row := range t.Rows {
			widths[i] = max(widths[i], row[i].Width())
		}
	}
	for i, column := range slices.Backward(t.Columns) {
		if column.Spare && spread(widths) > room {
			widths[i] = 0
		}
	}
	for spread(widths) > room {
		widest := -1
		for i, width := range widths {
			if !t.Columns[i].Number && width > 1 && (widest < 0 || width > widths[widest]) {
				widest = i
			}
		}
		if widest < 0 {
			break
		}
		widths[widest]--
	}
	return widths
}

func spread(widths []int) int {
	total := -columnGap
	for _, width := range widths {
		if width > 0 {
			total += width + columnGap
		}
	}
	return total
}
